"""Join date words into time expressions, by the patterns in `lexicon/literal/date_patterns.txt`."""

from __future__ import annotations

from functools import cache, lru_cache

from .date_words import is_content, kinds_of, next_word, runs
from .literal import literal_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .date_words import Kinds
    from .words import Text

    Slots = dict[str, Any]  # what an expression says, such as {"month": 3, "day": 5}
    Tree = dict[str, Any]  # the next kind -> the rest of each pattern; "" -> its label

_CACHED_RUNS = 1 << 12
# What the word before an expression tells about it.
_LEADS = ("since", "for", "every", "instead", "between", "to", "by", "lead_of_day")
_LOWEST_USUAL_RANK = 5


class Phrase:
    """One time expression. It is shared between texts, so nothing changes it once it is read."""

    __slots__ = ("first", "joins", "last", "levels", "slots")

    def __init__(self, first: int, last: int, levels: set[str], slots: Slots) -> None:
        self.first = first  # its words within their run
        self.last = last
        self.levels = levels
        self.slots = slots
        self.joins = False  # it ends a range that the expression before it begins


def phrases(text: Text) -> list[tuple[int, int, Phrase]]:
    """The start and end of each time expression, in order, and what it says."""
    found = []
    for run in runs(text):
        for phrase in _read(tuple([word for word, _, _ in run])):
            start, end = run[phrase.first][1], run[phrase.last][2]
            if not (_may_be_rank(phrase) and is_content(next_word(text, end))):
                found.append((start, end, phrase))
    return found


def _may_be_rank(phrase: Phrase) -> bool:
    """As in "the 3rd violin". Few things are ranked as far down as "on the 19th"."""
    slots = phrase.slots
    if phrase.levels != {"day"} or "day_sign" in slots:
        return False
    return slots["day"] <= _LOWEST_USUAL_RANK or "lead_of_day" not in slots


@cache
def _patterns() -> Tree:
    tree: Tree = {}
    for label, patterns in literal_list("date_patterns").items():
        for pattern in patterns:
            nodes = [tree]
            for choices in pattern.split():
                nodes = [node.setdefault(kind, {}) for kind in choices.split("/") for node in nodes]
            for node in nodes:
                node[""] = label
    return tree


def _longest(words: list[Kinds], at: int, tree: Tree) -> tuple[int, str, Slots] | None:
    """Where the longest pattern from here ends, its label, and the slots it fills."""
    best: tuple[int, str, Slots] | None = (at, tree[""], {}) if "" in tree else None
    if at < len(words):
        for kind, value in words[at].items():
            if kind in tree:
                rest = _longest(words, at + 1, tree[kind])
                if rest and (best is None or rest[0] > best[0]):
                    slots = value if isinstance(value, dict) else {kind.partition(".")[0]: value}
                    best = rest[0], rest[1], rest[2] | slots
        if "glue" in words[at] and tree is not _patterns():
            rest = _longest(words, at + 1, tree)
            if rest and rest[2] and (best is None or rest[0] > best[0]):
                best = rest
    return best


def _pieces(words: list[Kinds]) -> list[Phrase]:
    pieces, at = [], 0
    while at < len(words):
        match = _longest(words, at, _patterns())
        while match and _is_quantity(words, at, match[0], match[2]):
            match = _longest(words[: match[0] - 1], at, _patterns())
        if match is None:
            at += 1
            continue
        end, label, slots = match
        fields = label.split()
        slots |= dict(field.split("=") for field in fields if "=" in field)
        pieces.append(Phrase(at, end - 1, {field for field in fields if "=" not in field}, slots))
        at = end
    return pieces


def _is_quantity(words: list[Kinds], first: int, end: int, slots: Slots) -> bool:
    """Whether a number belongs to its neighbour: "3号线", "2000 steps", "version 1.2.2024"."""
    numeric = ("count", "year", "written", "written.short")
    if first and "label" in words[first - 1] and any(kind in words[first] for kind in numeric):
        return True
    if first and "count" in words[first - 1] and slots.get("years") == 1:
        return True  # 十来年 is about ten years
    if end == len(words):
        return False
    last, following = words[end - 1], words[end]
    if "plural" in following:  # "Sunday nights" is a habit
        return True
    if "day.ordinal" in last and end - first == 1:
        return "measure" in following or "unit" in following
    if any(kind in last for kind in numeric):
        fraction = "written.short" in last and "glue" in following
        counted = "unit" in following and "day_sign" not in following
        return fraction or counted or "measure" in following
    return (
        "measure" in following and "month" not in slots and ("day_sign" in last or "oclock" in last)
    )


def _can_join(words: list[Kinds], left: Phrase, right: Phrase) -> bool:
    between = words[left.last + 1 : right.first]
    if not all("glue" in kinds or "link" in kinds for kinds in between):
        return False
    if any("comma" in kinds for kinds in between):
        new_frame = "frame" in right.levels and "year" not in right.slots
        if new_frame or "bound" in left.levels | right.levels:
            return False
    if "gap" in left.levels and "frame" not in right.levels and "for" in _before(words, left.first):
        return False  # a stay: "for three weeks from 18 December"
    if "gap" in right.levels or ("part" in words[right.first] and "frame" in left.levels):
        return False  # these lead the expression they belong to
    return left.levels & right.levels <= {"bound"}


def _join(left: Phrase, right: Phrase) -> Phrase:
    levels = left.levels | right.levels
    if "bound" not in left.levels & right.levels:
        levels.discard("bound")
    if left.levels == {"gap", "bound"}:  # its count and unit are not the other piece's
        return Phrase(left.first, right.last, levels, right.slots | {"offset": left.slots})
    return Phrase(left.first, right.last, levels, left.slots | right.slots)


def _stands(words: list[Kinds], phrase: Phrase, before: Kinds) -> bool:
    """Whether these words are a time here, since "may" and "2000" often are not."""
    if "bound" in phrase.levels:
        return False
    needs = words[phrase.first].get("needs") if phrase.first == phrase.last else None
    return needs is None or needs in before or phrase.joins


def _before(words: list[Kinds], at: int) -> Kinds:
    """The kinds of the word before, and of any glue in between."""
    kinds: Kinds = {}
    for earlier in reversed(words[:at]):
        kinds |= earlier
        if "glue" not in earlier:
            break
    return kinds


@lru_cache(_CACHED_RUNS)
def _read(run: tuple[str, ...]) -> list[Phrase]:
    words = [kinds_of(word) for word in run]
    joined: list[Phrase] = []
    for piece in _pieces(words):
        if joined and _can_join(words, joined[-1], piece):
            piece = _join(joined.pop(), piece)
        joined.append(piece)
    found: list[Phrase] = []
    for phrase in joined:
        before = _before(words, phrase.first)
        if found and all("glue" in kinds for kinds in words[found[-1].last + 2 : phrase.first]):
            opened = "and" in before and "between" in found[-1].slots
            phrase.joins = phrase.first > found[-1].last + 1 and ("to" in before or opened)
        opens_range = (
            phrase is not joined[-1] and "to" in words[phrase.last + 1] and "month" in phrase.slots
        )
        if _stands(words, phrase, before) or opens_range:
            phrase.slots |= {lead: True for lead in _LEADS if lead in before}
            if any("deadline" in kinds for kinds in words[phrase.last + 1 : phrase.last + 2]):
                phrase.slots["by"] = True
            found.append(phrase)
    return found
