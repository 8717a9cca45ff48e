"""Copies of the whole file, every profile in it, kept in a folder beside it."""

from __future__ import annotations

import os
import re
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

from . import entries, files
from .database import connect
from .schema import APPLICATION_ID, FORMAT_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .profile import Store

DAILY, MANUAL, SET_ASIDE, DAMAGED = "daily", "manual", "before-restore", "damaged"
SIDE_FILES = ("-wal", "-shm", "-journal")
DAMAGE = "is damaged, or is not a human-memory store"
_DAILY_KEPT = 5  # days of use in which to notice a mistake; a hard delete rewrites each one
_PASSING = ("locked", "disk is full", "disk i/o", "readonly", "unable to open", "out of memory")
_NAME = r"\d{4}-\d\d-\d\dT\d{6}-(%s)\.db"


def folder_of(path: str) -> str:
    return path + "-backups"


def _names(path: str) -> list[str]:
    folder = folder_of(path)
    with files.explained(folder):
        return os.listdir(folder) if os.path.isdir(folder) else []


def managed(path: str, *kinds: str) -> list[str]:
    """The backups of the store at `path` that are of these kinds, or of any, newest first."""
    pattern = _NAME % "|".join(kinds or ["[a-z-]+"])
    ours = (name for name in _names(path) if re.fullmatch(pattern, name))
    return [os.path.join(folder_of(path), name) for name in sorted(ours, reverse=True)]


def new_name(path: str, kind: str, now: datetime) -> str:
    """A free name that sorts after those made within the same second."""
    taken = [os.path.basename(backup) for backup in managed(path)]
    while any(name.startswith(f"{now:%Y-%m-%dT%H%M%S}") for name in taken):
        now += timedelta(seconds=1)
    return os.path.join(folder_of(path), f"{now:%Y-%m-%dT%H%M%S}-{kind}.db")


def write(store: Store, path: str | None, now: datetime) -> str:
    """Back up to a new file; without a path, to one in the store's own folder."""
    with store.database.alone():  # or a hard delete could miss a copy that is still being made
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
    with store.database.alone():
        discard_drafts(store.path)
        earlier = managed(store.path, DAILY)
        is_made = any(os.path.basename(path).startswith(str(now.date())) for path in earlier)
        if is_made or entries.next_id(store) == 1:
            return None
        written = copy(store.sql, new_name(store.path, DAILY, now))
        for path in earlier[_DAILY_KEPT - 1 :]:
            discard(path)
    return written


def discard(path: str) -> None:
    files.discard(*(path + suffix for suffix in ("", "-lock", *SIDE_FILES)))


def discard_drafts(path: str) -> None:
    """Those of backups that were killed halfway. Under the store's lock nobody is writing one."""
    drafts = (name for name in _names(path) if name.startswith(".") and files.DRAFT_SUFFIX in name)
    files.discard(*(os.path.join(folder_of(path), name) for name in drafts))


def latest_good(path: str) -> str | None:
    """The newest backup of the store at `path` that can be restored."""
    return next((each for each in managed(path, DAILY, MANUAL) if not fault_in(each)), None)


def opened(path: str) -> closing[sqlite3.Connection]:
    """For reading. It leaves no side files, yet heeds those of a store in use or cut short."""
    if os.path.exists(path + "-journal"):  # a write to undo first
        return closing(connect(path))
    return closing(
        connect(path, "mode=ro" if os.path.exists(path + "-wal") else "mode=ro&immutable=1")
    )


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
