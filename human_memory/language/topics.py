"""Group the sentences of a long message by what they are about."""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from math import inf, log

from .wordlists import entry
from .words import Text

_OPENING = 3  # the words of a new scene start among a sentence's first few
_LONGEST_TOPIC = 24  # sentences; beyond that nothing is one memory
# These run through any topic, so they tell none from another.
_EVERYWHERE = frozenset(("feeling", "person", "plan", "routine", "place", "identity", "colour"))
_PART_OF = {"exercise": "health"}  # told in one breath with it
# A topic draws its subjects from an urn that favours those drawn before. Costs are in nats.
_FAMILIARITY = 0.05  # how often each subject counts as drawn at the start
_SUBJECTS = 30  # about how many broadest concepts there are
_OPENING_COST = {"scene": 0.2, "": 1.2, "same": 6.0}
_BARE_OPENING_COST = 1.0  # more, for a sentence with no subject of its own


class Thread:
    """What ties one sentence to its neighbours."""

    __slots__ = ("link", "subjects")

    def __init__(self, text: Text) -> None:
        named = {(at, name) for at, _, label in text.found("concepts") for name in _broadest(label)}
        self.subjects = [name for _, name in named]
        flow = text.found("flow")
        opens = flow and flow[0][0] in text.starts[: _OPENING if flow[0][2] == "scene" else 1]
        self.link = flow[0][2] if opens else ""  # a label of flow.txt


@cache
def _broadest(label: str) -> tuple[str, ...]:
    concept = label.split(" ")[1]
    lineage = (concept, *entry(f"[{concept}]")[1])
    roots = [name for name in lineage if not entry(f"[{name}]")[0] and name not in _EVERYWHERE]
    return tuple(_PART_OF.get(name, name) for name in roots[:1])


def topic_starts(threads: list[Thread], in_paragraphs: bool) -> list[int]:
    """Which of one paragraph's sentences open a topic.

    Someone who writes in paragraphs has marked their topics already, so then only words such as
    "by the way" start another.
    """
    starts = [index for index, each in enumerate(threads) if not index or each.link == "shift"]
    found: list[int] = []
    for start, end in pairwise([*starts, len(threads)]):
        if in_paragraphs and end - start <= _LONGEST_TOPIC:
            found.append(start)
        else:
            found += [start + index for index in _likeliest_starts(threads[start:end])]
    return found


def _likeliest_starts(threads: list[Thread]) -> list[int]:
    """The cut that makes the subjects least surprising, by dynamic programming."""
    costs = [0.0] + [inf] * len(threads)
    opened_at = [0] * len(costs)
    for start, first in enumerate(threads):
        cost = costs[start] + _OPENING_COST.get(first.link, 0.0)
        cost += _BARE_OPENING_COST * (not first.subjects)
        drawn: dict[str, int] = {}
        total = _FAMILIARITY * _SUBJECTS
        for end, thread in enumerate(threads[start : start + _LONGEST_TOPIC], start + 1):
            for subject in thread.subjects:
                before = drawn.get(subject, 0)
                cost += log(total / (before + _FAMILIARITY))
                drawn[subject] = before + 1
                total += 1
            if cost < costs[end]:
                costs[end], opened_at[end] = cost, start
    starts = [opened_at[-1]]
    while starts[-1]:
        starts.append(opened_at[starts[-1]])
    return starts[::-1]
