"""Open the file safely, and share it between threads and processes."""

from __future__ import annotations

import os
import sqlite3
import time
from _thread import RLock  # `threading` would add a millisecond to every start
from contextlib import closing, contextmanager, suppress

from ..errors import StoreError
from . import side_files
from .schema import APPLICATION_ID, FORMAT_VERSION, TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_PATIENCE_SECONDS = 120  # longer than erasing from a store of a million memories takes
_RETRY_SECONDS = 0.002
_CACHE_KIB = 32_000  # holds the index block that a bulk load is filling
_WAL_KEPT_BYTES = 8 << 20
_ADVICE = {
    "disk is full": "the disk is full, so the change was not saved. Free some space and try again",
    "readonly": "the file or its folder is read-only. Make both writable",
    "unable to open": "it cannot be opened. Check that its folder exists and is writable",
    "disk i/o": "the disk refused a read or write. Check that it is connected and has space",
    "not a database": "the file is not a human-memory store",
    "locked": "another program has kept it locked",
    "closed database": "this Memory has been closed. Open another",
}
_DOCTOR = "Run `human-memory doctor`"
_SIGNS_OF_DAMAGE = ("malformed", "could not decode", "unsupported file format")


class Busy(StoreError):
    """Another process is writing."""


class Damaged(StoreError):
    """The file holds something that no release writes."""


def damaged(path: str) -> Damaged:
    return Damaged(f"{path}: the file is damaged. {_DOCTOR}")


def has_log(path: str) -> bool:
    return os.path.exists(path + side_files.LOG) and os.path.getsize(path + side_files.LOG) > 0


def signs_of_loss(path: str) -> list[str]:
    """Beside an empty or missing file, what shows that it held a store which may be wanted back."""
    backups = path + side_files.BACKUPS
    was_emptied = os.path.exists(path) and os.path.isdir(backups) and bool(os.listdir(backups))
    return [path + side_files.LOG] * has_log(path) + [backups] * was_emptied


def store_path(path: str | os.PathLike[str] | None) -> str:
    chosen = os.fspath(path or os.environ.get("MEMORY_DB") or "~/.human-memory/memory.db")
    return os.path.realpath(os.path.expanduser(chosen))


def create_private(path: str) -> None:
    """SQLite gives its side files the mode of the main one, so that is made first."""
    if not os.path.exists(path):  # closing any descriptor of a file drops this process's locks
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))


def connect(path: str, options: str = "mode=rw", timeout: float = 0) -> sqlite3.Connection:
    escaped = path.replace("%", "%25").replace("?", "%3f").replace("#", "%23").replace(os.sep, "/")
    return sqlite3.connect(
        f"file://{'' if escaped[0] == '/' else '/'}{escaped}?{options}",
        uri=True,
        timeout=timeout,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=256,
    )


@contextmanager
def _explained(path: str) -> Iterator[None]:
    """Turn SQLite's refusal into one of ours."""
    try:
        yield
    except sqlite3.Error as error:
        said = str(error).lower()
        if any(sign in said for sign in _SIGNS_OF_DAMAGE):
            raise damaged(path) from error
        known = (advice for sign, advice in _ADVICE.items() if sign in said)
        raise StoreError(f"{path}: {next(known, f'{said}. {_DOCTOR}')}") from error


@contextmanager
def _opening(path: str) -> Iterator[None]:
    """The system's refusal too. Never around a caller's block, whose files are not the store."""
    try:
        with _explained(path):
            yield
    except OSError as error:
        raise StoreError(f"{error.filename or path}: {error.strerror}") from error


class Lock:
    """SQLite's lock on an empty file. The system frees it when a process dies."""

    def __init__(self, store_path: str, suffix: str = side_files.LOCK) -> None:
        self.path = store_path + suffix
        self._store_path = store_path
        self._sql: sqlite3.Connection | None = None

    @contextmanager
    def held(self, patience: float = _PATIENCE_SECONDS) -> Iterator[None]:
        """Raises `Busy` once it has waited that many seconds."""
        deadline = time.monotonic() + patience
        with _opening(self._store_path):
            if self._sql is None:
                create_private(self.path)
                self._sql = connect(self.path)
            while not _try_lock(self._sql):
                if time.monotonic() >= deadline:
                    raise Busy(f"{self._store_path}: another process is still writing. Try again")
                time.sleep(_RETRY_SECONDS)
        try:
            yield
        finally:
            self._sql.rollback()

    def close(self) -> None:
        if self._sql:
            self._sql.close()


