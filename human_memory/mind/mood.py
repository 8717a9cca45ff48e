"""How someone has been feeling, from their own feelings only."""

from __future__ import annotations

from datetime import date

from ..records import DAY, Record, Value, local_day
from .fading import impact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

LOW = -0.2  # a day below this is a low one
MOST_TINT = 0.1
LONGEST_AFTERGLOW, _SHORTEST_AFTERGLOW = 11, 3  # days
_HIGH_IMPACT, _HIGHEST_IMPACT = 0.4, 0.8  # which glow for the shortest and the longest time
_PASSING_DAYS = 1.5  # an ordinary feeling counts half as much after this long
_CALM = 0.25  # the weight of feeling nothing, to which the mood returns in silence
_SILENT_DAYS = 2  # more than this many without a word end a streak
_CLEAR_TREND = 0.25  # between the mean valence of the earlier and the later days
_FEWEST_TREND_DAYS = 4
_IDS_SHOWN = 5


class Felt(Value):
    """One feeling that the person told of."""

    id: int
    at: float
    offset: int
    valence: float
    arousal: float
    emotion: str


class Day(Value):
    date: date
    valence: float
    arousal: float
    count: int
    ids: list[int]  # the strongest of its feelings


class Emotion(Value):
    name: str
    share: float
    ids: list[int]


class Afterglow(Value):
    id: int
    valence: float
    days_left: int


class Grudge(Value):
    """An open grudge, and the evidence that it is easing."""

    id: int
    entity: str | None
    days: int  # since it was last voiced
    letting_go: list[int]  # memories with words of letting go, one for each day
    mood_better: bool
    state: str  # open, easing, eased, or quiet when it is too long unmentioned to raise


class MoodReport(Value):
    first: date
    last: date
    language: str
    valence: float | None  # the mean of the days; None when no feeling was told
    arousal: float | None
    present: float  # the mood now, from -1 to 1
    trend: str  # rising, falling, steady or unknown
    low_streak: int  # low days in a row, up to now
    days: list[Day]  # only those with a feeling
    emotions: list[Emotion]
    afterglows: list[Afterglow]
    grudges: list[Grudge]
    distress: list[int]  # memories that talk of ending their life or harming themselves
    memories: list[Record]  # the words behind the report's main points


def _impact(felt: Felt) -> float:
    return impact(felt.valence, felt.arousal)


def _strongest_ids(feelings: Sequence[Felt]) -> list[int]:
    return [felt.id for felt in sorted(feelings, key=_impact, reverse=True)[:_IDS_SHOWN]]


def mean(values: Sequence[float]) -> float | None:
    return round(sum(values) / len(values), 2) if values else None


def daily(feelings: Sequence[Felt]) -> list[Day]:
    """By the day on the person's own clock, oldest first."""
    by_day: dict[int, list[Felt]] = {}
    for felt in feelings:
        by_day.setdefault(local_day(felt.at, felt.offset), []).append(felt)
    return [
        Day(
            date=date.fromordinal(ordinal),
            valence=round(sum(felt.valence for felt in told) / len(told), 2),
            arousal=round(sum(felt.arousal for felt in told) / len(told), 2),
            count=len(told),
            ids=_strongest_ids(told),
        )
        for ordinal, told in sorted(by_day.items())
    ]


def trend(days: Sequence[Day]) -> str:
    if len(days) < _FEWEST_TREND_DAYS:
        return "unknown"
    half = len(days) // 2
    change = sum(day.valence for day in days[-half:]) - sum(day.valence for day in days[:half])
    return "steady" if abs(change) < _CLEAR_TREND * half else "rising" if change > 0 else "falling"


def low_streak(days: Sequence[Day], today: date) -> int:
    streak, later = 0, today
    for day in reversed(days):
        if day.valence >= LOW or (later - day.date).days > _SILENT_DAYS:
            break
        streak, later = streak + 1, day.date
    return streak


def emotions(feelings: Sequence[Felt]) -> list[Emotion]:
    """The share of each named emotion, the largest first."""
    by_name: dict[str, list[Felt]] = {}
    for felt in feelings:
        if felt.emotion:
            by_name.setdefault(felt.emotion, []).append(felt)
    total = sum(map(len, by_name.values()))
    return [
        Emotion(name=name, share=round(len(told) / total, 2), ids=_strongest_ids(told))
        for name, told in sorted(by_name.items(), key=lambda item: (-len(item[1]), item[0]))
    ]


def _glow_days(felt: Felt) -> float:
    """For how long it colours the mood; 0 for an ordinary feeling."""
    reach = (_impact(felt) - _HIGH_IMPACT) / (_HIGHEST_IMPACT - _HIGH_IMPACT)
    longer = min(reach, 1) * (LONGEST_AFTERGLOW - _SHORTEST_AFTERGLOW)
    return 0 if reach < 0 else _SHORTEST_AFTERGLOW + longer


def afterglows(feelings: Sequence[Felt], now: float) -> list[Afterglow]:
    """The longest-lasting first."""
    left = [(_glow_days(felt) - (now - felt.at) / DAY, felt) for felt in feelings]
    return [
        Afterglow(id=felt.id, valence=felt.valence, days_left=-int(-days // 1))
        for days, felt in sorted(left, key=lambda pair: -pair[0])[:_IDS_SHOWN]
        if days > 0
    ]


def present(feelings: Sequence[Felt], now: float) -> float:
    """The mood at this moment: recent feelings count most, and afterglows linger."""
    total, weights = 0.0, _CALM
    for felt in feelings:
        age = (now - felt.at) / DAY
        if age >= 0:
            glow = _glow_days(felt)
            weight = max(0.5 ** (age / _PASSING_DAYS), 1 - age / glow if glow else 0)
            total, weights = total + weight * felt.valence, weights + weight
    return round(total / weights, 2)


def tinted(valence: float, mood: float) -> float:
    """How a remembered feeling looks in this mood."""
    shift = int(MOST_TINT * mood * 1000) / 1000
    return max(-1.0, min(1.0, round(valence + shift, 6)))
