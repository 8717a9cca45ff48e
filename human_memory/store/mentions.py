"""Which few memories have a cue, read inside a write without building any bitmap."""

from __future__ import annotations

from collections import defaultdict

from ..records import Entry
from . import entries, facets, postings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .profile import Store

_MOST = 3  # memories; a cue that more have points to none of them


class Mentions:
    """Lasts for one write. `written` is the caller's growing list of the entries it has added."""

    def __init__(self, store: Store, written: list[Entry]) -> None:
        self._store, self._written = store, written
        self._reader = postings.Reader(store.sql, store.profile, store.indexed_id)
        self._indexed: dict[str, list[int] | None] = {}  # None when there are too many
        self._unindexed: defaultdict[str, list[int]] | None = None
        self._read = 0  # how many of the written entries are in that

    def sharing(self, cues: Iterable[str]) -> dict[str, list[Entry]]:
        """The memories that have each of these cues, if it is rare."""
        ids: dict[str, list[int]] = {}
        for cue in cues:
            if cue not in self._indexed:
                self._indexed[cue] = self._reader.few(cue, _MOST)
            if (indexed := self._indexed[cue]) is not None:
                newest = self._newest().get(cue, [])
                if len(indexed) + len(newest) <= _MOST + 1:  # with the one that asks
                    ids[cue] = indexed + newest
        found = {e.id: e for e in entries.many(self._store, list(set().union(*ids.values())))}
        return {cue: [found[id] for id in ids[cue] if id in found] for cue in ids}

    def _newest(self) -> dict[str, list[int]]:
        fresh, self._read = self._written[self._read :], len(self._written)
        if self._unindexed is None:
            self._unindexed = defaultdict(list)
            fresh += entries.after(self._store, self._store.indexed_id)
        for entry in fresh:
            for cue in facets.word_cues(entry) if entry.deleted_at is None else ():
                self._unindexed[cue].append(entry.id)
        return self._unindexed
