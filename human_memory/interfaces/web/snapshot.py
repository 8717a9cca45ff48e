"""Everything that the page shows of one profile at one moment."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from heapq import nlargest

from ... import checks
from ...calls.handle import Time, clock
from ...memory import Memory
from ...mind.fading import DEPTHS
from ...mind.mood import MoodReport
from ...mind.wording import say
from ...recall import moods, sky
from ...recall.explaining import explain
from ...records import KINDS, Explanation, Value
from ...settings import LANGUAGES
from ...store import entries

_MOOD_SPANS = (14, 90, 365)  # days
_MOST_EXPLAINED = 1_000  # in a file: each costs half a millisecond and a kilobyte


class Mood(Value):
    span: int
    report: MoodReport
    chinese: dict[str, str]  # for the name of each of its emotions


class Snapshot(Value):
    profile: str
    today: date
    language: str  # empty when there is nothing to go by, and the browser's own is used
    kinds: tuple[str, ...]
    depths: tuple[str, ...]
    languages: tuple[str, ...]
    dormant_below: float
    sky: sky.Sky
    moods: list[Mood]
    digest: str
    explanations: list[Explanation]  # a live page asks for each when it is needed


def _mood(report: MoodReport, span: int) -> Mood:
    chinese = {emotion.name: say("zh", emotion.name) for emotion in report.emotions}
    return Mood(span=span, report=report, chinese=chinese)


def _weight(star: sky.Star) -> tuple[bool, float]:
    return star.pinned, star.importance + star.strengths[0]


def take(
    memory: Memory, *, stars: int = sky.MOST_STARS, explained: bool = False, at: Time | None = None
) -> Snapshot:
    """Looking changes nothing: no memory is strengthened by it."""
    most = checks.whole("stars", stars, 1, 10 * sky.MOST_STARS)
    now, store = clock(at), memory.store
    digest = memory.digest(at=now)
    with store.reading():
        seen = sky.survey(store, most, now.timestamp())
        weightiest = nlargest(_MOST_EXPLAINED if explained else 0, seen.stars, key=_weight)
        return Snapshot(
            profile=memory.profile,
            today=now.date(),
            language=moods.language(store) if seen.total else "",
            kinds=KINDS,
            depths=DEPTHS,
            languages=LANGUAGES,
            dormant_below=store.settings["depth.warm"],
            sky=seen,
            moods=[_mood(moods.report(store, span, now), span) for span in _MOOD_SPANS],
            digest=digest,
            explanations=[
                # The diary behind a memory may be years long, and holds what was not kept.
                explain(store, entry, now.timestamp()).but(diary=None)
                for entry in entries.many(store, [star.id for star in weightiest])
            ],
        )


def stars_of(memory: Memory, ids: Sequence[int], at: Time | None = None) -> list[sky.Star]:
    """For memories that a search finds beyond those drawn."""
    now, store = clock(at).timestamp(), memory.store
    with store.reading():
        found = entries.many(store, checks.ids("ids", ids))
        return [sky.star(entry, now, store.settings) for entry in found]
