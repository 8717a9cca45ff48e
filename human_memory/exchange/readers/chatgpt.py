"""ChatGPT's conversations.json."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from ...records import ASSISTANT, OWNER
from ..items import Format, Item, JsonObject, Source
from . import chats

_MARKER = re.compile("\ue200([^\ue200\ue201]*)\ue201|[\ue203\ue204]|【[\\d:]+†[^【】]*】")
_SAVED = re.compile(r"^\d+\. (?:\[(\d{4}-\d\d-\d\d)\]\. )?(.+)", re.MULTILINE)


def _recognises(record: JsonObject) -> bool:
    return any("author" in message for message in chats.mapped_messages(record))


def _read(chat: JsonObject, source: Source) -> Iterator[Item]:
    id = chat.get("conversation_id") or chat.get("id") or chat.get("create_time")
    changed = chats.seconds(chat.get("update_time"))
    if id and source.chats.get(id, -1) >= changed:
        source.tally.skip("an older copy of a conversation")
        return
    source.chats[id] = changed
    if chat.get("is_do_not_remember"):
        source.tally.skip("a conversation marked as not to be remembered")
        return
    nodes = chats.branch(
        chat.get("mapping") or {},
        "parent",
        chat.get("current_node"),
        lambda node: chats.seconds((node.get("message") or {}).get("create_time")),
    )
    messages = [node["message"] for node in nodes if node.get("message")]
    began = chat.get("create_time")
    for message in messages:
        yield from _about_the_person(message.get("content") or {}, began)
    turns = map(_turn, filter(_is_spoken, messages))
    yield from chats.conversation(source, ("chatgpt", id), chat.get("title"), began, turns)


def _is_spoken(message: JsonObject) -> bool:
    return (
        (message.get("author") or {}).get("role") in (OWNER, ASSISTANT)
        and message.get("recipient") in ("all", None)
        and not (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
        and (message.get("content") or {}).get("content_type") in ("text", "multimodal_text")
    )


def _turn(message: JsonObject) -> chats.Turn:
    text = chats.joined(
        part.get("text") if _is_transcription(part) else part
        for part in message["content"].get("parts") or ()
    )
    role, at = message["author"]["role"], message.get("create_time")
    return chats.Turn(message.get("id"), role, _MARKER.sub(_name_in, text), at)


def _is_transcription(part: object) -> bool:
    return isinstance(part, dict) and part.get("content_type") == "audio_transcription"


def _name_in(marker: re.Match[str]) -> str:
    """An entity marker stands in place of a name. Every other kind is a citation or a widget."""
    kind, _, payload = (marker[1] or "").partition("\ue202")
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads(payload)[1]) if kind == "entity" else ""
    return ""


def _about_the_person(content: JsonObject, began: object) -> Iterator[Item]:
    """Custom instructions and saved memories are repeated in each chat, so they share one key."""
    notes = _SAVED.findall(content.get("model_set_context") or "")
    for name in ("user_profile", "user_instructions"):
        if text := content.get(name):
            notes.append((None, text.split("```")[1] if text.count("```") == 2 else text))
    for day, text in notes:
        yield Item(key=("chatgpt",), fields={"content": text, "at": day or chats.when(began)})


FORMAT = Format(name="ChatGPT", recognises=_recognises, read=_read)
