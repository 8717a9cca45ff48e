"""Find the rated words in a text, and adjust each for the negation and degree words around it."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache

from .clauses import Clause, clauses
from .words import Match, Text

RESTING_AROUSAL = 0.25  # below ordinary feelings, above calm and tiredness
WEIGHTY = frozenset(("event", "distress"))  # flags of words that are not easily played down

# How many words may stand between a rated word and what modifies it.
_NEGATION_REACH = 3
_CLOSE_REACH = 1  # for degree words, and for the denial of an event or of distress
# "Not happy" is plainly bad, while "not sad" is only a little good.
_NEGATED_PLEASANT, _NEGATED_UNPLEASANT = -0.7, -0.3
_NEGATED_AROUSAL = 0.5
_DISLIKE = -0.3  # a negated liking is this bad, however mild the liking
_GRUDGE = "-0.65 0.75 anger grudge"  # the rating of whatever lexicon/kinds.txt calls a grudge
_SHOUTED = 1.2
_LONGEST_ACRONYM, _LONGEST_TITLE = 3, 16  # characters


class Term:
    """One rated word in its clause. The flags are described in `lexicon/emotion.txt`."""

    __slots__ = ("arousal", "clause", "emotion", "end", "flags", "own", "start", "valence")

    def __init__(self, match: Match, clause: Clause) -> None:
        self.start, self.end, label = match
        self.valence, self.arousal, self.emotion, self.flags = _rating(label)
        self.clause = clause
        self.own = True

    def scale(self, factor: float) -> None:
        self.valence *= factor
        self.arousal = RESTING_AROUSAL + (self.arousal - RESTING_AROUSAL) * factor

    def negate(self) -> None:
        if "liking" in self.flags:
            self.valence, self.emotion = _DISLIKE, "disgust"
        elif "distress" in self.flags:
            self.valence, self.emotion = 0.0, ""
        elif self.valence > 0:
            self.valence *= _NEGATED_PLEASANT
            self.emotion = self.emotion and "sadness"
        else:
            self.valence *= _NEGATED_UNPLEASANT
            self.emotion = self.emotion and "calm"
        self.arousal = _NEGATED_AROUSAL if self.valence < 0 else RESTING_AROUSAL
        self.flags -= {"distress"}


@cache
def _rating(label: str) -> tuple[float, float, str, frozenset[str]]:
    valence, arousal, emotion, *flags = label.split()
    return float(valence), float(arousal), emotion.strip("-"), frozenset(flags)


@cache
def _degree(label: str) -> tuple[str, float]:
    side, factor = label.split()
    return side, float(factor)


def rated_terms(text: Text) -> list[Term]:
    """The rated words in order."""
    matches, phrases = text.found("emotion"), text.found("emotion_phrases")
    grudges = [(at, end, _GRUDGE) for at, end, label in text.found("kinds") if label == "grudge"]
    if phrases or grudges:
        matches = sorted((*phrases, *matches, *grudges), key=lambda match: (match[0], -match[1]))
    if not matches:
        return []
    terms: list[Term] = []
    remaining = iter(clauses(text) or [Clause(0, 0, 0)])  # ":)" has no clause
    clause, following = next(remaining), next(remaining, None)
    degrees = text.found("emotion_degree")
    taken = 0  # words before here belong to an earlier entry, as "not" does in "can not wait"
    for match in matches:
        if match[0] < taken:
            continue
        while following and following.start <= match[0]:
            clause, following = following, next(remaining, None)
        if match[2] == "none" or _is_name(text, match):
            taken = match[1]
            continue
        term = Term(match, clause)
        if "booster" in term.flags and _modifies_next_word(text, term):
            continue
        if degrees or "not" in clause.labels or text.cased[term.start].isupper():
            _modify_before(text, term, max(taken, clause.start))
        taken = _modify_after(text, term) if degrees else term.end
        terms.append(term)
    return terms


def _is_name(text: Text, match: Match) -> bool:
    """A capital in mid-sentence, as in "my niece Hope", 阿美, or a title such as 《悲惨世界》."""
    start, cased = match[0], text.cased
    if match[1] - start == 1 and cased[start - 1 : start] == "阿":
        return True
    if cased[start].islower() and "《" not in cased:
        return False
    before = cased[max(0, start - _LONGEST_TITLE) : start]
    if "《" in before and before.rfind("《") > before.rfind("》"):
        return True
    if not cased[start : start + 2].istitle():
        return False
    previous = before.split()[-1:]
    return bool(previous) and previous[0].isalpha() and previous[0].islower()


def _modifies_next_word(text: Text, term: Term) -> bool:
    """好 is "good" in 天气好 and 好的天气, but only "so" in 好累."""
    return (
        term.end < term.clause.end and not text.words[bisect_left(text.ends, term.end + 1)].is_stop
    )


def words_between(text: Text, start: int, end: int) -> int:
    return bisect_left(text.starts, end) - bisect_left(text.starts, start)


def _modify_before(text: Text, term: Term, earliest: int) -> None:
    """Apply the capitals, and the degree words and negations from `earliest` up to the term."""
    degree, negated = 1.0, False
    written = text.cased[term.start : term.end]
    if len(written) > _LONGEST_ACRONYM and written.isupper():
        degree = _SHOUTED
    degrees = text.found("emotion_degree")
    edge = term.start
    index = bisect_left(degrees, (edge,))
    if index:
        start, end, label = degrees[index - 1]
        side, factor = _degree(label)
        near = start >= earliest and end <= edge and words_between(text, end, edge) <= _CLOSE_REACH
        if near and side == "before":
            degree, negated, edge = degree * abs(factor), factor < 0, start
    if "not" in term.clause.labels and not _holds_own_denial(term):
        negated ^= _is_negated(text, term, earliest, edge)
    if negated:
        term.negate()  # "not very happy" is no stronger than "not happy"
    elif degree != 1:
        term.scale(degree)


def _holds_own_denial(term: Term) -> bool:
    """The "not" of "can not let it go" is part of the grudge, and does not deny it."""
    marks = term.clause.marks if "grudge" in term.flags else ()
    return any(label == "not" and start < term.start < end for start, end, label in marks)


def _is_negated(text: Text, term: Term, earliest: int, edge: int) -> bool:
    """Whether an odd number of negations starts between `earliest` and `edge`, within reach."""
    reach = _CLOSE_REACH if term.flags & WEIGHTY else _NEGATION_REACH
    marks = term.clause.marks
    negated = False
    for _, end, label in marks[bisect_left(marks, (earliest,)) : bisect_left(marks, (edge,))]:
        if label == "not" and words_between(text, end, edge) <= reach:
            negated = not negated
    return negated


def _modify_after(text: Text, term: Term) -> int:
    """Apply a degree word that follows the term, as in 开心死了. Returns where the two end."""
    degrees = text.found("emotion_degree")
    index = bisect_left(degrees, (term.end,))
    if index == len(degrees):
        return term.end
    start, end, label = degrees[index]
    side, factor = _degree(label)
    if side != "after" or words_between(text, term.end, start):
        return term.end
    if factor < 0:
        term.negate()
    else:
        term.scale(factor)
    return end
