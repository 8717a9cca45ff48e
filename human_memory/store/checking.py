"""Whether the file is sound, and whether its indexes agree with the rows they are made from."""

from __future__ import annotations

import os
import sqlite3
import stat
from collections import defaultdict
from contextlib import closing

from ..errors import StoreError
from ..records import Value
from . import entries, facets, postings, rebuilding, side_files, walking
from .database import connect, has_log
from .schema import APPLICATION_ID, FORMAT_VERSION, TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .profile import Store

SOUND, MISSING, EMPTY, FOLDER, UNREADABLE = "sound", "missing", "empty", "folder", "unreadable"
FOREIGN, NEWER, TRUNCATED, DAMAGED = "foreign", "newer", "truncated", "damaged"
MENDABLE = "mendable"  # only what can be made again from the rows is wrong
SQLITE_VERSION = sqlite3.sqlite_version_info
_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100
_DERIVED_TABLES = ("postings", "claim_keys", "links")
_INDEX_FAULTS = ("missing from index", "entries in index")  # as `integrity_check` words them
_MOST_FAULTS = 1_000_000


class Condition(Value):
    state: str
    detail: str = ""


def is_writable(path: str) -> bool:
    """The mode counts too, since the superuser may write to anything."""
    return os.access(path, os.W_OK) and bool(os.stat(path).st_mode & stat.S_IWUSR)


def read_only_parts(path: str) -> list[str]:
    parts = (path, os.path.dirname(path), *(path + suffix for suffix in side_files.WHILE_OPEN))
    return [part for part in parts if os.path.exists(part) and not is_writable(part)]


def examine(path: str) -> Condition:
    """Neither creates nor changes it. This process must not have it open: see `create_private`."""
    if os.path.isdir(path):
        return Condition(state=FOLDER)
    try:
        with open(path, "rb") as file:
            header = file.read(_HEADER_BYTES)
        return _by_header(header, path) or _by_contents(path)
    except FileNotFoundError:
        return Condition(state=MISSING)
    except OSError as error:
        return Condition(state=UNREADABLE, detail=str(error.strerror))
    except sqlite3.OperationalError as error:
        is_damage = "format" in str(error) or "logic" in str(error)
        return Condition(state=DAMAGED if is_damage else UNREADABLE, detail=str(error))
    except (sqlite3.DatabaseError, UnicodeDecodeError):  # the message may quote a garbled schema
        return Condition(state=DAMAGED, detail="SQLite cannot read all of it")


def _by_header(header: bytes, path: str) -> Condition | None:
    def field(start: int, size: int = 4) -> int:
        return int.from_bytes(header[start : start + size], "big")

    size = os.path.getsize(path)
    if not header:
        return Condition(state=EMPTY)
    if len(header) < _HEADER_BYTES and _MAGIC.startswith(header[: len(_MAGIC)]):
        return Condition(state=TRUNCATED, detail=f"only {size} bytes are left")
    if field(68) != APPLICATION_ID:
        return Condition(state=FOREIGN)
    if field(60) > FORMAT_VERSION:
        return Condition(state=NEWER, detail=f"format {field(60)}")
    whole = field(16, 2) * field(28)  # the size of a page, times how many there are
    if size < whole and not has_log(path):
        return Condition(state=TRUNCATED, detail=f"{size:,} of its {whole:,} bytes are left")
    return None


def _by_contents(path: str) -> Condition:
    # Side files made for a read-only store would be read-only too, and stay so once it is mended.
    options = "immutable=1" if read_only_parts(path) and not has_log(path) else "mode=ro"
    with closing(connect(path, options, timeout=5)) as sql:
        faults = [said for (said,) in sql.execute(f"PRAGMA integrity_check({_MOST_FAULTS})")]
        absent = _absent_parts(sql)
    lost = [name for name, (kind, _) in absent.items() if kind == "table"]
    for name in lost:
        if name not in _DERIVED_TABLES:
            return Condition(state=DAMAGED, detail=f"its table {name} is gone")
    if faults != ["ok"] and not all(any(s in fault for s in _INDEX_FAULTS) for fault in faults):
        return Condition(state=DAMAGED, detail="it fails SQLite's integrity check")
    return Condition(state=MENDABLE if absent or faults != ["ok"] else SOUND)


def _absent_parts(sql: sqlite3.Connection) -> dict[str, tuple[str, str]]:
    """By name, the type and the definition of each part of the schema that the file lacks."""
    parts = "SELECT name, type, sql FROM sqlite_master WHERE sql NOT NULL"
    present = {name for name, _, _ in sql.execute(parts)}
    with closing(sqlite3.connect(":memory:")) as model:
        for statement in TABLES:
            model.execute(statement)
        return {n: (kind, made) for n, kind, made in model.execute(parts) if n not in present}


def mend_schema(store: Store) -> None:
    """Put back what is `MENDABLE`. Tables come back empty, for `rebuild_index` to fill."""
    with store.writing():
        for _, definition in _absent_parts(store.sql).values():
            store.sql.execute(definition)
        store.sql.execute("REINDEX")


def profiles(store: Store) -> dict[str, int]:
    """How many memories each profile in the file has, less the deleted."""
    query = "SELECT profile, sum(deleted_at IS NULL) FROM memories GROUP BY profile"
    with store.reading():
        return dict(store.sql.execute(query))


def _last_id(store: Store) -> int:
    query = "SELECT coalesce(max(id), 0) FROM memories WHERE profile = ?"
    return int(store.sql.execute(query, (store.profile,)).fetchone()[0])


def index_agrees(store: Store) -> bool:
    """Raises ValueError, TypeError or LookupError if a memory's own row is garbled."""
    with store.reading():
        if not 0 <= store.indexed_id <= store.last_id or _last_id(store) > store.last_id:
            return False
        beside: set[tuple[object, ...]] = set()
        last_block = store.last_id >> postings.BLOCK_BITS
        for block in range(last_block + 1):
            if _expected_block(store, block, beside) != _stored_block(store, block):
                return False
        return {row for row in beside if row[0] != "aliases"} == _stored_beside(store)


def _expected_block(store: Store, block: int, beside: set[tuple[object, ...]]) -> dict[str, int]:
    """Each cue's bitmap, as the rows have it. Adds their rows in the side tables to `beside`."""
    first = block << postings.BLOCK_BITS
    end = first + (1 << postings.BLOCK_BITS)
    offsets: dict[str, list[int]] = defaultdict(list)
    for rows in walking.slices(store, first, end):
        for row in rows:
            beside |= entries.side_rows(row)
            for cue in facets.cues_of(row) if row.id <= store.indexed_id else ():
                offsets[cue].append(row.id - first)
    return {cue: postings.bits_of(found) for cue, found in offsets.items()}


def _stored_block(store: Store, block: int) -> dict[str, int]:
    query = "SELECT cue, CAST(ids AS BLOB) FROM postings WHERE profile = ? AND block = ?"
    rows = store.sql.execute(query, (store.profile, block))
    try:
        return {cue: postings.decode(ids or b"") for cue, ids in rows}
    except StoreError:
        return {}


def _stored_beside(store: Store) -> set[tuple[object, ...]]:
    return {
        (table, *columns)
        for table in ("claim_keys", "links")
        for _, *columns in store.sql.execute(
            f"SELECT * FROM {table} WHERE profile = ?", (store.profile,)
        )
    }


def rebuild_index(store: Store) -> None:
    with store.writing():
        store.changed(last_id=_last_id(store))
        rebuilding.reindex(store)
