"""Filters, lists and counts."""

from __future__ import annotations

from functools import reduce
from operator import and_

from ..language.cues import CONCEPT
from ..records import KINDS, Value
from . import entries, facets, postings
from .index import Index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from .profile import Store

_FEW = (
    2_000  # up to this many matches are sorted by time; more are picked from a walk in time order
)
_CURRENT = "deleted_at IS NULL AND ended_at IS NULL"
_STATUS = {
    "active": f"{_CURRENT} AND (dormant_at IS NULL OR dormant_at >= :now)",
    "dormant": f"{_CURRENT} AND dormant_at < :now",
    "superseded": "deleted_at IS NULL",  # the index narrows it
    "deleted": "deleted_at IS NOT NULL",
    None: "deleted_at IS NULL",
}


class Filter(Value):
    """Which memories a call sees. Each part that is set narrows it."""

    kind: str | None = None
    tags: tuple[str, ...] = ()  # all of them
    topics: tuple[str, ...] = ()  # any of these concepts
    project: str | None = None
    speaker: str | None = None
    since: float | None = None
    until: float | None = None


def _conditions(wanted: Filter) -> list[list[str]]:
    """A memory passes if it has one cue from each list."""
    conditions = [[facets.LIVE], *([facets.tag(tag)] for tag in wanted.tags)]
    if wanted.kind:
        conditions.append([facets.kind(wanted.kind)])
    if wanted.topics:
        conditions.append([CONCEPT + topic for topic in wanted.topics])
    if wanted.project:
        conditions.append([facets.project(wanted.project), facets.project(None)])
    if wanted.speaker:
        conditions.append([facets.speaker(wanted.speaker)])
    return conditions


def _by_cues(index: Index, wanted: Filter) -> int:
    return reduce(and_, map(index.any_of, _conditions(wanted)))


def _period(wanted: Filter) -> tuple[float, float]:
    return (
        float("-inf") if wanted.since is None else wanted.since,
        float("inf") if wanted.until is None else wanted.until,
    )


def allowed(store: Store, wanted: Filter) -> int:
    """The bitmap of live memories that pass."""
    bits = _by_cues(store.kept(Index), wanted)
    if bits and (wanted.since is not None or wanted.until is not None):
        query = "SELECT id FROM memories WHERE profile = ? AND at BETWEEN ? AND ?"
        rows = store.sql.execute(query, (store.profile, *_period(wanted)))
        bits &= postings.bits_of([id for (id,) in rows])
    return bits


def newest_first(
    store: Store, bits: int | None, wanted: Filter, status: str | None, now: float
) -> Generator[int, None, None]:
    """The ids in `bits` (None for any) that are in the filter's period and have this status."""
    since, until = _period(wanted)
    values = {"profile": store.profile, "since": since, "until": until, "now": now}
    source = f"memories INDEXED BY {'by_deletion' if status == 'deleted' else 'by_time'}"
    condition = f"at BETWEEN :since AND :until AND {_STATUS[status]}"
    if bits is not None and bits.bit_count() <= _FEW:
        source = "memories NOT INDEXED"
        condition += f" AND id IN ({','.join(map(str, postings.ids_of(bits)))})"
    rows = store.sql.execute(
        f"SELECT id FROM {source} WHERE profile = :profile AND {condition} "
        "ORDER BY at DESC, id DESC",
        values,
    )
    bitmap = None if bits is None else store.kept(Index).bitmap(bits).bytes
    try:
        yield from (id for (id,) in rows if bitmap is None or bitmap[id >> 3] >> (id & 7) & 1)
    finally:
        rows.close()


def listed(
    store: Store, wanted: Filter, status: str | None, now: float
) -> Generator[int, None, None]:
    """The ids that pass, newest first. Close it, or run it out, before the transaction ends."""
    if status == "deleted":  # they are in no index
        ids = list(newest_first(store, None, wanted, status, now))
        for entry in entries.many(store, ids):
            cues = facets.cues_of(entry.but(deleted_at=None))
            if not any(map(cues.isdisjoint, _conditions(wanted))):
                yield entry.id
        return
    index = store.kept(Index)
    bits = _by_cues(index, wanted)
    if status == "superseded":
        bits &= index[facets.SUPERSEDED].bits
    yield from newest_first(store, bits, wanted, status, now)


def counts(store: Store, now: float) -> tuple[dict[str, int], dict[str, int], int]:
    """How many memories have each status and each kind, and how many are pinned."""
    index = store.kept(Index)

    def count(status: str) -> int:
        query = f"SELECT count(*) FROM memories WHERE profile = :profile AND {_STATUS[status]}"
        found: int = store.sql.execute(query, {"profile": store.profile, "now": now}).fetchone()[0]
        return found

    dormant, superseded = count("dormant"), index[facets.SUPERSEDED].count
    statuses = {
        "active": index[facets.LIVE].count - dormant - superseded,
        "dormant": dormant,
        "superseded": superseded,
        "deleted": count("deleted"),
    }
    kinds = {kind: index[facets.kind(kind)].count for kind in KINDS}
    return statuses, {kind: n for kind, n in kinds.items() if n}, index[facets.PINNED].count
