"""Carry whole memories, with all that happened to them, out of a profile and into another."""

from __future__ import annotations

import re

from ..records import WHOLE, Entry, Value
from . import entries, erasures, timeline
from .writing import Diary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from .profile import Store

History = list[tuple[float, str, str]]  # (when, action, detail)
LINKS = ("sources", "replaces", "despite")  # in `Entry.given`: lists of other memories' ids
_UNLINKED = "unlinked"  # in `Entry.given`, from its arrival until its links are made
_HIGHEST_KEPT_ID = 5_000_000  # ids are places in bitmaps, so a wild one would slow every recall
_SLICE = 2_000
_MENTION = re.compile(r"#([0-9]+)")


class Carried(Value):
    """A memory on its way in. Its ids are those of the store it came from."""

    entry: Entry  # without links or endings
    links: dict[str, list[int]]
    endings: list[tuple[list[Any] | None, int, float]]  # (claim, or None for all of it; by; when)
    history: History
    diary: int | None
    diary_text: str | None  # comes with the first memory cut from it


class _Loose(Value):
    """The part of an arrived memory that speaks of others, which may arrive later."""

    id: int
    links: dict[str, list[int]]
    endings: list[tuple[list[Any] | None, int, float]]
    history: History


def own_settings(store: Store) -> dict[str, object]:
    query = "SELECT name, value FROM settings WHERE profile = ? AND name NOT LIKE 'state.%'"
    return dict(store.sql.execute(query, (store.profile,)))


def claim_name(claim: list[Any]) -> list[Any]:
    """What a claim says, by which it is known when a newer lexicon numbers them differently."""
    return claim[:4]


class Arrivals:
    """One import's memories: which are here already, and which id each of them has here."""

    def __init__(self, store: Store, *, is_read_alike: bool) -> None:
        """Inside a read. `is_read_alike`: their endings were worked out with this lexicon."""
        self._store = store
        self._ids: dict[int, int] = {}  # there -> here
        self._loose: list[_Loose] = []
        self._here: dict[tuple[int, object], list[int]] = {}  # by words, and by time or id
        self._matched: set[int] = set()
        times = dict(
            store.sql.execute("SELECT id, at FROM memories WHERE profile = ?", (store.profile,))
        )
        for id, _, wordings in erasures.wordings_in(store.sql, store.profile):
            for words in wordings:
                self._here.setdefault((hash(words), times[id]), []).append(id)
                self._here[hash(words), f"#{id}"] = [id]
        for ids in self._here.values():
            ids.reverse()  # they are taken from the end
        self._must_settle = bool(times) or not is_read_alike
        self._is_renumbered = False

    def find(self, carried: Carried) -> Entry | None:
        """The stored memory that this one is, even if it has been reworded or moved since."""
        new = carried.entry
        if new.ref:
            known = next(iter(entries.select(self._store, "ref = ?", new.ref)), None)
        else:
            known = self._same_words(new, new.at) or self._same_words(new, f"#{new.id}")
        if known:
            self._matched.add(known.id)
            self._number(new.id, known.id)
            if _UNLINKED in known.given:  # an import of it was cut short
                self._keep_loose(known.id, carried)
        return known

    def _same_words(self, new: Entry, place: object) -> Entry | None:
        ids = self._here.get((hash(new.content), place), [])
        while ids and ids[-1] in self._matched:
            ids.pop()
        for id in reversed(ids):
            for known in entries.many(self._store, [id] * (id not in self._matched)):
                is_alike = (known.speaker, known.project) == (new.speaker, new.project)
                if is_alike or (known.id, known.at) == (new.id, new.at):
                    return known
        return None

    def _number(self, there: int, here: int) -> None:
        self._ids[there] = here
        self._is_renumbered |= there != here

    def _keep_loose(self, id: int, carried: Carried) -> None:
        links, endings, history = carried.links, carried.endings, carried.history
        self._loose.append(_Loose(id=id, links=links, endings=endings, history=history))

    def add(self, batch: Sequence[tuple[Carried, Diary | None]]) -> None:
        """Inside a write. Each entry is derived. It keeps its id unless that was given out here."""
        store, free = self._store, entries.next_id(self._store)
        for carried, diary in batch:
            entry, there = carried.entry, carried.entry.id
            entry.id = there if free <= there <= _HIGHEST_KEPT_ID else free
            gap = entry.id - 1 if entry.id > free else None  # where an erased turn was
            entry.follows = entry.follows and self._ids.get(there - 1, gap) == entry.id - 1
            entry.document = diary.stored_id(store) if diary else None
            self._number(there, entry.id)
            free = entry.id + 1
            if self._speaks_of_others(carried):
                entry.given[_UNLINKED] = True
                self._keep_loose(entry.id, carried)
            else:
                self._note(entry.id, carried.history)
            entries.insert(store, entry)
        entries.index_new(store, [carried.entry for carried, _ in batch])
        store.derived_with_this_lexicon()

    def _speaks_of_others(self, carried: Carried) -> bool:
        mentions = any("#" in detail for _, _, detail in carried.history)
        may_clash = self._must_settle and carried.entry.claims
        return bool(carried.links or carried.endings or mentions or may_clash)

    def _note(self, id: int, history: History) -> None:
        for at, action, detail in history:
            if action != erasures.REWORDED:  # there a # is the person's own
                detail = _MENTION.sub(lambda id: f"#{self._mapped(int(id[1][:20])) or 0}", detail)
            entries.note(self._store, id, at, action, detail)

    def _mapped(self, there: int) -> int | None:
        """The id of a memory that was erased there stays, as long as it names nothing here."""
        if there in self._ids:
            return self._ids[there]
        is_gap = not self._is_renumbered and there < self._store.last_id
        return there if is_gap and not entries.many(self._store, [there]) else None

    def link(self, now: float) -> None:
        """Once all have arrived. Takes the write lock a slice at a time."""
        for start in range(0, len(self._loose), _SLICE):
            with self._store.writing():
                for loose in self._loose[start : start + _SLICE]:
                    for entry in entries.many(self._store, [loose.id]):
                        self._link(entry, loose, now)

    def _link(self, entry: Entry, loose: _Loose, now: float) -> None:
        given = {name: value for name, value in entry.given.items() if name != _UNLINKED}
        for name, theirs in loose.links.items():
            if ids := [id for id in map(self._mapped, theirs) if id]:
                given[name] = ids
        endings = {ending[0]: ending for ending in (*entry.endings, *self._endings(entry, loose))}
        self._note(entry.id, loose.history)
        entry = entries.change(self._store, entry, given=given, endings=list(endings.values()))
        is_unsettled = self._must_settle or len(endings) < len(loose.endings)
        if is_unsettled and entry.deleted_at is None:
            timeline.settle(self._store, entry, now)

    def _endings(self, entry: Entry, loose: _Loose) -> Iterator[list[Any]]:
        """Those whose claim is still read in the words, and whose cause is here and not deleted."""
        names: list[object] = list(map(claim_name, entry.claims))
        for claim, by, when in loose.endings:
            for cause in entries.many(self._store, [self._ids.get(by, 0)]):
                if cause.deleted_at is not None or cause.id == entry.id:
                    continue
                if claim is None:
                    yield [WHOLE, cause.id, when]
                elif claim in names:
                    number = names.index(claim)
                    names[number] = None  # the same may be claimed twice
                    yield [number, cause.id, when]
