"""Read a database of human-memory 0.1, which used our default path, without altering a byte."""

from __future__ import annotations

import os
import shlex
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from ..errors import StoreError
from .database import connect, store_path

_COLUMNS = {"profile", "content", "status", "trigger_terms", "recall_count", "created_at"}


@contextmanager
def _opened(path: str) -> Iterator[sqlite3.Connection]:
    """Reading a log writes beside it, so a database that has one is read from a copy."""
    try:
        with ExitStack() as stack:
            readable, options = os.path.realpath(path), "immutable=1"
            if os.path.exists(readable + "-wal"):
                copy = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "copy")
                for suffix in ("", "-wal"):
                    shutil.copyfile(readable + suffix, copy + suffix)
                readable, options = copy, "mode=rw"
            sql = stack.enter_context(closing(connect(readable, options)))
            sql.row_factory = sqlite3.Row
            yield sql
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"{path} cannot be read as a database: {error}") from error


def recognises(path: str) -> bool:
    try:
        with _opened(path) as sql:
            return {row["name"] for row in sql.execute("PRAGMA table_info(memories)")} >= _COLUMNS
    except StoreError:
        return False


def profiles(path: str) -> list[str]:
    with _opened(path) as sql:
        return [name for (name,) in sql.execute("SELECT DISTINCT profile FROM memories ORDER BY 1")]


def memories(path: str) -> Iterator[dict[str, Any]]:
    with _opened(path) as sql:
        yield from map(dict, sql.execute("SELECT * FROM memories ORDER BY id"))


def aliases(path: str) -> list[tuple[str, str]]:
    with _opened(path) as sql:
        if not sql.execute("PRAGMA table_info(aliases)").fetchall():
            return []
        return [(row[0], row[1]) for row in sql.execute("SELECT canonical, alias FROM aliases")]


def aside(path: str) -> str:
    """Where `set_aside` puts it."""
    stem, suffix = os.path.splitext(path)
    return f"{stem}-0.1{suffix}"


def set_aside(path: str) -> None:
    """The log moves first, so that a new store never finds it and a second try can finish."""
    if os.path.exists(aside(path)):
        raise StoreError(f"{aside(path)} already exists. Move it away and try again")
    try:
        for suffix in ("-wal", "-shm", ""):
            if os.path.exists(path + suffix):
                os.rename(path + suffix, aside(path) + suffix)
    except OSError as error:
        raise StoreError(
            f"{error.filename}: {error.strerror}. Stop any program that is using it and try again"
        ) from error


def refusal(path: str) -> str:
    """Why a file that is not in our format cannot be opened as a store."""
    if not recognises(path):
        return f"{path} is not a human-memory store, and was left untouched"
    quoted = f'"{path}"' if os.name == "nt" else shlex.quote(path)
    is_default = path == store_path(None) and "MEMORY_DB" not in os.environ
    return (
        f"{path} is a database of human-memory 0.1, and was left untouched. To set it aside and "
        f"import it, run: human-memory upgrade{'' if is_default else f' --db {quoted}'}"
    )
