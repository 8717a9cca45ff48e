"""Work out the day of a holiday, including those of the Chinese calendar.

The Chinese calendar is astronomical: a month begins on the day of the new moon in Beijing, and the
winter solstice falls in the eleventh. The series below place both to within minutes.
"""

from __future__ import annotations

from datetime import date, timedelta
from functools import cache
from math import radians, sin

from .calendar_spans import nth_weekday, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_NOON_2000 = date(2000, 1, 1).toordinal() + 0.5
_BEIJING = 8 / 24 - 69 / 86_400  # its zone, less the lead of astronomers' time over the clock's
_LUNATION = 29.530588861
_FIRST_NEW_MOON = 5.09766  # in days from noon on 1 January 2000
_YEAR = 365.2422
_SOLSTICE = 270  # the sun's longitude in December
# Days by which a true new moon leaves the mean one: the size of each wave, and the multiples of
# the sun's anomaly, the moon's anomaly and the moon's distance from its node that drive it.
_WAVES = (
    (-0.40720, 0, 1, 0),
    (0.17241, 1, 0, 0),
    (0.01608, 0, 2, 0),
    (0.01039, 0, 0, 2),
    (0.00739, -1, 1, 0),
    (-0.00514, 1, 1, 0),
    (0.00208, 2, 0, 0),
    (-0.00111, 0, 1, -2),
    (-0.00057, 0, 1, 2),
    (0.00056, 1, 2, 0),
    (-0.00042, 0, 3, 0),
    (0.00042, 1, 0, 2),
    (0.00038, 1, 0, -2),
    (-0.00024, -1, 2, 0),
)


def _new_moon(lunation: int) -> int:
    """The ordinal of its day in Beijing. Lunations count from January 2000."""
    sun = radians(2.5534 + 29.1053567 * lunation)
    moon = radians(201.5643 + 385.81693528 * lunation)
    node = radians(160.7108 + 390.67050284 * lunation)
    lead = sum(size * sin(a * sun + b * moon + c * node) for size, a, b, c in _WAVES)
    return int(_NOON_2000 + _FIRST_NEW_MOON + _LUNATION * lunation + lead + _BEIJING)


def _sun_longitude(ordinal: int) -> float:
    """In degrees, as that day begins in Beijing."""
    days = ordinal - _BEIJING - _NOON_2000
    anomaly = radians(357.52911 + 0.98560028 * days)
    mean = 280.46077 + 0.98564736 * days
    return (mean + 1.9146 * sin(anomaly) + 0.02 * sin(2 * anomaly)) % 360


def _solar_term(year: int, longitude: int) -> date:
    """The day on which the sun reaches this longitude, counted from the March equinox."""
    day = date(year, 3, 15).toordinal() + int(longitude * _YEAR / 360)
    while (_sun_longitude(day + 1) - longitude) % 360 > 180:
        day += 1
    return date.fromordinal(day)


def _eleventh_month(year: int) -> int:
    solstice = _solar_term(year, _SOLSTICE).toordinal()
    lunation = int((solstice - _NOON_2000) // _LUNATION) + 1
    while _new_moon(lunation) > solstice:
        lunation -= 1
    return lunation


@cache
def _months(year: int) -> list[int]:
    """The first days of the twelve months from last year's eleventh, without any leap month."""
    days = [_new_moon(n) for n in range(_eleventh_month(year - 1), _eleventh_month(year) + 1)]
    if len(days) > 13:  # the leap month is the first in which the sun enters no new sign
        signs = [_sun_longitude(day) // 30 for day in days]
        del days[next((n for n in range(13) if signs[n] == signs[n + 1]), 12)]
    return days[:12]


def lunar_day(year: int, month: int, day: int) -> date:
    """A day of the Chinese year that begins in `year`. Day 0 is the eve of the month."""
    return date.fromordinal(_months(year + (month > 10))[(month + 1) % 12] + day - 1)


def _easter(year: int, days_after: int) -> date:
    """The Sunday after the Gregorian calendar's paschal full moon."""
    century, cycle = year // 100, year % 19
    moon = (19 * cycle + 15 + century - century // 4 - (8 * century + 13) // 25) % 30
    moon -= moon == 29 or (moon == 28 and cycle > 10)
    full = date(year, 3, 21) + timedelta(moon)
    return full + timedelta(7 - full.isoweekday() % 7 + days_after)


def _by_weekday(year: int, month: int, nth: int, weekday: int, days_after: int = 0) -> date:
    return nth_weekday(whole("month", date(year, month, 1)), nth, weekday) + timedelta(days_after)


def holiday(year: int, rule: str, numbers: list[int]) -> date:
    """The first day of a holiday listed in `lexicon/literal/dates.txt`."""
    return _RULES[rule](year, *numbers)


_RULES: dict[str, Callable[..., date]] = {
    "fixed": date,  # month, day
    "lunar": lunar_day,
    "solar": _solar_term,
    "easter": _easter,
    "weekday": _by_weekday,
}
