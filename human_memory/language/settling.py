"""Read whether some words tell of a promise kept, or of letting a grudge go."""

from __future__ import annotations

from bisect import bisect_left
from datetime import datetime

from ..records import Value
from .clauses import SELF, Clause, clauses
from .dates import asked_days
from .words import Match, Text

LIST = "settling"
_ANY_ACT = "finished"
_UNREAL = frozenset(("ask", "wish", "suppose", "quoted"))
_PEACEFUL = frozenset(("letting-go", "at-peace"))
_NOT_THE_THING = frozenset(("plan", "ahead", "note"))  # labels of kinds.txt
_THINGS = (
    "put-down",
    "feelings",
    "introduction",
    "new-home",
    "new-work",
)  # may be what is promised
MOSTLY = 2 / 3


class Deed(Value):
    """Something to do or done."""

    acts: frozenset[str]
    things: frozenset[str]  # stems, and single Chinese characters, which survive any cut


def _within(text: Text, start: int, end: int) -> list[Match]:
    return [match for match in text.found(LIST) if start <= match[0] < end]


def _deed(text: Text, start: int, end: int, acts: set[str], said: datetime) -> Deed:
    spans = [
        *((first, last) for first, last, label in text.found(LIST) if label not in _THINGS),
        *((first, last) for first, last, label in text.found("kinds") if label in _NOT_THE_THING),
        *((first, last) for first, last, _ in asked_days(text, said)),
    ]
    skipped = {at for first, last in spans for at in range(first, last)}
    things: set[str] = set()
    for word, at in zip(text.words, text.starts, strict=True):
        if start <= at < end and not word.is_stop and word.text[0].isalnum():
            pieces = word.text if text.shape[at] == "H" else [word.stem]
            things.update(piece for n, piece in enumerate(pieces, at) if n not in skipped)
    return Deed(acts=frozenset(acts), things=frozenset(things))


def promised(text: Text, said: datetime) -> Deed:
    acts = {label for _, _, label in text.found(LIST) if label.startswith("act ")}
    return _deed(text, 0, len(text.folded), acts, said)


def _is_past_form(text: Text, start: int) -> bool:
    verb = text.words[bisect_left(text.starts, start)]
    return len(verb.forms) > 1 and not verb.text.endswith(("s", "ing"))


def _done_acts(text: Text, matches: list[Match]) -> set[str]:
    is_over = any(label == "over" for _, _, label in matches)
    acts = set()
    for start, _, label in matches:
        if label == _ANY_ACT:
            acts.add(label)
        elif label.startswith("act "):
            is_done = is_over if text.shape[start] == "H" else _is_past_form(text, start)
            acts.update([label] if is_done else [])
    return acts


def _is_plain_telling(clause: Clause) -> bool:
    return _UNREAL.isdisjoint(clause.labels) and clause.subject == SELF


def deeds_done(text: Text, said: datetime) -> list[Deed]:
    """What the speaker says that they have done, clause by clause."""
    if not _done_acts(text, list(text.found(LIST))):
        return []
    deeds = []
    for clause in clauses(text):
        matches = _within(text, clause.start, clause.end)
        undone = "not" in clause.labels or any(label == "unfinished" for _, _, label in matches)
        if not undone and _is_plain_telling(clause) and (acts := _done_acts(text, matches)):
            deeds.append(_deed(text, clause.start, clause.end, acts, said))
    return deeds


def fit(done: Deed, promise: Deed) -> float:
    """How well a deed keeps a promise, from 0 for not at all to 1."""
    shared = done.things & promise.things
    same_act = not done.acts.isdisjoint(promise.acts)
    fewest = min(len(done.things), len(promise.things))
    lone_character = len(shared) == 1 and not min(shared).isascii()
    if not (same_act or _ANY_ACT in done.acts) or not shared or len(shared) < MOSTLY * fewest:
        return 0.0
    if lone_character and not (same_act and done.things == promise.things):
        return 0.0
    return len(shared) / len(done.things)


def overlap(things: frozenset[str], cues: str) -> float:
    """How many words of these a memory's stored cues hold. Two characters make a Chinese word."""
    stems = cues.split()
    return sum(thing in stems if thing.isascii() else (thing in cues) / 2 for thing in things)


def lets_go(text: Text) -> bool:
    """Whether the speaker says, and means, that they are letting something go."""
    labels = text.labels(LIST)
    if _PEACEFUL.isdisjoint(labels):
        return False
    for clause in clauses(text):
        matches = _within(text, clause.start, clause.end)
        by_hand = any(label == "put-down" for _, _, label in matches)
        is_meant = _UNREAL.isdisjoint(clause.labels - {"wish"}) and not by_hand
        for start, end, label in matches if is_meant else ():
            denied = clause.negated(start) or text.folded.startswith("不", end)
            if label == "at-peace" or (label == "letting-go" and not (denied or clause.wished)):
                return True
    return False
