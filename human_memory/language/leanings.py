"""Add up how the words of a short message lean: towards being kept, and towards each kind.

This is a second opinion for what no word list foresaw. The weights stand in
`lexicon/literal/leanings.txt`, which `benchmarks/leaning_weights.py` writes.
"""

from __future__ import annotations

import os
import sys
from bisect import bisect_left
from functools import cache, lru_cache, partial

from ..records import KINDS, Dates, Feeling
from .clauses import OTHER, SELF, YOU
from .signs import has_past_verb, lineage, signs
from .wordlists import FOLDER
from .words import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

PATH = os.path.join(FOLDER, "literal", "leanings.txt")
OUTCOMES = ("keep", *KINDS)
TENTHS = 10  # weights are whole tenths of a logit
LONGEST = 16  # words and marks: the weights were fitted to nothing much longer

_FAMILIES = ("word", "first", "last", "concept", "sign")
_CACHED = 1 << 15
# A clue's weights share one integer, 16 bits to each outcome, so that one addition adds them all.
_BITS = 16
EVEN = 1 << (_BITS - 1)  # the total that leans neither way
_ALL_EVEN = sum(EVEN << (_BITS * place) for place in range(len(OUTCOMES)))
_SUBJECTS = {SELF: "subject-self", YOU: "subject-you", OTHER: "subject-other"}
_LENGTHS = ("tiny", "short", "middling", "long")
_STRENGTHS = ("unfelt", "faint", "felt", "strong", "strong")


def leanings(text: Text, feeling: Feeling, dates: Dates) -> Sequence[int]:
    """The totals in the order of `OUTCOMES`. Empty for a long text, or another language."""
    if len(text.words) > LONGEST or not text.words or text.shape[text.starts[0]] in "xU":
        return ()
    known = text.memo.get("leanings")
    if not isinstance(known, list):
        total = _ALL_EVEN
        for weigh, items in zip(_WEIGHERS, _sightings(text, feeling, dates), strict=True):
            total = sum(map(weigh, items), total)
        lanes = memoryview(total.to_bytes(len(OUTCOMES) * _BITS // 8, sys.byteorder)).cast("H")
        known = text.memo["leanings"] = lanes.tolist()[:: 1 if sys.byteorder == "little" else -1]
    return known


def clues(text: Text, feeling: Feeling, dates: Dates) -> list[str]:
    """The names of the rows that `leanings` adds up."""
    families = zip(_FAMILIES, _sightings(text, feeling, dates), strict=True)
    return [clue for family, items in families for item in items for clue in _names(family, item)]


def _sightings(text: Text, feeling: Feeling, dates: Dates) -> tuple[Iterable[str], ...]:
    """What the text shows of each of `_FAMILIES`."""
    words = [word.text for word in text.words]
    shown = {
        "any",
        _LENGTHS[min(len(words) // 3, len(_LENGTHS) - 1)],
        _STRENGTHS[int(abs(feeling.valence) * 4)],
        feeling.emotion or "unnamed",
        "due" if dates.due else "dated" if dates.happened else "undated",
    }
    for each in signs(text):
        clause = each.clause
        shown.update(each.found, clause.labels)
        if clause.named:
            shown.add(_SUBJECTS.get(clause.subject, "subject-role"))
        if has_past_verb(text, clause):
            shown.add("did")
    if SELF not in shown and "own" not in shown:
        shown.add("no-speaker")
    concepts = [label for _, _, label in text.found("concepts")]
    return set(words), words[:1], words[-1:], concepts, shown


def _names(family: str, item: str) -> list[str]:
    """A concept also counts as its broadest one, and a Chinese word as its characters."""
    if family == "concept":
        names = lineage(item)
        return [f"concept {names[0]}", f"field {names[-1]}"]
    if item[0].isdigit() or item.isspace():
        return [f"{family} 0"] if item[0].isdigit() else []
    parts = item if family == "word" and len(item) > 1 and not item.isascii() else ""
    return [f"{family} {name}" for name in (item, *parts)]


@cache
def _rows() -> list[bytes]:
    """In sorted order, so that a new process parses only the rows that it needs."""
    with open(PATH, "rb") as file:
        return file.read().splitlines()


def _packed(family: str, item: str) -> int:
    rows, total = _rows(), 0
    for name in _names(family, item):
        key = f"{name} | ".encode("utf-8", "replace")
        for row in rows[(at := bisect_left(rows, key)) : at + 1]:
            for weight in row[len(key) :].decode().split(", ") if row.startswith(key) else ():
                outcome, tenths = weight.split()
                total += int(tenths) << (_BITS * OUTCOMES.index(outcome))
    return total


_WEIGHERS = [lru_cache(_CACHED)(partial(_packed, family)) for family in _FAMILIES]
