"""Where claims are filed, so that a new one meets only those it may end or be ended by.

Like the facets, an entry's rows follow from its stored claims alone.
"""

from __future__ import annotations

from binascii import crc32
from functools import lru_cache

from ..language.claim_parts import NEWSWORTHY
from ..records import WHOLE, Entry, is_owner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from .profile import Store

    Filed = tuple[float, int, int, int, bool]  # the columns from `at` on

COLUMNS = ("key", "ended", "at", "memory_id", "number", "digest", "is_news")
_MOST_ROWS = 1_000  # of one key, so that a write costs the same at any size
_FILED = (
    f"SELECT {', '.join(COLUMNS[2:])} FROM claim_keys "
    "WHERE profile = ? AND key = ? AND ended = ? AND (at, memory_id)"
)
_EARLIER = f"{_FILED} < (?, ?) ORDER BY at DESC, memory_id DESC LIMIT {_MOST_ROWS}"
_LATER = f"{_FILED} > (?, ?) ORDER BY at, memory_id LIMIT {_MOST_ROWS}"
_ANY_LATER = (
    "SELECT 1 FROM memories INDEXED BY by_time WHERE profile = ?1 AND at > ?2 UNION ALL "
    "SELECT 1 FROM memories INDEXED BY by_time WHERE profile = ?1 AND at = ?2 AND id > ?3 "
    "UNION ALL SELECT 1 FROM memories INDEXED BY by_repeat "
    "WHERE profile = ?1 AND said_at > at AND said_at >= ?2 AND (said_at > ?2 OR id > ?3) LIMIT 1"
)
_DIGEST_BITS = 47  # the most that SQLite stores in six bytes


def scope(entry: Entry) -> str:
    """Only one speaker's claims, within one project, are compared."""
    return f"{'' if is_owner(entry.speaker) else entry.speaker}\t{entry.project or ''}"


@lru_cache(1 << 12)
def _code(within: str, holds: bool, key: str) -> int:
    """Signed, so that SQLite stores four bytes."""
    return crc32(f"{within}\t{holds}\t{key}".encode()) - (1 << 31)


def digest(claim: Sequence[Any]) -> int:
    """The same for two stored claims that say the same thing."""
    subject, _, value, holds, _, _, notes = claim
    said = f"{subject}\t{value}\t{holds}\t{' '.join(notes)}".encode()
    return crc32(said) << _DIGEST_BITS - 32 ^ crc32(said[::-1])


def rows_of(entry: Entry) -> Iterator[tuple[Any, ...]]:
    within = scope(entry)
    ended = {number for number, _, _ in entry.endings}
    for number, claim in enumerate(entry.claims):
        _, _, _, holds, _, keys, notes = claim
        state = (number in ended or WHOLE in ended, entry.said_at, entry.id, number)
        rest = (*state, digest(claim), NEWSWORTHY in notes)
        for code in {_code(within, holds, key) for key in keys}:
            yield (code, *rest)


def earlier(store: Store, entry: Entry, holds: bool, key: str) -> Iterator[Filed]:
    """The claims under a key that have not ended, from the entry backwards."""
    code = _code(scope(entry), holds, key)
    return store.sql.execute(_EARLIER, (store.profile, code, False, entry.said_at, entry.id))


def later(store: Store, entry: Entry, holds: bool, key: str, ended: bool) -> Iterator[Filed]:
    code = _code(scope(entry), holds, key)
    return store.sql.execute(_LATER, (store.profile, code, ended, entry.said_at, entry.id))


def is_latest(store: Store, entry: Entry) -> bool:
    """Whether nothing has been said since, as is usual."""
    return not store.sql.execute(_ANY_LATER, (store.profile, entry.said_at, entry.id)).fetchall()
