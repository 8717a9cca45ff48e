"""Pick a few rows from a bitmap of memories, at the same cost whatever the size of the store."""

from __future__ import annotations

from ..records import OWNER, Entry
from . import entries, facets
from .index import Index
from .postings import ids_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .profile import Store

# How many of a bitmap's memories are weighed. The first things said are often the basic ones.
_NEWEST, _OLDEST = 100, 16
_SPARE = 40  # beyond those wanted, since ids follow the order of writing and not quite of saying
_DATED = 300  # more plans and birthdays than one person has in a season
_AWAKE = "AND (dormant_at IS NULL OR dormant_at >= ?)"


def current(store: Store, speaker: str = OWNER) -> int:
    """What this speaker said that is neither replaced nor settled."""
    index = store.kept(Index)
    over = index[facets.SUPERSEDED].bits | index[facets.RESOLVED].bits
    return index[facets.speaker(speaker)].bits & ~over


def kinds(store: Store, *names: str) -> int:
    return store.kept(Index).any_of(map(facets.kind, names))


def marked(store: Store, *names: str) -> int:
    return store.kept(Index).any_of(map(facets.mark, names))


def has_mark(store: Store, entry: Entry, name: str) -> bool:
    return store.kept(Index)[facets.mark(name)].has(entry.id)


def private(store: Store) -> int:
    """Health, mood and grudges, which have no place in a shared or work setting."""
    told = marked(store, "health", "protective", "distress")
    return told | kinds(store, "mood", "emotion", "grudge")


def _lowest(bits: int, count: int) -> list[int]:
    ids: list[int] = []
    while bits and len(ids) < count:
        lowest = bits & -bits
        ids.append(lowest.bit_length() - 1)
        bits ^= lowest
    return ids


def earliest(store: Store, bits: int, count: int) -> list[Entry]:
    """Those stored first."""
    return entries.many(store, _lowest(bits, count))


def _chosen(store: Store, ids: list[int], clauses: str, *values: object) -> list[Entry]:
    if not ids:
        return []
    query = f"SELECT id FROM memories NOT INDEXED WHERE id IN ({','.join(map(str, ids))}) {clauses}"
    return entries.many(store, [id for (id,) in store.sql.execute(query, values)])


def latest(store: Store, bits: int, count: int, awake_at: float = float("-inf")) -> list[Entry]:
    """Those said last. With `awake_at`, only those that are not dormant then."""
    clauses = f"{_AWAKE} ORDER BY said_at DESC, id DESC LIMIT ?"
    return _chosen(store, ids_of(bits, count + _SPARE), clauses, awake_at, count)


def weightiest(store: Store, bits: int, count: int, awake_at: float) -> list[Entry]:
    clauses = f"{_AWAKE} ORDER BY importance DESC, said_at DESC LIMIT ?"
    return _chosen(store, ids_of(bits, _NEWEST) + _lowest(bits, _OLDEST), clauses, awake_at, count)


def due_between(store: Store, bits: int, first: str, last: str, count: int) -> list[Entry]:
    """The soonest of those due from one ISO date to another."""
    clauses = "AND substr(due, 1, 10) BETWEEN ? AND ? ORDER BY due, id LIMIT ?"
    return _chosen(store, ids_of(bits, count + _DATED), clauses, first, last, count)


def next_in_the_year(store: Store, bits: int, month_day: str, count: int) -> list[Entry]:
    """Those whose due date comes round soonest from this day, given as 03-01."""
    clauses = "AND due NOT NULL ORDER BY substr(due, 6, 5) < ?, substr(due, 6, 5) LIMIT ?"
    return _chosen(store, ids_of(bits, count + _DATED), clauses, month_day, count)


def faded_nearest(store: Store, bits: int, valence: float, now: float, count: int) -> list[Entry]:
    """Those that went dormant by themselves, the weightiest near this valence first."""
    clauses = (
        "AND dormant_at < ? AND slept_at IS NULL ORDER BY abs(valence - ?) - importance LIMIT ?"
    )
    return _chosen(
        store, ids_of(bits, _NEWEST) + _lowest(bits, _OLDEST), clauses, now, valence, count
    )


def latest_words(store: Store, count: int) -> list[str]:
    query = "SELECT content FROM memories WHERE profile = ? ORDER BY at DESC LIMIT ?"
    return [words for (words,) in store.sql.execute(query, (store.profile, count))]
