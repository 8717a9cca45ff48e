"""Which claims end which. The later saying wins, whatever the order of writing."""

from __future__ import annotations

from ..language.claims import ends
from ..mind.showing import claim_of
from ..records import WHOLE, Entry
from . import entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .profile import Store

_RIVALS = (
    24  # how many claims with the same key are compared, so a write costs the same at any size
)
_KEYED = "SELECT at, memory_id, number FROM claim_keys WHERE profile = ? AND key = ? AND ended = ?"
_EARLIER = f"{_KEYED} AND (at, memory_id) < (?, ?) ORDER BY at DESC, memory_id DESC LIMIT {_RIVALS}"
_LATER = f"{_KEYED} AND (at, memory_id) > (?, ?) ORDER BY at, memory_id LIMIT {_RIVALS}"


def settle(store: Store, entry: Entry, now: float) -> list[int]:
    """Place a live entry among the others. Returns the ids of those with a claim that it ends."""
    ended = []
    for old in entries.many(store, entry.given.get("replaces", ())):
        if old.id != entry.id and _end(store, old, WHOLE, entry, now):
            ended.append(old.id)
    for number, key in entries.claim_keys(entry):
        claim = claim_of(entry, number)
        for old, old_number in _rivals(store, entry, key, _EARLIER, (False,)):
            if ends(claim, claim_of(old, old_number)):
                current = entries.get(store, old.id)  # two of its claims may share this key
                if _end(store, current, old_number, entry, now):
                    ended.append(old.id)
    if entry.claims:
        _meet_later(store, entry, now)
    return list(dict.fromkeys(ended))


def withdraw(store: Store, id: int, now: float) -> None:
    """Let what this entry ended hold again, unless something else ends it."""
    for old in entries.linked(store, id, "ended by"):
        rest = [ending for ending in old.endings if ending[1] != id]
        old = entries.change(store, old, endings=rest)
        entries.note(store, old.id, now, "restored", f"#{id} no longer replaces it")
        if old.deleted_at is None:
            _meet_later(store, old, now)


def _meet_later(store: Store, entry: Entry, now: float) -> None:
    for number, key in entries.claim_keys(entry):
        for new, new_number in _rivals(store, entry, key, _LATER, (False, True)):
            if ends(claim_of(new, new_number), claim_of(entry, number)):
                entry = _end(store, entry, number, new, now) or entry


def _rivals(
    store: Store, entry: Entry, key: str, query: str, states: tuple[bool, ...]
) -> Iterator[tuple[Entry, int]]:
    rows = sorted(
        row
        for ended in states
        for row in store.sql.execute(query, (store.profile, key, ended, entry.said_at, entry.id))
    )
    if rows:
        by_id = {rival.id: rival for rival in entries.many(store, [id for _, id, _ in rows])}
        yield from ((by_id[id], number) for _, id, number in rows)


def _end(store: Store, old: Entry, number: int, new: Entry, now: float) -> Entry | None:
    """None when it had ended already, or its owner woke it in spite of the new entry."""
    already = any(ending[0] in (number, WHOLE) for ending in old.endings)
    if already or new.id in old.given.get("despite", ()):
        return None
    entries.note(store, old.id, now, "replaced", f"by #{new.id}")
    return entries.change(store, old, endings=[*old.endings, [number, new.id, new.at]])
