"""What the assistant is handed to think over."""

from __future__ import annotations

from datetime import datetime

from ..mind import prompting
from ..mind.wording import say
from ..records import ASSISTANT, Entry, Receipt, Value
from ..store import facets, grudges, picking
from ..store.index import Index
from . import agenda, digest, moods

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..store.profile import Store

TAG = "reflection"  # on each thought, so that they can be listed apart
_BUDGET, _LONGEST_QUOTE = 4_000, 200
_MOST_RECENT, _MOST_UNRESOLVED, _MOST_THOUGHTS = 20, 5, 3


class Reflection(Value):
    text: str  # for a prompt
    recent: list[int]
    unresolved: list[int]
    thoughts: list[int]  # the assistant's latest
    stored: Receipt | None  # when a thought was given; the rest is then empty


def _recent(store: Store, allowed: int, days: int, now: datetime) -> list[Entry]:
    """The weightiest of those days that are not yet thought through."""
    bits = allowed & picking.current(store) & digest.said_lately(store, days, now)
    bits &= ~picking.marked(store, "chat")
    return picking.weightiest(store, bits, 2 * _MOST_RECENT, now.timestamp())


def material(store: Store, days: int, project: str | None, now: datetime) -> Reflection:
    seconds, language = now.timestamp(), moods.language(store)
    allowed = digest.unprompted(store, project)
    own = allowed & picking.current(store, ASSISTANT) & store.kept(Index)[facets.tag(TAG)].bits
    thoughts = picking.latest(store, own, _MOST_THOUGHTS)
    held = [grudge for grudge in grudges.raised(store, seconds) if allowed >> grudge.id & 1]
    late = [entry for state, entry in agenda.pressing(store, allowed, now) if state != "upcoming"]
    groups = {"grudges": held[:_MOST_UNRESOLVED], "plans": late[:_MOST_UNRESOLVED]}
    unresolved = [entry.id for group in groups.values() for entry in group]
    covered = {id for thought in thoughts for id in thought.given.get("sources", ())}
    recent = [
        e for e in _recent(store, allowed, days, now) if e.id not in covered.union(unresolved)
    ]
    groups |= {"thoughts": thoughts, "recent": recent}
    text, shown = prompting.fitted(
        [
            prompting.line_of(entry, now.date(), language, section)
            for section, group in groups.items()
            for entry in group
        ],
        say(language, "digest", now.date()),
        {section: say(language, section) for section in ("recent", "grudges", "plans", "thoughts")},
        budget=_BUDGET,
        longest=_LONGEST_QUOTE,
        language=language,
        most=_MOST_RECENT + len(unresolved) + len(thoughts),
    )
    return Reflection(
        text=f"{text}\n{say(language, 'reflect')}" if text else say(language, "nothing to reflect"),
        recent=[entry.id for entry in recent if entry in shown],
        unresolved=unresolved,
        thoughts=[thought.id for thought in thoughts],
        stored=None,
    )


def keep(store: Store, fields: Mapping[str, object], form: str, now: datetime) -> Reflection:
    """Store a thought, from checked fields, under the assistant's name."""
    from ..store.writing import Draft, write  # slow to load, and gathering material needs neither

    draft = Draft({**fields, "speaker": ASSISTANT, "tags": [TAG, form]}, now)
    return Reflection(
        text="", recent=[], unresolved=[], thoughts=[], stored=write(store, [draft])[0]
    )
