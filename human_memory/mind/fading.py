"""How a memory's strength follows from its stored facts and the time."""

from __future__ import annotations

from math import log2

from ..records import DAY, Entry, local_day
from ..settings import Settings

DEPTHS = ("core", "hot", "warm", "deep", "attic")
_LASTING_MARKS = ("milestone", "protective")  # these last as long as who someone is
_ORDINARY_IMPORTANCE = 0.6  # a first-person remark with no feeling in it stays below this


def impact(valence: float, arousal: float) -> float:
    return abs(valence) * arousal


def stretches(entry: Entry) -> dict[str, float]:
    """How many times longer than its kind's half-life this memory lasts, by cause."""
    felt = impact(entry.valence, entry.arousal)
    return {
        "impact": 2.0 if felt >= 0.5 else 1.5 if felt >= 0.25 else 1.0,
        "importance": 1 + 5 * max(0.0, entry.importance - _ORDINARY_IMPORTANCE),
        "rehearsal": 1 + 0.5 * log2(1 + entry.uses),
    }


def half_life(entry: Entry, settings: Settings) -> float:
    """In days."""
    days = settings["half_life." + entry.kind]
    if any(mark in entry.marks for mark in _LASTING_MARKS):
        days = max(days, settings["half_life.identity"])
    for stretch in stretches(entry).values():
        days *= stretch
    return days


def strength(entry: Entry, now: float, settings: Settings) -> float:
    if entry.pinned:
        return 1.0
    faded: float = 0.5 ** (max(0.0, now - entry.used_at) / DAY / half_life(entry, settings))
    return faded if entry.slept_at is None else faded * settings["depth.warm"] * 0.99


def dormant_at(entry: Entry, settings: Settings) -> float | None:
    """The moment its strength falls below warm, unless something wakes it first."""
    if entry.pinned:
        return None
    if entry.slept_at is not None:
        return float("-inf")
    return entry.used_at - log2(settings["depth.warm"]) * half_life(entry, settings) * DAY


def depth(strength: float, settings: Settings) -> str:
    return next((d for d in DEPTHS[:-1] if strength >= settings["depth." + d]), DEPTHS[-1])


def status(entry: Entry, now: float) -> str:
    if entry.deleted_at is not None:
        return "deleted"
    if entry.ended_at is not None:
        return "superseded"
    return "dormant" if entry.dormant_at is not None and entry.dormant_at < now else "active"


def is_later_day(entry: Entry, now: float) -> bool:
    """Only rehearsal on a later day counts, so cramming does not slow fading."""
    return local_day(now, entry.offset) > local_day(entry.used_at, entry.offset)


def rehearsed(entry: Entry, now: float) -> dict[str, object]:
    """The changes when a memory is said again, woken or used."""
    return {
        "used_at": max(now, entry.used_at),
        "uses": entry.uses + is_later_day(entry, now),
        "slept_at": None,
    }
