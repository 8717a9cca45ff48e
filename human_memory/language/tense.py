"""Tell whether the words around a time look back or ahead, by `lexicon/tense.txt`."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from .date_resolving import AHEAD, PAST, UNMARKED
from .literal import literal_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .words import Text, Word

_PAST_AUXILIARIES = ("had", "was", "were")


def _is_past_form(word: Word) -> bool:
    return word.text in _PAST_AUXILIARIES or (word.text.endswith("ed") and len(word.forms) > 1)


def _is_past_verb(words: list[Word], index: int) -> bool:
    """Not so in "is booked" or "our adopted son"."""
    describes = index and words[index - 1].text in literal_list("date_parts")["before_adjective"]
    return not describes and _is_past_form(words[index])


def marks(text: Text, start: int, end: int) -> dict[str, int]:
    """The labels that apply between two positions, each with where it last begins."""
    matches, words, starts = text.found("tense"), text.words, text.starts
    found: dict[str, int] = {}
    covered: set[int] = set()
    for first, last, label in matches[
        bisect_left(matches, (start,)) : bisect_left(matches, (end,))
    ]:
        index = bisect_right(starts, first) - 1
        was = index > 0 and words[index - 1].text in _PAST_AUXILIARIES  # "was going to"
        if label in ("ahead", "plan", "forward") and (_is_past_form(words[index]) or was):
            label = "past"
        found[label] = first
        if label != "moved":
            covered.update(range(index, bisect_left(starts, last)))
    for index in range(bisect_left(starts, start), bisect_left(starts, end)):
        written = words[index].text
        if index in covered:
            continue
        if "了" in written[1:]:  # inside a word, as in 搬了家
            found["done"] = max(starts[index], found.get("done", 0))
        elif written[-2:] == "ed" and _is_past_verb(words, index):
            found["past"] = starts[index]
    return found


def _looks_back(found: dict[str, int], position: int) -> bool:
    """了 before the time, as in 买了周五的票, says nothing of it."""
    return "past" in found or found.get("done", -1) >= position


def stated_tense(found: dict[str, int], position: int) -> int:
    """For a time at this position. "Said I will go on Friday" looks ahead."""
    if "ahead" in found or "agreed" in found:
        return AHEAD
    if _looks_back(found, position):
        return PAST
    return AHEAD if "plan" in found else UNMARKED


def asked_tense(found: dict[str, int], position: int) -> int:
    """A question looks back unless it plainly looks ahead."""
    return AHEAD if "forward" in found and not _looks_back(found, position) else PAST
