"""What a new memory settles: a promise it keeps, a grudge it eases, the sources of a thought."""

from __future__ import annotations

from math import ceil

from ..language import settling
from ..language.persons import people
from ..language.words import Text, fold
from ..mind import fading, plans
from ..mind.grudges import evidence
from ..records import DAY, OCCASIONS, Entry, Value, is_owner, moment
from . import aliases, editing, entries, facets, grudges, picking
from .index import Index
from .postings import ids_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .profile import Store

_TELLING_KINDS = frozenset(("event", "emotion", "mood", "fact", "relationship"))
_LONGEST_TELLING = 600  # characters; a longer text is about more than one thing
_MOST_PROMISES = 500
_SHORT = ("len0", "len1", "len2")  # the marks of under twelve searchable words
_FEWEST_THINGS_IF_LONG = 6  # what is left of twelve or more, less their dates and verbs
_EARLIEST_DAYS = 45  # a like deed this long before the day it is due is another occasion


class News(Value):
    """What some words would settle. Reading them takes no lock."""

    deeds: list[settling.Deed]
    letting_go: Text | None


def news_in(entry: Entry, text: Text) -> News | None:
    """None for nearly every memory."""
    if fading.is_thought(entry):
        return News(deeds=[], letting_go=None)  # it settles its sources, whatever it says
    tells = entry.kind in _TELLING_KINDS and len(entry.content) <= _LONGEST_TELLING
    if not tells or not is_owner(entry.speaker):
        return None
    deeds = settling.deeds_done(text, moment(entry.at, entry.offset))
    letting_go = text if settling.lets_go(text) else None
    return News(deeds=deeds, letting_go=letting_go) if deeds or letting_go else None


def follow(store: Store, told: Sequence[tuple[Entry, News]]) -> dict[int, list[str]]:
    """Inside a write, once the entries are indexed. Returns, by id, notes for their receipts."""
    told = sorted(told, key=lambda pair: pair[0].said_at)
    promises = _Promises(store, told[0][0].said_at) if any(n.deeds for _, n in told) else None
    held = grudges.unresolved(store) if any(news.letting_go for _, news in told) else []
    notes: dict[int, list[str]] = {}
    for entry, news in told:
        notes[entry.id] = _settle_sources(store, entry) if fading.is_thought(entry) else []
        if promises:
            kept = (promises.close(entry, deed) for deed in news.deeds)
            notes[entry.id] += [f"Closes #{promise.id}." for promise in kept if promise]
        if news.letting_go:
            for grudge in _meant(store, held, entry, news.letting_go):
                notes[entry.id] += _ease(store, entries.get(store, grudge.id), entry)
    return notes


def _settle_sources(store: Store, thought: Entry) -> list[str]:
    settled = [
        editing.resolve(store, source, thought.said_at, f"thought through in #{thought.id}")
        for source in entries.many(store, thought.given["sources"])
        if source.kind in OCCASIONS and source.resolved_at is None and source.due is None
        if not (source.pinned or fading.is_lasting(source) or fading.is_thought(source))
        if "distress" not in source.marks
    ]
    return [f"Settles {', '.join(f'#{source.id}' for source in settled)}."] if settled else []


