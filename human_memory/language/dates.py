"""Resolve the times that some words speak of against when they were said."""

from __future__ import annotations

from bisect import bisect_right
from datetime import date, datetime, time, timedelta

from ..records import Dates, Days
from .calendar_spans import add, whole
from .clauses import clauses
from .date_phrases import phrases
from .date_resolving import AHEAD, PAST, UNMARKED, clock_time, counted, cycle_of, is_timed, resolve
from .tense import asked_tense, marks, stated_tense

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .date_phrases import Phrase, Slots
    from .words import Text

    Setting = tuple[int, dict[str, int]]  # the number of a sentence, and the tense marks that apply

_NO_DATES = Dates(mentioned=(), happened=None, due=None, yearly=False)
_NUMBERED_REACH = 5  # characters from 车位 or 层 to the number it explains
_EVENING = 18  # from this hour "tonight" may already be under way
_LAST_YEAR = date.max.year - 1


class _Time:
    """A time expression in its place."""

    __slots__ = ("days", "end", "is_range", "marks", "sentence", "slots", "start", "tense")

    def __init__(self, start: int, end: int, slots: Slots, setting: Setting) -> None:
        self.start = start
        self.end = end
        self.slots = slots
        self.sentence, self.marks = setting
        self.tense = UNMARKED
        self.is_range = False
        self.days: Days


def read_dates(text: Text, said: datetime) -> Dates:
    """Every time mentioned, when it happened and when it is due."""
    found = phrases(text)
    if not found:
        return _NO_DATES
    placed = _place(found, _settings(text, found), said, stated_tense)
    times = [each for each in placed if cycle_of(each.slots) != "day" and _is_particular(each)]
    clocks = [each for each in placed if cycle_of(each.slots) == "day" and _is_particular(each)]
    today = said.date()
    dated = {each.sentence for each in times}
    times += [each for each in clocks if each.sentence not in dated and _is_for_today(each)]
    held = [each for each in times if "instead" not in each.slots]
    yearly = next(filter(_is_yearly, held), None)
    coming = [each for each in held if each is not yearly and _is_coming(each, said)]
    over = [each for each in held if each.days[0] <= today and not _is_coming(each, said)]
    due: date | None = None
    if yearly:
        due = next_occurrence(yearly.days[0], today)
        over = [each for each in over if each is not yearly or not cycle_of(each.slots)]
    elif coming:
        due = _due(_binding(coming), clocks, said)
    return Dates(
        mentioned=tuple(dict.fromkeys([each.days for each in times])),
        happened=(over[0].days[0], min(over[0].days[1], today)) if over else None,
        due=due,
        yearly=yearly is not None,
    )


def asked_days(text: Text, at: datetime) -> list[tuple[int, int, Days]]:
    """The start, end and days of each time expression in a question."""
    found = phrases(text)
    if not found:
        return []
    setting = (0, marks(text, 0, len(text.folded)) | {"asked": 0})
    asked = []
    for each in _place(found, [setting] * len(found), at, asked_tense):
        if cycle_of(each.slots) != "day" and _is_particular(each):
            first, last = each.days
            last = max(last, at.date()) if "since" in each.slots else last
            asked.append((each.start, each.end, (first, last)))
    return asked


def next_occurrence(due: date, today: date) -> date:
    """The first anniversary of `due` from today on. 29 February is the 28th in other years."""
    years = max(today.year - due.year, 0)
    day = add(due, "year", years)
    return day if day >= today else add(due, "year", years + 1)


def _settings(text: Text, found: list[tuple[int, int, Phrase]]) -> list[Setting]:
    parts = clauses(text)
    starts = [clause.start for clause in parts]
    known: dict[tuple[int, int], Setting] = {}
    settings = []
    for start, end, _ in found:
        first = max(bisect_right(starts, start) - 1, 0)
        last = max(bisect_right(starts, end - 1) - 1, 0)
        if start - parts[first].start <= len("on the ") and end >= parts[last].end:
            # "On Friday, we left" and "Her birthday: 3 May" have their verb next door.
            sentence = parts[first].sentence
            if last + 1 < len(parts) and parts[last + 1].sentence == sentence:
                last += 1
            elif first and parts[first - 1].sentence == sentence:
                first -= 1
        if (first, last) not in known:
            found_marks = marks(text, parts[first].start, parts[last].end)
            known[first, last] = parts[first].sentence, found_marks
        settings.append(known[first, last])
    return settings


def _place(
    found: list[tuple[int, int, Phrase]],
    settings: list[Setting],
    now: datetime,
    tense_at: Callable[[dict[str, int], int], int],
) -> list[_Time]:
    """Put each expression on the calendar, and make one of the two ends of a range."""
    times: list[_Time] = []
    for (start, end, phrase), setting in zip(found, settings, strict=True):
        each = _Time(start, end, phrase.slots, setting)
        each.tense = _tense(each, tense_at(each.marks, end))
        before = times[-1] if times and times[-1].sentence == each.sentence else None
        if before and phrase.joins and "moved" not in each.marks and _extend(before, each, now):
            continue
        if days := _within(each, before, now) or resolve(each.slots, now, each.tense):
            each.days = days
            times.append(each)
    return times


