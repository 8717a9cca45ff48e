"""Find the turns in a life that leave a lasting state behind, by `lexicon/turns.txt`."""

from __future__ import annotations

from bisect import bisect_left

from .clauses import OTHER, SELF, YOU, Clause
from .persons import DISTANT, is_unlisted, name_at
from .reading import Reading
from .signs import Signs, lineage, word_range
from .words import Text

_KINDS = {
    "moved": "identity",
    "hired": "identity",
    "switched": "habit",
    "couple": "relationship",
    "debt": "fact",
    "owes": "fact",
}
_UNREAL = frozenset(("wish", "suppose", "quoted", "ask"))
_NOT_YET = frozenset(("aim", "plan", "note"))
# The concepts that habits are made of, unlike the branch or the channel that one switches to.
_HABITUAL = frozenset(
    ("food", "health", "exercise", "transport", "hobby", "device", "habit-change")
)
_LEADS = frozenset(("just", "finally", "and", "recently", "officially", "have"))
_NOT_DONE = frozenset(("should", "to", "might", "could", "can", "would", "it", "that"))


def turn_in(reading: Reading) -> tuple[str, str]:
    """The first turn that is told as so, and the kind that it makes. Both are empty for none."""
    matches = reading.text.found("turns")
    for each in reading.told if matches else ():
        clause = each.clause
        first, last = (bisect_left(matches, (at,)) for at in (clause.start, clause.end))
        for start, _, turn in matches[first:last] if _UNREAL.isdisjoint(clause.labels) else ():
            if turn in _KINDS and _holds(reading, each, turn, start):
                return turn, _kind(reading, each, turn, start)
    return "", ""


def _kind(reading: Reading, each: Signs, turn: str, start: int) -> str:
    """Another person's new home or habit is no part of who the speaker is."""
    subject = each.clause.subject
    if _KINDS[turn] in ("fact", "relationship") or _is_speakers(reading.text, each.clause, start):
        return _KINDS[turn]
    return "fact" if subject in DISTANT or subject in (SELF, YOU, OTHER) else "relationship"


def _is_speakers(text: Text, clause: Clause, start: int) -> bool:
    """With no subject it is, unless what may be a name stands first: 刘敏搬走了."""
    if clause.named:
        return clause.subject in (SELF, YOU)
    before = (text.words[index] for index in word_range(text, clause.opening, start))
    strays = (word for word in before if not (word.is_stop or word.is_common))
    return clause.subject == SELF and not any(
        is_unlisted(word) or (word.text.isascii() and not word.tags) for word in strays
    )


def _holds(reading: Reading, each: Signs, turn: str, start: int) -> bool:
    text, found = reading.text, each.found
    if each.clause.negated(start) or "code" in found:
        return False
    if turn == "owes":  # and not an email or an apology
        return "sum" in text.labels("turns") or any(word.text[-1].isdigit() for word in text.words)
    if not _NOT_YET.isdisjoint(found):
        return False
    if turn in ("hired", "debt"):  # the job is theirs before its first day
        return True
    if "ahead" in found or (turn == "couple" and reading.dates.due):
        return False
    if turn == "couple":
        return True
    if text.shape[start] != "H" and not _is_by_person(text, each.clause, start):
        return False
    return _is_habitual(reading) if turn == "switched" else _moves_house(reading, each, start)


def _is_by_person(text: Text, clause: Clause, start: int) -> bool:
    """Not so in "the meeting moved to Friday" or "I should quit smoking"."""
    if start <= clause.opening:
        return True
    before = bisect_left(text.starts, start) - 1
    if clause.named:
        return text.words[before].text not in _NOT_DONE
    return text.words[before].text in _LEADS or bool(name_at(text, before))


def _moves_house(reading: Reading, each: Signs, start: int) -> bool:
    """Not so in 周六搬到新家 or 把沙发搬到阳台."""
    before = reading.text.folded[each.clause.start : start]
    is_done = reading.happened or not reading.dates.due
    return is_done and "把" not in before.replace("把家", "")


def _is_habitual(reading: Reading) -> bool:
    concepts = reading.text.found("concepts")
    return any(not _HABITUAL.isdisjoint(lineage(label)) for _, _, label in concepts)
