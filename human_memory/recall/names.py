"""What this profile's own words mean: who has spoken, and what else a person or thing is called."""

from __future__ import annotations

from functools import cached_property

from ..language import cues
from ..language.words import Text, fold
from ..records import ASSISTANT, OWNER
from ..store import aliases, facets
from ..store.index import Index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..store.profile import Store


_MOST_NAMES = 8  # for one word; "family" need not look up every relative
_SHARED_ROLES = frozenset({"friend", "colleague", "classmate", "neighbour", "child", "cousin"})
_KIN = frozenset({cues.CONCEPT + "family", cues.CONCEPT + "pet"})
_TOO_BROAD = frozenset({cues.CONCEPT + "family", cues.CONCEPT + "person"})


def occurrences(text: Text, name: str) -> Iterator[tuple[int, int]]:
    """Where a folded name stands in the text, but not inside a longer spaced word."""
    start = text.folded.find(name)
    while start >= 0:
        end = start + len(name)
        if not any(
            edge > 0 and len(pair := text.shape[edge - 1 : edge + 1]) == 2 and _is_spaced(pair)
            for edge in (start, end)
        ):
            yield start, end
        start = text.folded.find(name, end)


def _is_spaced(shape: str) -> bool:
    return shape.isalnum() and shape == shape.lower()


def _stands_for(word: str) -> set[str]:
    """A dog is a pet and a daughter a child, but a cleaner is not "my job", nor a wife "family"."""
    meanings = cues.covering(word)
    if not _KIN.isdisjoint(meanings):
        return set(meanings - _TOO_BROAD)
    named = (cues.meaning(label) for _, _, label in Text(word).found("concepts"))
    own = {cues.CONCEPT + concept for role, concept, _ in named if role == "names"}
    return {cue for cue in meanings if cue[0] == cues.SENSE or cue in own}


class Names:
    """Get it with `store.kept(Names)`."""

    def __init__(self, store: Store) -> None:
        opener = facets.speaker(OWNER)[0]
        speakers = [cue[1:] for cue in store.kept(Index).starting_with(opener)]
        self.has_several_speakers = len(speakers) > 1
        self.others = [name for name in speakers if name not in (OWNER, ASSISTANT)]
        self._speakers = [
            (form, name)
            for name in self.others
            for form in dict.fromkeys((fold(name), *fold(name).split()[:1]))
        ]
        by_hand = [(fold(one), fold(other)) for one, other in aliases.by_hand(store)]
        self._learned = aliases.learned(store)
        self._pairs = by_hand + self._learned
        self._others: dict[str, list[str]] = {}
        for canonical, alias in self._pairs:
            self._others.setdefault(canonical, []).append(alias)
        for canonical, alias in by_hand:
            fellows = [name for name in self._others[canonical] if name != alias]
            self._others.setdefault(alias, []).extend([canonical, *fellows[:_MOST_NAMES]])
        for role, name in self._learned:
            # Priya is "my wife" wherever that is said, but "my friend" is not always Sam.
            if role not in _SHARED_ROLES and len(self._others[role]) == 1:
                self._others.setdefault(name, []).append(role)

    def speakers_in(self, text: Text) -> list[tuple[int, int, str]]:
        return sorted(
            (start, end, name)
            for form, name in self._speakers
            if form in text.folded
            for start, end in occurrences(text, form)
        )

    def people_in(self, text: Text) -> list[tuple[int, int]]:
        named = (name for _, name in self._learned if name in text.folded)
        return [
            *((start, end) for start, end, _ in text.found("people")),
            *(span for name in named for span in occurrences(text, name)),
        ]

    def others_for(self, text: Text) -> Iterator[tuple[int, int, str]]:
        """(start, end, another name for what stands there), once each."""
        found = [
            (start, end, other)
            for name, others in self._others.items()
            if name in text.folded
            for start, end in occurrences(text, name)
            for other in others
        ]
        for start, end, role in text.found("people"):
            found += [(start, end, other) for other in self._others.get(role, ())]
        for start, end, label in (*text.found("concepts"), *text.found("asks")):
            role, concept, sense = cues.meaning(label)
            for cue in (cues.SENSE + sense, cues.CONCEPT + concept * (role in cues.NAMING)):
                found += [(start, end, other) for other in self._by_meaning.get(cue, ())]
        return iter(dict.fromkeys(found))

    @cached_property
    def _by_meaning(self) -> dict[str, list[str]]:
        """Biscuit, who is the dog, is also found by "puppy" and by "pet"."""
        names: dict[str, list[str]] = {}
        for canonical, alias in self._pairs:
            for cue in _stands_for(canonical):
                names.setdefault(cue, []).append(alias)
        return {cue: found[:_MOST_NAMES] for cue, found in names.items()}
