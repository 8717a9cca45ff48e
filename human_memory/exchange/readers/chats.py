"""What the readers of chat histories share: trees of messages, and turns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, datetime
from typing import Any, NamedTuple

from ... import checks
from ...errors import InvalidInput
from ...language.secrets import mask
from .. import written_dates
from ..items import TURN, Item, JsonObject, Source

_LONGEST_TITLE = 80


class Turn(NamedTuple):
    id: object
    speaker: str
    text: str
    at: object


def when(written: object) -> datetime | None:
    """A server's UTC says nothing of the person's day, so it is put on the local clock."""
    try:
        at = checks.instant("at", written_dates.read(written)) if written else None
        return at if at is None or at.utcoffset() else at.astimezone()
    except (InvalidInput, OSError):
        return None


def seconds(written: object) -> float:
    at = when(written)
    return at.timestamp() if at else 0.0


def branch(
    nodes: Mapping[Any, JsonObject],
    parent: str,
    current: object,
    age: Callable[[JsonObject], float],
) -> list[JsonObject]:
    """From the root to `current`, else to the newest leaf. Other branches are discarded edits."""
    if current not in nodes:
        parents = {node.get(parent) for node in nodes.values()}
        leaves = [id for id in reversed(list(nodes)) if id not in parents]
        current = max(leaves, key=lambda id: age(nodes[id]), default=None)
    path: dict[object, JsonObject] = {}
    while current in nodes and current not in path:
        path[current] = nodes[current]
        current = nodes[current].get(parent)
    return list(reversed(path.values()))


def text_of(content: object) -> str:
    """A string, or the text among a list of blocks."""
    if not isinstance(content, list):
        return content if isinstance(content, str) else ""
    blocks = (block for block in content if isinstance(block, dict))
    return joined(block.get("text") for block in blocks if block.get("type") == "text")


def joined(texts: Iterable[object]) -> str:
    return "\n\n".join(text.strip() for text in texts if isinstance(text, str) and text.strip())


def session_name(id: object, title: object) -> str:
    shown = " ".join(mask(title)[0].split())[:_LONGEST_TITLE] if isinstance(title, str) else ""
    return f"{shown} ({id})" if shown and shown.isprintable() else str(id)


def conversation(
    source: Source, key: tuple[str, object], title: object, began: object, turns: Iterable[Turn]
) -> Iterator[Item]:
    """`key` is the format and the conversation's id. A turn with no time takes the one before."""
    session, at = session_name(key[1], title), when(began)
    spoken = [turn for turn in turns if turn.text.strip()]
    if not spoken:
        source.tally.skip("an empty conversation")
    for turn in spoken:
        at = when(turn.at) or at
        yield item((*key, turn.id), turn, at, session)


def item(key: tuple[object, ...], turn: Turn, at: date | None, session: str) -> Item:
    fields = {"content": turn.text, "speaker": turn.speaker, "at": at, "session": session}
    return Item(key=key, fields=fields, nature=TURN)


def mapped_messages(record: JsonObject) -> list[JsonObject]:
    """The messages under `mapping`, where ChatGPT and DeepSeek both keep them."""
    mapping = record.get("mapping")
    nodes = mapping.values() if isinstance(mapping, dict) else ()
    messages = (node.get("message") for node in nodes if isinstance(node, dict))
    return [message for message in messages if isinstance(message, dict)]
