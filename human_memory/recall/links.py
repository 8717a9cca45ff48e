"""Which memories are related and why, and the constellations that they gather in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import isqrt

from ..language import cues
from ..records import Entry, Value
from .subjects import PERSON, TAG, TOPIC, particular

Subjects = Mapping[int, list[str]]
_FEWEST_STARS = 3  # two make a line, not a constellation
_MOST_CONSTELLATIONS = 36  # more names than this do not fit on a screen
# These run through any subject, so they gather only what nothing else does.
_VAGUE = frozenset(("feeling", "person", "plan", "routine", "place", "colour", "material"))
_FAINT = 0.1  # their pull, beside 1 for any other topic
_RARE_SHARE = 30  # a topic in more than one of this many memories joins no two constellations


class Link(Value):
    """A line from an earlier memory to a later one."""

    source: int
    target: int
    reason: str  # person, tag, topic, moment, replaced or source
    subject: str | None = None  # the key of what they share


@cache
def _gathering(key: str) -> tuple[str, float]:
    """The constellation that a subject draws a memory to, and how strongly."""
    if key[0] != TOPIC:
        return key, 100.0 if key[0] == PERSON else 10.0
    lineage = cues.lineage(key[1:])
    roots = [name for name in lineage if not cues.parents(name)]
    for root in roots:
        if root not in _VAGUE:
            return TOPIC + root, 1.0
    if roots[:1] == ["person"] and len(lineage) > 1:  # family, friends and romance stand apart
        return TOPIC + lineage[lineage.index("person") - 1], 0.7
    return TOPIC + lineage[-1], _FAINT


def constellations(subjects: Subjects) -> dict[int, str]:
    """By id, the subject that a memory gathers under. Those that stand alone are left out."""
    pulls: dict[int, dict[str, float]] = {}
    for id, keys in subjects.items():
        pull = pulls[id] = {}
        for key in keys:
            home, strength = _gathering(key)
            if home in keys:
                pull[home] = pull.get(home, 0.0) + strength
    fewest = max(_FEWEST_STARS, isqrt(len(subjects)) // 3)
    homes = _strongest(pulls, {home for pull in pulls.values() for home in pull})
    for least in (2, fewest):  # the stars of the smallest may fill up others that are short
        sizes = Counter(homes.values()).most_common(
            None if least < fewest else _MOST_CONSTELLATIONS
        )
        homes = _strongest(pulls, {home for home, size in sizes if size >= least})
    return homes


def _strongest(pulls: Mapping[int, dict[str, float]], allowed: set[str]) -> dict[int, str]:
    return {
        id: max(choices, key=pull.__getitem__)
        for id, pull in pulls.items()
        if (choices := [home for home in pull if home in allowed])
    }


def links(drawn: Sequence[Entry], subjects: Subjects, homes: Mapping[int, str]) -> list[Link]:
    """At most one line between two memories. `drawn` is in order of time."""
    found: dict[frozenset[int], Link] = {}
    for link in (*_recorded(drawn), *_shared(drawn, subjects, homes), *_moments(drawn)):
        if link.source in subjects and link.target in subjects and link.source != link.target:
            found.setdefault(frozenset((link.source, link.target)), link)
    return list(found.values())


def _recorded(drawn: Sequence[Entry]) -> Iterator[Link]:
    for entry in drawn:
        for _, by, _ in entry.endings:
            yield Link(source=entry.id, target=by, reason="replaced")
        for source in entry.given.get("sources", ()):
            yield Link(source=source, target=entry.id, reason="source")


def _moments(drawn: Sequence[Entry]) -> Iterator[Link]:
    """Neighbours in one conversation or one diary."""
    last: dict[str | int, int] = {}
    for entry in drawn:
        if occasion := entry.session or entry.document:
            if occasion in last:
                yield Link(source=last[occasion], target=entry.id, reason="moment")
            last[occasion] = entry.id


def _shared(drawn: Sequence[Entry], subjects: Subjects, homes: Mapping[int, str]) -> Iterator[Link]:
    """Each memory reaches back by its rarest subject: once at home, and at most once abroad.

    So a constellation is a tree, and the lines grow in number only as the memories do.
    """
    counts = Counter(key for keys in subjects.values() for key in set(keys))
    rare = max(_FEWEST_STARS, len(drawn) // _RARE_SHARE)
    rank = {key: (key[0] != PERSON, count, -_depth(key), key) for key, count in counts.items()}
    at_home: dict[tuple[str | None, str], int] = {}
    anywhere: dict[str, int] = {}
    for entry in drawn:
        home = homes.get(entry.id)
        keys = sorted(set(subjects[entry.id]), key=rank.__getitem__)
        # All in a person's constellation share that person, so a shared topic says more.
        for key in (
            sorted(keys, key=lambda key: (key != home and _is_vague(key), key == home))
            if home
            else ()
        ):
            if (home, key) in at_home:
                yield _sharing(at_home[home, key], entry.id, key)
                break
        narrowest = sorted(particular(keys), key=rank.__getitem__)
        for key in narrowest:
            is_abroad = key in anywhere and (not home or homes.get(anywhere[key]) != home)
            if is_abroad and (key[0] != TOPIC or (counts[key] <= rare and not _is_vague(key))):
                yield _sharing(anywhere[key], entry.id, key)
                break
        at_home.update(((home, key), entry.id) for key in keys)
        anywhere.update(dict.fromkeys(narrowest, entry.id))


def _is_vague(key: str) -> bool:
    return _gathering(key)[1] == _FAINT


def _depth(key: str) -> int:
    return len(cues.lineage(key[1:])) if key[0] == TOPIC else 0


def _sharing(source: int, target: int, key: str) -> Link:
    reason = {PERSON: "person", TAG: "tag", TOPIC: "topic"}[key[0]]
    return Link(source=source, target=target, reason=reason, subject=key)
