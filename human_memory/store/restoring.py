"""Put a backup in the place of a store, whether that is in use, damaged or gone."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing, suppress
from datetime import datetime

from ..errors import InvalidInput, StoreError
from ..records import Value
from . import backups, entries, erasing, erasures, files, side_files
from .database import Database, Lock, connect
from .erasures import Erasures
from .schema import APPLICATION_ID

# A store that cannot be read does not say which ids it gave out, so a generous run is passed over:
_UNSEEN_IDS = 100_000  # this many, as the file may have been cut short,
_SMALLEST_MEMORY_BYTES = 200  # and as many as fit in what it had grown by
_ID_IN_HEADER = slice(68, 72)


class Restoration(Value):
    path: str
    source: str
    memories: int  # in all profiles
    set_aside: str | None  # where the former contents are; None when there were none
    was_damaged: bool


class _Past(Value):
    """What a restore must not undo."""

    last_id: int
    erased: Erasures


def restore(path: str, source: str | None, now: datetime) -> Restoration:
    """With no source, from the newest sound backup in the store's own folder."""
    source = _chosen(path, source)
    _refuse_stranger(path)
    files.make_folder(backups.folder_of(path))
    with files.explained(path), closing(Lock(path, side_files.BACKUPS_LOCK)) as lock, lock.held():
        restored = _restore_in_place(path, source, now) if _is_there(path) else None
        return restored or _restore_anew(path, source, now)


def _chosen(path: str, source: str | None) -> str:
    source = source or _latest(path)
    if source == path:
        raise InvalidInput(f"{path} is the store itself. Name a backup of it")
    if fault := backups.fault_in(source):
        advice = "`restore` takes a file that `backup` wrote, and `import` takes exports"
        raise InvalidInput(f"{source} {fault}, so nothing was changed. {advice}")
    return source


def _latest(path: str) -> str:
    latest, lost = backups.latest_good(path), backups.of_lost_store(path)
    if latest is None:
        raise InvalidInput(
            f"{backups.folder_of(path)} has no sound backup. Name the one to restore"
        )
    if lost and latest not in lost:
        raise InvalidInput(
            f"the backups are of two stores. Name the one to restore: {latest} is of this store, "
            f"and {lost[0]} of the one that was here before it"
        )
    return latest


def _is_there(path: str) -> bool:
    return os.path.exists(path) and os.path.getsize(path) > 0


def _refuse_stranger(path: str) -> None:
    """Only a store is replaced, or the wreck of one."""
    fault = backups.fault_in(path, header_only=True) if _is_there(path) else None
    if fault and (fault != backups.DAMAGE or not _was_a_store(path)):
        advice = "To restore to this path anyway, move that file away first"
        raise StoreError(f"{path} {fault}, and was left untouched. {advice}")


def _was_a_store(path: str) -> bool:
    if os.path.exists(path + side_files.LOCK) or backups.managed(path):
        return True
    with files.explained(path), open(path, "rb") as file:
        return int.from_bytes(file.read(_ID_IN_HEADER.stop)[_ID_IN_HEADER], "big") == APPLICATION_ID


def _restore_in_place(path: str, source: str, now: datetime) -> Restoration | None:
    """One transaction, which programs that have the store open see. None if it is past that."""
    try:
        with closing(Database(path)) as database, database.alone():
            is_damaged = backups.fault_in(path) == backups.DAMAGE
            aside = backups.new_name(
                path, backups.DAMAGED if is_damaged else backups.SET_ASIDE, now
            )
            with files.draft_in(backups.folder_of(path)) as draft:
                count = _prepare(source, draft, _past(path, source, is_whole=not is_damaged))
                (_copy_pages if is_damaged else backups.copy)(database.sql, aside)
                _install(draft, database)
    except (StoreError, UnicodeDecodeError) as error:
        cause = error.__cause__ or error
        is_unrecognised = type(cause) is StoreError  # its header is gone
        if is_unrecognised or backups.means_damage(cause):
            return None
        raise
    return Restoration(
        path=path, source=source, memories=count, set_aside=aside, was_damaged=is_damaged
    )


def _restore_anew(path: str, source: str, now: datetime) -> Restoration:
    was_there = _is_there(path)
    aside = backups.new_name(path, backups.DAMAGED, now)
    with files.draft_in(backups.folder_of(path)) as draft:
        count = _prepare(source, draft, _past(path, source, is_whole=False))
        for suffix in ("", *side_files.OF_SQLITE):  # an old log must never meet the new file
            if was_there and os.path.exists(path + suffix):
                os.replace(path + suffix, aside + suffix)
            files.discard(path + suffix)
        with closing(Database(path)) as database, database.alone():
            _install(draft, database)
    return Restoration(
        path=path,
        source=source,
        memories=count,
        set_aside=aside if was_there else None,
        was_damaged=was_there,
    )


def _copy_pages(sql: sqlite3.Connection, path: str) -> None:
    with files.drafted(path) as draft, closing(connect(draft)) as copy:
        sql.backup(copy)


def _past(path: str, source: str, *, is_whole: bool) -> _Past:
    """From the store, its ledger and its backups, as far as each can be read."""
    copies = backups.managed(path, backups.DAILY, backups.MANUAL, backups.SET_ASIDE)
    last_id, erased = 0, Erasures(rows=erasures.ledger(path), alive=None)
    for each in (source, *copies, path):
        with suppress(sqlite3.Error, ValueError), backups.opened(each) as sql:
            last_id = max(last_id, entries.last_id(sql))
            if each == path and is_whole:
                erased.alive = erasures.known_to(sql).alive
            if each == path or not is_whole:
                erased.rows |= erasures.rows_in(sql)
    if not is_whole and (copies or os.path.exists(path) or os.path.exists(path + side_files.LOCK)):
        size = sum(map(os.path.getsize, filter(os.path.exists, (path, path + side_files.LOG))))
        grown = max(0, size - os.path.getsize(source))
        last_id += _UNSEEN_IDS + grown // _SMALLEST_MEMORY_BYTES
    return _Past(last_id=last_id, erased=erased)


def _prepare(source: str, draft: str, past: _Past) -> int:
    """Fill the draft with what the store is to hold. Returns how many memories that is."""
    try:
        with backups.opened(source) as sql:
            sql.execute("VACUUM INTO ?", (draft,))
        erasing.erase_from_copy(draft, past.erased)
        with closing(connect(draft)) as sql:
            sql.execute("DELETE FROM sqlite_sequence WHERE name = 'memories'")
            sql.execute("INSERT INTO sqlite_sequence VALUES ('memories', ?)", (past.last_id,))
            sql.execute("UPDATE profiles SET edition = random()")  # readers drop what they cached
            return int(sql.execute("SELECT count(*) FROM memories").fetchone()[0])
    except sqlite3.Error as error:
        raise StoreError(f"{source} could not be copied ({error}). Nothing was changed") from error


def _install(draft: str, database: Database) -> None:
    with closing(connect(draft)) as sql:
        sql.backup(database.sql)
    database.sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