def _tense(each: _Time, around: int) -> int:
    if "since" in each.slots:
        return PAST
    if "yearly" in each.marks and around == UNMARKED:
        return AHEAD
    # "Booked it for Friday" and "moved it to Friday" tell of something done about a time to come.
    ahead = "for" in each.slots or ("moved" in each.marks and "to" in each.slots)
    return AHEAD if ahead and cycle_of(each.slots) and "asked" not in each.marks else around


def _start_of(day: date, now: datetime) -> datetime:
    return datetime.combine(day, time(), now.tzinfo)


def _within(each: _Time, before: _Time | None, now: datetime) -> Days | None:
    """After "next week" in the same sentence, "Tuesday" is that week's."""
    cycle = cycle_of(each.slots)
    if not before or not cycle or "shift" in each.slots or before.days[0].year > _LAST_YEAR:
        return None
    if before.days != whole(cycle, before.days[0]):
        return None
    steps = {"unit": cycle, "steps": 0}
    return resolve(each.slots | steps, _start_of(before.days[0], now), each.tense)


def _extend(first: _Time, second: _Time, now: datetime) -> bool:
    """Make `first` run to `second`. An end that is open takes its year or week from the other."""
    if cycle_of(second.slots):
        ending = resolve(second.slots | {"shift": "this"}, _start_of(first.days[0], now), AHEAD)
    else:
        ending = resolve(second.slots, now, second.tense)
        if ending and cycle_of(first.slots) == "year":
            first.days = resolve(first.slots, _start_of(ending[1], now), PAST) or first.days
    if ending is None or ending[1] < first.days[0]:
        return False
    first.days, first.end, first.is_range = (first.days[0], ending[1]), second.end, True
    return True


def _is_particular(each: _Time) -> bool:
    """Habits, durations and house numbers look like times but name no day."""
    slots, found = each.slots, each.marks
    cycle = cycle_of(slots)
    if cycle is None:
        return not (slots.get("sign") == AHEAD and each.tense == PAST and "asked" not in found)
    if "shift" in slots or _is_yearly(each):
        return True
    if cycle == "month" and 0 < each.start - found.get("numbered", each.start) <= _NUMBERED_REACH:
        return False
    recurs = "every" in slots or ("habit" in found and each.tense != PAST)
    return not recurs and not ("season" in slots and each.tense == UNMARKED)


def _is_for_today(each: _Time) -> bool:
    """A time of day with no day counts only in a plan: "call at 3pm", "下午要开会"."""
    if clock_time(each.slots) is not None:
        return each.tense == AHEAD
    return (
        not each.marks.keys().isdisjoint(("ahead", "agreed")) and each.slots.get("period") != "am"
    )


def _is_yearly(each: _Time) -> bool:
    """A lunar or movable day is not: it falls on another date next year."""
    slots = each.slots
    if "yearly" not in each.marks or each.days[0] != each.days[1] or each.days[0].year > _LAST_YEAR:
        return False
    if "lunar" in slots or ("holiday" in slots and slots["holiday"][0] != "fixed"):
        return False
    return "month" in slots or (each.tense != PAST and cycle_of(slots) != "day")


def _is_coming(each: _Time, said: datetime) -> bool:
    (first, last), today, slots = each.days, said.date(), each.slots
    if first > today or last < today:
        return first > today
    if way := slots.get("sign", slots.get("reach")):
        return bool(way == AHEAD)
    if each.tense != UNMARKED:
        return each.tense == AHEAD
    if "by" in slots and clock_time(slots) is None:
        return True
    if (clock := clock_time(slots)) is not None:
        return clock > said - _start_of(today, said)
    later_today = slots.get("period") in ("pm", "night") and said.hour < (
        12 if slots["period"] == "pm" else _EVENING
    )
    return later_today or (last > today and ("part" in slots or "weekend" in slots))


def _binding(coming: list[_Time]) -> _Time:
    """The time that was moved to, or else the first of the most exact."""
    moved = [each for each in coming if "moved" in each.marks]
    return moved[-1] if moved else min(coming, key=lambda each: each.days[1] - each.days[0])


def _due(each: _Time, clocks: list[_Time], said: datetime) -> date:
    """A stay or a holiday is due when it starts; "next month" is not overdue until it ends."""
    slots, (first, last) = each.slots, each.days
    if "sign" in slots and slots.keys().isdisjoint(("weekday", "weekend", "month", "day")):
        moment = counted(slots, said)
        if is_timed(slots):
            return moment
        first = last = moment.date()
    if each.is_range or not slots.keys().isdisjoint(("weekend", "holiday", "last_day")):
        last = max(first, said.date())
    elif first != last:
        return last
    beside = (other.slots | slots for other in clocks if other.sentence == each.sentence)
    for candidate in (slots, *beside):
        if (clock := clock_time(candidate)) is not None and last.year <= _LAST_YEAR:
            moment = _start_of(last, said) + clock
            return moment + timedelta(cycle_of(slots) == "day" and moment < said)
    return last
