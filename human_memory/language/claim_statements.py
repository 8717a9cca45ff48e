"""Reduce each clause to the terms it is about, and to the signs of how it is meant.

Most signs are labels of `lexicon/changes.txt`. Reading adds these: did (a past tense), turned (a
closing 了), mine (我 as a possessive), measured (a number with a unit), spelt (it opens with lone
characters, as a Chinese name does), and proper or unlisted (its value is capitalised, or is in no
word list, and so may be a name).
"""

from __future__ import annotations

from bisect import bisect_left

from .claim_terms import (
    DETAIL,
    NUMBER,
    NUMERALS,
    ONE,
    OTHER,
    PROFESSIONS,
    PROGRESS,
    ROLE,
    STATE,
    Marks,
    chinese_number,
    is_telling,
    marks_of,
    plain_term,
)
from .clauses import SELF, YOU, Clause, clauses
from .names import is_given_name
from .words import Text, Word

ENDINGS = frozenset(("stop", "close", "finish", "dead"))
DEEDS = ENDINGS | {"become", "change"}
_VERBS = DEEDS | {"start", "like", "dislike", "is", "at", "has", "not"}
_PREDICATES = (ONE, STATE, *PROGRESS)  # terms that are verbs in themselves: "lives in", "broken"
_SILENT = frozenset(("vague", "none", "unit"))
_AMBIGUOUS = ENDINGS | {
    "over",
    "gone",
    "particle",
    "change",
    "talk",
    "oust",
    "aside",
    "like",
    "plan",
}
_MAY_BE_PAST = frozenset(("vague", "none", "has", "parting"))
_SHARED_BY_A_LIST = frozenset(("like", "dislike", "not", "has", "stop", "close", "now", "plan"))
_LISTED_TOPICS = ("#allergy", "#fear")
_ARTICLES = (" a ", " an ", " the ")
_DETERMINERS = (*_ARTICLES, " my ", " our ", " by ", " with ")
_SWITCHES = frozenset("改" + verb for verb in "坐骑开用吃喝穿住学练打玩种养填订买报看听走")
_CONSUMING = "吃喝"
_LONGEST_WHOLE_WORD = 2  # in Chinese characters
_LONGEST_NUMBER = 16  # in Chinese numerals
_MOST_CLAUSES = 40  # a longer text is a document, and claims nothing beyond its opening
_MOST_WORDS = 60  # of one clause, for the same reason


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

    @property
    def has_object(self) -> bool:
        return 0 <= self.head < len(self.terms)


def statements(text: Text) -> list[Statement]:
    reader = _Reader(text)
    for clause in clauses(text)[:_MOST_CLAUSES]:
        reader.read(clause)
    return reader.found


