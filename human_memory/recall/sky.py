"""Memories as stars: which are drawn, and the figures that the page shows for each."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from datetime import date
from itertools import islice

from ..mind import fading
from ..records import DAY, Entry, Value, is_owner, local_day
from ..settings import Settings
from ..store import entries, facets, finding, picking, postings
from ..store.index import Index
from ..store.profile import Store
from . import links
from .subjects import Subject, described, particular, subjects_of

MOST_STARS = 10_000  # about as many as a browser draws smoothly and a screen can tell apart
HORIZONS = (0, 3, 7, 14, 30, 60, 90, 180, 270, 365)  # days ahead; closest where fading is fastest
_SHOWN_CHARACTERS = 600  # of a star's words; its detail has them all
_FELT = 0.2  # a valence nearer zero than this has no colour
_TENSE = ("anger", "fear", "anxiety", "disgust")


class Star(Value):
    id: int
    content: str
    day: date
    speaker: str | None
    kind: str
    status: str
    depth: str
    pinned: bool
    importance: float
    valence: float
    arousal: float
    tone: str  # glad, low, tense or plain
    own: bool  # the owner felt it, so it counts towards their mood
    strengths: list[float]  # at each of HORIZONS, if it is never used again
    dormant_in: float | None  # days until it sinks; None when it never will, or already has
    subjects: list[str]
    particular: int  # so many of the first subjects are its own; the rest are broader
    home: str | None  # its constellation


class Sky(Value):
    total: int  # of memories, drawn or not
    horizons: tuple[int, ...]
    stars: list[Star]  # oldest first
    links: list[links.Link]
    subjects: dict[str, Subject]


def _tone(entry: Entry) -> str:
    if abs(entry.valence) < _FELT:
        return "plain"
    return "glad" if entry.valence > 0 else "tense" if entry.emotion in _TENSE else "low"


def star(
    entry: Entry,
    now: float,
    settings: Settings,
    subjects: Sequence[str] = (),
    home: str | None = None,
) -> Star:
    strengths = [fading.strength(entry, now + days * DAY, settings) for days in HORIZONS]
    status, sinks = fading.status(entry, now), entry.dormant_at
    own = particular(subjects)
    is_long = len(entry.content) > _SHOWN_CHARACTERS
    return Star(
        id=entry.id,
        content=entry.content[:_SHOWN_CHARACTERS] + "…" * is_long,
        day=date.fromordinal(local_day(entry.at, entry.offset)),
        speaker=None if is_owner(entry.speaker) else entry.speaker,
        kind=entry.kind,
        status=status,
        depth=fading.depth(strengths[0], settings),
        pinned=bool(entry.pinned),
        importance=entry.importance,
        valence=entry.valence,
        arousal=entry.arousal,
        tone=_tone(entry),
        own="own-feeling" in entry.marks and is_owner(entry.speaker),
        strengths=[round(strength, 3) for strength in strengths],
        dormant_in=round((sinks - now) / DAY, 2) if sinks and status == "active" else None,
        subjects=list(dict.fromkeys((*own, *subjects))),
        particular=len(own),
        home=home,
    )


def _selection(store: Store, most: int, now: float) -> list[int]:
    """Pins first, then what defines a life until half the room is used, then the newest."""
    index = store.kept(Index)
    defining = picking.marked(store, "milestone", "protective")
    defining |= picking.kinds(store, "identity", "boundary", "grudge")
    chosen = dict.fromkeys(postings.ids_of(index[facets.PINNED].bits, most))
    chosen |= dict.fromkeys(postings.ids_of(defining, max(0, most // 2 - len(chosen))))
    with closing(finding.listed(store, finding.Filter(), None, now)) as newest:
        return [*chosen, *islice((id for id in newest if id not in chosen), most - len(chosen))]


def survey(store: Store, most: int, now: float) -> Sky:
    """Inside a read."""
    drawn = entries.many(store, _selection(store, most, now))
    drawn.sort(key=lambda entry: (entry.at, entry.id))
    subjects = subjects_of(store, drawn)
    homes = links.constellations(subjects)
    return Sky(
        total=store.kept(Index)[facets.LIVE].count,
        horizons=HORIZONS,
        stars=[star(e, now, store.settings, subjects[e.id], homes.get(e.id)) for e in drawn],
        links=links.links(drawn, subjects, homes),
        subjects={key: described(key) for key in sorted(set().union(*subjects.values()))},
    )
