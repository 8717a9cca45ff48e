"""The gist of a short remark: the things it speaks of and the signs in it, whatever its grammar."""

from __future__ import annotations

from functools import lru_cache

from .claim_statements import Statement, statements
from .claim_terms import DETAIL, NUMERALS, ONE, STATE, TOOL, TOPIC, plain_term
from .clauses import SELF, YOU, clauses
from .cues import CONCEPT, SENSE, is_concept, meaning
from .names import is_given_name, mentions
from .persons import name_at
from .sequel_hints import CHANGES, LIST
from .words import Text, Word

_NOT_SIGNS = frozenset(("none", "thing", "name", "unreal"))
_MEASURING = ("unit", "detail day", "detail month", "detail number", "detail soon")
_ONE_OF_SEVERAL = ("kin", "work", "return")  # open the names in narrowing.txt that always count
# Concepts that tell how something is said, and not what it is about.
_MANNERS = frozenset(
    {"plan-change", "habit-change", "like", "dislike", "routine", "weekly-routine", "decision"}
    | {"plan", "calendar", "task", "achievement", "relief", "wish", "hope", "goal", "setback"}
    | {"availability", "whereabouts"}
)


class Thing:
    """A word that names something, with the cues by which another remark may share it."""

    __slots__ = ("concepts", "end", "is_name", "is_person", "pieces", "start", "stem", "words")

    def __init__(self, word: Word, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.is_name = self.is_person = False
        self.stem = stem = word.stem
        self.words = {stem} if stem.isascii() else set(map(str.__add__, stem, stem[1:]))
        self.pieces = set() if stem.isascii() else set(filter(_is_rare_character, stem))
        self.concepts: set[str] = set()


class Step:
    """One statement, with the signs of both lists."""

    __slots__ = ("end", "pivot", "signs", "start")

    def __init__(self, text: Text, statement: Statement) -> None:
        self.start, self.end = statement.start, statement.end
        listed, weighed, grammar = (
            [mark for mark in text.found(name) if self.start <= mark[0] < self.end]
            for name in ("changes", LIST, "grammar")
        )
        self.signs = signs = statement.signs.union(label for _, _, label in weighed)
        verbs = (start for start, _, label in listed + weighed if label in CHANGES or label == "is")
        self.pivot = min(verbs, default=self.start)  # its subject stands before this
        deeds = {start for start, _, label in listed if label in ("stop", "change", "become")}
        denials = (end for _, end, label in grammar if label == "not")
        if {"lapse", "stop"} <= signs or any(not deeds.isdisjoint((at, at + 1)) for at in denials):
            signs.add("unchanged")  # "haven't stopped", 没放弃
        elif "not" in signs and not signs.isdisjoint(("now", "turned", "already")):
            signs.add("no-longer")


class Gist:
    def __init__(self, words: str) -> None:
        self.text = text = Text(words)
        said = statements(text)
        self.steps = [Step(text, statement) for statement in said]
        self.signs = set[str]().union(*(step.signs for step in self.steps))
        self.clauses = len(clauses(text))
        self.roles = {role for _, _, role in mentions(text)}
        subject = said[0].subject if said else ""
        self.says_i = subject == SELF
        self.subject = "" if subject in (SELF, YOU) else subject
        self.narrowing = {n for n in text.labels("narrowing") if n.startswith(_ONE_OF_SEVERAL)}
        self.units = {
            text.folded[start:end].rstrip("s")
            for start, end, label in text.found("alternatives")
            if label == "unit"
        }
        terms = [term for statement in said for term in statement.terms + statement.left]
        self.members: dict[str, set[str]] = {}  # by class, with its sort: "$bank"
        for term in terms:
            if term[0] in (STATE, TOOL, DETAIL):
                self.members.setdefault(term.partition(":")[0], set()).add(term)
        self.things = _things(text)
        self.concepts = _concepts(text, terms)
        # In the form that the index has them.
        self.cues = self.concepts.union(*(thing.words | thing.pieces for thing in self.things))


gist = lru_cache(1 << 9)(Gist)


@lru_cache(1 << 12)
def _is_rare_character(character: str) -> bool:
    word = Text(character).words[0]
    return not (word.is_common or word.is_stop)


def _is_person(text: Text, start: int, end: int) -> bool:
    return any(first <= start and end <= last for first, last, _ in mentions(text))


def _concepts(text: Text, terms: list[str]) -> set[str]:
    """Other than those of people, of whom much is said that does not change."""
    attributes = (t[1:].partition(":")[0] for t in terms if t[0] in (ONE, TOPIC, STATE, TOOL))
    names = set(filter(is_concept, attributes))
    names.update(
        meaning(label)[1]
        for start, end, label in text.found("concepts")
        if not _is_person(text, start, end)
    )
    return {CONCEPT + name for name in names - _MANNERS}


def _things(text: Text) -> list[Thing]:
    signs = _positions_of_signs(text)
    meanings = (*text.found("concepts"), *text.found("synonyms"))
    found = []
    for index, word in enumerate(text.words):
        start, end = text.starts[index], text.ends[index]
        is_word = plain_term(word)[0][:1].isalpha() and word.text.strip(NUMERALS)
        if not is_word or signs.issuperset(range(start, end)):
            continue
        thing = Thing(word, start, end)
        for first, last, label in meanings:
            if first < end and start < last:
                _, concept, sense = meaning(label)
                if concept and concept not in _MANNERS:
                    thing.concepts.add(CONCEPT + concept)
                if sense:
                    thing.words.add(SENSE + sense)
        if thing.concepts or not word.is_common:
            thing.is_name = bool(name_at(text, index)) or is_given_name(word)
            thing.is_person = _is_person(text, start, start + 1)
            found.append(thing)
    return found


def _positions_of_signs(text: Text) -> set[int]:
    marks = [
        mark
        for name in ("changes", "vague", "grammar")
        for mark in text.found(name)
        if mark[2] not in _NOT_SIGNS
    ]
    marks += (mark for mark in text.found(LIST) if mark[2] in CHANGES)
    marks += (mark for mark in text.found("alternatives") if mark[2].startswith(_MEASURING))
    return {position for start, end, _ in marks for position in range(start, end)}
