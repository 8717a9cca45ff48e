"""What the hooks may capture and show, what they have captured, and how they share the lock."""

from __future__ import annotations

import json
from contextlib import contextmanager

from ..errors import NotFound
from ..records import Entry, Value, plain
from . import entries
from .database import Busy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .profile import Store

ORIGIN = "hook"
_SETTING = "state.capture"
_PATIENCE_SECONDS = 1.0  # a batch of an import holds the lock for less; a prompt is waiting


class Choices(Value):
    paused: bool
    private: bool  # health, mood and grudges may be shown
    off: list[str]  # folders in which nothing is captured


def choices(store: Store) -> Choices:
    with store.reading():
        saved = json.loads(str(store.settings.get(_SETTING, "{}")))
    return Choices(paused=False, private=False, off=[]).but(**saved)


def save(store: Store, chosen: Choices) -> None:
    """Inside a write."""
    store.save_settings({_SETTING: json.dumps(plain(chosen))})


def be_impatient(store: Store) -> None:
    store.database.wait_at_most(_PATIENCE_SECONDS)


def is_free(store: Store) -> bool:
    try:
        with store.database.alone(wait=False):
            return True
    except Busy:
        return False


@contextmanager
def writing(store: Store) -> Iterator[None]:
    try:
        with store.writing():
            yield
    except Busy:
        raise Busy("a prompt was not captured: another process was writing") from None


def latest(store: Store, limit: int) -> list[Entry]:
    """The captures that still stand, newest first."""
    condition = "origin = ? AND deleted_at IS NULL ORDER BY id DESC LIMIT ?"
    return entries.select(store, condition, ORIGIN, limit)


def closed_by(store: Store, captures: list[Entry]) -> dict[int, list[Entry]]:
    """By id, the promises and grudges that each closed: those bear the very time it was said."""
    since = min((capture.at for capture in captures), default=float("inf"))
    resolved = entries.select(store, "resolved_at >= ? AND deleted_at IS NULL", since)
    return {c.id: [entry for entry in resolved if entry.resolved_at == c.at] for c in captures}


def find(store: Store, id: int | None) -> Entry:
    """With no id, the newest."""
    for entry in latest(store, 1) if id is None else [entries.get(store, id)]:
        if entry.origin == ORIGIN:
            return entry
        raise NotFound(f"memory {id} was not captured by a hook; `delete {id}` removes it")
    raise NotFound("nothing has been captured, so there is nothing to undo")


def undo(store: Store, capture: Entry, now: float) -> None:
    """Delete it softly, inside a write. What it replaced or closed holds again."""
    from .editing import delete

    for closed in closed_by(store, [capture])[capture.id]:
        entries.note(store, closed.id, now, "restored", f"#{capture.id} no longer closes it")
        entries.change(store, closed, resolved_at=None)
    delete(store, entries.get(store, capture.id), now)
