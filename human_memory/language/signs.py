"""Gather, for each clause, the labels that the lists of talk, asides, kinds and life give it."""

from __future__ import annotations

from bisect import bisect_right
from functools import cache

from .clauses import Clause, clauses
from .wordlists import entry
from .words import Match, Text, Word

_LISTS = ("talk", "asides", "kinds", "life")
# The sign that a word gives when its concept is, or falls under, one of these.
_CONCEPT_SIGNS = {"health": "health", "software": "code"}
_PRESENT_ENDINGS = ("s", "ing", "men", "ren", "ple")


class Signs:
    """One clause, with the first match in it for each label."""

    __slots__ = ("clause", "found")

    def __init__(self, clause: Clause) -> None:
        self.clause = clause
        self.found: dict[str, Match] = {}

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
    starts = [each.clause.start for each in gathered[1:]]
    for name in _LISTS:
        for match in text.found(name):
            gathered[bisect_right(starts, match[0])].found.setdefault(match[2], match)
    for match in text.found("concepts"):
        if sign := _concept_sign(match[2]):
            gathered[bisect_right(starts, match[0])].found.setdefault(sign, match)
    return gathered


@cache
def _concept_sign(label: str) -> str:
    role, concept, _ = label.split(" ", 2)
    if role == "hints":
        return ""
    lineage = (concept, *entry(f"[{concept}]")[1])
    if role == "kinds" and "job" in lineage:
        return "trait"
    return next((_CONCEPT_SIGNS[name] for name in lineage if name in _CONCEPT_SIGNS), "")


def is_past_tense(word: Word) -> bool:
    return len(word.forms) > 1 and not word.text.endswith(_PRESENT_ENDINGS) and not word.is_stop
