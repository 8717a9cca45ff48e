"""What each import has read and changed, so that it can be resumed, repeated and undone."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from ..errors import NotFound
from ..records import Entry, Value
from . import aliases, editing, entries, erasing
from .profile import Store

_ORIGIN = "import "
_ALIASES = 0  # in place of a memory's id, for the aliases that an import added
_UNDONE_AT_ONCE = 200  # keeps other writers waiting for well under a second
# What is neither derived nor worked out again when the imported memories go.
_RESTORED = (
    *("content", "at", "offset", "speaker", "session", "project", "tags", "given", "annotation"),
    *("pinned", "said_at", "used_at", "uses", "slept_at", "resolved_at", "deleted_at"),
)


class Import(Value):
    id: int
    source: str
    at: datetime
    finished: bool
    memories: int  # that it stored and that are still there


def origin_of(id: int) -> str:
    return f"{_ORIGIN}{id}"


def is_import(origin: str | None) -> bool:
    return (origin or "").startswith(_ORIGIN)


def listed(store: Store) -> list[Import]:
    rows = store.sql.execute(
        "SELECT id, source, at, finished, (SELECT count(*) FROM memories "
        "WHERE profile = ?1 AND origin = ?2 || imports.id) FROM imports WHERE profile = ?1",
        (store.profile, _ORIGIN),
    )
    return [
        Import(id=id, source=source, at=datetime.fromisoformat(at), finished=bool(done), memories=n)
        for id, source, at, done, n in rows
    ]


def begin(store: Store, source: str, now: datetime) -> Import:
    """The import of this source that was interrupted, else a new one."""
    with store.writing():
        for earlier in listed(store):
            if earlier.source == source and not earlier.finished:
                return earlier
        insert = "INSERT INTO imports (profile, source, at, finished) VALUES (?, ?, ?, 0)"
        id = store.sql.execute(insert, (store.profile, source, now.isoformat())).lastrowid
        return Import(id=id or 0, source=source, at=now, finished=False, memories=0)


def finish(store: Store, id: int) -> bool:
    """False if it left nothing to undo, in which case it is not listed."""
    with store.writing():
        left_something = store.sql.execute(
            "SELECT EXISTS (SELECT 1 FROM memories WHERE profile = ?1 AND origin = ?2) "
            "OR EXISTS (SELECT 1 FROM import_changes WHERE profile = ?1 AND origin = ?2)",
            (store.profile, origin_of(id)),
        ).fetchone()[0]
        change = "UPDATE imports SET finished = 1" if left_something else "DELETE FROM imports"
        store.sql.execute(f"{change} WHERE id = ?", (id,))
        return bool(left_something)


def was_stored(store: Store, key: bytes) -> bool | None:
    """Whether anything was kept of the source record with this key. None if it was never read."""
    query = "SELECT stored FROM import_keys WHERE profile = ? AND key = ?"
    row = store.sql.execute(query, (store.profile, key)).fetchone()
    return bool(row[0]) if row else None


def mark(store: Store, key: bytes, origin: str, *, stored: bool = True) -> None:
    """Undoing the import with this origin takes the mark away."""
    insert = "INSERT OR REPLACE INTO import_keys VALUES (?, ?, ?, ?)"
    store.sql.execute(insert, (store.profile, key, origin, stored))


def add_alias(store: Store, origin: str, canonical: str, alias: str) -> None:
    if (canonical, alias) not in aliases.by_hand(store):
        aliases.add(store, canonical, alias)
        _record(store, origin, _ALIASES, [canonical, alias])


@contextmanager
def batch(store: Store, origin: str, *, dry_run: bool) -> Iterator[None]:
    """A write that records what it does to older memories. A dry run is rolled back."""
    before: dict[int, Entry] = {}

    def changing(id: int, its_origin: str | None) -> None:
        if its_origin != origin and id not in before:
            before[id] = entries.get(store, id, deleted_too=True)

    with store.writing():
        store.sql.create_function("changing", 2, changing)
        store.sql.execute(
            f"CREATE TEMP TRIGGER importing BEFORE UPDATE OF {', '.join(_RESTORED)} ON memories "
            "BEGIN SELECT changing(old.id, old.origin); END"
        )
        yield  # after an error, rolling back drops the trigger
        store.sql.execute("DROP TRIGGER importing")
        for entry in entries.many(store, list(before)):
            old, new = vars(before[entry.id]), vars(entry)
            changed = {name: [old[name], new[name]] for name in _RESTORED if old[name] != new[name]}
            _record(store, origin, entry.id, changed)
        if dry_run:
            store.sql.rollback()


def _record(store: Store, origin: str, memory_id: int, change: object) -> None:
    row = (store.profile, origin, memory_id, json.dumps(change, ensure_ascii=False))
    store.sql.execute("INSERT INTO import_changes VALUES (?, ?, ?, ?)", row)


def undo(store: Store, id: int, now: float) -> Import:
    """In short writes; the import stays listed until the last, so an undo can be run again."""
    origin = origin_of(id)
    with store.writing():
        undone = next((each for each in listed(store) if each.id == id), None)
        if undone is None:
            raise NotFound(
                f"there is no import {id} in profile {store.profile!r}; `imports` lists them"
            )
        forget = "DELETE FROM import_keys WHERE profile = ? AND origin = ?"
        store.sql.execute(forget, (store.profile, origin))
    while _remove_some(store, origin, now):
        pass
    with store.writing():
        _restore(store, origin, now)
        store.sql.execute("DELETE FROM imports WHERE id = ?", (id,))
    return undone


def _remove_some(store: Store, origin: str, now: float) -> bool:
    with store.writing():
        rows = store.sql.execute(
            "SELECT id FROM memories WHERE profile = ? AND origin = ? ORDER BY id LIMIT ?",
            (store.profile, origin, _UNDONE_AT_ONCE),
        ).fetchall()
        erasing.remove(store, [id for (id,) in rows], now, for_good=False)
    return bool(rows)


def _restore(store: Store, origin: str, now: float) -> None:
    """A field that has changed again since the import keeps its newer value."""
    its_changes = "FROM import_changes WHERE profile = ? AND origin = ?"
    query = f"SELECT memory_id, fields {its_changes} ORDER BY rowid DESC"
    for memory_id, written in store.sql.execute(query, (store.profile, origin)).fetchall():
        change = json.loads(written)
        if memory_id == _ALIASES:
            aliases.remove(store, *change)
            continue
        entry = entries.get(store, memory_id, deleted_too=True)
        back = {name: old for name, (old, new) in change.items() if vars(entry)[name] == new}
        entries.note(store, memory_id, now, "restored", f"{origin} was undone")
        editing.rederive(store, entry, back, now)
    store.sql.execute(f"DELETE {its_changes}", (store.profile, origin))
