"""Copies of the whole file, every profile in it, kept in a folder beside it."""

from __future__ import annotations

import os
import re
import sqlite3
from contextlib import closing, suppress
from datetime import datetime, timedelta

from . import files, side_files, transfers
from .database import connect
from .entries import last_id
from .schema import APPLICATION_ID, FORMAT_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .profile import Store

DAILY, MANUAL, SET_ASIDE, DAMAGED = "daily", "manual", "before-restore", "damaged"
DAMAGE = "is damaged, or is not a human-memory store"
_DAILY_KEPT = 5  # days of use in which to notice a mistake; a hard delete rewrites each one
_PASSING = ("locked", "disk is full", "disk i/o", "readonly", "unable to open", "out of memory")
_NAME = r"\d{4}-\d\d-\d\dT\d{6}-(%s)\.db"


def folder_of(path: str) -> str:
    return path + side_files.BACKUPS


def managed(path: str, *kinds: str) -> list[str]:
    """The backups of the store at `path` that are of these kinds, or of any, newest first."""
    pattern = _NAME % "|".join(kinds or ["[a-z-]+"])
    found = sorted(files.listed(folder_of(path)), reverse=True)
    return [each for each in found if re.fullmatch(pattern, os.path.basename(each))]


def new_name(path: str, kind: str, now: datetime) -> str:
    """A free name that sorts after those made within the same second."""
    taken = [os.path.basename(backup) for backup in managed(path)]
    while any(name.startswith(f"{now:%Y-%m-%dT%H%M%S}") for name in taken):
        now += timedelta(seconds=1)
    return os.path.join(folder_of(path), f"{now:%Y-%m-%dT%H%M%S}-{kind}.db")


def write(store: Store, path: str | None, now: datetime) -> str:
    """Back up to a new file; without a path, to one in the store's own folder."""
    with store.database.tending_backups():  # or a hard delete could miss a copy being made
        return copy(store.sql, path or new_name(store.path, MANUAL, now))


def copy(sql: sqlite3.Connection, path: str) -> str:
    """Only live rows are copied, and damage is an error, so the copy is both clean and sound."""
    with files.drafted(path) as draft:
        sql.execute("VACUUM INTO ?", (draft,))
    return path


def rotate(store: Store, now: datetime) -> str | None:
    """Make today's backup and drop the oldest. None if it exists, or nothing was ever stored."""
    from .erasing import finish_erasing

    finish_erasing(store)
    transfers.discard_abandoned(store.path)
    with store.database.tending_backups():
        files.discard_drafts(folder_of(store.path))
        earlier = managed(store.path, DAILY)
        is_made = any(os.path.basename(path).startswith(str(now.date())) for path in earlier)
        if is_made or not last_id(store.sql):
            return None
        written = copy(store.sql, new_name(store.path, DAILY, now))
        lost = of_lost_store(store.path)
        for path in [path for path in earlier if path not in lost][_DAILY_KEPT - 1 :]:
            discard(path)
    return written


def discard(path: str) -> None:
    with files.explained(path):
        files.discard(*(path + suffix for suffix in ("", side_files.LOCK, *side_files.OF_SQLITE)))


def _last_id_in(path: str) -> int | None:
    with suppress(sqlite3.Error, ValueError), opened(path) as sql:
        return last_id(sql)
    return None


def of_lost_store(path: str) -> list[str]:
    """The backups of a store that was deleted or overwritten to make way for this one.

    Ids only rise, even across a restore, so such a backup has some that this store never gave out.
    """
    theirs = {backup: _last_id_in(backup) or 0 for backup in managed(path, DAILY, MANUAL)}
    ours = _last_id_in(path)  # last, since a backup may be made meanwhile
    return [] if ours is None else [backup for backup, id in theirs.items() if id > ours]


def latest_good(path: str) -> str | None:
    """The newest backup of the store at `path` that can be restored."""
    return next((each for each in managed(path, DAILY, MANUAL) if not fault_in(each)), None)


def opened(path: str) -> closing[sqlite3.Connection]:
    """For reading. It leaves no side files, yet heeds those of a store in use or cut short."""
    if os.path.exists(path + side_files.JOURNAL):  # a write to undo first
        return closing(connect(path))
    is_in_use = os.path.exists(path + side_files.LOG)
    return closing(connect(path, "mode=ro" if is_in_use else "mode=ro&immutable=1"))


def fault_in(path: str, *, header_only: bool = False) -> str | None:
    """Why this file cannot be restored, to follow its name in a sentence."""
    if not os.path.isfile(path):
        return "is a folder" if os.path.isdir(path) else "does not exist"
    try:
        with opened(path) as sql:
            if sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                has_tables = sql.execute("SELECT 1 FROM sqlite_master").fetchone()
                return "is another program's database" if has_tables else DAMAGE
            if sql.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                return "is from a newer release of human-memory"
            return None if header_only or _is_sound(sql) else DAMAGE
    except (sqlite3.Error, UnicodeDecodeError) as error:  # a message may quote a garbled schema
        return DAMAGE if means_damage(error) else f"cannot be read ({error})"


def means_damage(error: BaseException | None) -> bool:
    """As against a lock, a full disk or a lack of permission, which leave the file as it was."""
    is_passing = any(sign in str(error).lower() for sign in _PASSING)
    return isinstance(error, (sqlite3.Error, UnicodeDecodeError)) and not is_passing


def _is_sound(sql: sqlite3.Connection) -> bool:
    return bool(sql.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
