"""Hard delete: take memories out of the file's bytes."""

from __future__ import annotations

from hashlib import sha256

from ..errors import StoreError
from ..records import Entry
from . import entries, timeline
from .deriving import plain_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .profile import Store


def _digests(entry: Entry) -> list[bytes]:
    """By its words and by its ref, so neither an edit here nor one at its source hides it."""
    keys = [f"words {plain_words(entry.content)}", *([f"ref {entry.ref}"] if entry.ref else [])]
    return [sha256(key.encode()).digest()[:8] for key in keys]


def was_erased(store: Store, entry: Entry) -> bool:
    """Whether an import must leave this entry out."""
    query = "SELECT 1 FROM erased WHERE profile = ? AND digest = ?"
    return any(store.sql.execute(query, (store.profile, d)).fetchone() for d in _digests(entry))


def remove(store: Store, ids: Sequence[int], now: float, *, for_good: bool = True) -> None:
    """Remove the rows, inside a write. Without `for_good` an import may bring them in again."""
    for id in ids:
        for entry in entries.many(store, [id]):
            entries.remove(store, entry)
            timeline.withdraw(store, id, now)
            _cut_from_document(store, entry)
            if for_good:
                rows = [(store.profile, digest) for digest in _digests(entry)]
                store.sql.executemany("INSERT OR IGNORE INTO erased VALUES (?, ?)", rows)


def _cut_from_document(store: Store, entry: Entry) -> None:
    if entry.document is None:
        return
    store.sql.execute(
        "UPDATE documents SET content = replace(content, ?, '[deleted]') WHERE id = ?",
        (entry.given.get("cut", entry.content), entry.document),
    )
    store.sql.execute(
        "DELETE FROM documents WHERE id = ?1 "
        "AND NOT EXISTS (SELECT 1 FROM memories WHERE document = ?1)",
        (entry.document,),
    )


def remove_profile(store: Store) -> None:
    """Remove everything in the profile, inside a write."""
    store.sql.execute(
        "DELETE FROM history WHERE memory_id IN (SELECT id FROM memories WHERE profile = ?)",
        (store.profile,),
    )
    tables = store.sql.execute(
        "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c "
        "WHERE m.type = 'table' AND c.name = 'profile'"
    )
    for (table,) in tables.fetchall():
        store.sql.execute(f"DELETE FROM {table} WHERE profile = ?", (store.profile,))
    store.sql.execute("DELETE FROM profiles WHERE name = ?", (store.profile,))


def scrub(store: Store, ids: Sequence[int] | None) -> None:
    """After the write that removed these (None: the profile), clear their bytes from every file."""
    if not store.database.scrub():
        raise StoreError(
            f"the memory is deleted, but another program is holding {store.path} open for reading, "
            "so its words may remain in the log beside it until that program closes"
        )
