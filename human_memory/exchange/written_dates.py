"""Dates as spreadsheets, programs and diarists write them. An ambiguous one is never guessed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from functools import cache

from .. import checks
from ..errors import InvalidInput
from ..language.claim_terms import NUMERALS, chinese_number
from ..language.literal import literal_list

DAY_FIRST, MONTH_FIRST = ORDERS = ("day-first", "month-first")
Order = Callable[[], str | None]  # asked only when a date could be read both ways

_SERIAL_EPOCH = datetime(1899, 12, 30)
_SERIALS = (10_000, 80_000)  # a spreadsheet's days from 1927 to 2119
_EPOCH_SECONDS = (1e8, 1e11)  # from 1973; anything larger counts thousandths or less
_LONGEST_STAMP = 80  # characters
_CENTURY_TURNS = 70  # a year of two digits under this is in the 2000s

_YEAR_LAST = r"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)(?!\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_NUMERAL = "[零一二三四五六七八九十]"
_CHINESE_DAY = rf"(?P<month>{_NUMERAL}{{1,2}})月(?P<day>{_NUMERAL}{{1,3}})[日号]"
_SAME_LENGTH = str.maketrans(
    "\xa0\u202f〇○", "  零零"
)  # so that a place in one is a place in the other
_DAYS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4}) ?[-/._年] ?(?P<month>\d\d?) ?[-/._月] ?(?P<day>\d\d?)(?!\d) ?[日号]?",
        r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)(?!\d)",
        rf"(?P<year>\d{{4}}|{_NUMERAL}{{4}})年{_CHINESE_DAY}",
        _YEAR_LAST,
        rf"{_DAY}(?: of)?[ -]{_MONTH},?[ -](?P<year>\d{{4}}|(?<=-)\d\d)(?!\d)",
        rf"{_MONTH} {_DAY},? (?P<year>\d{{4}})(?!\d)",
    )
]
_WITHOUT_YEAR = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号]",
        _CHINESE_DAY,
        rf"{_DAY}(?: of)? {_MONTH}",
        rf"{_MONTH} {_DAY}(?!\w)",
    )
]
_CLOCK = re.compile(
    r"[ ,t]*(?:at )?(?P<before>[^\x00-\x7f]{2})? ?(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:\.\d+)?)?(?: ?(?P<after>[ap]\.m\.|[ap]m\b))?"
    r"(?: ?(?P<zone>(?:utc|gmt|z)\b(?![+-])|(?:utc|gmt)?[+-]\d\d:?\d\d(?<![1-24-9]\d)))?",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(r"(\w{2,9})\.?,?(?: |$)")
_IN_A_FIELD = re.compile(rf"""(?:^|[,;\t"#[*]| (?=\S+ \d\d?:\d\d)) ?{_YEAR_LAST}""")


class AmbiguousDate(InvalidInput):
    pass


@cache
def _named(kind: str) -> dict[str, int]:
    """The numbers of the months or weekdays, by name."""
    labels = ((label.split(), names) for label, names in literal_list("dates").items())
    return {
        name: int(label[1])
        for label, names in labels
        if label[0].partition(".")[0] == kind
        for name in names
    }


def read(written: object, order: Order = lambda: None) -> date:
    """A whole value that is a date, a time, or a count of days or seconds."""
    if isinstance(written, date):
        return written
    text = " ".join(unicodedata.normalize("NFKC", str(written)).split())
    with suppress(InvalidInput):
        if "-" in text:
            return checks.day_or_time("date", text)
    found, rest = leading(text, order)
    if found and not any(map(str.isdigit, rest)):
        return found
    with suppress(ValueError, OverflowError, OSError):
        return _counted(float(text.replace(",", ".")))
    raise InvalidInput(f"the date {text[:40]!r} is not one such as 2026-03-01 or 2026-03-01 09:30")


def leading(text: str, order: Order) -> tuple[date | None, str]:
    """The date and any time that the text opens with, and the text after them."""
    plain = text[:_LONGEST_STAMP].translate(_SAME_LENGTH)
    start = len(plain) - len(after_weekday(plain))
    for pattern in _DAYS:
        if written := pattern.match(plain, start):
            with suppress(ValueError, OverflowError, OSError):
                day = _day(written, order)
                if clock := _CLOCK.match(plain, written.end()):
                    return _at(day, clock), text[clock.end() :]
                return day, text[written.end() :]
    return None, text


def after_weekday(text: str) -> str:
    weekday = _WEEKDAY.match(text)
    return text[weekday.end() :] if weekday and weekday[1].lower() in _named("weekday") else text


def without_year(text: str) -> tuple[int, int, str] | None:
    """The month and day that the text opens with, and the text after them."""
    text = after_weekday(text)
    plain = text[:_LONGEST_STAMP].translate(_SAME_LENGTH)
    for written in filter(None, (pattern.match(plain) for pattern in _WITHOUT_YEAR)):
        with suppress(ValueError):
            return _month(written["month"]), _number(written["day"]), text[written.end() :]
    return None


def _month(written: str) -> int:
    return _named("month").get(written.lower()) or _number(written)


def _number(written: str) -> int:
    return chinese_number(written) if set(written) <= set(NUMERALS) else int(written)


def within(text: str, order: Order) -> date | None:
    """The first date anywhere in a title or a file's name."""
    for word in re.finditer(r"(?<![\d.])\d|\b[A-Za-z]|[一二](?=...年)", text):
        if found := leading(text[word.start() :], order)[0]:
            return found
    return None


def clock_on(day: date, written: str) -> date:
    """That day at the time written, if a time is what is written."""
    clock = _CLOCK.fullmatch(written.strip())
    with suppress(ValueError):
        return _at(day, clock) if clock and not isinstance(day, datetime) else day
    return day


def order_in(lines: Iterable[str]) -> str | None:
    """The order that the unambiguous dates at the start of lines, cells or stamps agree on."""
    orders = {
        DAY_FIRST if int(written["first"]) > 12 else MONTH_FIRST
        for line in lines
        for written in _IN_A_FIELD.finditer(line)
        if (int(written["first"]) > 12) != (int(written["second"]) > 12)
    }
    return orders.pop() if len(orders) == 1 else None


def _day(written: re.Match[str], order: Order) -> date:
    parts = written.groupdict()
    year = _number(parts["year"])
    if len(parts["year"]) == 2:
        if parts.get("mark") == "." and len(parts["first"] + parts["second"]) < 4:
            raise ValueError("a version or section number")
        year += 2000 if year < _CENTURY_TURNS else 1900
    if "first" not in parts:
        return date(year, _month(parts["month"]), _number(parts["day"]))
    first, second = int(parts["first"]), int(parts["second"])
    if max(first, second) > 12 or first == second:
        return date(year, min(first, second), max(first, second))
    chosen = order() or (DAY_FIRST if parts["mark"] == "." else None)
    if chosen is None:
        raise AmbiguousDate(
            f"the date {written[0]} can be read two ways; "
            f"add --dates {DAY_FIRST} or --dates {MONTH_FIRST}"
        )
    return date(year, second, first) if chosen == DAY_FIRST else date(year, first, second)


def _at(day: date, clock: re.Match[str]) -> datetime:
    hour, half = int(clock["hour"]), (clock["before"] or clock["after"] or "").lower()
    halves = literal_list("importing")
    if half in halves["morning"] + halves["afternoon"] and hour <= 12:
        hour = hour % 12 + 12 * (half in halves["afternoon"])
    naive = datetime.combine(day, time(hour, int(clock["minute"]), int(clock["second"] or 0)))
    if not clock["zone"]:
        return naive.astimezone()
    offset = clock["zone"].upper().lstrip("UTCGMZ")
    return naive.replace(tzinfo=datetime.strptime(offset, "%z").tzinfo if offset else timezone.utc)


def _counted(number: float) -> date:
    if _SERIALS[0] <= number < _SERIALS[1]:
        moment = _SERIAL_EPOCH + timedelta(seconds=round(number * 86_400))
        return moment.date() if number.is_integer() else moment.astimezone()
    for seconds in (number, number / 1e3, number / 1e6, number / 1e9):
        if _EPOCH_SECONDS[0] <= seconds < _EPOCH_SECONDS[1]:
            return datetime.fromtimestamp(seconds, timezone.utc).astimezone()
    raise ValueError(number)
