"""The open grudges, and the stored evidence that each is easing."""

from __future__ import annotations

from ..mind import grudges, mood
from ..records import Entry
from . import entries, feelings, picking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .profile import Store

LETTING_GO = "words of letting go"  # in a grudge's history, with the id that says them
RAISED = ("open", "easing")
_MOST_OPEN = 20


def unresolved(store: Store, awake_at: float = float("-inf")) -> list[Entry]:
    """The latest voiced first."""
    bits = picking.kinds(store, "grudge") & picking.current(store)
    return picking.latest(store, bits, _MOST_OPEN, awake_at)


def _sayings(store: Store, grudge: Entry) -> list[Entry]:
    noted: dict[int, float] = {}
    for at, action, detail in entries.history(store, grudge.id):
        if action == "woken":  # its owner reopened it, so what was said before no longer counts
            noted.clear()
        elif action == LETTING_GO and detail[1:].isdecimal():
            noted[int(detail[1:])] = at
    # The time is checked because an imported history may name the ids of another file.
    found = entries.many(store, list(noted))
    return [e for e in found if e.deleted_at is None and e.at <= noted[e.id] <= e.said_at]


def standings(store: Store, held: Sequence[Entry], now: float) -> list[mood.Grudge]:
    lately = mood.mean([felt.valence for felt in feelings.recent(store, now)]) if held else None
    return [
        grudges.standing(grudge, _sayings(store, grudge), lately or 0.0, now, store.settings)
        for grudge in held
    ]


def raised(store: Store, now: float) -> list[Entry]:
    """Those that are still to be brought up: neither eased, asleep nor long unmentioned."""
    held = unresolved(store, now)
    states = (standing.state for standing in standings(store, held, now))
    return [grudge for grudge, state in zip(held, states, strict=True) if state in RAISED]
