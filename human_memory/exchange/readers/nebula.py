"""The ledgers of dsh-nebula-mind. A ledger's file name says what its lines are."""

from __future__ import annotations

from collections.abc import Iterator

from ...records import ASSISTANT
from ..items import Format, Item, JsonObject, Source
from . import rows

_OWN_KEYS = ("imp", "emo", "upTo", "valid_to", "hits")
_LEDGERS = {
    "notes": {},
    "thoughts": {"speaker": ASSISTANT},
    "summaries": {"speaker": ASSISTANT},
    "promises": {"kind": "goal"},
    "profile": {"kind": "identity"},
    "tacts": {},
}
_LEVELS = {"light": "light", "tone": "light", "wait": "wait"}  # `open` sets no boundary


def _recognises(record: JsonObject) -> bool:
    is_tact = "topic" in record and record.get("level") in ("open", *_LEVELS)
    return is_tact or ("text" in record and not record.keys().isdisjoint(_OWN_KEYS))


def is_ledger(source: Source) -> bool:
    """For one whose lines have none of the keys that give it away."""
    named = source.file.suffix == ".jsonl" and source.file.place.stem in _LEDGERS
    return named and '"text"' in source.head


def _read(record: JsonObject, source: Source) -> Iterator[Item]:
    if record.get("valid_to"):
        source.tally.skip("replaced at its source")
        return
    row = record | {"importance": record.get("imp", record.get("importance")), "level": None}
    row |= _LEDGERS.get(source.file.place.stem, {})
    if "text" not in record and "topic" in record:
        level = _LEVELS.get(record.get("level", ""))
        row["text"] = ": ".join(filter(None, (record["topic"], record.get("why"))))
        row |= {"kind": "boundary", "level": level} if level else {}
    yield from rows.read(row, source)


FORMAT = Format(name="dsh-nebula-mind", recognises=_recognises, read=_read)
