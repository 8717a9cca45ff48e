"""Split text into clauses, and tell who each is about and how it is meant."""

from __future__ import annotations

from .words import Match, Text

SELF, YOU = "self", "you"
_SENTENCE_ENDS = frozenset(".!?。\n")
_CLAUSE_ENDS = _SENTENCE_ENDS | frozenset(",;:—()")


class Clause:
    """A stretch of `Text.folded`, with what `lexicon/grammar.txt` says of it."""

    __slots__ = ("end", "labels", "marks", "sentence", "start", "subject")

    def __init__(self, start: int, end: int, sentence: int) -> None:
        self.start = start
        self.end = end  # before its closing punctuation
        self.sentence = sentence
        self.subject = SELF  # SELF, YOU, a role from people.txt, or "other"
        self.marks: list[Match] = []  # its grammar words, in order
        self.labels: set[str] = set()  # their labels, and "ask" before a question mark

    @property
    def asked(self) -> bool:
        return "ask" in self.labels

    @property
    def wished(self) -> bool:
        return "wish" in self.labels

    @property
    def supposed(self) -> bool:
        return "suppose" in self.labels

    @property
    def past(self) -> bool:
        return "past" in self.labels

    def negated(self, position: int) -> bool:
        """Whether an odd number of negations stands before this position."""
        return sum(label == "not" and end <= position for _, end, label in self.marks) % 2 == 1

    def __repr__(self) -> str:
        return f"Clause({self.start}, {self.end}, {self.subject}, {sorted(self.labels)})"


def clauses(text: Text) -> list[Clause]:
    """The clauses in order, worked out once for each text."""
    known = text.memo.get("clauses")
    if not isinstance(known, list):
        known = text.memo["clauses"] = _split(text)
        _describe(text, known)
    return known


def _split(text: Text) -> list[Clause]:
    openers = {start for start, _, label in text.found("grammar") if label in ("but", "joint")}
    found: list[Clause] = []
    current: Clause | None = None
    sentence = 0
    shape = text.shape
    for word, start, end in zip(text.words, text.starts, text.ends, strict=True):
        if word.text in _CLAUSE_ENDS and not (word.text == "." and shape[end : end + 1].islower()):
            if current and word.text == "?":
                current.labels.add("ask")
            sentence += bool(current) and word.text in _SENTENCE_ENDS
            current = None
        elif current is None or start in openers or shape[start - 2 : start + 1] == "H H":
            current = Clause(start, end, sentence)
            found.append(current)
        else:
            current.end = end
    return found


def _describe(text: Text, found: list[Clause]) -> None:
    grammar, people = iter(text.found("grammar")), iter(text.found("people"))
    mark, person = next(grammar, None), next(people, None)
    subject = SELF  # people leave themselves out: "moved to Leeds", "搬家了"
    for clause in found:
        named = None
        while mark and mark[0] < clause.end:
            clause.marks.append(mark)
            clause.labels.add(mark[2])
            if not named and mark[2] in (SELF, YOU, "other"):
                named = mark
            mark = next(grammar, None)
        while person and person[0] < clause.end:
            leads = named is None or person[0] < named[0] or _possesses(text, named, person)
            named = person if leads else named
            person = next(people, None)
        clause.subject = subject = named[2] if named else subject


def _possesses(text: Text, pronoun: Match, person: Match) -> bool:
    """In 我妈 and 我的同事 the pronoun only says whose the person is."""
    return text.is_chinese and text.folded[pronoun[1] : person[0]] in ("", "的", "家")
