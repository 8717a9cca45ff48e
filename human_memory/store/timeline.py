"""Which claims end which. The later saying wins, whatever the order of writing."""

from __future__ import annotations

from itertools import product

from ..language.changes import overturns, targets
from ..language.claim_parts import NEWSWORTHY
from ..mind.showing import claim_of
from ..records import WHOLE, Claim, Entry
from . import claim_keys, entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .claim_keys import Filed
    from .profile import Store

# How many different claims under one key are compared, so a write costs the same at any size.
_MOST_RIVALS = 16
_MOST_RIVALS_OF_NEWS = 400  # for one that says in a few words that something has changed


class Timeline:
    """Settles entries inside one write, reading and comparing each different claim once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._claims: dict[int, Claim] = {}  # by digest
        self._verdicts: dict[tuple[int, int], bool] = {}

    def settle(self, entry: Entry, now: float) -> list[int]:
        """Place a live entry among the others. Returns the ids of those with a claim it ends."""
        store = self._store
        ended = []
        for old in entries.many(store, entry.given.get("replaces", ())):
            if old.id != entry.id and _end(store, old, WHOLE, entry, now):
                ended.append(old.id)
        for number in range(len(entry.claims)):
            for id, old_number in list(self._overturned(entry, number)):
                old = entries.get(store, id)
                if _is_comparable(old, entry) and _end(store, old, old_number, entry, now):
                    ended.append(id)
        self.meet_later(entry, now)
        return list(dict.fromkeys(ended))

    def meet_later(self, entry: Entry, now: float) -> None:
        """End each of the entry's claims by the first later one that overturns it."""
        store = self._store
        if not entry.claims or claim_keys.is_latest(store, entry):
            return
        for number in range(len(entry.claims)):
            for _, id in sorted(self._overturning(entry, number)):
                new = entries.get(store, id)
                if _is_comparable(entry, new) and (ended := _end(store, entry, number, new, now)):
                    entry = ended
                    break

    def _overturned(self, entry: Entry, number: int) -> Iterator[tuple[int, int]]:
        """(id, number) of the earlier claims that this one ends."""
        own = self._learn(entry, number)
        claim = self._claims[own]
        most = _MOST_RIVALS_OF_NEWS if NEWSWORTHY in claim.notes else _MOST_RIVALS
        for holds, key in targets(claim):
            seen: set[int] = set()
            repeated_in = None  # an earlier saying of this claim has met what lies beyond it
            for row in claim_keys.earlier(self._store, entry, holds, key):
                _, id, old_number, digest, _ = row
                seen.add(digest)
                if len(seen) > most or repeated_in not in (None, id):
                    break
                if digest == own:
                    repeated_in = id
                elif self._overturns(own, self._read(row)):
                    yield id, old_number

    def _overturning(self, entry: Entry, number: int) -> Iterator[tuple[float, int]]:
        """(when, id) of later claims that end this one, whether or not they still stand."""
        own = self._learn(entry, number)
        claim, despite = self._claims[own], entry.given.get("despite", ())
        polarities = (True, False) if claim.holds else (True,)  # no denial ends another
        for key, holds, ended in product(claim.keys, polarities, (False, True)):
            seen: set[int] = set()
            for row in claim_keys.later(self._store, entry, holds, key, ended):
                at, id, _, digest, is_news = row
                if len(seen) < (_MOST_RIVALS_OF_NEWS if is_news else _MOST_RIVALS):
                    seen.add(digest)
                    if id not in despite and self._overturns(self._read(row), own):
                        yield at, id
                        break

    def _read(self, row: Filed) -> int:
        _, id, number, digest, _ = row
        if digest not in self._claims:
            self._claims[digest] = claim_of(entries.get(self._store, id), number)
        return digest

    def _learn(self, entry: Entry, number: int) -> int:
        digest = claim_keys.digest(entry.claims[number])
        if digest not in self._claims:
            self._claims[digest] = claim_of(entry, number)
        return digest

    def _overturns(self, new: int, old: int) -> bool:
        verdict = self._verdicts.get((new, old))
        if verdict is None:
            verdict = self._verdicts[new, old] = overturns(self._claims[new], self._claims[old])
        return verdict


def settle(store: Store, entry: Entry, now: float) -> list[int]:
    return Timeline(store).settle(entry, now)


def withdraw(store: Store, id: int, now: float) -> None:
    """Let what this entry ended hold again, unless something else ends it."""
    timeline = Timeline(store)
    for old in entries.linked(store, id, "ended by"):
        rest = [ending for ending in old.endings if ending[1] != id]
        old = entries.change(store, old, endings=rest)
        entries.note(store, old.id, now, "restored", f"#{id} no longer replaces it")
        if old.deleted_at is None:
            timeline.meet_later(old, now)


def _is_comparable(old: Entry, new: Entry) -> bool:
    """Claims are filed under hashes, and two speakers' could happen to agree."""
    return claim_keys.scope(old) == claim_keys.scope(new)


def _end(store: Store, old: Entry, number: int, new: Entry, now: float) -> Entry | None:
    """None when it had ended already, or its owner woke it in spite of the new entry."""
    already = any(ending[0] in (number, WHOLE) for ending in old.endings)
    if already or new.id in old.given.get("despite", ()):
        return None
    entries.note(store, old.id, now, "replaced", f"by #{new.id}")
    return entries.change(store, old, endings=[*old.endings, [number, new.id, new.at]])
