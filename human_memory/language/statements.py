"""Reduce each clause to what it is about, and to the signs of how it is meant.

What it is about is a list of terms. A term is a word's stem, or comes from a word list and opens
with the character for its sort: "@residence", "#weight", "$bank:chase", "%day:5".
"""

from __future__ import annotations

from bisect import bisect_left
from functools import cache, lru_cache

from .clauses import SELF, YOU, Clause, clauses
from .cues import lineage, meaning
from .words import Text, Word

ONE, TOPIC, STATE, TOOL, DETAIL, ROLE = "@#!$%~"
SORTS = ONE + TOPIC + STATE + TOOL + DETAIL + ROLE
NUMBER = DETAIL + "number:"
OTHER = "other"

_SORT_OF = {"one": ONE, "topic": TOPIC, "state": STATE, "tool": TOOL, "detail": DETAIL}
_VERBS = frozenset(
    ["stop", "close", "dead", "become", "change", "start", "like", "dislike", "is", "at", "has"]
)
_ENDINGS = frozenset(("stop", "close", "dead"))
_SHARED_BY_A_LIST = frozenset(("like", "dislike", "not", "has", "stop", "close", "now", "plan"))
_PRONOUNS = frozenset((SELF, YOU, OTHER, "not"))
_CONCEPT_CLASSES = ("city", "country", "job")
_DIGITS = dict(zip("零一二三四五六七八九两", (*range(10), 2), strict=True))
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10_000}
_NUMERALS = "".join([*_DIGITS, *_POWERS])
_MOST_CLAUSES = 40  # a longer text is a document, and claims nothing beyond its opening

Mark = tuple[int, str, str]  # where it ends, its sign and its term; either may be empty


class Statement:
    """One thing said in one clause."""

    __slots__ = ("clause", "end", "head", "left", "signs", "start", "subject", "terms")

    def __init__(self, clause: Clause, start: int) -> None:
        self.clause = clause
        self.start = start
        self.end = clause.end
        self.subject = ""  # empty when it names nobody
        self.terms: list[str] = []
        self.head = -1  # how many of the terms stand before the verb; -1 without a verb
        self.left: list[str] = []  # what was given up: the Leeds of "from Leeds to York"
        self.signs: set[str] = set()

    def __repr__(self) -> str:
        return f"Statement({self.subject}, {self.terms}, {self.head}, {sorted(self.signs)})"


def statements(text: Text) -> list[Statement]:
    marks = _marks(text)
    found: list[Statement] = []
    for clause in clauses(text)[:_MOST_CLAUSES]:
        found += _Reader(text, clause).read(marks)
    return found


@cache
def _listed(label: str) -> tuple[str, str]:
    """The sign and the term for a label of attributes.txt or alternatives.txt."""
    sort, name, last = (*label.split(" "), "", "")[:3]
    if sort not in _SORT_OF:
        return ("unit", "") if sort == "unit" else ("none", "")
    if sort in ("one", "topic"):
        return last, _SORT_OF[sort] + name
    return "", f"{_SORT_OF[sort]}{name}:{last}"


@cache
def _concept_class(label: str) -> str:
    role, concept, sense = meaning(label)
    for name in _CONCEPT_CLASSES:
        if name in lineage(concept) and (role == "kinds" or (role == "names" and concept != name)):
            return f"{DETAIL}{name}:{sense}"
    return ""


def _marks(text: Text) -> dict[int, list[Mark]]:
    """What the word lists say of the text, by where each entry starts."""
    marks: dict[int, list[Mark]] = {}
    for name in ("attributes", "alternatives"):
        for start, end, label in text.found(name):
            sign, term = _listed(label)
            if sign != "none":
                member = text.folded[start:end].replace(" ", "_") if term[-1:] == ":" else ""
                marks.setdefault(start, []).append((end, sign, term + member))
    for start, end, label in text.found("people"):
        if start not in marks:
            marks[start] = [(end, "role", ROLE + label)]
    for start, end, label in text.found("concepts"):
        if (term := _concept_class(label)) and start not in marks:
            member = text.folded[start:end].replace(" ", "_") if term[-1] == ":" else ""
            marks[start] = [(end, "", term + member)]
    for start, end, label in text.found("changes"):
        marks.setdefault(start, []).append((end, label, ""))
    for start, end, label in text.found("grammar"):
        if label in _PRONOUNS and start not in marks:
            marks[start] = [(end, label, "")]
    for start, end, _ in text.found("vague"):
        if start not in marks:
            marks[start] = [(end, "vague", "")]
    return marks


def _chinese_number(numerals: str) -> int:
    total = digit = 0
    for numeral in numerals:
        if numeral == "万":
            total, digit = (total + digit) * _POWERS[numeral], 0
        elif numeral in _POWERS:
            total, digit = total + (digit or 1) * _POWERS[numeral], 0
        else:
            digit = digit * 10 + _DIGITS[numeral]
    return total + digit


@lru_cache(1 << 16)
def _plain(word: Word) -> tuple[str, bool]:
    """The term for a word that is in none of these lists, and whether it is a past tense."""
    written = word.text
    if written[0].isdigit():
        return NUMBER + (written.rstrip("abcdefghijklmnopqrstuvwxyz") or written), False
    rest = written.lstrip(_NUMERALS)
    if rest != written and written != "一" and (not rest or "unit" in _labels(rest)):
        return f"{NUMBER}{_chinese_number(written[: len(written) - len(rest)][:20])}", False
    past = len(word.forms) > 1 and not written.endswith(("s", "ing", "men", "ren", "ple"))
    return "" if word.is_stop or not written[0].isalnum() else word.stem, past


