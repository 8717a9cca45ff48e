"""Recalling a memory strengthens it."""

from __future__ import annotations

from ..mind import fading
from ..records import Entry
from . import entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .profile import Store


def use(store: Store, ids: Sequence[int], now: float) -> list[Entry]:
    """Count these as used, inside a write. Returns them as they now are."""
    used = []
    for entry in entries.many(store, ids):
        woken = fading.status(entry, now) == "dormant"
        used.append(entries.change(store, entry, **fading.rehearsed(entry, now)))
        entries.note(store, entry.id, now, "woken by a cue" if woken else "recalled")
    return used
