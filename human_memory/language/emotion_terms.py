"""Find the rated words in a text, and adjust each for how its clause means it."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache

from .clauses import SELF, Clause, clauses
from .words import Match, Text

RESTING_AROUSAL = 0.25  # below ordinary feelings, above calm and tiredness

# How many words may stand between a rated word and what modifies it.
_NEGATION_REACH, _DEGREE_REACH = 3, 1
# "Not happy" is plainly bad, while "not sad" is only a little good.
_NEGATED_PLEASANT, _NEGATED_UNPLEASANT = -0.7, -0.3
_DISLIKE = -0.3  # a negated liking is at least this bad, however mild the liking
_NEGATED_AROUSAL = 0.5
_CAPITALS = 1.2
# What is left of a word that is...
_UNREAL = 0.3  # only wished, supposed, studied or acted
_BYGONE = 0.7  # about how things used to be
_OTHERS = 0.5  # someone else's feeling or fortune
_CONCEDED = 0.6  # followed by "but" and another rated word
_PASSING = "-0.9 0.75 sadness event"
# What befalls these people does not befall the speaker. The roles are those of people.txt.
_DISTANT = frozenset(("you", "other", "colleague", "boss", "classmate", "neighbour"))
_MOURNED = frozenset(("grandmother", "grandfather", "mother", "father", "dog", "cat"))


class Term:
    """One rated word. `flags` are described in `lexicon/emotion.txt`."""

    __slots__ = ("arousal", "emotion", "end", "flags", "own", "start", "valence")

    def __init__(self, start: int, end: int, label: str) -> None:
        self.start, self.end = start, end
        self.valence, self.arousal, self.emotion, self.flags = _rating(label)
        self.own = True

    @property
    def strength(self) -> float:
        return max(abs(self.valence), self.arousal - RESTING_AROUSAL)

    def scale(self, factor: float) -> None:
        self.valence *= factor
        self.arousal = RESTING_AROUSAL + (self.arousal - RESTING_AROUSAL) * factor


@cache
def _rating(label: str) -> tuple[float, float, str, tuple[str, ...]]:
    valence, arousal, emotion, *flags = label.split()
    return float(valence), float(arousal), emotion.strip("-"), tuple(flags)


def rated_terms(text: Text) -> list[Term]:
    return [Term(*match) for match in text.found("emotion") if match[2] != "none"]
