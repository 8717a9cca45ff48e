"""Claude Code's transcripts, in file order: compaction breaks the chain of parents."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...records import ASSISTANT, OWNER
from ..items import Format, Item, JsonObject, Source
from . import chats

_NOT_SAID = ("isMeta", "isCompactSummary", "isSidechain", "teamName", "isApiErrorMessage")
# What the program itself puts in a prompt. A span that is never closed runs to the end.
_INSERTED = re.compile(
    r"<((?:command-|local-command-|bash-|ide_)[\w-]{1,40}|system-reminder|task-notification)>"
    r".*?(?:</\1>|\Z)|\[Request interrupted by user[^\]\n]{0,80}\]",
    re.DOTALL,
)


def _recognises(line: JsonObject) -> bool:
    is_turn = isinstance(line.get("message"), dict) or line.get("type") == "queue-operation"
    return "parentUuid" in line or ("sessionId" in line and is_turn)


def _read(line: JsonObject, source: Source) -> Iterator[Item]:
    titles = source.titles
    titles.update((name, line[name]) for name in ("customTitle", "aiTitle") if line.get(name))
    speaker, content = _spoken(line)
    text = _INSERTED.sub("", chats.text_of(content))
    if text.strip() and not any(map(line.get, _NOT_SAID)):
        # A resumed session repeats lines under a new session id, so the key leaves that out.
        turn = chats.Turn(line.get("uuid"), speaker, text, line.get("timestamp"))
        session = str(line.get("sessionId") or source.file.place.stem)
        item = chats.item(("claude-code", turn.id), turn, chats.when(turn.at), session)
        item.fields["project"] = line.get("cwd") or None
        yield item


def _spoken(line: JsonObject) -> tuple[str, object]:
    if line.get("type") in (OWNER, ASSISTANT):
        message = line["message"]
        return line["type"], message.get("model") != "<synthetic>" and message.get("content")
    queued = line.get("attachment") or {}
    is_typed = (
        queued.get("type") == "queued_command"
        and queued.get("commandMode") == "prompt"
        and (queued.get("origin") or {}).get("kind", "human") == "human"
    )
    return OWNER, is_typed and queued.get("prompt")


def _titled(items: list[Item], source: Source) -> Iterator[Item]:
    title = source.titles.get("customTitle") or source.titles.get("aiTitle")
    for item in items:
        item.fields["session"] = chats.session_name(item.fields["session"], title)
        yield item


FORMAT = Format(name="Claude Code", recognises=_recognises, read=_read, finish=_titled)
