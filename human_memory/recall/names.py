"""What this profile's own words mean: who has spoken, and what else a person or thing is called."""

from __future__ import annotations

from ..language import cues
from ..language.words import Text, fold
from ..records import ASSISTANT, OWNER
from ..store import aliases, facets
from ..store.index import Index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..store.profile import Store


_SHARED_ROLES = frozenset({"friend", "colleague", "classmate", "neighbour", "child", "cousin"})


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
        self._by_hand = [(fold(one), fold(other)) for one, other in aliases.by_hand(store)]
        self._learned = aliases.learned(store)
        roles = [role for role, _ in self._learned]
        # Priya is "my wife" wherever that is said, but "my friend" is not always Sam.
        self._one_of_many = {
            pair for pair in self._learned if pair[0] in _SHARED_ROLES or roles.count(pair[0]) > 1
        }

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
        """(start, end, another name for what stands there)"""
        pairs = self._by_hand + self._learned
        if not pairs:
            return
        meant = [
            (start, end, cues.meaning(label))
            for start, end, label in (*text.found("concepts"), *text.found("asks"))
        ]
        for canonical, alias in pairs:
            if alias in text.folded and (canonical, alias) not in self._one_of_many:
                fellows = [b for a, b in self._by_hand if a == canonical and b != alias]
                for start, end in occurrences(text, alias):
                    yield from ((start, end, other) for other in (canonical, *fellows))
            spans = {(start, end) for start, end, role in text.found("people") if role == canonical}
            if canonical in text.folded:
                spans.update(occurrences(text, canonical))
            covering = cues.covering(canonical) if meant else ()
            spans.update(
                (start, end)
                for start, end, (role, concept, sense) in meant
                if cues.SENSE + sense in covering
                or (role in cues.NAMING and cues.CONCEPT + concept in covering)
            )
            yield from ((start, end, alias) for start, end in sorted(spans))
