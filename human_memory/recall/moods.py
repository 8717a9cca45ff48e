"""The mood report."""

from __future__ import annotations

from datetime import date, datetime

from ..mind import mood, showing
from ..mind.mood import MoodReport
from ..mind.wording import language_of, say
from ..records import DAY, Entry, local_day
from ..settings import LANGUAGE
from ..store import entries, feelings, grudges, picking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

_LANGUAGE_SAMPLE = 21
_DISTRESS_DAYS = 30  # it is flagged for this long, whatever the length of the report
_MOST_DISTRESS = 3
_MOST_GRUDGES = 10
_MOST_QUOTED_DAYS = 31
_CLEAR_MOOD = 0.3  # everyday grumbles alone keep the mean valence nearer zero than this
_FEWEST_FEELINGS = 3  # with fewer, nothing is said of the mood as a whole


def language(store: Store) -> str:
    """The one that reports are written in."""
    return language_of(store.settings.get(LANGUAGE), picking.latest_words(store, _LANGUAGE_SAMPLE))


def distress(store: Store, now: float) -> list[Entry]:
    bits = picking.marked(store, "distress") & picking.current(store)
    told = picking.latest(store, bits, _MOST_DISTRESS)
    return [entry for entry in told if 0 <= now - entry.said_at <= _DISTRESS_DAYS * DAY]


def felt(store: Store, days: int, now: datetime, language: str) -> MoodReport:
    """The feelings alone, which are all that `summary` needs."""
    seconds, today = now.timestamp(), now.date()
    first = date.fromordinal(today.toordinal() - days + 1)
    known = feelings.of_days(store, max(days + 1, mood.LONGEST_AFTERGLOW), seconds)
    told = [each for each in known if local_day(each.at, each.offset) >= first.toordinal()]
    by_day = mood.daily(told)
    return MoodReport(
        first=first,
        last=today,
        language=language,
        valence=mood.mean([day.valence for day in by_day]),
        arousal=mood.mean([day.arousal for day in by_day]),
        present=feelings.present(store, seconds),
        trend=mood.trend(by_day),
        low_streak=mood.low_streak(mood.daily(known), today),
        days=by_day,
        emotions=mood.emotions(told),
        afterglows=mood.afterglows(known, seconds),
        grudges=[],
        distress=[],
        memories=[],
    )


def report(store: Store, days: int, now: datetime) -> MoodReport:
    seconds, found = now.timestamp(), felt(store, days, now, language(store))
    held = grudges.standings(store, grudges.unresolved(store, seconds)[:_MOST_GRUDGES], seconds)
    held = [grudge for grudge in held if grudge.state in grudges.RAISED]
    distressed = [entry.id for entry in distress(store, seconds)]
    behind = [
        *distressed,
        *(glow.id for glow in found.afterglows),
        *(grudge.id for grudge in held),
        *(day.ids[0] for day in found.days[-_MOST_QUOTED_DAYS:]),
    ]
    memories = [
        showing.record(entry, seconds, store.settings)
        for entry in entries.many(store, list(dict.fromkeys(behind)))
    ]
    return found.but(grudges=held, distress=distressed, memories=memories)


def has_enough(found: MoodReport) -> bool:
    return sum(day.count for day in found.days) >= _FEWEST_FEELINGS


def summary(found: MoodReport) -> str:
    """One sentence."""
    tongue, valence = found.language, found.valence
    if valence is None or not has_enough(found):
        parts = [say(tongue, "few feelings" if found.days else "no feelings")]
    else:
        verdict = "mixed" if abs(valence) < _CLEAR_MOOD else "good" if valence > 0 else "low"
        parts = [say(tongue, verdict)]
        if found.trend in ("rising", "falling"):
            parts.append(say(tongue, found.trend))
        if found.low_streak > 1:
            parts.append(say(tongue, "streak", found.low_streak))
        if found.emotions and len(found.emotions[0].ids) > 1:
            parts.append(say(tongue, "mostly", say(tongue, found.emotions[0].name)))
    return say(tongue, "mood", found.first, found.last, say(tongue, "comma").join(parts))
