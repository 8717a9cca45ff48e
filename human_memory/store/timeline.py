"""Which claims end which. The later saying wins, whatever the order of writing."""

from __future__ import annotations

from itertools import product

from ..language.changes import is_bare_feud, overturns, targets
from ..language.claim_parts import NEWSWORTHY, SEQUEL
from ..language.sequel_hints import LONGEST_PREQUEL
from ..mind.showing import claim_of
from ..records import WHOLE, Claim, Entry, moment
from . import claim_keys, entries, facets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .claim_keys import Filed
    from .mentions import Mentions
    from .profile import Store

# How many different claims under one key are compared, so a write costs the same at any size.
_MOST_RIVALS = 16
_MOST_RIVALS_OF_NEWS = 400  # for one that says in a few words that something has changed
_MAY_TELL_OF_A_DEED = frozenset(("stop", SEQUEL))  # notes
_OF_THE_GRUDGE = ("fact", "attitude", "feud")  # attributes of claims that may be the grudge itself


class Timeline:
    """Settles entries inside one write, reading and comparing each different claim once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._claims: dict[int, Claim] = {}  # by digest
        self._verdicts: dict[tuple[int, int], bool] = {}
        self._written: list[Entry] = []
        self._mentions: Mentions | None = None

    def settle(self, entry: Entry, now: float) -> list[int]:
        """Place a live entry among the others. Returns the ids of those with a claim it ends."""
        store = self._store
        ended = []
        if entry.id > store.last_id:
            self._written.append(entry)
        for old in entries.many(store, entry.given.get("replaces", ())):
            if old.id != entry.id and _end(store, old, WHOLE, entry, now):
                ended.append(old.id)
        for number in range(len(entry.claims)):
            for id, old_number in list(self._overturned(entry, number)):
                for old in entries.many(store, [id]):
                    may_end = _may_end(old, old_number, entry)
                    if may_end and _end(store, old, old_number, entry, now):
                        ended.append(id)
        if not ended and _is_sequel(entry):
            ended += self._end_prequel(entry, now)
        self.meet_later(entry, now)
        return list(dict.fromkeys(ended))

    def meet_later(self, entry: Entry, now: float) -> None:
        """End each of the entry's claims by the first later one that overturns it."""
        store = self._store
        if not entry.claims or claim_keys.is_latest(store, entry):
            return
        for number in range(len(entry.claims)):
            for _, id in sorted(self._overturning(entry, number)):
                rivals = [new for new in entries.many(store, [id]) if _may_end(entry, number, new)]
                if rivals and (ended := _end(store, entry, number, rivals[0], now)):
                    entry = ended
                    break
        if _may_be_prequel(entry):
            self._meet_sequels(entry, now)

    def _sharing(self, cues: set[str]) -> dict[str, list[Entry]]:
        if self._mentions is None:
            from .mentions import Mentions

            self._mentions = Mentions(self._store, self._written)
        return self._mentions.sharing(cues)

    def _meet_sequels(self, entry: Entry, now: float) -> None:
        sharing = self._sharing(facets.word_cues(entry)).values()
        later = {new.id: new for found in sharing for new in found if _precedes(entry, new)}
        for new in sorted(later.values(), key=lambda new: (new.said_at, new.id)):
            if _is_sequel(new) and entry.id in self._end_prequel(new, now):
                return

    def _end_prequel(self, entry: Entry, now: float) -> list[int]:
        """End the one claim that the evidence is best for, unless the entry has ended another."""
        from ..language.gists import gist
        from ..language.sequels import Earlier, weigh

        sole: dict[int, tuple[Entry, set[str]]] = {}
        for cue, found in self._sharing(gist(entry.content).cues).items():
            standing = [old for old in found if old.ended_at is None and _precedes(old, entry)]
            if len(standing) == 1 and _may_be_prequel(standing[0]):
                sole.setdefault(standing[0].id, (standing[0], set()))[1].add(cue)
        said = [claim_of(entry, number) for number in range(len(entry.claims))]
        best, most = None, 0.0
        for _, (old, cues) in sorted(sole.items()):
            earlier = Earlier(claim=claim_of(old, 0), words=old.content, sole=cues)
            if (weight := weigh(entry.content, said, earlier)) > most:
                best, most = old, weight
        if best is None or entries.linked(self._store, entry.id, "ended by"):
            return []
        ended = _may_end(best, 0, entry) and _end(self._store, best, 0, entry, now)
        return [best.id] if ended else []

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
                elif self._verdicts.get((own, digest)) is False:  # as it nearly always is
                    continue
                elif self._is_known(row) and self._overturns(own, digest):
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
                    if id not in despite and self._is_known(row) and self._overturns(digest, own):
                        yield at, id
                        break

    def _is_known(self, row: Filed) -> bool:
        """Read the row's claim. There is none if another tool has changed or removed its memory."""
        _, id, number, digest, _ = row
        if digest not in self._claims:
            for entry in entries.many(self._store, [id]):
                if number < len(entry.claims):
                    self._learn(entry, number)
        return digest in self._claims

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


def _is_sequel(entry: Entry) -> bool:
    return bool(entry.claims) and SEQUEL in entry.claims[0][-1]


def _may_be_prequel(entry: Entry) -> bool:
    return len(entry.content) <= LONGEST_PREQUEL and not entry.endings and bool(entry.claims)


def _is_comparable(old: Entry, new: Entry) -> bool:
    """Claims are filed under hashes, and two speakers' could happen to agree."""
    are_live = old.deleted_at is None and new.deleted_at is None
    return are_live and claim_keys.scope(old) == claim_keys.scope(new)


def _precedes(old: Entry, new: Entry) -> bool:
    return (old.said_at, old.id) < (new.said_at, new.id) and _is_comparable(old, new)


def _may_end(old: Entry, number: int, new: Entry) -> bool:
    """A grudge eases over time and a kept promise is closed, so neither is replaced."""
    if not _is_comparable(old, new) or number >= len(old.claims):
        return False
    if old.kind == "grudge":
        claim = claim_of(old, number)
        if claim.attribute in _OF_THE_GRUDGE:
            return is_bare_feud(claim, old.content)
        return len(old.endings) + 1 < len(old.claims)
    is_promise = (old.kind == "goal" and old.due) or "promise" in old.marks
    return not (is_promise and _keeps(new, old))


def _keeps(new: Entry, promise: Entry) -> bool:
    """Whether it tells of doing what was promised, and not of moving it or calling it off."""
    if _MAY_TELL_OF_A_DEED.isdisjoint(note for claim in new.claims for note in claim[-1]):
        return False
    from ..language import settling
    from ..language.words import Text

    text = Text(new.content)
    if not text.labels("changes").isdisjoint(("become", "skip")):
        return False
    said = moment(promise.at, promise.offset)
    return any(
        settling.fit(deed, settling.promised(Text(promise.content), said))
        for deed in settling.deeds_done(text, moment(new.at, new.offset))
    )


def _end(store: Store, old: Entry, number: int, new: Entry, now: float) -> Entry | None:
    """None when it had ended already, or its owner woke it in spite of the new entry."""
    already = any(ending[0] in (number, WHOLE) for ending in old.endings)
    if already or new.id in old.given.get("despite", ()):
        return None
    entries.note(store, old.id, now, "replaced", f"by #{new.id}")
    return entries.change(store, old, endings=[*old.endings, [number, new.id, new.at]])
