"""Tell a mere rewording from words that say something more, or something else."""

from __future__ import annotations

from bisect import bisect_left

from .clauses import Clause, clauses
from .persons import people
from .words import Text

_SPEAKER = frozenset(("i", "我", "本人"))
_MEANINGFUL_MARKS = frozenset("+-%$€£¥<>=#")

Senses = dict[int, tuple[int, str]]  # where an entry starts -> where it ends, and what it means
Gist = tuple[str, bool, bool, tuple[str, ...]]  # subject, asked, supposed, meanings in order


def restates(new: Text, old: Text) -> bool:
    """Whether every clause of `new` says what a whole clause of `old` says.

    Order counts, since it carries who does what to whom. In doubt the answer is no: a needless
    second memory costs little, and a swallowed detail is lost.
    """
    said, known = _gists(new), _gists(old)
    if not said:
        return False
    if len(said) == 1:
        return said[0] in known[:1] or (said[0] in known and _stands_alone(old))
    return said == known[: len(said)] or (sorted(said) == sorted(known) and _stands_alone(old))


def _stands_alone(text: Text) -> bool:
    """Whether each clause names its subject, and so means the same wherever it stands."""
    return all(clause.named and not (clause.past or clause.quoted) for clause in clauses(text))


def _gists(text: Text) -> list[Gist]:
    senses = _senses(text)
    return [
        (clause.subject, clause.asked, clause.supposed, meanings)
        for clause in clauses(text)
        if (meanings := _meanings(text, clause, senses))
    ]


def _senses(text: Text) -> Senses:
    senses = {start: (end, role) for start, end, role in people(text) if _is_one_person(role)}
    for start, end, label in text.found("restating"):
        senses[start] = (end, text.folded[start:end] if label == "past" else label)
    return senses


def _is_one_person(role: str) -> bool:
    """Mum and mother are the same person, while 姐姐 and 妹妹 are two sisters."""
    return role in ("mother", "father", "wife", "husband", "girlfriend", "boyfriend")


def _meanings(text: Text, clause: Clause, senses: Senses) -> tuple[str, ...]:
    meanings: list[str] = []
    covered = 0
    for index in range(
        bisect_left(text.starts, clause.start), bisect_left(text.starts, clause.end)
    ):
        word, start = text.words[index], text.starts[index]
        if start < covered:
            continue
        if start in senses and senses[start][0] >= text.ends[index] and not _is_label(text, start):
            covered, meaning = senses[start]
        elif word.text.isalnum():
            meaning = word.text
        else:
            is_mark = word.text.isascii() and (len(word.text) == 1 or word.text == "'s")
            meaning = "slack" if is_mark and word.text not in _MEANINGFUL_MARKS else word.text
        if word.text[0].isdigit() and text.folded[start - 1 : start] == "-":
            meaning = "-" + meaning
        if meaning != "slack" and not (word.text in _SPEAKER and not meanings):
            meanings.append(meaning)
    return tuple(meanings)


def _is_label(text: Text, start: int) -> bool:
    """The A of "vitamin A" and "plan A" is no article."""
    return (
        start > 0 and text.cased[start] == "A" and not text.cased[start + 1 : start + 2].isalpha()
    )
