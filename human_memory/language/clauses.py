"""Split text into clauses, and tell who each is about and how it is meant."""

from __future__ import annotations

from bisect import bisect_left

from .persons import name_at, people
from .words import Match, Text

SELF, YOU, OTHER = "self", "you", "other"
_SENTENCE_ENDS = frozenset(".!?。\n")
_CLAUSE_ENDS = _SENTENCE_ENDS | frozenset(",;:—()")
_OPENERS = frozenset(("but", "joint", "reason"))
_SUBJECTS = {SELF: SELF, YOU: YOU, OTHER: OTHER, "name": OTHER}
_PLACED = frozenset(("wh", "ask-first", "ask-start", "ask-last", "past-first"))
_QUOTES = {'"': '"', "「": "」", "『": "』"}
_DETERMINERS = frozenset(("my", "our", "the", "a", "an", "his", "her", "their", "this"))
_NAMED_VERBS = frozenset(("is", "was", "has", "had", "said", "says", "got", "'s"))
_PHRASE_WORDS = 3  # "my dear old dad": how far a determiner may stand from its noun


class Clause:
    """A stretch of `Text.folded`, with what `lexicon/grammar.txt` says of it."""

    __slots__ = ("end", "labels", "marks", "named", "opening", "sentence", "start", "subject")

    def __init__(self, start: int, end: int, sentence: int) -> None:
        self.start = start
        self.opening = start  # past any "ok so please"
        self.end = end  # before its closing punctuation
        self.sentence = sentence
        self.subject = SELF  # SELF, YOU, a role from people.txt, or OTHER
        self.named = False  # the subject stands in the clause, rather than being understood
        self.marks: list[Match] = []  # its grammar words, in order
        self.labels: set[str] = set()  # their labels, and "ask" or "quoted" where that applies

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

    @property
    def quoted(self) -> bool:
        return "quoted" in self.labels

    def negated(self, position: int) -> bool:
        """Whether an odd number of negations stands before this position."""
        if "not" not in self.labels:
            return False
        return sum(label == "not" and end <= position for _, end, label in self.marks) % 2 == 1

    def __repr__(self) -> str:
        return f"Clause({self.start}, {self.end}, {self.subject}, {sorted(self.labels)})"


def clauses(text: Text) -> list[Clause]:
    """The clauses in order, worked out once for each text."""
    known = text.memo.get("clauses")
    if not isinstance(known, list):
        known = text.memo["clauses"] = _split(text)
        _mark(text, known)
        _mark_quotations(text, known)
        _find_subjects(text, known)
    return known


def _split(text: Text) -> list[Clause]:
    openers = {start for start, _, label in text.found("grammar") if label in _OPENERS}
    if openers:  # "my wife and I" is one subject
        openers -= {end + 1 for start, end, _ in text.found("people") if _opens_clause(text, start)}
    found: list[Clause] = []
    current: Clause | None = None
    sentence = 0
    shape = text.shape
    spaced = "H H" in shape  # Chinese chat often has a space for a comma
    for word, start, end in zip(text.words, text.starts, text.ends, strict=True):
        if word.text in _CLAUSE_ENDS and not _is_inside_word(shape, start):
            if current and word.text == "?":
                current.labels.add("?")
            if word.text in _SENTENCE_ENDS and found:
                sentence = found[-1].sentence + 1
            current = None
        elif (
            current is None
            or start in openers
            or (spaced and shape[start - 2 : start + 1] == "H H")
        ):
            current = Clause(start, end, sentence)
            found.append(current)
        else:
            current.end = end
    return found


def _opens_clause(text: Text, start: int) -> bool:
    """Whether a noun, with its "my", comes first in its clause."""
    before = text.folded[max(start - len(". my "), 0) : start].removesuffix("my ").rstrip()
    return not before or before[-1] in _CLAUSE_ENDS


def _is_inside_word(shape: str, at: int) -> bool:
    """The dot of app.py and the comma of 1,200."""
    after = shape[at + 1 : at + 2]
    if shape[at] == ",":
        return shape[at - 1 : at].isdigit() and shape[at + 1 : at + 4].isdigit()
    return shape[at] == "." and after.islower()


def _mark(text: Text, found: list[Clause]) -> None:
    grammar = iter(text.found("grammar"))
    mark = next(grammar, None)
    before: Clause | None = None
    for clause in found:
        labels = clause.labels
        while mark and mark[0] < clause.end:
            clause.marks.append(mark)
            labels.add(mark[2])
            if mark[0] == clause.opening and mark[2] in ("lead", "but"):
                clause.opening = mark[1] + (text.shape[mark[1] : mark[1] + 1] == " ")
            mark = next(grammar, None)
        before = before if before and before.sentence == clause.sentence else None
        if not _PLACED.isdisjoint(labels):
            _read_placed_words(text, clause, starts_sentence=before is None)
        if "?" in labels:
            (before if before and "reason" in labels else clause).labels.add("ask")
        if before and before.supposed and not before.asked and "but" not in labels:
            labels.add("suppose")
        before = clause


