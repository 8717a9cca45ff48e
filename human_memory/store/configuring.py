"""Change a profile's settings, and with them the stored moment at which each memory fades."""

from __future__ import annotations

from ..mind import fading
from . import walking

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from .profile import Store

_MOVE_DORMANCY = ("half_life.", "depth.warm", "days.overdue")


def save(store: Store, values: Mapping[str, object]) -> None:
    """Inside a write. None puts a setting back to its default."""
    before = store.settings
    store.save_settings(values)
    changed = (name for name in values if before.get(name) != store.settings.get(name))
    if any(name.startswith(_MOVE_DORMANCY) for name in changed):
        _redate(store)


def _redate(store: Store) -> None:
    for rows in walking.slices(store):
        moments = ((fading.dormant_at(row, store.settings), row) for row in rows)
        store.sql.executemany(
            "UPDATE memories SET dormant_at = ? WHERE id = ?",
            [(moment, row.id) for moment, row in moments if moment != row.dormant_at],
        )
