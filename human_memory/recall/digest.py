"""What the assistant should know as a conversation opens: only what is true now."""

from __future__ import annotations

from datetime import datetime, timedelta

from ..mind import prompting
from ..mind.prompting import Line
from ..mind.wording import say
from ..records import Entry
from ..store import facets, finding, grudges, picking
from ..store.index import Index
from . import agenda, moods, portrait, resurfacing
from .boundaries import Boundaries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from ..store.profile import Store

_SECTIONS = (
    *("distress", "who", "health", "assistant", "rules", "plans", "grudges", "lately"),
    *("mood", "resurfaced", "failure"),
)
_UNHEADED = ("mood", "failure")
# Who gets the room: each round takes so many more lines of a section, for as long as they fit.
_ROUNDS = (
    *(("distress", 1), ("failure", 1), ("who", 1), ("boundaries", 4), ("health", 2), ("plans", 1)),
    *(("pins", 2), ("who", 1), ("health", 1), ("plans", 1), ("rules", 1), ("assistant", 1)),
    *(("mood", 1), ("lately", 1), ("grudges", 1), ("who", 1), ("health", 1), ("plans", 1)),
    *(("boundaries", 20), ("pins", 20), ("resurfaced", 1), ("rules", 2), ("who", 4), ("health", 4)),
    *(("plans", 2), ("more", 2), ("lately", 2), ("grudges", 2), ("distress", 2), ("assistant", 2)),
    *(("rules", 20), ("plans", 20), ("lately", 20), ("more", 20)),
)
_SHOWN_UNDER = {"boundaries": "rules", "pins": "who", "more": "who"}
_LONGEST_FAILURE = 120
_LATELY_DAYS, _MOST_LATELY = 14, 4
_MILESTONE_DAYS = 60  # a death or a birth is still the news long after the fortnight is over
_MOOD_DAYS = 14


def unprompted(store: Store, project: str | None, private: bool = True) -> int:
    """The memories that may be brought up without being asked for."""
    bits = finding.allowed(store, finding.Filter(project=project))
    bits &= ~store.kept(Boundaries).covered(project)
    return bits if private else bits & ~picking.private(store)


def said_lately(store: Store, days: int, now: datetime) -> int:
    span = (now.date() - timedelta(days - 1), now.date())
    return store.kept(Index).any_of(facets.days(facets.SAID, span))


def _lately(store: Store, allowed: int, now: datetime) -> list[Entry]:
    """What mattered most of the last days; yesterday's counts for more than last week's."""
    seconds = now.timestamp()
    own = allowed & picking.current(store) & ~picking.kinds(store, "boundary", "grudge")
    own &= ~(picking.marked(store, "chat", "asks") | store.kept(Index)[facets.DUE].bits)
    bits = own & said_lately(store, _LATELY_DAYS, now)
    found = picking.weightiest(store, bits, 3 * _MOST_LATELY, seconds)
    span = timedelta(2 * _LATELY_DAYS).total_seconds()
    found.sort(key=lambda entry: (seconds - entry.at) / span - entry.importance)
    turning = own & picking.marked(store, "milestone") & said_lately(store, _MILESTONE_DAYS, now)
    found = picking.weightiest(store, turning, 1, seconds) + found
    return [entry for entry in found if entry.at <= seconds and not entry.endings][:_MOST_LATELY]


def _gathered(
    store: Store, allowed: int, now: datetime, project: str | None, private: bool
) -> dict[str, list[Entry]]:
    """All but the portrait."""
    seconds = now.timestamp()
    visible = finding.allowed(store, finding.Filter(project=project))
    held = grudges.raised(store, seconds) if private else []
    distress = [e for e in moods.distress(store, seconds) if private and visible >> e.id & 1]
    old = None if distress or not private else resurfacing.pick(store, allowed, now)
    bounds = store.kept(Boundaries).all
    return {
        "distress": distress,
        "boundaries": [b.entry for b in bounds if allowed >> b.entry.id & 1],
        "plans": [entry for _, entry in agenda.pressing(store, allowed, now)],
        "grudges": [grudge for grudge in held if allowed >> grudge.id & 1],
        "lately": _lately(store, allowed, now),
        "resurfaced": [old] if old else [],
    }


def _in_rounds(groups: Mapping[str, list[Line]]) -> Iterator[Line]:
    """Each memory once, the most needed first."""
    seen: set[int] = set()
    waiting = {name: iter(lines) for name, lines in groups.items()}
    for name, count in _ROUNDS:
        for line in waiting.get(name, ()):
            if line.entry is None or line.entry.id not in seen:
                seen.add(line.entry.id if line.entry else 0)
                yield line
                count -= 1
                if not count:
                    break


def digest(
    store: Store, now: datetime, *, budget: int, project: str | None, private: bool, failure: str
) -> str:
    """`failure` is a hook's last, if any. Call it inside a read."""
    language = moods.language(store)
    allowed = unprompted(store, project, private)
    person = portrait.portrait(store, allowed, now.timestamp(), project)
    groups = {}
    for name, found in (person.sections | _gathered(store, allowed, now, project, private)).items():
        section = _SHOWN_UNDER.get(name, name)
        lines = (
            portrait.line_of(entry, now.date(), language, section, person.since.get(entry.id, {}))
            for entry in found
        )
        groups[name] = [line for line in lines if line]
    if private and moods.has_enough(report := moods.felt(store, _MOOD_DAYS, now, language)):
        groups["mood"] = [Line(entry=None, words=moods.summary(report), section="mood")]
    if failure:
        words = say(language, "hook failed", f'"{prompting.as_data(failure, _LONGEST_FAILURE)}"')
        groups["failure"] = [Line(entry=None, words=words, section="failure")]
    return prompting.fitted(
        list(_in_rounds(groups)),
        say(language, "digest", now.date()),
        {section: "" if section in _UNHEADED else say(language, section) for section in _SECTIONS},
        budget=budget,
        longest=portrait.LONGEST_QUOTE,
        language=language,
        total=allowed.bit_count(),
    )[0]
