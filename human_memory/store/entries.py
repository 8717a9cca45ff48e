"""Read and write the rows of memories, keeping everything that indexes them in step."""

from __future__ import annotations

import json
from functools import cached_property
from operator import itemgetter

from ..errors import NotFound
from ..mind import fading
from ..records import WHOLE, Entry, is_owner
from . import claim_keys, facets, packing, postings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from sqlite3 import Connection
    from typing import Any

    from .profile import Store

_PACKED = ("cues", "claims")  # share the column `packed`
_FIELDS = (*(name for name in vars(Entry)["FIELDS"] if name not in _PACKED), "packed")
_COLUMNS = ", ".join(_FIELDS)
_INSERT = f"INSERT INTO memories (profile, {_COLUMNS}) VALUES (?{', ?' * len(_FIELDS)})"
_in_order = itemgetter(*_FIELDS)
_WORD_LISTS = ("tags", "marks")  # joined by tabs, which is quicker to read than JSON
_JSON = {"given": dict, "annotation": dict, "endings": list, "names": list}
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_from_json = json.JSONDecoder().raw_decode
# Readers search this many of the newest memories directly. Posting them together saves a write
# from touching one page of the index for each of its cues.
_MOST_UNINDEXED = 48


class _Stored(Entry):
    """An entry read from its row. Most readers never ask for what is packed."""

    _packed: tuple[bytes, str]  # with the content that it was packed against

    @cached_property
    def _unpacked(self) -> tuple[str, str]:
        unpacked = packing.unpack(*self._packed)
        if unpacked is None:  # such as after the content was edited with another tool
            from .deriving import derive

            derived = derive(self)
            return derived["cues"], _to_json(derived["claims"])
        cues, _, claims = unpacked.partition("\n")
        return cues, claims

    @cached_property  # type: ignore[misc]
    def cues(self) -> str:  # type: ignore[override]
        return self._unpacked[0]

    @cached_property  # type: ignore[misc]
    def claims(self) -> list[list[Any]]:  # type: ignore[override]
        claims: list[list[Any]] = _from_json(self._unpacked[1])[0]
        return claims


def _entry(row: Sequence[Any]) -> Entry:
    entry = _Stored.__new__(_Stored)
    fields = vars(entry)
    fields.update(zip(_FIELDS, row))  # noqa: B905 - the check would cost a tenth of the call
    fields["_packed"] = (fields.pop("packed"), fields["content"])
    for name in _WORD_LISTS:
        fields[name] = fields[name].split("\t") if fields[name] else []
    for name, empty in _JSON.items():
        fields[name] = _from_json(fields[name])[0] if fields[name] else empty()
    return entry


def _columns(entry: Entry) -> dict[str, Any]:
    """All but `packed`."""
    fields = vars(entry).copy()
    for name in _WORD_LISTS:
        fields[name] = "\t".join(fields[name]) or None
    for name in _JSON:
        fields[name] = _to_json(fields[name]) if fields[name] else None
    return fields


def _pack(entry: Entry) -> bytes:
    return packing.pack(f"{entry.cues}\n{_to_json(entry.claims)}", entry.content)


def select(store: Store, condition: str, *values: object) -> list[Entry]:
    """This profile's entries that meet an SQL condition, which may go on to ORDER BY and LIMIT."""
    query = f"SELECT {_COLUMNS} FROM memories WHERE profile = ? AND {condition}"
    return list(map(_entry, store.sql.execute(query, (store.profile, *values))))


def many(store: Store, ids: Sequence[int]) -> list[Entry]:
    """Those of these ids that are in this profile, in the order given."""
    found: dict[int, Entry] = {}
    for start in range(0, len(ids), 512):
        chunk = ids[start : start + 512]
        size = 1 << (len(chunk) - 1).bit_length()  # few sizes, so the statements stay prepared
        query = f"SELECT {_COLUMNS} FROM memories WHERE id IN ({'?,' * size}0) AND +profile = ?"
        rows = store.sql.execute(query, (*chunk, *[0] * (size - len(chunk)), store.profile))
        found.update((row[0], _entry(row)) for row in rows)
    return [found[id] for id in ids if id in found]


def after(store: Store, id: int, limit: int = -1) -> list[Entry]:
    """The entries with higher ids, in order: the way to walk a whole profile in slices."""
    query = f"SELECT {_COLUMNS} FROM memories WHERE id > ? AND id <= ? AND +profile = ? LIMIT ?"
    return list(map(_entry, store.sql.execute(query, (id, store.last_id, store.profile, limit))))


def get(store: Store, id: int, *, deleted_too: bool = False) -> Entry:
    for entry in many(store, [id]):
        if deleted_too or entry.deleted_at is None:
            return entry
        raise NotFound(f"memory {id} is deleted; `wake` brings it back")
    raise NotFound(f"there is no memory {id} in profile {store.profile!r}")


def last_id(sql: Connection) -> int:
    """The highest that the file has ever given out."""
    query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'memories'"
    return int(sql.execute(query).fetchone()[0])


def next_id(store: Store) -> int:
    return last_id(store.sql) + 1


def insert(store: Store, entry: Entry) -> None:
    """Add an entry, whose id is above all others. Call `index_new` before the write ends."""
    entry.dormant_at = fading.dormant_at(entry, store.settings)
    columns = _columns(entry)
    columns["packed"] = _pack(entry)
    store.sql.execute(_INSERT, (store.profile, *_in_order(columns)))
    if entry.claims or entry.names or entry.given or entry.endings:
        _relink(store, set(), side_rows(entry))


