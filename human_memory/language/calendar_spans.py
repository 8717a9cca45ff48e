"""Arithmetic on days, weeks, months and years. Weeks begin on Monday."""

from __future__ import annotations

from datetime import date, timedelta

from ..records import Days

_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12, "decade": 120}
_DAYS_IN_MONTH = 30  # for "half a month" and for a month's thirds
_ONE_DAY = timedelta(1)


def _month_start(year: int, month: int) -> date:
    """The month may lie outside 1 to 12."""
    return date(year + (month - 1) // 12, (month - 1) % 12 + 1, 1)


def months(year: int, first: int, count: int) -> Days:
    return _month_start(year, first), _month_start(year, first + count) - _ONE_DAY


def add(day: date, unit: str, count: float) -> date:
    """A month after 31 January is the last day of February."""
    if unit in _DAYS_IN:
        return day + timedelta(int(_DAYS_IN[unit] * count))
    full = int(_MONTHS_IN[unit] * count)
    first, last = months(day.year, day.month + full, 1)
    rest = int((_MONTHS_IN[unit] * count - full) * _DAYS_IN_MONTH)
    return min(first + timedelta(day.day - 1), last) + timedelta(rest)


def whole(unit: str, day: date) -> Days:
    """The day, week, month, quarter or year that holds this day."""
    if unit == "day":
        return day, day
    if unit in _DAYS_IN:
        monday = day - timedelta(day.weekday())
        return monday, monday + timedelta(6)
    size = min(_MONTHS_IN[unit], 12)
    return months(day.year, day.month - (day.month - 1) % size, size)


def part(days: Days, start: int, end: int) -> Days:
    """From one sixth of a span to another, in whole months if it is a season or longer."""
    first, last = days
    length = (last - first).days + 1
    if length > 2 * _DAYS_IN_MONTH + 2:
        count = round(length / _DAYS_IN_MONTH)
        skipped = count * start // 6
        return months(first.year, first.month + skipped, max(count * end // 6 - skipped, 1))
    if length < 7:
        return days
    length = _DAYS_IN_MONTH if 28 <= length <= 31 else length
    stop = last if end == 6 else first + timedelta(length * end // 6 - 1)
    return first + timedelta(length * start // 6), stop


def nth_weekday(days: Days, nth: int, weekday: int) -> date:
    """The first, second or, for -1, last such weekday in a span. Monday is 1."""
    first, last = days
    if nth < 0:
        return last - timedelta((last.isoweekday() - weekday) % 7)
    return first + timedelta((weekday - first.isoweekday()) % 7 + 7 * (nth - 1))
