"""Hard delete: take memories out of the bytes of the file, and of every backup kept beside it."""

from __future__ import annotations

import os
from contextlib import closing

from ..errors import StoreError
from ..records import Entry
from . import backups, entries, erasures, files, side_files, timeline, traces
from .erasures import ALONE, FILE_WIDE, WITH_PROFILE, Erasures
from .profile import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence


def was_erased(store: Store, entry: Entry) -> bool:
    """Whether an import must leave this entry out."""
    return were_erased(store, [entry.content], entry.ref)


def were_erased(store: Store, wordings: Iterable[str], ref: str | None = None) -> bool:
    digests = erasures.import_digests(wordings, ref)
    return any(erasures.holds(store.sql, (store.profile, digest)) for digest in digests)


def has_tombstone(store: Store, key: str) -> bool:
    """Whether the memory with this `erasures.key` was erased, alone or with its profile."""
    rows = (erasures.tombstone(how, key) for how in (ALONE, WITH_PROFILE))
    return any(erasures.holds(store.sql, row) for row in rows)


def remove(store: Store, ids: Sequence[int], now: float, *, for_good: bool = True) -> None:
    """Remove the rows, inside a write. Without `for_good` an import may bring them in again."""
    quoted: set[str] = set()
    for id in ids:
        for entry in entries.many(store, [id]):
            if for_good:
                quoted.update(_record_erasure(store, entry))
            entries.remove(store, entry)
            timeline.withdraw(store, id, now)
            traces.cut_from_own_diary(store, entry)
    if quoted:
        traces.cut_everywhere(store, quoted)


def _record_erasure(store: Store, entry: Entry) -> list[str]:
    """Returns every wording that the entry has had."""
    earlier = erasures.earlier_wordings(entries.history(store, entry.id))
    wordings = [entry.content, *(words for words in earlier if words != traces.GAP)]
    digests = erasures.import_digests(wordings, entry.ref)
    erasures.add(store.sql, [(store.profile, digest) for digest in digests])
    erasures.add(store.sql, erasures.tombstones(ALONE, entry.id, wordings))
    return wordings


def remove_profile(store: Store) -> None:
    """Remove everything in the profile, inside a write."""
    for id, _, wordings in erasures.wordings_in(store.sql, store.profile):
        erasures.add(store.sql, erasures.tombstones(WITH_PROFILE, id, wordings))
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
    _discard_readable_copies(store)
    try:
        is_clear = store.database.scrub()
    except StoreError as error:
        raise StoreError(
            f"the memory is deleted, but clearing the file's spare space failed: {error}. "
            "Mend the cause and run `human-memory consolidate`"
        ) from error
    _clear_backups(store, whole_profile=ids is None)
    if not is_clear:
        raise StoreError(
            f"the memory is deleted, but another program is holding {store.path} open for reading, "
            "so its words may remain in the log beside it until that program closes"
        )


def _discard_readable_copies(store: Store) -> None:
    """The map, and what a killed process left where its owner would not look."""
    from . import maps, transfers

    maps.discard(store.path, store.profile)
    transfers.discard_abandoned(store.path)
    files.discard_drafts(os.path.join(os.path.dirname(store.path), side_files.EXPORTS_FOLDER))


def finish_erasing(store: Store) -> None:
    """Complete a hard delete that was cut short before it reached the backups."""
    with store.reading():
        is_pending = _has_new_tombstones(store)
    if is_pending:
        scrub(store, [])


def _has_new_tombstones(store: Store) -> bool:
    unlisted = erasures.rows_in(store.sql) - erasures.ledger(store.path)
    return any(profile == FILE_WIDE for profile, _ in unlisted)


def _clear_backups(store: Store, *, whole_profile: bool) -> None:
    with store.database.tending_backups():
        with store.reading():
            if not (whole_profile or _has_new_tombstones(store)):
                return
            erased = erasures.known_to(store.sql)
        files.discard_drafts(backups.folder_of(store.path))
        for path in backups.managed(store.path):
            _clear_backup(path, erased, store.profile if whole_profile else None)
        erasures.extend_ledger(store.path, erased.rows)


def _clear_backup(path: str, erased: Erasures, profile: str | None) -> None:
    if path.endswith(f"-{backups.DAMAGED}.db"):  # nothing can be picked out of it
        backups.discard(path)
        return
    try:
        erase_from_copy(path, erased, profile)
    except StoreError as error:
        if backups.fault_in(path) != backups.DAMAGE:
            raise StoreError(
                f"the memory is deleted, but a backup still holds it: {error}. "
                "Remove that backup, or mend the cause and run `human-memory consolidate`"
            ) from error
        backups.discard(path)


def erase_from_copy(path: str, erased: Erasures, whole_profile: str | None = None) -> None:
    """Take out of a copy of the store all that has been erased since it was made."""
    copy = Store(path, whole_profile or FILE_WIDE)
    try:
        with closing(copy.database):
            with copy.writing():
                if whole_profile:
                    remove_profile(copy)
                news = erased.but(rows=erased.rows - erasures.rows_in(copy.sql))
                for (profile,) in copy.sql.execute("SELECT name FROM profiles").fetchall():
                    copy.profile = profile
                    copy.refresh()
                    _catch_up(copy, news)
                erasures.add(copy.sql, news.rows)
            copy.database.scrub()
    finally:
        files.discard(path + side_files.LOCK)


def _catch_up(copy: Store, news: Erasures) -> None:
    held = list(erasures.wordings_in(copy.sql, copy.profile)) if news.rows else []
    if any(news.names(WITH_PROFILE, id, wordings) for id, _, wordings in held):
        remove_profile(copy)
        return
    doomed = [
        id
        for id, ref, wordings in held
        if news.names(ALONE, id, wordings) or news.has_twin(copy.profile, id, ref, wordings)
    ]
    latest = copy.sql.execute("SELECT coalesce(max(at), 0) FROM history").fetchone()[0]
    remove(copy, doomed, latest)  # in a copy, time stands where it was made
