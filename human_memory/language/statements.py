"""Reduce each clause to what it is about, and to the signs of how it is meant.

What it is about is a list of terms. A term is a word's stem, or comes from a word list and opens
with the character for its sort: "@residence", "#weight", "$bank:chase", "%day:5".
"""

from __future__ import annotations

from bisect import bisect_left
from functools import cache, lru_cache

from .clauses import SELF, YOU, Clause, clauses
from .cues import lineage, meaning
from .names import mentions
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
_FRESH_STARTS = frozenset(("change", "start"))
_DEEDS = _ENDINGS | {"become", "change"}
_SHARED_BY_A_LIST = frozenset(("like", "dislike", "not", "has", "stop", "close", "now", "plan"))
_MAY_BE_PAST = frozenset(("vague", "has", "none", "parting"))
_PRONOUNS = frozenset((SELF, YOU, OTHER, "not"))
_CONCEPT_CLASSES = ("city", "country", "job")
_DIGITS = dict(zip("零一二三四五六七八九两", (*range(10), 2), strict=True))
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10_000}
_NUMERALS = "".join([*_DIGITS, *_POWERS])
_NOT_PAST = ("s", "ing", "men", "ren", "ple", "eet", "eeth", "ice")  # endings of other inflections
_LONGEST_WHOLE_WORD = 2  # in Chinese characters
_LONGEST_NUMBER = 16  # in Chinese numerals
_MOST_CLAUSES = 40  # a longer text is a document, and claims nothing beyond its opening

Mark = tuple[int, str, str]  # where it ends, its sign and its term; either may be empty


