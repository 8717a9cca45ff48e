"""Resolve the times that some words speak of against when they were said."""

from __future__ import annotations

from datetime import date, datetime, timedelta

from ..records import Dates, Days
from .words import Text


def asked_days(text: Text, at: datetime) -> list[tuple[int, int, Days]]:
    """The start, end and days of each time expression in a question."""
    found = []
    for start, end, label in text.found("dates"):
        day = at.date() + timedelta(int(label.split()[1]))
        found.append((start, end, (day, day)))
    return found


def read_dates(text: Text, said: datetime) -> Dates:
    """Every time mentioned, when it happened and when it is due."""
    spans = tuple(days for _, _, days in asked_days(text, said))
    happened = next((days for days in spans if days[0] <= said.date()), None)
    due = next((first for first, _ in spans if first > said.date()), None)
    return Dates(mentioned=spans, happened=happened, due=due, yearly=False)


def next_occurrence(due: date, today: date) -> date:
    """The first anniversary of a date that is not before today."""
    year = max(due.year, today.year)
    while True:
        day = date(year, due.month, 1) + timedelta(due.day - 1)
        day -= timedelta(day.month != due.month)
        if day >= today:
            return day
        year += 1
