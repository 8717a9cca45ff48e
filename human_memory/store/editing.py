"""Corrections to a stored memory. Each runs inside `store.writing()` and notes what it did."""

from __future__ import annotations

from ..language.secrets import mask
from ..mind import fading
from ..records import WHOLE, Entry
from . import deriving, entries, timeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from .profile import Store

GIVEN = (*deriving.OVERRIDABLE, "trigger_terms", "sources", "replaces")
_COLUMNS = ("content", "speaker", "session", "ref", "project", "tags", "pinned")
_UNSET = {"tags": [], "pinned": False}
_MOVES_CLAIMS = ("claims", "said_at", "at", "speaker", "project", "deleted_at")


def mask_fields(fields: dict[str, Any]) -> list[str]:
    """Mask the secrets in a caller's fields, in place. Returns the kinds found."""
    kinds: list[str] = []

    def masked(words: str) -> str:
        words, found = mask(words)
        kinds.extend(found)
        return words

    if not fields.pop("keep_secrets", False):
        for name in ("content", "entity", "tags", "trigger_terms"):
            if value := fields.get(name):
                fields[name] = masked(value) if isinstance(value, str) else list(map(masked, value))
    return list(dict.fromkeys(kinds))


def check_references(store: Store, fields: Mapping[str, Any]) -> None:
    for name in ("replaces", "sources"):
        for id in fields.get(name) or ():
            entries.get(store, id)


def rewrite(
    store: Store, old: Entry, fields: Mapping[str, Any], now: float, *, said: bool = False
) -> tuple[Entry, list[int]]:
    """Set checked and masked fields; None hands a field back to the rules.

    `said` counts it as said again. Returns the entry, and the ids of those it replaces.
    """
    changes: dict[str, Any] = {
        name: _UNSET.get(name) if fields[name] is None else fields[name]
        for name in _COLUMNS
        if name in fields
    }
    given = old.given | {name: fields[name] for name in GIVEN if name in fields}
    changes["given"] = {name: value for name, value in given.items() if value is not None}
    if fields.get("at"):
        at = fields["at"].timestamp()
        changes |= {
            "at": at,
            "said_at": at,
            "offset": int(fields["at"].utcoffset().total_seconds()),
        }
    altered = [name for name, value in changes.items() if value != getattr(old, name)]
    if "content" in altered:
        changes |= {"annotation": {}, "said_at": max(now, changes.get("at", old.at))}
        if old.document is not None:  # a hard delete must still find it in the diary
            changes["given"].setdefault("cut", old.content)
        entries.note(store, old.id, now, "reworded", f"was: {old.content}")
    elif altered:
        entries.note(store, old.id, now, "updated", ", ".join(sorted(fields)))
    if "session" in altered:
        changes["follows"] = False
    if said or "content" in altered:
        changes |= fading.rehearsed(old, now)
    if said:
        changes |= {"said_at": max(now, changes.get("said_at", old.said_at)), "deleted_at": None}
        entries.note(store, old.id, now, "said again")
    return rederive(store, old, changes, now) if altered else _resettle(store, old, changes, now)


def rederive(
    store: Store, old: Entry, changes: dict[str, Any], now: float
) -> tuple[Entry, list[int]]:
    derived = deriving.derive(old.but(**changes))
    return _resettle(store, old, changes | derived, now)


def _resettle(
    store: Store, old: Entry, changes: dict[str, Any], now: float
) -> tuple[Entry, list[int]]:
    """Apply the changes, and work out again what it ends and is ended by if they bear on that."""
    moved = {
        name for name in _MOVES_CLAIMS if name in changes and changes[name] != getattr(old, name)
    }
    if changes.get("given", old.given).get("replaces") != old.given.get("replaces"):
        moved.add("replaces")
    if moved:
        changes["endings"] = [ending for ending in old.endings if ending[0] == WHOLE]
    entry = entries.change(store, old, **changes)
    if not moved:
        return entry, []
    if moved != {"said_at"}:
        timeline.withdraw(store, entry.id, now)
    if entry.deleted_at is not None:
        return entry, []
    replaced = timeline.settle(store, entry, now)
    return entries.get(store, entry.id), replaced


def pin(store: Store, entry: Entry, pinned: bool, now: float) -> Entry:
    if entry.pinned == pinned:
        return entry
    entries.note(store, entry.id, now, "pinned" if pinned else "unpinned")
    # It was at full strength while pinned, so it fades from now.
    return entries.change(
        store, entry, pinned=pinned, slept_at=None, used_at=max(now, entry.used_at)
    )


def sleep(store: Store, entry: Entry, now: float) -> Entry:
    entries.note(store, entry.id, now, "put to sleep")
    return entries.change(store, entry, slept_at=now, pinned=False)


def resolve(store: Store, entry: Entry, now: float, detail: str = "") -> Entry:
    if entry.resolved_at is not None:
        return entry
    entries.note(store, entry.id, now, "resolved", detail)
    return entries.change(store, entry, resolved_at=now)


def wake(store: Store, entry: Entry, now: float) -> Entry:
    """Undo a soft delete; or else dormancy, resolution and replacement."""
    changes = fading.rehearsed(entry, now)
    if entry.deleted_at is not None:
        entries.note(store, entry.id, now, "undeleted")
        return _resettle(store, entry, changes | {"deleted_at": None}, now)[0]
    entries.note(store, entry.id, now, "woken")
    if entry.endings:
        despite = {*entry.given.get("despite", ()), *(by for _, by, _ in entry.endings)}
        changes |= {"endings": [], "given": entry.given | {"despite": sorted(despite)}}
    return entries.change(store, entry, resolved_at=None, **changes)


def delete(store: Store, entry: Entry, now: float) -> Entry:
    if entry.deleted_at is not None:
        return entry
    entries.note(store, entry.id, now, "deleted")
    return _resettle(store, entry, {"deleted_at": now}, now)[0]
