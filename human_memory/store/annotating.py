"""What a chat model made of each memory. It is kept with the memory, so nothing is asked twice."""

from __future__ import annotations

from ..records import Entry
from . import editing, entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .profile import Store


def missing(store: Store, model: str | None) -> list[int]:
    """The ids of the live memories with no annotation, or, given a model, with none by it."""
    rows = store.sql.execute(
        "SELECT id FROM memories WHERE profile = ?1 AND deleted_at IS NULL AND (annotation IS NULL "
        "OR (?2 IS NOT NULL AND json_extract(annotation, '$.model') IS NOT ?2)) ORDER BY id",
        (store.profile, model),
    )
    return [id for (id,) in rows]


def of_same_words(store: Store, entry: Entry, model: str) -> dict[str, Any] | None:
    """What this model said when these very words were said on another occasion."""
    rows = store.sql.execute(
        "SELECT id FROM memories INDEXED BY by_words WHERE fingerprint = ? AND profile = ? "
        "AND content = ? AND json_extract(annotation, '$.model') = ? LIMIT 1",
        (entry.fingerprint, store.profile, entry.content, model),
    ).fetchall()
    return entries.many(store, rows[0])[0].annotation if rows else None


def apply(store: Store, asked: Entry, annotation: dict[str, Any], now: float) -> None:
    """Inside a write. Nothing happens if it was reworded or erased while the model answered."""
    for entry in entries.many(store, [asked.id]):
        if entry.content == asked.content:
            entries.note(store, entry.id, now, "annotated", f"by {annotation['model']}")
            editing.rederive(store, entry, {"annotation": annotation}, now)