class _Promises:
    """The open promises. Each is read once for a whole batch, and only if a deed may keep it."""

    def __init__(self, store: Store, awake_at: float) -> None:
        self._store, self._awake_at = store, awake_at
        self._index = index = store.kept(Index)
        dated = index[facets.DUE].bits & picking.kinds(store, "goal")
        bits = (dated | picking.marked(store, "promise")) & ~picking.marked(store, "yearly")
        self._all = self._unread = bits & picking.current(store)
        self._short = picking.marked(store, *_SHORT)
        self._open: dict[int, tuple[float, float, Entry]] = {}
        self._deeds: dict[int, settling.Deed] = {}

    def _like(self, deed: settling.Deed) -> list[tuple[float, float, Entry]]:
        """Those with enough of the deed's words: one may do for a short promise."""
        needed = ceil(settling.MOSTLY * min(len(deed.things), _FEWEST_THINGS_IF_LONG))
        sharing = [self._all] + [0] * max(needed, 1)  # those with at least 0, 1, 2... of them
        for thing in deed.things:
            for count in range(needed, 0, -1):
                sharing[count] |= sharing[count - 1] & self._index[thing].bits
        bits = sharing[-1] | sharing[1] & self._short
        for entry in picking.latest(
            self._store, bits & self._unread, _MOST_PROMISES, self._awake_at
        ):
            self._open[entry.id] = (*self._window(entry), entry)
        self._unread &= ~bits
        return [self._open[id] for id in ids_of(bits, _MOST_PROMISES) if id in self._open]

    def _window(self, promise: Entry) -> tuple[float, float]:
        """From when and until when a deed can be the promised one."""
        lapses = plans.lapses_at(promise, self._store.settings)
        grace = self._store.settings["days.overdue"] * DAY
        return max(promise.at, lapses - grace - _EARLIEST_DAYS * DAY), lapses + grace

    def _deed(self, promise: Entry) -> settling.Deed:
        if promise.id not in self._deeds:
            said = moment(promise.at, promise.offset)
            self._deeds[promise.id] = settling.promised(Text(promise.content), said)
        return self._deeds[promise.id]

    def close(self, entry: Entry, deed: settling.Deed) -> Entry | None:
        """Resolve the one promise that the deed keeps; none, if it could be either of two."""
        fits = [
            (fit, promise)
            for since, until, promise in self._like(deed)
            if since <= entry.said_at <= until and promise.id != entry.id
            if promise.project in (None, entry.project) or entry.project is None
            if (fit := settling.fit(deed, self._deed(promise)))
        ]
        best = [promise for fit, promise in fits if fit == max(fit for fit, _ in fits)]
        if len({self._deed(promise).things for promise in best}) != 1:
            return None
        kept = min(best, key=lambda promise: self._open[promise.id][1])
        del self._open[kept.id]
        current = entries.get(self._store, kept.id)
        return editing.resolve(self._store, current, entry.said_at, f"done, says #{entry.id}")


def _meant(store: Store, held: Sequence[Entry], entry: Entry, text: Text) -> list[Entry]:
    """The grudges against whoever the words name. A bare "him" does only if there is one person."""
    earlier = [grudge for grudge in held if grudge.said_at < entry.said_at]
    called = {label for _, _, label in people(text)} | {word.text for word in text.words}
    for role, name in aliases.learned(store):
        if role in called or name in called:
            called |= {role, name}
    named = [grudge for grudge in earlier if _is_against(grudge, text, called)]
    is_bare = not (entry.entity or people(text)) and "them" in text.labels(settling.LIST)
    if named or not is_bare:
        return named
    return earlier if len({grudge.entity for grudge in earlier} - {None}) <= 1 else []


def _is_against(grudge: Entry, text: Text, called: set[str]) -> bool:
    if not grudge.entity:
        return False
    person = Text(grudge.entity)
    if (person.is_chinese or len(person.words) > 1) and person.folded in text.folded:
        return True
    return fold(grudge.entity) in called or any(role in called for _, _, role in people(person))


def _ease(store: Store, grudge: Entry, saying: Entry) -> list[str]:
    if grudge.resolved_at is not None:
        return []
    entries.note(store, grudge.id, saying.said_at, grudges.LETTING_GO, f"#{saying.id}")
    (standing,) = grudges.standings(store, [grudge], saying.said_at)
    if standing.state != "eased":
        return [f"Counts towards letting go of #{grudge.id}."]
    editing.resolve(store, grudge, saying.said_at, evidence(standing, store.settings))
    return [f"Lets go of #{grudge.id}."]
