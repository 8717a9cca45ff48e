"""Other names for the same person or thing: set by hand, or learned from "my wife Priya"."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .profile import Store

BY_HAND = 0  # in place of the id of the memory that taught it


def add(store: Store, canonical: str, alias: str) -> None:
    store.sql.execute(
        "INSERT OR IGNORE INTO aliases VALUES (?, ?, ?, ?)",
        (store.profile, BY_HAND, canonical, alias),
    )
    store.changed()


def remove(store: Store, canonical: str, alias: str) -> None:
    store.sql.execute(
        "DELETE FROM aliases WHERE profile = ? AND memory_id = ? AND canonical = ? AND alias = ?",
        (store.profile, BY_HAND, canonical, alias),
    )
    store.changed()


def by_hand(store: Store) -> list[tuple[str, str]]:
    """(canonical, alias)"""
    query = "SELECT canonical, alias FROM aliases WHERE profile = ? AND memory_id = ?"
    return store.sql.execute(query, (store.profile, BY_HAND)).fetchall()


def learned(store: Store, limit: int = 500) -> list[tuple[str, str]]:
    """(role, name), from the latest introductions."""
    rows = store.sql.execute(
        "SELECT canonical, alias FROM aliases WHERE profile = ? AND memory_id > ? "
        "ORDER BY memory_id DESC LIMIT ?",
        (store.profile, BY_HAND, limit),
    )
    return list(dict.fromkeys(rows))
