"""A grudge eases only when time, repeated words of letting go and a better mood all agree."""

from __future__ import annotations

from ..records import DAY, Entry, local_day
from ..settings import Settings
from .mood import Grudge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_FEWEST_SAYINGS = 2  # on different days: one sentence is not enough
_AT_PEACE = -0.1  # the mean valence of recent feelings must be above this


def standing(
    grudge: Entry, sayings: Sequence[Entry], mood: float, now: float, settings: Settings
) -> Grudge:
    """`sayings` let go of it, and count only if it has not been voiced since."""
    days = max(0.0, now - grudge.said_at) / DAY
    by_day = {
        local_day(at, saying.offset): saying.id
        for saying in sayings
        for at in (saying.at, saying.said_at)
        if grudge.said_at < at <= now
    }
    mood_better = mood > _AT_PEACE
    if days >= settings["days.grudge_eases"] and len(by_day) >= _FEWEST_SAYINGS and mood_better:
        state = "eased"
    elif days > settings["days.grudge_raised"]:
        state = "quiet"
    else:
        state = "easing" if by_day else "open"
    return Grudge(
        id=grudge.id,
        entity=grudge.entity,
        days=int(days),
        letting_go=[by_day[day] for day in sorted(by_day)],
        mood_better=mood_better,
        state=state,
    )


def evidence(grudge: Grudge, settings: Settings) -> str:
    """In words, for its history."""
    said = "".join(f" #{id}" for id in dict.fromkeys(grudge.letting_go))
    return (
        f"{grudge.days} days since it was voiced (needs {settings['days.grudge_eases']:g}); "
        f"let go on {len(grudge.letting_go)} days (needs {_FEWEST_SAYINGS}){said}; "
        f"mood {'better' if grudge.mood_better else 'still low'}"
    )
