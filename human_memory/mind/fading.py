"""How a memory's strength follows from its stored facts and the time."""

from __future__ import annotations

from math import log2

from ..records import ASSISTANT, DAY, Entry, local_day
from ..settings import Settings
from . import plans

DEPTHS = ("core", "hot", "warm", "deep", "attic")
# These last as long as who someone is.
_LASTING_MARKS = frozenset(("milestone", "protective", "yearly", "instruction"))
_NEVER = float("inf")
_ORDINARY_IMPORTANCE = 0.6  # a first-person remark with no feeling in it stays below this


def impact(valence: float, arousal: float) -> float:
    return abs(valence) * arousal


def stretches(entry: Entry) -> dict[str, float]:
    """How many times longer than its kind's half-life this memory lasts, by cause."""
    felt = impact(entry.valence, entry.arousal)
    uses = 0 if entry.kind == "grudge" else entry.uses  # being recalled must not deepen one
    return {
        "impact": 2.0 if felt >= 0.5 else 1.5 if felt >= 0.25 else 1.0,
        "importance": 1 + 5 * max(0.0, entry.importance - _ORDINARY_IMPORTANCE),
        "rehearsal": 1 + 0.5 * log2(1 + uses),
    }


def is_lasting(entry: Entry) -> bool:
    return not _LASTING_MARKS.isdisjoint(entry.marks)


def is_thought(entry: Entry) -> bool:
    """The assistant's own conclusion from other memories, as against one of its turns."""
    return entry.speaker == ASSISTANT and bool(entry.given.get("sources"))


def half_life(entry: Entry, settings: Settings) -> float:
    """In days, for as long as it is not settled."""
    days = settings["half_life." + entry.kind]
    if is_lasting(entry):
        days = max(days, settings["half_life.identity"])
    for stretch in stretches(entry).values():
        days *= stretch
    return days


def _never_fades(entry: Entry) -> bool:
    untouched = entry.slept_at is None and entry.resolved_at is None
    return entry.pinned or (untouched and is_thought(entry))


def _sinks_from(entry: Entry, settings: Settings) -> float:
    """When it is settled: resolved, or a to-do long past. Using it starts the sinking afresh."""
    settled = _NEVER if entry.resolved_at is None else entry.resolved_at
    if entry.due is not None and plans.can_lapse(entry):
        settled = min(settled, plans.lapses_at(entry, settings))
    is_milestone = "milestone" in entry.marks  # the wedding is over, and is still remembered
    return _NEVER if is_milestone else max(settled, entry.used_at)


def _awaited_until(entry: Entry, settings: Settings) -> float:
    """However early it was said, an open plan stays awake until it lapses."""
    is_open = entry.due is not None and entry.resolved_at is None
    return plans.lapses_at(entry, settings) if is_open else -_NEVER


def _halved(since: float, now: float, half_life_days: float) -> float:
    return float(0.5 ** (max(0.0, now - since) / DAY / half_life_days))


def strength(entry: Entry, now: float, settings: Settings) -> float:
    if _never_fades(entry):
        return 1.0
    faded = _halved(entry.used_at, now, half_life(entry, settings))
    if entry.due is not None or entry.resolved_at is not None:
        sunk = _halved(_sinks_from(entry, settings), now, settings["half_life.settled"])
        floor = settings["depth.warm"] if now <= _awaited_until(entry, settings) else 0.0
        faded = max(min(faded, sunk), floor)
    return faded if entry.slept_at is None else faded * settings["depth.warm"] * 0.99


def dormant_at(entry: Entry, settings: Settings) -> float | None:
    """The moment its strength falls below warm, unless something wakes it first."""
    if _never_fades(entry):
        return None
    if entry.slept_at is not None:
        return -_NEVER
    span = -log2(settings["depth.warm"]) * DAY  # for each day of half-life
    faded = entry.used_at + span * half_life(entry, settings)
    if entry.due is None and entry.resolved_at is None:
        return faded
    sunk = _sinks_from(entry, settings) + span * settings["half_life.settled"]
    return max(min(faded, sunk), _awaited_until(entry, settings))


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
