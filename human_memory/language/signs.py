"""Gather, for each clause, the labels that the lists of talk, asides, kinds and life give it."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import pairwise

from .clauses import Clause, clauses
from .wordlists import entry
from .words import Match, Text, Word

VITAL = frozenset(("allergy", "condition", "medicine"))  # what advice must never overlook
TOPIC = "topic"  # the sign of a concept that belongs to daily life
_LISTS = ("talk", "asides", "kinds", "life")
# The sign that a word gives when its concept is, or falls under, one of these.
_CONCEPT_SIGNS = {"health": "health", "software": "code", "person": "person"}
_MEMBER_SIGNS = {"job": "trait", "condition": "condition", **_CONCEPT_SIGNS}
_NOT_ILLNESS = frozenset(("sleep", "fatigue", "body"))  # filed under health, but mostly daily life
# These come up in talk about an answer as readily as in talk about a life.
_NOT_TOPICS = frozenset(
    ("reply-style", "drafting", "ai-assistant", "feeling", "like", "dislike", "colour")
) | {"whereabouts", "decision", "setback"}
_PRESENT_ENDINGS = ("s", "ing", "men", "ren", "ple")
_PAST_AUXILIARIES = frozenset(("was", "were", "had", "did"))
# A past participle after one of these describes a state: "is called", "a retired nurse".
_STATE_WORDS = frozenset(("is", "am", "are", "been", "feel", "feeling", "a", "so", "'s"))
_VERB_REACH = 4  # the main verb stands among a clause's first few words


class Signs:
    """One clause, with the first match in it for each label."""

    __slots__ = ("clause", "demand", "found")

    def __init__(self, clause: Clause) -> None:
        self.clause = clause
        self.found: dict[str, Match] = {}
        self.demand = ""  # what it asks of the assistant for good, once `tact` has read it

    def opens_with(self, label: str) -> bool:
        return label in self.found and self.found[label][0] <= self.clause.opening

    def affirms(self, label: str) -> bool:
        return label in self.found and not self.clause.negated(self.found[label][0])

    def __repr__(self) -> str:
        return f"Signs({self.clause}, {sorted(self.found)})"


def signs(text: Text) -> list[Signs]:
    """The signs of each clause in order, worked out once for each text."""
    known = text.memo.get("signs")
    if not isinstance(known, list):
        known = text.memo["signs"] = _gather(text)
    return known


def _gather(text: Text) -> list[Signs]:
    gathered = [Signs(clause) for clause in clauses(text)]
    if not gathered:
        return gathered
    owners: list[dict[str, Match]] = []  # for each position, what its clause has
    for each, following in pairwise(gathered):
        owners += [each.found] * (following.clause.start - len(owners))
    owners += [gathered[-1].found] * (len(text.folded) - len(owners))
    for name in _LISTS:
        for match in text.found(name):
            owners[match[0]].setdefault(match[2], match)
    for match in text.found("concepts"):
        for sign in _concept_signs(match[2]):
            owners[match[0]].setdefault(sign, match)
    return gathered


@cache
def lineage(label: str) -> tuple[str, ...]:
    """The concept of a match, then those that it falls under."""
    concept = label.split(" ")[1]
    return (concept, *entry(f"[{concept}]")[1])


@cache
def _concept_signs(label: str) -> tuple[str, ...]:
    role, names = label.partition(" ")[0], lineage(label)
    topic = (TOPIC,) if _NOT_TOPICS.isdisjoint(names[:2]) else ()
    if role == "hints" or not _NOT_ILLNESS.isdisjoint(names):
        return topic
    is_member = role == "kinds" or (role == "names" and names[1:2] == ("job",))
    table = _MEMBER_SIGNS if is_member else _CONCEPT_SIGNS
    return (*topic, *[table[name] for name in names if name in table][:1])


def word_range(text: Text, start: int, end: int) -> range:
    """The indexes of the words that start between two positions."""
    return range(bisect_left(text.starts, start), bisect_left(text.starts, end))


def word_before(text: Text, position: int) -> str:
    index = bisect_left(text.starts, position)
    return text.words[index - 1].text if index else ""


@lru_cache(1 << 16)
def _is_past_tense(word: Word) -> bool | None:
    """None for a word that leaves it to those after it."""
    if word.text in _STATE_WORDS or not word.text.isalnum():
        return False
    is_inflected = len(word.forms) > 1 and not (
        word.is_stop or word.text.endswith(_PRESENT_ENDINGS)
    )
    return is_inflected or word.text in _PAST_AUXILIARIES or None


def has_past_verb(text: Text, clause: Clause) -> bool:
    """Whether an English clause tells of something that happened."""
    if text.shape[clause.end - 1] == "H":
        return False
    first = bisect_left(text.starts, clause.opening)
    for is_past in map(_is_past_tense, text.words[first : first + _VERB_REACH]):
        if is_past is not None:
            return is_past
    return False


def is_over(text: Text, each: Signs) -> bool:
    return "done" in each.found or has_past_verb(text, each.clause)


def is_chore(text: Text, each: Signs) -> bool:
    """Whether the clause is a note to self, which no assistant could carry out: "buy milk"."""
    if not each.opens_with("chore") or "code" in each.found or "done" in each.found:
        return False
    return len(text.words[bisect_left(text.starts, each.found["chore"][0])].forms) == 1
