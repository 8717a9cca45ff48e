"""What is remembered of the erased: short digests, which keep it from coming back.

A digest of its words or ref stops an import. A tombstone, the digest of its id with its words,
finds that very memory in any backup of this store, and no memory of another store.
"""

from __future__ import annotations

import os
from hashlib import sha256

from ..records import Value
from . import files, side_files
from .deriving import plain_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from sqlite3 import Connection

FILE_WIDE = ""  # in place of a profile: tombstones outlive the profile they were made in
ALONE, WITH_PROFILE = "memory", "profile"  # how a memory was erased
REWORDED, WAS = "reworded", "was: "  # in history: the action, and what opens the earlier words
_BYTES = 8


class Erasures(Value):
    """All that a store knows to be erased."""

    rows: set[tuple[str, bytes]]  # (profile, digest)
    alive: set[int] | None  # the ids that it still holds; None when they cannot be read

    def names(self, how: str, id: int, wordings: list[str]) -> bool:
        return not self.rows.isdisjoint(tombstones(how, id, wordings))

    def has_twin(self, profile: str, id: int, ref: str | None, wordings: list[str]) -> bool:
        """Whether a memory that only a backup holds has been erased here under another id."""
        if self.alive is None or id in self.alive:
            return False
        return any((profile, digest) in self.rows for digest in import_digests(wordings, ref))


def _digest(key: str) -> bytes:
    return sha256(key.encode()).digest()[:_BYTES]


def import_digests(wordings: Iterable[str], ref: str | None) -> list[bytes]:
    """By its words and by its ref, so neither an edit here nor one at its source hides it."""
    keys = [f"words {plain_words(words)}" for words in wordings]
    return list(map(_digest, [*keys, f"ref {ref}"] if ref else keys))


def key(id: int, words: str) -> str:
    """Tells a memory from that of any other store, by words that it has or once had."""
    return _digest(f"{id} {words}").hex()


def tombstone(how: str, key: str) -> tuple[str, bytes]:
    return FILE_WIDE, _digest(f"{how} {key}")


def tombstones(how: str, id: int, wordings: Iterable[str]) -> list[tuple[str, bytes]]:
    return [tombstone(how, key(id, words)) for words in wordings]


def earlier_wordings(history: Iterable[tuple[float, str, str]]) -> list[str]:
    return [detail.removeprefix(WAS) for _, action, detail in history if action == REWORDED]


def wordings_in(sql: Connection, profile: str) -> Iterator[tuple[int, str | None, list[str]]]:
    """(id, ref, every wording it has had) for each memory of a profile."""
    earlier: dict[int, list[str]] = {}
    query = "SELECT memory_id, detail FROM history WHERE action = ?"
    for id, detail in sql.execute(query, (REWORDED,)):
        earlier.setdefault(id, []).append(detail.removeprefix(WAS))
    query = "SELECT id, ref, content FROM memories WHERE +profile = ?"
    for id, ref, content in sql.execute(query, (profile,)):
        yield id, ref, [content, *earlier.get(id, ())]


def add(sql: Connection, rows: Iterable[tuple[str, bytes]]) -> None:
    sql.executemany("INSERT OR IGNORE INTO erased VALUES (?, ?)", rows)


def holds(sql: Connection, row: tuple[str, bytes]) -> bool:
    query = "SELECT 1 FROM erased WHERE profile = ? AND digest = ?"
    return sql.execute(query, row).fetchone() is not None


def rows_in(sql: Connection) -> set[tuple[str, bytes]]:
    return set(sql.execute("SELECT profile, digest FROM erased"))


def known_to(sql: Connection) -> Erasures:
    alive = {id for (id,) in sql.execute("SELECT id FROM memories")}
    return Erasures(rows=rows_in(sql), alive=alive)


def ledger(path: str) -> set[tuple[str, bytes]]:
    """The tombstones that have reached every backup. They lie beside the store, to outlast it."""
    kept = path + side_files.ERASED
    if not os.path.exists(kept):
        return set()
    with files.explained(kept), open(kept, "rb") as file:
        return {(FILE_WIDE, digest) for digest in iter(lambda: file.read(_BYTES), b"")}


def extend_ledger(path: str, rows: set[tuple[str, bytes]]) -> None:
    digests = sorted(digest for profile, digest in rows | ledger(path) if profile == FILE_WIDE)
    files.replace(path + side_files.ERASED, b"".join(digests))
