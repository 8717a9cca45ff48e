"""An embedding model's vectors: keep them, and find those nearest to a query's.

The sign of each dimension is held in memory. Signs pick a few hundred candidates, whose whole
vectors are then read and scored.
"""

from __future__ import annotations

import json
import struct
import sys
from array import array
from math import dist

from ..records import Entry
from . import entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .profile import Store

    Vector = Sequence[float]

_HIGHEST = "state.vector_id"  # the highest id that ever had a vector
_EDITION = "state.vector_edition"  # counts the writes that did more than add above that id
_MOST_SIGNS = 512  # further dimensions would slow the first pass more than they sharpen it
_RESCORED = 250
_RETURNED = 30
_LEVELS = 15  # a byte of signs scores from 0 to this
_ADDED_IN_A_BYTE = 255 // _LEVELS


def space(model: str, vector: Vector) -> str:
    """Vectors are compared only within one. Some servers give any model the same name."""
    return f"{model}/{len(vector)}"


def save(store: Store, model: str, embedded: Sequence[tuple[Entry, Vector]]) -> None:
    """Inside a write. An entry that was reworded or erased meanwhile is left without."""
    store.sql.executemany(
        "INSERT OR REPLACE INTO vectors SELECT id, profile, ?, ?, ? FROM memories "
        "WHERE id = ? AND content = ?",
        (
            (space(model, v), _signs(v), struct.pack(f"<{len(v)}e", *v), entry.id, entry.content)
            for entry, v in embedded
        ),
    )
    ids = [entry.id for entry, _ in embedded]
    highest = store.settings.get(_HIGHEST, 0)
    edition = store.settings.get(_EDITION, 0) + (min(ids) <= highest)
    store.save_settings({_HIGHEST: max(highest, *ids), _EDITION: edition})


def drop_all(store: Store) -> None:
    """Inside a write."""
    store.sql.execute("DELETE FROM vectors WHERE profile = ?", (store.profile,))


def has_any(store: Store) -> bool:
    query = "SELECT 1 FROM vectors WHERE profile = ? LIMIT 1"
    return store.sql.execute(query, (store.profile,)).fetchone() is not None


def missing(store: Store, name: str) -> list[int]:
    """The ids of the live memories with no vector in this space."""
    rows = store.sql.execute(
        "SELECT id FROM memories WHERE profile = ?1 AND deleted_at IS NULL AND id NOT IN "
        "(SELECT memory_id FROM vectors WHERE profile = ?1 AND model = ?2) ORDER BY id",
        (store.profile, name),
    )
    return [id for (id,) in rows]


def lacking(store: Store, model: str, ids: Sequence[int]) -> list[Entry]:
    """Those of these memories that the model has not embedded."""
    query = "SELECT 1 FROM vectors WHERE memory_id = ? AND rtrim(model, '0123456789') = ? || '/'"
    return entries.many(
        store, [id for id in ids if not store.sql.execute(query, (id, model)).fetchone()]
    )


def _signs(vector: Vector) -> bytes:
    bits = "".join(["1" if number > 0 else "0" for number in vector[:_MOST_SIGNS]])
    return int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


