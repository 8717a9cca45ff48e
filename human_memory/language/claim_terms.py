"""The terms that claims are made of, and where the word lists find them in a text.

A term is a word's stem, or comes from a word list and opens with the character for its sort:
"@residence", "#weight", "!diet:vegan", "$bank:chase", "%day:5", "~wife".
"""

from __future__ import annotations

from functools import cache, lru_cache

from .clauses import SELF, YOU
from .cues import lineage, meaning
from .names import mentions
from .words import Text, Word

ONE, TOPIC, STATE, TOOL, DETAIL, ROLE = "@", "#", "!", "$", "%", "~"
SORTS = ONE + TOPIC + STATE + TOOL + DETAIL + ROLE
NUMBER = DETAIL + "number:"
PROGRESS = ("%fault", "%quest")  # broken or fixed, sought or found
VERB = "|"  # in a claim's value: parts what it is about from what is said of it
OTHER = "other"
NUMERALS = "零一二三四五六七八九两十百千万"

# Topics that a number gives the value of, and topics of which a person has many at a time.
PARTED = "!love:over"  # the state `love over` of alternatives.txt
MEASURES = frozenset(
    {"#age", "#weight", "#height", "#size", "#salary", "#rent", "#debt", "#telephone", "#birthday"}
    | {"#bedtime", "#waking", "#commute"}
)
OCCASIONS = frozenset(("#meeting", "#appointment", "#trip"))

# Roles of which someone has one at a time, and roles of which they have too many to tell apart.
SINGLE_ROLES = frozenset(
    {"wife", "husband", "partner", "girlfriend", "boyfriend", "mother", "father", "boss"}
    | {"landlord", "advisor", "nanny", "cleaner", "dentist", "therapist", "accountant", "doctor"}
)
PLURAL_ROLES = frozenset(
    {"friend", "colleague", "classmate", "neighbour", "client", "cousin", "aunt", "uncle", "family"}
)
# What these people do is mostly the speaker's own news: "the dentist moved it to Friday".
PROFESSIONS = frozenset(
    {"~doctor", "~dentist", "~therapist", "~teacher", "~coach", "~landlord", "~lawyer"}
    | {"~accountant", "~hairdresser"}
)

PETS = frozenset(("~dog", "~cat", "~rabbit", "~hamster", "~parrot", "~horse", "~tortoise", "~pet"))
# Roles that end when their holder quits or is given away. A sister who quits stays one.
POSTS = PROFESSIONS | PETS | {"~boss", "~advisor", "~nanny", "~cleaner", "~mentor", "~apprentice"}
POSTS |= {"~roommate", "~tenant", "~client", "~colleague", "~neighbour"}

_SORT_OF = {"one": ONE, "topic": TOPIC, "state": STATE, "tool": TOOL, "detail": DETAIL}
_GRAMMAR = frozenset((SELF, YOU, OTHER, "not"))
_CONCEPT_CLASSES = ("city", "country", "job")
_VALUES = dict(zip(NUMERALS, (*range(10), 2, 10, 100, 1000, 10_000), strict=True))
_NOT_PAST = ("s", "ing", "men", "ren", "ple", "eet", "eeth", "ice")  # endings of other inflections
_AUXILIARIES = ("be", "have", "do")
_PAST_WORDS = ("was", "were", "had", "did", "了")

Mark = tuple[int, str, str]  # where it ends, its sign and its term; either may be empty
Marks = dict[int, list[Mark]]  # by where each starts


def marks_of(text: Text) -> Marks:
    """What the word lists say of the text. Where two disagree, the more specific list wins."""
    marks: Marks = {}
    for name in ("attributes", "alternatives"):
        for start, end, label in text.found(name):
            sign, term = _listed(label)
            if sign != "none":
                if start not in marks or marks[start][0][0] < end:
                    marks[start] = []
                marks[start].append((end, sign, _with_member(term, text, start, end)))
    for start, end, label in mentions(text):
        marks.setdefault(start, [(end, "role", ROLE + label)])
    for start, end, label in text.found("concepts"):
        if term := _concept_class(label):
            if start not in marks:
                marks[start] = [(end, "", _with_member(term, text, start, end))]
            elif marks[start][-1][1] == "role":
                marks[start].append((end, "job", _with_member(term, text, start, end)))
    for start, end, label in text.found("changes"):
        marks.setdefault(start, []).append((end, label, ""))
    for start, end, _ in text.found("vague"):
        marks.setdefault(start, [(end, "vague", "")])
    for start, end, label in text.found("grammar"):
        if label in _GRAMMAR and (start not in marks or marks[start][-1][0] < end):
            marks.setdefault(start, []).append((end, label, ""))
        elif label == "name":  # 小李 is one word
            marks[start] = [(end, "", text.folded[start:end])]
    return marks


def _with_member(term: str, text: Text, start: int, end: int) -> str:
    return term + text.folded[start:end].replace(" ", "_") if term[-1:] == ":" else term


@cache
def _listed(label: str) -> tuple[str, str]:
    """The sign and the term for a label of attributes.txt or alternatives.txt."""
    sort, name, last = (*label.split(" "), "", "")[:3]
    if sort == "noun":
        return sort, TOPIC + name
    if sort not in _SORT_OF:
        return sort, ""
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


@lru_cache(1 << 16)
def plain_term(word: Word) -> tuple[str, bool]:
    """The term for a word that is in none of those lists, and whether it tells of the past."""
    written = word.text
    if written[0].isdigit():
        return NUMBER + written.rstrip("abcdefghijklmnopqrstuvwxyz"), False
    rest = written.lstrip(NUMERALS)
    if rest != written and not word.is_stop and (not rest or _is_unit(rest)):
        return NUMBER, False  # its value depends on the numerals before it
    inflected = len(word.forms) > 1 and word.forms[-1] not in _AUXILIARIES
    past = written in _PAST_WORDS or (inflected and not written.endswith(_NOT_PAST))
    return "" if word.is_stop or not written[0].isalnum() else word.stem, past


@lru_cache(1 << 12)
def is_telling(character: str) -> bool:
    """Whether a Chinese character left over from a longer word names something: 虾 in 虾过敏."""
    text = Text(character)
    is_small = text.words[0].is_stop or text.found("vague") or text.found("changes")
    return bool(text.found("concepts")) and not is_small


def _is_unit(words: str) -> bool:
    return (0, len(words), "unit") in Text(words).found("alternatives")


def chinese_number(numerals: str) -> int:
    total = digit = 0
    for value in map(_VALUES.__getitem__, numerals):
        if value == _VALUES["万"]:
            total, digit = (total + digit) * value, 0
        elif value >= _VALUES["十"]:
            total, digit = total + (digit or 1) * value, 0
        else:
            digit = digit * 10 + value
    return total + digit