def _read_placed_words(text: Text, clause: Clause, starts_sentence: bool) -> None:
    """Words that ask, or speak of the past, only in certain places."""
    denied = False
    for start, end, label in clause.marks:
        denied = denied or label == "not"
        opens = start == clause.opening
        if label == "wh":
            rest = text.folded[end : min(end + 4, clause.end)]
            asks = not ("都" in rest or "也" in rest or (denied and rest))
        elif label == "ask-last":
            asks = end == clause.end and not opens and text.is_chinese
        else:
            asks = opens and (label == "ask-first" or (label == "ask-start" and starts_sentence))
        if asks:
            clause.labels.add("ask")
        elif label == "past-first" and (opens or text.folded[start - 1] in "我们他她是"):
            clause.labels.add("past")


def _quotations(folded: str) -> list[tuple[int, int]]:
    spans = []
    for opener, closer in _QUOTES.items():
        start = folded.find(opener)
        while start >= 0 and (end := folded.find(closer, start + 1)) >= 0:
            spans.append((start, end + 1))
            start = folded.find(opener, end + 1)
    return spans


def _mark_quotations(text: Text, found: list[Clause]) -> None:
    """A clause is quoted when it starts inside quotation marks and lies mostly there."""
    spans = _quotations(text.folded)
    starts = [clause.start for clause in found] if spans else []
    for start, end in spans:
        for clause in found[bisect_left(starts, start) : bisect_left(starts, end - 1)]:
            if end - clause.start > clause.end - end:
                clause.labels.add("quoted")


def _find_subjects(text: Text, found: list[Clause]) -> None:
    persons = iter(people(text))
    person = next(persons, None)
    subject, sentence, last_role = SELF, 0, OTHER
    for clause in found:
        if clause.sentence != sentence:  # people leave themselves out: "moved to Leeds", 搬家了
            subject, sentence = SELF, clause.sentence
        named = _pronoun(clause)
        if named and named[2] == OTHER and text.folded[named[0] : named[1]] in "she他她":
            named = (named[0], named[1], last_role)
        while person and person[0] < clause.end:
            if _takes_over(text, clause, named, person):
                named = person
            last_role = person[2]
            person = next(persons, None)
        if named is None and _opens_with_name(text, clause):
            named = (clause.opening, clause.opening, OTHER)
        if named:
            subject, clause.named = _SUBJECTS.get(named[2], named[2]), True
        elif "own" in clause.labels and subject == YOU:
            subject = SELF
        clause.subject = OTHER if "quoted" in clause.labels else subject


def _pronoun(clause: Clause) -> Match | None:
    """The first pronoun that is not an object, as 她 is in 给她买了花."""
    object_at = -1
    for mark in clause.marks:
        if mark[2] == "takes":
            object_at = mark[1]
        elif mark[2] in _SUBJECTS and (mark[0] != object_at or mark[2] == SELF):
            return mark
    return None


def _takes_over(text: Text, clause: Clause, named: Match | None, person: Match) -> bool:
    """Whether this person is the subject, rather than the one found so far."""
    start, end, _ = person
    if named and named[0] < start:
        # In 我妈, 我的同事 and "my sister's husband" the first only says whose the person is.
        if text.folded[named[1] : start] not in ("", "的", "家", "们", "'s "):
            return False
        start = named[0]
    if text.folded.startswith((" and i ", " and me ", "和我", "跟我一起"), end):
        return False
    if text.shape[person[0]] == "H":
        return text.folded[start - 1 : start] == "的" or not _has_before(clause, "takes", start)
    return _starts_english_clause(text, clause, start)


def _has_before(clause: Clause, label: str, position: int) -> bool:
    for _, end, found in clause.marks[: 4 * _PHRASE_WORDS]:
        if found == label and end <= position:
            return True
    return False


def _starts_english_clause(text: Text, clause: Clause, start: int) -> bool:
    """Whether nothing but a time or a linking word stands before this noun's phrase."""
    index = bisect_left(text.starts, start)
    for earlier in range(index, max(index - _PHRASE_WORDS, 0) - 1, -1):
        if text.starts[earlier] >= clause.start and text.words[earlier].text in _DETERMINERS:
            index = earlier
            break
    start = text.starts[index]
    if start <= clause.opening:
        return True
    return any(
        begin < start <= end + 1 and (label in _OPENERS or label in ("before-subject", "suppose"))
        for begin, end, label in clause.marks[: 4 * _PHRASE_WORDS]
    )


def _opens_with_name(text: Text, clause: Clause) -> bool:
    index = bisect_left(text.starts, clause.opening)
    if index + 1 >= len(text.words) or not name_at(text, index):
        return False
    return text.shape[clause.opening] == "H" or text.words[index + 1].text in _NAMED_VERBS