def _labels(word: str) -> set[str]:
    return Text(word).labels("alternatives")


class _Reader:
    """Reads one clause from left to right."""

    __slots__ = ("after", "current", "found", "into", "stray_end", "text")

    def __init__(self, text: Text, clause: Clause) -> None:
        self.text = text
        self.found: list[Statement] = []
        self.after = ""  # the last sign, while no term has followed it
        self.stray_end = -1  # where the last lone Chinese character ended
        self._open(clause, clause.start)

    def _open(self, clause: Clause, start: int) -> None:
        self.current = Statement(clause, start)
        self.into = self.current.terms
        self.found.append(self.current)

    def read(self, marks: dict[int, list[Mark]]) -> list[Statement]:
        text, clause = self.text, self.current.clause
        starts, ends, words = text.starts, text.ends, text.words
        covered = 0
        for index in range(bisect_left(starts, clause.start), bisect_left(starts, clause.end)):
            start, word = starts[index], words[index]
            term, past = _plain(word)
            here = marks.get(start)
            if here:
                inside = start < covered
                for end, sign, listed in here:
                    if end >= ends[index] and (end > covered or not inside or listed):
                        self._take(start, end, sign, listed)
                        covered = max(covered, end)
                if covered >= ends[index] and here[0][1] not in ("vague", "has", "none"):
                    continue
            if past and self.current.head < 0:
                self.current.signs.add("did")
                self._verb()
            if term and start >= covered:
                self._word(word, term, start, ends[index])
        return self._finished()

    def _verb(self) -> None:
        if self.current.head < 0:
            self.current.head = len(self.current.terms)

    def _word(self, word: Word, term: str, start: int, end: int) -> None:
        text, into = self.text, self.into
        if len(term) == 1 and text.shape[start] == "H":
            joins = start == self.stray_end and into  # a name is cut into lone characters
            term = into.pop() + term if joins else term
            self.stray_end = end
        if term[0] != DETAIL and (self.current.head >= 0 or self.after == SELF):
            if start > self.current.clause.start and text.cased[start].isupper():
                self.current.signs.add("proper")
            elif not word.tags or len(word.text) == 1:
                self.current.signs.add("unlisted")
        into.append(term)
        self.after = ""

    def _take(self, start: int, end: int, sign: str, term: str) -> None:
        current = self.current
        if sign == "role":
            self._role(term)
        elif term:
            if term[0] in (ONE, STATE) or term.startswith(("%fault", "%quest")):
                self._verb()
            if term not in self.into:
                self.into.append(term)
            self.after = ""
            if sign:
                self._sign(start, end, sign)
        elif sign in (SELF, YOU, OTHER):
            if current.head < 0 and (not current.subject or self.after == "and"):
                current.subject = sign
                current.signs.update(("together",) if current.terms else ())
            self.after = sign
        elif sign == "unit":
            if self.into and self.into[-1].startswith(NUMBER):
                current.signs.add("measured")
        elif sign not in ("vague", "none"):
            self._sign(start, end, sign)

    def _role(self, term: str) -> None:
        """Someone named before the verb is the subject, unless the speaker acts with them."""
        current = self.current
        owned = current.subject != SELF or (self.after == SELF and self.text.is_chinese)
        if current.head >= 0 or not owned or "with" in current.signs:
            self.into.append(term)
        elif current.subject in ("", SELF):
            current.subject = term[1:]
        else:
            current.subject += " " + term[1:]  # "my sister's husband" is not the speaker's
        self.after = ""

    def _sign(self, start: int, end: int, sign: str) -> None:
        current = self.current
        signs = current.signs
        has_object = 0 <= current.head < len(current.terms)
        if sign == "and" and has_object and current.terms[-1][0] not in (DETAIL, ONE):
            current.end = start
            self._open(current.clause, end)
            return
        if sign == "from" or (sign == "not" and has_object and current.terms[-1][0] == DETAIL):
            if signs.isdisjoint(_ENDINGS):
                self.into = current.left
            return
        if sign == "aside" and has_object and not signs.isdisjoint(_ENDINGS):
            self.into = []
        elif sign in ("to", "become") or (sign == "with" and "change" in signs):
            self.into = current.terms
            if "change" in signs and "become" not in signs:
                current.head = len(current.terms)
                signs.add("become")
        if sign in _VERBS or sign == "not":
            self._verb()
        if sign != "at" or self.after == "is" or not has_object:
            signs.add(sign)
        self.after = sign

    def _finished(self) -> list[Statement]:
        """Let "coffee" in "I like tea and coffee" share the verb of the statement before it."""
        for before, statement in zip(self.found, self.found[1:], strict=False):
            if statement.head < 0 and not statement.subject:
                statement.signs |= before.signs & _SHARED_BY_A_LIST
                shared = [term for term in before.terms if term in ("#allergy", "#fear")]
                statement.terms[:0] = before.terms[: before.head] or shared
                statement.head = before.head
        return self.found
