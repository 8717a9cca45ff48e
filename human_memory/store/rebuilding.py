"""Derive memories again after the lexicon has improved, and rebuild the index from the rows."""

from __future__ import annotations

from ..language.wordlists import version as lexicon_version
from . import entries, facets, postings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .profile import Store

SLICE = 200  # a fraction of a second under the write lock


def is_pending(store: Store) -> bool:
    return store.oldest_lexicon < lexicon_version()


def rederive_slice(store: Store, now: float, size: int = SLICE) -> int:
    """Carry on from where any process left off, inside a write. Returns how many it looked at."""
    from .editing import rederive

    if not is_pending(store):
        return 0
    version = lexicon_version()
    query = "SELECT rebuild_lexicon, rebuilt_id FROM profiles WHERE name = ?"
    heading_for, done = store.sql.execute(query, (store.profile,)).fetchone()
    if heading_for > version:  # a newer release is at it
        return 0
    ids = [entry.id for entry in entries.after(store, done if heading_for == version else 0, size)]
    for id in ids:
        entry = entries.get(store, id, deleted_too=True)  # an earlier one may have changed it
        if entry.lexicon < version:
            rederive(store, entry, {}, now)
    progress = (store.oldest_lexicon, version, ids[-1]) if len(ids) == size else (version, 0, 0)
    store.sql.execute(
        "UPDATE profiles SET lexicon = ?, rebuild_lexicon = ?, rebuilt_id = ? WHERE name = ?",
        (*progress, store.profile),
    )
    return len(ids)


def finish(store: Store, now: float) -> int:
    """Derive all that is pending, letting other writers in between slices."""
    total = 0
    while True:
        with store.writing():
            looked_at = rederive_slice(store, now)
        if not looked_at:
            return total
        total += looked_at


def reindex(store: Store) -> None:
    """Rebuild the index from the rows, in one write; readers use the old one meanwhile."""
    from .walking import slices

    with store.writing():
        for table in ("postings", "claim_keys", "links"):
            store.sql.execute(f"DELETE FROM {table} WHERE profile = ?", (store.profile,))
        for rows in slices(store):
            postings.add(store.sql, store.profile, {row.id: facets.cues_of(row) for row in rows})
            for row in rows:
                entries.relink(store, row)
        store.sql.execute(
            "UPDATE profiles SET indexed_id = last_id, unindexed = 0 WHERE name = ?",
            (store.profile,),
        )
        store.changed()
