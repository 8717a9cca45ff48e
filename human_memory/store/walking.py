"""Go through a whole profile in order of id, without holding it all. Inside a read or a write."""

from __future__ import annotations

from . import entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..records import Entry
    from .profile import Store

_SLICE = 4_096  # entries: a few megabytes


def slices(store: Store, first: int = 1, end: float = float("inf")) -> Iterator[list[Entry]]:
    """The ids from `first` up to `end`. No query is open between slices, so rows may be changed."""
    while rows := [row for row in entries.after(store, first - 1, _SLICE) if row.id < end]:
        yield rows
        first = rows[-1].id + 1


def everything(store: Store) -> Iterator[Entry]:
    for rows in slices(store):
        yield from rows