class Statement:
    """One thing said in one clause."""

    __slots__ = ("clause", "end", "head", "left", "nouns", "signs", "start", "subject", "terms")

    def __init__(self, clause: Clause, start: int) -> None:
        self.clause = clause
        self.start = start
        self.end = clause.end
        self.subject = ""  # empty when it names nobody
        self.terms: list[str] = []
        self.head = -1  # how many of the terms stand before the verb; -1 without a verb
        self.left: list[str] = []  # what was given up: the Leeds of "from Leeds to York"
        self.signs: set[str] = set()
        self.nouns: tuple[str, ...] = ()  # its topics that can be given one value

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
    if sort == "noun":
        return "noun", TOPIC + name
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
                if start not in marks or marks[start][0][0] < end:
                    marks[start] = []
                marks[start].append((end, sign, term + member))
    for start, end, label in mentions(text):
        if start not in marks:
            marks[start] = [(end, "role", ROLE + label)]
    for start, end, label in text.found("concepts"):
        if term := _concept_class(label):
            member = text.folded[start:end].replace(" ", "_") if term[-1] == ":" else ""
            if start not in marks:
                marks[start] = [(end, "", term + member)]
            elif marks[start][-1][1] == "role":
                marks[start].append((end, "job", term + member))
    for start, end, label in text.found("changes"):
        marks.setdefault(start, []).append((end, label, ""))
    for start, end, _ in text.found("vague"):
        if start not in marks:
            marks[start] = [(end, "vague", "")]
    for start, end, label in text.found("grammar"):
        if label in _PRONOUNS and start not in marks:
            marks[start] = [(end, label, "")]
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
    if rest != written and not word.is_stop and (not rest or "unit" in _labels(rest)):
        return NUMBER, False  # its value depends on the numerals before it
    past = written == "了" or (len(word.forms) > 1 and not written.endswith(_NOT_PAST))
    past = (
        past
        and word.forms[-1] not in ("be", "have", "do")
        or written in ("was", "were", "did", "had")
    )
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

    def _split(self, end: int, start: int) -> None:
        self.current.end = end
        self._open(self.current.clause, start)

    def read(self, marks: dict[int, list[Mark]]) -> list[Statement]:
        text, clause = self.text, self.current.clause
        starts, ends, words = text.starts, text.ends, text.words
        covered = 0
        for index in range(bisect_left(starts, clause.start), bisect_left(starts, clause.end)):
            word, start, end = words[index], starts[index], ends[index]
            term, past = _plain(word)
            here = marks.get(start)
            if past and start >= covered and (not here or here[0][1] in _MAY_BE_PAST):
                self._past(word, end)
            if here:
                reach = end if end > covered else covered + 1
                for stop, sign, listed in here:
                    if stop >= reach and (sign != "unit" or self._is_unit(start, stop)):
                        self._take(start, stop, sign, listed)
                        covered = max(covered, stop)
            if start >= covered:
                if end - start > _LONGEST_WHOLE_WORD and text.shape[start] == "H":
                    self._compound(word, term, start, marks)
                elif term:
                    self._word(word, term, start, end)
                elif word.text == "'s" and self._is_copula(index, marks):
                    self._sign(start, end, "is")
        return self._finished()

    def _past(self, word: Word, end: int) -> None:
        current = self.current
        if word.text == "了" and end == current.clause.end:  # a new state, not a deed
            current.signs.add("turned")
        elif "not" not in current.signs and (current.head < 0 or word.text == "了"):
            current.signs.add("did")
            self._verb()

    def _compound(self, word: Word, term: str, first: int, marks: dict[int, list[Mark]]) -> None:
        """A long Chinese word may hold listed ones: 以后回答 is 以后 and 回答."""
        folded, last = self.text.folded, first + len(word.text)
        done = first
        for at in range(first, last - 1):
            inner = [m for m in marks.get(at, ()) if at + 1 < m[0] <= last and m[1] != "role"]
            if inner and at >= done:
                self.into += [folded[done:at]] * (at - done > 1)
                for end, sign, listed in inner:
                    self._take(at, end, sign, listed)
                    done = max(done, end)
        if done == first and term:
            self._word(word, term, first, last)
        elif last - done > 1:
            self.into.append(folded[done:last])

    def _is_unit(self, start: int, end: int) -> bool:
        """A lone Chinese character is one only after a number: 三周, but not 周敏."""
        if self.into and self.into[-1].startswith(NUMBER):
            self.current.signs.add("measured")
            return True
        return end - start > 1

    def _is_copula(self, index: int, marks: dict[int, list[Mark]]) -> bool:
        """Whether 's stands for "is", as it does unless a noun follows."""
        text = self.text
        if index + 1 == len(text.words) or self.current.head >= 0:
            return False
        following = text.words[index + 1]
        if following.is_stop or following.text[0].isdigit() or following.text.endswith("ing"):
            return True
        _, sign, term = marks.get(text.starts[index + 1], [(0, "", ROLE)])[-1]
        return term[:1] in (DETAIL, STATE) or (not term and sign not in ("now", "sole", "like"))

    def _verb(self) -> None:
        if self.current.head < 0:
            self.current.head = len(self.current.terms)

    def _word(self, word: Word, term: str, start: int, end: int) -> None:
        text, into = self.text, self.into
        if term == NUMBER:
            return self._numerals(start, end)
        if len(term) == 1 and text.shape[start] == "H":
            joins = start == self.stray_end and into  # a name is cut into lone characters
            term = into.pop() + term if joins else term
            self.stray_end = end
        if term[0] != DETAIL and self.current.head >= 0:
            if start > self.current.clause.start and text.cased[start].isupper():
                self.current.signs.add("proper")
            elif not word.tags or len(word.text) == 1:
                self.current.signs.add("unlisted")
        elif self.current.subject == SELF and text.is_chinese and term[0] != DETAIL:
            self.current.signs.add("mine")  # 我姨 is the speaker's aunt, not the speaker
        into.append(term)
        self.after = ""

    def _numerals(self, start: int, end: int) -> None:
        """六十八 may be cut into three words, of which this is the latest."""
        folded = self.text.folded
        before = folded[max(0, start - _LONGEST_NUMBER) : start]
        opening = before[len(before.rstrip(_NUMERALS)) :]
        numerals = opening + "".join(c for c in folded[start:end] if c in _NUMERALS)
        if opening and self.into and self.into[-1].startswith(NUMBER):
            self.into.pop()
        if numerals != "一":  # which mostly means "a"
            self.into.append(f"{NUMBER}{_chinese_number(numerals)}")

    def _take(self, start: int, end: int, sign: str, term: str) -> None:
        current = self.current
        if sign == "role":
            self._role(term)
        elif sign == "job":  # "teacher" is an occupation after the verb, and a person before it
            if self.into and self.into[-1][0] == ROLE and current.signs & {"is", "become"}:
                self.into[-1] = term
        elif term:
            if term[0] in (ONE, STATE) or term.startswith(("%fault", "%quest")):
                self._verb()
            if term not in self.into:
                self.into.append(term)
            self.after = ""
            if sign == "noun":
                current.nouns += (term,)
            elif sign:
                self._sign(start, end, sign)
        elif sign in (SELF, YOU, OTHER):
            if current.head < 0 and (not current.subject or self.after == "and"):
                current.subject = sign
                if not self.text.is_chinese:  # what comes before "I" is not what it is about
                    current.terms.clear()
            self.after = sign
        elif sign == "theirs":
            current.subject = current.subject or (OTHER if current.head < 0 else "")
        elif sign == "over":
            if self.after == "is":
                self._sign(start, end, "stop")
        elif sign == "particle":
            if "parting" in current.signs and end == current.clause.end:
                self._sign(start, end, "stop")
        elif sign not in ("vague", "none", "unit"):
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
            self._split(start, end)
            return
        if sign == "from" or (sign == "not" and has_object and current.terms[-1][0] == DETAIL):
            if signs.isdisjoint(_ENDINGS):
                self.into = current.left
            return
        if sign in _ENDINGS and current.left:  # 从顺丰退下来: what it is from is what ends
            current.terms += current.left
            current.left, self.into = [], current.terms
        if sign in _FRESH_STARTS and "stop" in signs and current.terms and self.after != "stop":
            self._split(start, start)  # 旧手机卖了换了华为
            current, signs = self.current, self.current.signs
        if sign == "plan" and "stop" in signs:  # "stopped going to"
            return
        if self.after == "to" and sign in _DEEDS and not self.text.is_chinese:
            signs.add("plan")  # "how to cancel", "time to move to Leeds"
        if sign == "aside" and has_object and not signs.isdisjoint(_ENDINGS):
            self.into = []
        elif sign in ("to", "become") or (sign == "with" and "change" in signs):
            self.into = current.terms
            if "change" in signs and "become" not in signs:
                if has_object and not self.text.is_chinese:
                    del current.terms[: current.head]  # who changed it is beside the point
                current.head = len(current.terms)
                signs.add("become")
        if sign == "not" and self.text.is_chinese:
            signs.discard("did")  # 长大了不怕黑了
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