class _Reader:
    """Reads clauses from left to right."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.chinese = text.is_chinese
        self.marks: Marks = marks_of(text)
        self.found: list[Statement] = []
        self.state_end = -2  # where the last listed state ended
        self.stray_end = -1  # where the last lone Chinese character ended

    def read(self, clause: Clause) -> None:
        text, marks = self.text, self.marks
        starts, ends, words = text.starts, text.ends, text.words
        first, opened, covered = bisect_left(starts, clause.start), len(self.found), 0
        self._open(clause, clause.start)
        for index in range(first, min(bisect_left(starts, clause.end), first + _MOST_WORDS)):
            word, start, end = words[index], starts[index], ends[index]
            term, past = plain_term(word)
            here = marks.get(start)
            if past and start >= covered and (not here or here[0][1] in _MAY_BE_PAST):
                self._past(word, end)
            if here:
                reach = end if end > covered else covered + 1
                for stop, sign, listed in here:
                    if stop >= reach and (sign != "unit" or self._is_unit(start, stop)):
                        if sign not in _SILENT:
                            self._take(start, stop, sign, listed)
                        covered = stop if stop > covered else covered
            if start < covered:
                continue
            if end - start > _LONGEST_WHOLE_WORD and text.shape[start] == "H":
                self._compound(word, term, start)
            elif term:
                self._word(word, term, start, end)
            elif word.text == "'s" and self._is_copula(index):
                self._sign(start, end, "is")
        for place in range(opened + 1, len(self.found)):
            _share_verb(self.found[place - 1], self.found[place])

    def _open(self, clause: Clause, start: int) -> None:
        self.current = Statement(clause, start)
        self.into = self.current.terms  # where the next term goes
        self.after = ""  # the last sign, while no term has followed it
        self.found.append(self.current)

    def _split(self, end: int, start: int) -> None:
        self.current.end = end
        self._open(self.current.clause, start)

    def _verb(self) -> None:
        if self.current.head < 0:
            self.current.head = len(self.current.terms)

    def _past(self, word: Word, end: int) -> None:
        current = self.current
        if word.text == "了" and end == current.clause.end:  # a new state, not a deed
            current.signs.add("turned")
        elif "not" not in current.signs and (current.head < 0 or word.text == "了"):
            current.signs.add("did")
            self._verb()

    def _is_unit(self, start: int, end: int) -> bool:
        """A lone Chinese character is one only after a number: 三周, but not 周敏."""
        if self.into and self.into[-1].startswith(NUMBER):
            self.current.signs.add("measured")
            return True
        return end - start > 1

    def _is_copula(self, index: int) -> bool:
        """Whether 's stands for "is", as it does unless a noun follows."""
        text = self.text
        if index + 1 == len(text.words) or self.current.head >= 0:
            return False
        following = text.words[index + 1]
        if following.is_stop or following.text[0].isdigit() or following.text.endswith("ing"):
            return True
        _, sign, term = self.marks.get(text.starts[index + 1], [(0, "", ROLE)])[-1]
        return term[0] in (DETAIL, STATE) if term else sign not in ("new", "sole", "like")

    def _compound(self, word: Word, term: str, first: int) -> None:
        """A long Chinese word may hold listed ones: 以后回答 is 以后 and 回答."""
        folded, last = self.text.folded, first + len(word.text)
        done = first
        for at in range(first, last - 1):
            for end, sign, listed in self.marks.get(at, ()) if at >= done else ():
                modifies = sign == "role" or (sign in DEEDS and end < last)  # the 退休 of 退休金
                if at + 1 < end <= last and not modifies:
                    self._leftover(folded[done:at])
                    self._take(at, end, sign, listed)
                    done = max(done, end)
        if done == first and term:
            self._word(word, term, first, last)
        elif first < done:
            self._leftover(folded[done:last])

    def _leftover(self, characters: str) -> None:
        if len(characters) > 1 or (characters and is_telling(characters)):
            self.into.append(characters)

    def _word(self, word: Word, term: str, start: int, end: int) -> None:
        text, current = self.text, self.current
        if term == NUMBER:
            self._numerals(start, end)
            return
        if text.shape[start] == "H":
            term = self._chinese_term(term, start, end)
        if 0 <= start - self.state_end <= 1 and self._modifies(word, term, start):
            self.into.pop()
        self.into.append(term)
        self.after = ""
        if term[0] == DETAIL:
            return
        if current.head < 0:
            if self.chinese and current.subject == SELF:
                current.signs.add("mine")  # 我导师 is not the speaker
        elif text.cased[start].isupper():
            current.signs.add("proper")
        elif not word.tags or len(word.text) == 1:
            current.signs.add("unlisted")

    def _chinese_term(self, term: str, start: int, end: int) -> str:
        """Join what was cut too finely, and part a verb from its object: 吃鱼 is about 鱼."""
        first, rest = term[0], term[1:]
        if not rest:
            if start == self.stray_end and self.into:  # a name is cut into lone characters
                term = self.into.pop() + term
                if not self.current.terms and self.current.head < 0:
                    self.current.signs.add("spelt")
            self.stray_end = end
        elif first == "怕":
            self._listed(start, start + 1, "", "#fear")
            return rest
        elif first in _CONSUMING and len(rest) == 1 and is_telling(rest):
            self._sign(start, start + 1, "has")
            return rest
        return term

    def _modifies(self, word: Word, term: str, start: int) -> bool:
        """Whether the state just read only describes this word: "a vegan place", 离婚率."""
        if not self.into or self.into[-1][0] != STATE or self.after or term[0] == DETAIL:
            return False
        return not (self.text.cased[start].isupper() or is_given_name(word))  # "dating Alex"

    def _numerals(self, start: int, end: int) -> None:
        """六十八 may be cut into three words, of which this is the latest."""
        folded = self.text.folded
        before = folded[max(0, start - _LONGEST_NUMBER) : start]
        opening = before[len(before.rstrip(NUMERALS)) :]
        numerals = opening + "".join(c for c in folded[start:end] if c in NUMERALS)
        if opening and self.into and self.into[-1].startswith(NUMBER):
            self.into.pop()
        if numerals not in ("一", "万"):  # alone they mean "a", or scale the digits before them
            self.into.append(f"{NUMBER}{chinese_number(numerals)}")

    def _take(self, start: int, end: int, sign: str, term: str) -> None:
        if sign == "role":
            self._role(term, start, end)
        elif sign == "job":  # "manager" is an occupation after the verb, and a person before it
            if self.into and self.into[-1][0] == ROLE and self.current.signs & {"is", "become"}:
                self.into[-1] = term
        elif term:
            self._listed(start, end, sign, term)
        elif sign in (SELF, YOU, OTHER, "theirs"):
            self._pronoun(sign)
        elif sign not in _SILENT:
            sign = self._meant(start, end, sign) if sign in _AMBIGUOUS else sign
            if sign:
                self._sign(start, end, sign)

    def _listed(self, start: int, end: int, sign: str, term: str) -> None:
        if term.startswith(_PREDICATES):
            self._verb()
        if term[0] == STATE:
            self.state_end = end
        if term not in self.into:
            self.into.append(term)
        self.after = ""
        if sign == "noun":
            self.current.nouns += (term,)
        elif sign:
            self._sign(start, end, sign)

    def _pronoun(self, sign: str) -> None:
        current = self.current
        if sign == SELF and self.after == "behalf":
            current.signs.discard("behalf")
        if current.head < 0 and (not current.subject or self.after == "and"):
            current.subject = OTHER if sign == "theirs" else sign
            if not self.chinese:  # what comes before "I" is not what it is about
                current.terms.clear()
        self.after = sign

    def _role(self, term: str, start: int, end: int) -> None:
        """Someone named before the verb is the subject, unless the speaker acts with them."""
        current = self.current
        owned = current.subject != SELF or (self.after == SELF and self.chinese)
        if start == self.stray_end and self.into and len(self.into[-1]) == 1:
            self.into[-1] += self.text.folded[start:end]  # 罗姐 is nobody's sister
        elif current.head >= 0 or not owned or "with" in current.signs or term in PROFESSIONS:
            self.into.append(term)
        elif current.subject in ("", SELF):
            current.subject = term[1:]
        else:
            current.subject += " " + term[1:]  # "my sister's husband" is not the speaker's
        self.after = ""

    def _meant(self, start: int, end: int, sign: str) -> str:
        """What a listed sign means where it stands, which may be nothing."""
        current = self.current
        if sign == "over":
            opens = start == current.clause.start and not self.text.folded.startswith(" the", end)
            return "stop" if self.after == "is" or opens else ""
        if sign == "close" and any(at == start for at, _, _ in self.text.found("narrowing")):
            return ""  # "left knee"
        if sign == "gone":
            return "finish" if self.after == "is" else ""
        if sign == "particle":
            return "stop" if "parting" in current.signs and end == current.clause.end else ""
        if sign == "change" and self.text.folded[start : end + 1] in _SWITCHES:
            return "become"
        if sign == "talk" and self.text.folded[start:end] == "bring":  # "bring my dad up"
            return sign if " up" in self.text.folded[end : current.clause.end] else ""
        if sign == "oust":  # "Zed replaced Vim", but not "replaced the tap"
            follows = self.text.folded.startswith(_DETERMINERS, end)
            return sign if current.terms and not follows and not current.subject else ""
        if sign == "aside" and "swap" in current.signs and self.text.folded[start:end] == "for":
            return "to"
        if sign == "like" and current.has_object and not self.chinese:  # "shaped like Italy"
            return ""
        if sign == "plan" and "stop" in current.signs:  # "stopped going to"
            return ""
        if sign in ENDINGS and self.text.folded.endswith(_ARTICLES, 0, start):  # "a closed shop"
            return ""
        return sign

    def _sign(self, start: int, end: int, sign: str) -> None:
        current = self.current
        has_object = current.has_object
        if sign == "and" and has_object and current.terms[-1][0] not in (DETAIL, ONE):
            self._split(start, end)
            return
        if sign == "oust":
            current.head, self.into = 0, current.left
            current.signs.add("become")
            return
        if sign == "from" or (sign == "not" and has_object and current.terms[-1][0] == DETAIL):
            self.into = current.left if ENDINGS.isdisjoint(current.signs) else self.into
            return
        if sign in ("change", "start") and "stop" in current.signs and self._ended_before(start):
            self._split(start, start)  # 旧手机卖了换了华为
            current, has_object = self.current, False
        self._redirect(sign, has_object)
        if sign in _VERBS:
            self._verb()
            if sign in DEEDS and "someday" in current.signs:
                current.signs.add("unreal")  # 等退休了
            elif sign in DEEDS and self.after == "to" and not self.chinese:
                current.signs.add("plan")  # "how to cancel", "time to move to Leeds"
            elif sign == "not" and self.chinese:
                current.signs.discard("did")  # 长大了不怕黑了
        if sign != "at" or self.after == "is" or not has_object:
            current.signs.add(sign)
        self.after = sign

    def _ended_before(self, start: int) -> bool:
        return bool(self.current.terms) and all(mark[1] != "stop" for mark in self.marks[start])

    def _redirect(self, sign: str, has_object: bool) -> None:
        """Decide where the terms after this sign go."""
        current = self.current
        signs = current.signs
        if sign in ENDINGS and current.left:  # 从顺丰退下来: what it is from is what ends
            current.terms += current.left
            current.left, self.into = [], current.terms
        elif sign == "not" and self.chinese and self.into is current.left:  # 从夏天起不吃肉了
            current.left.clear()
            self.into = current.terms
        elif sign == "aside" and has_object and not signs.isdisjoint(ENDINGS):
            self.into = []
        elif sign in ("to", "become") or (sign == "with" and "change" in signs):
            self.into = current.terms
            if "change" in signs and "become" not in signs:  # "they moved my desk to ..."
                if has_object and not self.chinese and "swap" not in signs:
                    del current.terms[: current.head]
                current.head = len(current.terms)
                signs.add("become")


def _share_verb(before: Statement, statement: Statement) -> None:
    """Let "coffee" in "I like tea and coffee" share the verb of the statement before it."""
    if statement.head < 0 and statement.terms and not statement.subject:
        statement.signs |= before.signs & _SHARED_BY_A_LIST
        topics = [term for term in before.terms if term in _LISTED_TOPICS]
        statement.terms[:0] = dict.fromkeys(before.terms[: before.head] + topics)
        statement.head = before.head
