"""A stored entry as callers see it at one moment."""

from __future__ import annotations

from datetime import date, datetime

from ..records import WHOLE, Claim, Entry, Record, moment
from ..settings import Settings
from . import fading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def claim_of(entry: Entry, number: int) -> Claim:
    subject, attribute, value, holds, quote, keys, notes = entry.claims[number]
    return Claim(
        subject=subject,
        attribute=attribute,
        value=value,
        holds=holds,
        quote=quote,
        keys=tuple(keys),
        notes=tuple(notes),
    )


def due_of(entry: Entry) -> date | datetime | None:
    if entry.due is None:
        return None
    return datetime.fromisoformat(entry.due) if "T" in entry.due else date.fromisoformat(entry.due)


def _ended_words(entry: Entry) -> list[str]:
    quotes = (
        entry.content if number == WHOLE else claim_of(entry, number).quote or entry.content
        for number, _, _ in entry.endings
    )
    return list(dict.fromkeys(quotes))


def record_fields(entry: Entry, now: float, settings: Settings) -> dict[str, Any]:
    strength = fading.strength(entry, now, settings)
    return {
        "id": entry.id,
        "content": entry.content,
        "at": moment(entry.at, entry.offset),
        "speaker": entry.speaker,
        "session": entry.session,
        "ref": entry.ref,
        "project": entry.project,
        "kind": entry.kind,
        "status": fading.status(entry, now),
        "importance": entry.importance,
        "valence": entry.valence,
        "arousal": entry.arousal,
        "strength": round(strength, 4),
        "depth": fading.depth(strength, settings),
        "tags": list(entry.tags),
        "pinned": bool(entry.pinned),
        "due": due_of(entry),
        "entity": entry.entity,
        "level": entry.level,
        "resolved": entry.resolved_at is not None,
        "sources": list(entry.given.get("sources", ())),
        "replaced_by": sorted({by for _, by, _ in entry.endings}),
        "ended": _ended_words(entry) if entry.endings else [],
        "ended_at": None if entry.ended_at is None else moment(entry.ended_at, entry.offset),
    }


def record(entry: Entry, now: float, settings: Settings) -> Record:
    return Record(**record_fields(entry, now, settings))