class Signs:
    """The signs of one space's vectors, as a column for each byte. Use it inside a read.

    It outlives writes: only rows above the last one are read, unless an earlier one was written.
    A row that has gone since does no harm, because candidates are read again from the file.
    """

    def __init__(self) -> None:
        self._loaded: tuple[str, float] | None = None
        self._ids = array("q")
        self._columns: list[bytearray] = []

    def likeness(self, store: Store, model: str, query: Vector) -> dict[int, float]:
        """The nearest memories, from 0 (no nearer than the rest) to 1 (the same as the query)."""
        name = space(model, query)
        self._catch_up(store, name, len(_signs(query)))
        return _standing_out(_cosines(store, name, query, self._candidates(query)))

    def _catch_up(self, store: Store, name: str, width: int) -> None:
        wanted = (name, store.settings.get(_EDITION, 0))
        is_restored = self._ids and self._ids[-1] > store.settings.get(_HIGHEST, 0)
        if wanted != self._loaded or is_restored:
            self._loaded, self._ids = wanted, array("q")
            self._columns = [bytearray() for _ in range(width)]
        ids, signs = store.sql.execute(  # joined by SQLite: a Python row for each is far slower
            "SELECT group_concat(memory_id), CAST(group_concat(signs, '') AS BLOB) FROM vectors "
            "INDEXED BY vector_signs WHERE profile = ? AND model = ? AND memory_id > ?",
            (store.profile, name, self._ids[-1] if self._ids else 0),
        ).fetchone()
        if ids:
            self._ids.fromlist(json.loads(f"[{ids}]"))
            for place, column in enumerate(self._columns):
                column += signs[place::width]

    def _candidates(self, query: Vector) -> Sequence[int]:
        count = len(self._ids)
        if count <= _RESCORED:
            return self._ids
        scores = self._rough_scores(query)
        step = count // (10 * _RESCORED) or 1
        # A sample gives a score that some twice as many as are wanted reach; only those are sorted.
        floor = sorted(scores[::step], reverse=True)[: 2 * _RESCORED // step + 10][-1]
        places = [place for place, score in enumerate(scores) if score >= floor]
        places.sort(key=scores.__getitem__)
        return [self._ids[place] for place in places[-_RESCORED:]]

    def _rough_scores(self, query: Vector) -> array[int]:
        """The query times every vector's signs, added up side by side in one big integer."""
        count, tables, total = len(self._ids), _tables(query[:_MOST_SIGNS]), 0
        widened = bytearray(2 * count)
        for start in range(0, len(tables), _ADDED_IN_A_BYTE):
            group = slice(start, start + _ADDED_IN_A_BYTE)
            part = sum(
                int.from_bytes(column.translate(table), "little")
                for column, table in zip(self._columns[group], tables[group], strict=True)
            )
            widened[::2] = part.to_bytes(count, "little")
            total += int.from_bytes(widened, "little")
        scores = array("H", total.to_bytes(2 * count, "little"))
        if sys.byteorder == "big":
            scores.byteswap()
        return scores


def _tables(query: Vector) -> list[bytes]:
    """For each byte of signs, how well each of its 256 values agrees with the query."""
    eights = [query[start : start + 8] for start in range(0, len(query), 8)]
    scale = _LEVELS / (max(sum(map(abs, eight)) for eight in eights) or 1)
    tables = []
    for eight in eights:
        sums = [0.5 - scale * sum(number for number in eight if number < 0)]
        for number in eight:
            sums += [earlier + scale * number for earlier in sums]
        tables.append(bytes(map(int, sums)).ljust(256, b"\0"))
    return tables


def _cosines(store: Store, name: str, query: Vector, ids: Sequence[int]) -> dict[int, float]:
    unpack = struct.Struct(f"<{len(query)}e").unpack
    rows = store.sql.execute(
        "SELECT id, vector FROM vectors NOT INDEXED CROSS JOIN memories ON id = memory_id "
        f"WHERE memory_id IN ({','.join('?' * len(ids))}) AND model = ? AND deleted_at IS NULL",
        (*ids, name),
    )
    return {id: 1 - dist(query, unpack(vector)) ** 2 / 2 for id, vector in rows}


def _standing_out(cosines: dict[int, float]) -> dict[int, float]:
    """Each model has its own range of cosines, so 0 is set at this query's also-rans."""
    if len(cosines) < 2:
        return {}
    best = sorted(cosines, key=cosines.__getitem__, reverse=True)[: _RETURNED + 1]
    floor = max(cosines[best[-1]], sum(cosines.values()) / len(cosines))
    return {id: (cosines[id] - floor) / (1 - floor) for id in best if cosines[id] > floor}
