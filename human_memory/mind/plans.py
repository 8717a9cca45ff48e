"""Where a promise, a plan or a date that comes round stands at one moment."""

from __future__ import annotations

from datetime import date, datetime

from ..records import DAY, Entry, local_day
from ..settings import Settings

STATES = ("due", "overdue", "upcoming", "open", "done", "lapsed")  # the most urgent first
_DUE_WITHIN_DAYS = 1  # today or tomorrow
_UNDATED_DAYS = 30  # a promise with no date is taken to mean within about a month
_PASSING_KINDS = ("goal", "event")  # a fact with a date in it stays true after that date


def comes_round(entry: Entry) -> bool:
    return "yearly" in entry.marks


def can_lapse(entry: Entry) -> bool:
    return entry.kind in _PASSING_KINDS and not comes_round(entry)


def due_day(entry: Entry, today: date) -> date | None:
    if entry.due is None:
        return None
    day = date.fromisoformat(entry.due[:10])
    if not comes_round(entry):
        return day
    from ..language.dates import next_occurrence  # slow to load, and seldom needed

    return next_occurrence(day, today)


def lapses_at(entry: Entry, settings: Settings) -> float:
    """When nobody is waiting for it any more."""
    if entry.due is None:
        return entry.said_at + (_UNDATED_DAYS + settings["days.overdue"]) * DAY
    days_since_1970 = date.fromisoformat(entry.due[:10]).toordinal() - local_day(0, 0)
    day_ends = (days_since_1970 + 1) * DAY - entry.offset
    return max(day_ends, entry.said_at) + settings["days.overdue"] * DAY


def state(entry: Entry, now: datetime, settings: Settings) -> str:
    if entry.resolved_at is not None:
        return "done"
    if not comes_round(entry) and now.timestamp() > lapses_at(entry, settings):
        return "lapsed"
    day = due_day(entry, now.date())
    if day is None:
        return "open"
    days_left = (day - now.date()).days
    return "overdue" if days_left < 0 else "due" if days_left <= _DUE_WITHIN_DAYS else "upcoming"