def index_new(store: Store, new: Sequence[Entry]) -> None:
    """Make the entries just inserted searchable."""
    if not new:
        return
    if not store.last_id:  # do not make readers look through other profiles' rows
        store.indexed_id = new[0].id - 1
    store.changed(last_id=new[-1].id, added=len(new))
    waiting = "SELECT unindexed FROM profiles WHERE name = ?"
    unindexed = store.sql.execute(waiting, (store.profile,)).fetchone()[0]
    if unindexed > _MOST_UNINDEXED or store.last_id - store.indexed_id > 20 * _MOST_UNINDEXED:
        rows = after(store, store.indexed_id)
        postings.add(store.sql, store.profile, {row.id: facets.cues_of(row) for row in rows})
        store.indexed_id, unindexed = store.last_id, 0
    store.sql.execute(
        "UPDATE profiles SET indexed_id = ?, unindexed = ? WHERE name = ?",
        (store.indexed_id, unindexed, store.profile),
    )


def change(store: Store, old: Entry, /, **changes: Any) -> Entry:
    """Store the entry with these fields changed, and return it. `old` must be current."""
    new = old.but(**changes)
    new.ended_at = _ended_at(new)
    new.dormant_at = fading.dormant_at(new, store.settings)
    names = {*changes, "ended_at", "dormant_at"}
    altered = sorted(name for name in names if getattr(new, name) != getattr(old, name))
    if not altered:
        return new
    columns = _columns(new)
    if not {"content", *_PACKED}.isdisjoint(altered):
        columns["packed"] = _pack(new)
        altered = [*(name for name in altered if name not in _PACKED), "packed"]
    store.sql.execute(
        f"UPDATE memories SET {', '.join(name + ' = ?' for name in altered)} WHERE id = ?",
        (*map(columns.__getitem__, altered), new.id),
    )
    if not _USE.issuperset(altered):
        _reindex(store, old, new)
    return new


_USE = frozenset({"used_at", "uses", "slept_at", "dormant_at"})  # fields that nothing indexes


def remove(store: Store, entry: Entry) -> None:
    """Take the row and all that indexes it out of the file."""
    _reindex(store, entry, entry.but(deleted_at=0, given={}, endings=[]))
    store.sql.execute("DELETE FROM memories WHERE id = ?", (entry.id,))
    store.sql.execute("DELETE FROM history WHERE memory_id = ?", (entry.id,))


def _ended_at(entry: Entry) -> float | None:
    ended = {number: when for number, _, when in entry.endings}
    if WHOLE in ended:
        return float(ended[WHOLE])
    return max(ended.values()) if ended and len(ended) >= len(entry.claims) else None


def _reindex(store: Store, old: Entry, new: Entry) -> None:
    if old.id <= store.indexed_id:
        had, has = facets.cues_of(old), facets.cues_of(new)
        postings.remove(store.sql, store.profile, old.id, had - has)
        postings.add(store.sql, store.profile, {new.id: has - had})
    _relink(store, side_rows(old), side_rows(new))
    store.changed()


_SIDE_TABLES = {
    "claim_keys": claim_keys.COLUMNS,
    "links": ("other", "relation", "memory_id"),
    "aliases": ("memory_id", "canonical", "alias"),
}


def side_rows(entry: Entry) -> set[tuple[Any, ...]]:
    """(table, columns...) for each row that this entry puts in another table."""
    id = entry.id
    rows: set[tuple[Any, ...]] = {("links", by, "ended by", id) for _, by, _ in entry.endings}
    rows.update(("links", source, "drawn from", id) for source in entry.given.get("sources", ()))
    if entry.deleted_at is not None:
        return rows
    rows.update(("claim_keys", *row) for row in claim_keys.rows_of(entry))
    if is_owner(entry.speaker) and entry.ended_at is None:
        rows.update(("aliases", id, role, name) for role, name in entry.names)
    return rows


def _relink(store: Store, had: set[tuple[Any, ...]], has: set[tuple[Any, ...]]) -> None:
    for table, *values in had - has:
        condition = " AND ".join(column + " = ?" for column in _SIDE_TABLES[table])
        store.sql.execute(
            f"DELETE FROM {table} WHERE profile = ? AND {condition}", (store.profile, *values)
        )
    for table, *values in has - had:
        store.sql.execute(
            f"INSERT OR IGNORE INTO {table} VALUES (?{', ?' * len(values)})",
            (store.profile, *values),
        )


def relink(store: Store, entry: Entry) -> None:
    """Put back the entry's rows in the side tables, after those were emptied."""
    _relink(store, set(), side_rows(entry))


def linked(store: Store, other: int, relation: str) -> list[Entry]:
    """The entries that were 'ended by', or 'drawn from', this id."""
    rows = store.sql.execute(
        "SELECT memory_id FROM links WHERE profile = ? AND other = ? AND relation = ?",
        (store.profile, other, relation),
    )
    return many(store, [id for (id,) in rows])


def note(store: Store, id: int, now: float, action: str, detail: str = "") -> None:
    store.sql.execute("INSERT INTO history VALUES (?, ?, ?, ?)", (id, now, action, detail))


def history(store: Store, id: int) -> list[tuple[float, str, str]]:
    """(when, action, detail) for all that happened after it was first said."""
    query = "SELECT at, action, detail FROM history WHERE memory_id = ? ORDER BY rowid"
    return store.sql.execute(query, (id,)).fetchall()


def document(store: Store, entry: Entry) -> str | None:
    """The diary that it was cut from."""
    query = "SELECT content FROM documents WHERE id = ?"
    return next((content for (content,) in store.sql.execute(query, (entry.document,))), None)
