"""Turn what a time expression says into days on the calendar."""

from __future__ import annotations

from datetime import date, datetime, timedelta

from ..records import Days
from .calendar_spans import add, months, nth_weekday, part, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .date_phrases import Slots

PAST, UNMARKED, AHEAD = -1, 0, 1

_SATURDAY = 6
_LATELY = (timedelta(7), timedelta(1))  # "the other day"
_JUST_GONE = timedelta(60)  # with no tense, a date this recent is not next year's
_LEAP_YEAR_GAP = 8  # the most years between two 29 Februaries
_MINUTES_IN = {"minute": 1, "hour": 60}
_FIRST_WAKING_HOUR = 7  # "at 3" is in the afternoon, "at 8" in the morning
_DAY_SLOTS = ("days", "evening", "morning")


def cycle_of(slots: Slots) -> str | None:
    """How often the expression comes round, if it does not say which one is meant."""
    if (
        "year" in slots
        or "years" in slots
        or "steps" in slots
        or "sign" in slots
        or "reach" in slots
    ):
        return None
    if "days" in slots or "evening" in slots or "morning" in slots or "lately" in slots:
        return None
    if "month" in slots or "season" in slots or "holiday" in slots:
        return "year"
    if "unit" in slots:
        return str(slots["unit"])
    if "day" in slots:
        return "month"
    return "week" if "weekday" in slots or "weekend" in slots else "day"


def resolve(slots: Slots, now: datetime, tense: int) -> Days | None:
    """The days meant, or None when there are none, as for 30 February."""
    try:
        cycle = cycle_of(slots)
        days = _choose(slots, cycle, now.date(), tense) if cycle else _fixed(slots, now)
        return _offset(days, slots["offset"]) if days and "offset" in slots else days
    except (ValueError, OverflowError):  # no such day, or one beyond the calendar
        return None


def count_of(slots: Slots) -> float:
    count: int = slots.get("tens", 0) + slots.get("count", 0) + slots.get("about", 0)
    return count + 0.5 * ("half" in slots) or 1


def counted(slots: Slots, now: datetime) -> datetime:
    """The moment that "in three weeks" or "两小时前" points at."""
    count = count_of(slots) * (slots.get("sign") or slots["reach"])
    if slots["unit"] in _MINUTES_IN:
        return now + timedelta(minutes=count * _MINUTES_IN[slots["unit"]])
    return datetime.combine(add(now.date(), slots["unit"], count), now.timetz())


def is_timed(slots: Slots) -> bool:
    return slots.get("unit") in _MINUTES_IN


def clock_time(slots: Slots) -> timedelta | None:
    """The time of day given, from the midnight that begins the day named."""
    if "clock" not in slots and "hour" not in slots:
        return None
    hour, minute = slots.get("clock") or (slots["hour"], slots.get("minute", 0))
    period = slots.get("period")
    if period == "night" and (hour == 12 or hour < _FIRST_WAKING_HOUR - 2):
        hour = 24 + hour % 12
    elif period == "am":
        hour %= 12
    elif 0 < hour < (12 if period else _FIRST_WAKING_HOUR):
        hour += 12
    return timedelta(hours=hour, minutes=minute)


def _fixed(slots: Slots, now: datetime) -> Days | None:
    today = now.date()
    for name in _DAY_SLOTS:
        if name in slots:
            day = today + timedelta(slots[name])
            return day, day
    if "lately" in slots:
        return today - _LATELY[0], today - _LATELY[1]
    if "year" in slots:
        return _narrow(slots, "year", date(slots["year"], 1, 1))
    if "years" in slots or "steps" in slots:
        unit, steps = (
            ("year", slots["years"]) if "years" in slots else (slots["unit"], slots["steps"])
        )
        if steps == 0 and "season" in slots:  # in January, 今年冬天 began last year
            return _choose(slots | {"shift": "this"}, "year", today, UNMARKED)
        return _narrow(slots, unit, add(today, unit, steps))
    return _from_now(slots, now)


def _from_now(slots: Slots, now: datetime) -> Days | None:
    today, day = now.date(), counted(slots, now).date()
    if "reach" in slots:
        return min(today, day), max(today, day)
    if is_timed(slots):
        return day, day
    if "about" in slots:  # "a few days ago" is anything up to twice as far
        near, far = (add(today, slots["unit"], n * slots["sign"]) for n in (1, 2 * slots["about"]))
        return min(near, far), max(near, far)
    unit = slots["unit"]
    if "half" in slots:
        unit = "month" if unit == "year" else "week" if unit == "month" else "day"
    return _narrow(slots, unit, day)


