"""One faded memory that today's mood brings back."""

from __future__ import annotations

from datetime import datetime

from ..records import Entry
from ..store import entries, feelings, picking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

CHOSEN = "state.resurfaced"  # the setting that holds "DAY ID"
_RIVALS = 7  # one for each day of a week in which the mood stays the same
_FOND = 0.5  # the valence that is sought when the mood has no colour
_DARKEST = -0.5  # a low mood may bring back a sad day, but never the worst of them
_COLOURED = 0.15


def pick(store: Store, allowed: int, now: datetime) -> Entry | None:
    """The same one all day, once `consolidate` has chosen it. It stays dormant."""
    seconds = now.timestamp()
    bits = allowed & picking.current(store) & picking.marked(store, "own-feeling")
    bits &= picking.kinds(store, "event", "emotion") & ~picking.marked(store, "distress", "health")
    day, _, id = str(store.settings.get(CHOSEN, "")).partition(" ")
    if day == str(now.date()) and bits >> int(id) & 1:
        chosen = entries.get(store, int(id))
        if chosen.slept_at is None:
            return chosen
    present = feelings.present(store, seconds)
    sought = _FOND if abs(present) < _COLOURED else max(present, _DARKEST)
    # Each day looks at another stretch of the past, so that in time any of it can come back.
    stretch = bits & ((1 << store.last_id * (now.toordinal() * 37 % 100 + 1) // 100) - 1)
    for among in (stretch, bits):
        faded = picking.faded_nearest(store, among, sought, seconds, _RIVALS)
        alike = [e for e in faded if e.valence * sought > 0 and e.valence >= _DARKEST]
        alike = [entry for entry in alike if not entry.endings]
        if alike:
            return alike[now.toordinal() % len(alike)]
    return None