class Database:
    """One connection. Writers take a lock that covers every process, and readers never wait.

    SQLite's own lock would not cover the checkpoint after a commit, and before 3.51.3 a checkpoint
    that races another connection's commit can lose pages.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self._threads = RLock()
        self._lock = Lock(path)
        self._patience: float = _PATIENCE_SECONDS
        self._writing = False
        self._durable = True
        self._inode: int | None = None
        with _opening(path):
            if self._is_new():
                self._create()
            self._refuse_foreign()
            self._inode = os.stat(path).st_ino
            self.sql = connect(path, timeout=_PATIENCE_SECONDS)
            try:
                self._configure()
            except BaseException as error:
                self.close()
                if isinstance(error, UnicodeDecodeError):  # SQLite quoted a garbled schema
                    raise damaged(path) from error
                raise

    def close(self) -> None:
        with self._threads:
            self.sql.close()
            self._lock.close()

    def wait_at_most(self, seconds: float) -> None:
        """For any lock from now on, also SQLite's own in the hands of another program."""
        self._patience = seconds
        self.sql.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def has_moved(self) -> bool:
        """Whether the path names another file than the open one, or none. Writes would be lost."""
        try:
            return self._inode is not None and os.stat(self.path).st_ino != self._inode
        except OSError:
            return True

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view of the file."""
        with self._threads, _explained(self.path), self._transaction("BEGIN"):
            yield self.sql

    @contextmanager
    def writing(self, *, best_effort: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction, on the disk when it ends; it joins one that is already open.

        A best-effort one raises `Busy` instead of waiting, and may be lost in a power cut.
        """
        with self._threads:
            if self._writing:
                yield self.sql
                return
            with self.alone(wait=not best_effort):
                if self._durable == best_effort:
                    self.sql.execute(f"PRAGMA synchronous = {'NORMAL' if best_effort else 'FULL'}")
                    self._durable = not best_effort
                self._writing = True
                try:
                    with self._transaction("BEGIN IMMEDIATE"):
                        yield self.sql
                finally:
                    self._writing = False

    @contextmanager
    def alone(self, *, wait: bool = True) -> Iterator[None]:
        """Keep every other writer out."""
        with self._threads, _explained(self.path), self._lock.held(self._patience if wait else 0):
            self._refuse_moved()
            yield

    @contextmanager
    def tending_backups(self) -> Iterator[None]:
        """Keep out whoever else would make or clear a backup. Writers carry on."""
        lock = Lock(self.path, side_files.BACKUPS_LOCK)
        with self._threads, _explained(self.path), closing(lock), lock.held(self._patience):
            self._refuse_moved()
            yield

    def scrub(self) -> bool:
        """Rewrite the file without what was deleted. False if a reader kept the log alive."""
        with self.alone():
            self.sql.execute("VACUUM")
            return not self.sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.sql.in_transaction:
            yield
            return
        self._refuse_moved()
        self.sql.execute(begin)
        with self.sql:  # commits, or rolls back
            yield

    def _refuse_moved(self) -> None:
        if self.has_moved():
            raise StoreError(
                f"{self.path} was moved, replaced or deleted while it was open. Open it again"
            )

    def _is_new(self) -> bool:
        return not os.path.exists(self.path) or os.path.getsize(self.path) == 0

    def _create(self) -> None:
        """The file appears whole and already in WAL mode, so nobody can open half of one."""
        os.makedirs(os.path.dirname(self.path), mode=0o700, exist_ok=True)
        with self.alone():
            if not self._is_new():
                return
            # A new store would be corrupted by the old log, and would rotate the backups away.
            if left := signs_of_loss(self.path):
                raise StoreError(
                    f"{self.path} is empty or missing, but it held a store. {_DOCTOR}; "
                    f"or, to start afresh, move away {' and '.join(left)}"
                )
            for side_file in (self.path + side_files.LOG, self.path + side_files.LOG_INDEX):
                with suppress(FileNotFoundError):  # a process may still have the old store open
                    os.remove(side_file)
            draft = self.path + side_files.NEW
            os.close(os.open(draft, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600))
            with closing(connect(draft)) as sql:
                sql.execute("PRAGMA journal_mode = MEMORY")
                sql.execute("BEGIN")
                for statement in TABLES:
                    sql.execute(statement)
                sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                sql.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                sql.commit()
                sql.execute("PRAGMA journal_mode = WAL")
            os.replace(draft, self.path)

    def _refuse_foreign(self) -> None:
        """Look without locks or side files, since even reading a database can checkpoint it."""
        if os.path.isdir(self.path):
            raise StoreError(f"{self.path} is a folder. Name a file in it, such as memory.db")
        with closing(connect(self.path, "immutable=1")) as sql:
            # Halfway through a checkpoint the header is ahead of the file; only the id matters.
            sql.execute("PRAGMA writable_schema = ON")
            if sql.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID:
                return
        from .predecessor import refusal

        raise StoreError(refusal(self.path))

    def _configure(self) -> None:
        version = self.sql.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{self.path} has format {version}, from a newer release; this one reads format "
                f"{FORMAT_VERSION}. Upgrade human-memory. The file was left untouched"
            )
        for pragma in (
            "synchronous = FULL",
            "fullfsync = ON",  # without it macOS leaves commits in the drive's cache
            "secure_delete = ON",
            f"cache_size = -{_CACHE_KIB}",
            f"journal_size_limit = {_WAL_KEPT_BYTES}",
        ):
            self.sql.execute("PRAGMA " + pragma)


def _try_lock(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode = MEMORY")  # so that taking it touches no other file
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if "locked" not in str(error):
            raise
        return False
    return True