def _choose(slots: Slots, cycle: str, today: date, tense: int) -> Days | None:
    """Which Friday, June or 14th is meant."""
    shift = slots.get("shift")
    if cycle == "day":
        return today, today
    if cycle == "week" and shift == "next":
        return _narrow(slots, cycle, today + timedelta(7))
    if shift == "last":
        return _nearest(slots, cycle, today, PAST, strictly=True)
    if shift in ("next", "coming"):
        return _nearest(slots, cycle, today, AHEAD, strictly=True)
    strictly = not shift and cycle == "week" and "weekday" in slots  # on a Monday, "on Monday"
    if tense == UNMARKED and cycle == "year":
        gone = _nearest(slots, cycle, today, PAST, strictly=False)
        if gone and (today - gone[1] <= _JUST_GONE or (shift and gone[0].year == today.year)):
            return gone
    return _nearest(slots, cycle, today, tense or AHEAD, strictly=strictly)


def _nearest(slots: Slots, cycle: str, today: date, way: int, *, strictly: bool) -> Days | None:
    """The first occurrence in one direction. Unless `strictly`, one that holds today counts."""
    # Winter and the last lunar months run into the next year, so the search starts a year back.
    spills = cycle == "year" and way == AHEAD and ("month" not in slots or "lunar" in slots)
    for step in range(-spills, _LEAP_YEAR_GAP + 1):
        days = _narrow(slots, cycle, add(today, cycle, step * way))
        if days is None:
            continue
        if days[0] <= today <= days[1]:
            if not strictly:
                return days
        elif (days[0] > today) == (way == AHEAD):
            return days
    return None


def _narrow(slots: Slots, unit: str, anchor: date) -> Days | None:
    """The days named within the week, month or year that holds `anchor`."""
    if "holiday" in slots or "lunar" in slots:
        return _feast(slots, anchor.year)
    if "season" in slots:
        days = months(anchor.year, *slots["season"])
    elif "month" in slots:
        count = (slots.get("last_month", slots["month"]) - slots["month"]) % 12 + 1
        days = months(anchor.year, slots["month"], count)
    else:
        days = whole(unit, anchor)
    if "nth" in slots:
        return _nth(slots, days)
    if "day" in slots:
        first, last = days if "month" in slots else whole("month", anchor)
        if slots["day"] > last.day:
            return None
        stop = min(max(slots.get("last_day", 0), slots["day"]), last.day)
        return first.replace(day=slots["day"]), first.replace(day=stop)
    if unit in ("week", "fortnight") and ("weekday" in slots or "weekend" in slots):
        return _weekday(slots, days, 1)
    return part(days, *slots["part"]) if "part" in slots else days


def _feast(slots: Slots, year: int) -> Days:
    from .holidays import holiday  # most processes never need it

    rule, length, *numbers = slots.get("holiday") or ("lunar", 1, slots["month"], slots["day"])
    first = holiday(year, rule, numbers)
    return first, first + timedelta(length - 1)


def _weekday(slots: Slots, days: Days, nth: int) -> Days:
    day = nth_weekday(days, nth, slots.get("weekday", _SATURDAY))
    return day, day + timedelta("weekday" not in slots)


def _nth(slots: Slots, days: Days) -> Days:
    """As in "the second weekend of May" and "the last week of 2024"."""
    nth = slots["nth"]
    if "each" not in slots:
        return _weekday(slots, days, nth)
    size = 7 if slots["each"] == "week" else 1
    first = days[1] - timedelta(size - 1) if nth < 0 else days[0] + timedelta(size * (nth - 1))
    return first, first + timedelta(size - 1)


def _offset(days: Days, gap: Slots) -> Days:
    """As in "two days before Christmas" and "the Friday after the 3rd"."""
    way = gap["gap"]
    edge = days[0] if way == PAST else days[1]
    if is_timed(gap):
        return days
    if "unit" not in gap:
        beside = edge + timedelta(way)
        return _weekday(gap, (beside, beside), way)
    far = add(edge, gap["unit"], way * count_of(gap))
    near = far if "count" in gap else edge + timedelta(way)
    return min(near, far), max(near, far)
