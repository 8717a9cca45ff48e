"""Group the sentences of a long message by what they are about."""

from __future__ import annotations

from functools import cache

from .wordlists import entry
from .words import Text

_OPENING = 4  # a sentence's link to the one before starts within this many characters
_AHEAD = 2  # sentences compared with the topic so far
_LEAST_SUBJECTS = 2  # fewer say too little to show that the topic has changed
_LONGEST_TOPIC = 40  # sentences; beyond that nothing is one memory


class Thread:
    """What ties one sentence to its neighbours."""

    __slots__ = ("link", "subjects")

    def __init__(self, text: Text) -> None:
        self.subjects = {
            name for _, _, label in text.found("concepts") for name in _broadest(label)
        }
        flow = text.found("flow")
        opens = flow and flow[0][0] <= (_OPENING if flow[0][2] == "scene" else 0)
        self.link = flow[0][2] if opens else ""  # a label of flow.txt


@cache
def _broadest(label: str) -> tuple[str, ...]:
    concept = label.split(" ")[1]
    lineage = (concept, *entry(f"[{concept}]")[1])
    return tuple(name for name in lineage if not entry(f"[{name}]")[0])


def topic_starts(threads: list[Thread], in_paragraphs: bool) -> list[int]:
    """Which of one paragraph's sentences open a topic.

    Someone who writes in paragraphs has marked their topics already, so then only words such as
    "by the way" start another.
    """
    starts = [0]
    so_far: set[str] = set()
    for index, thread in enumerate(threads):
        if index and (
            thread.link == "shift"
            or index - starts[-1] >= _LONGEST_TOPIC
            or (not in_paragraphs and _turns(so_far, threads[index : index + _AHEAD + 1]))
        ):
            starts.append(index)
            so_far = set()
        so_far |= thread.subjects
    return starts


def _turns(so_far: set[str], coming: list[Thread]) -> bool:
    """Whether the first of the coming sentences leaves the subjects spoken of so far."""
    first = coming[0]
    if first.link == "same" or not so_far:
        return False
    ahead = list(first.subjects)
    for thread in coming[1:]:
        if thread.link in ("shift", "scene"):
            break
        ahead += thread.subjects
    shared = sum(subject in so_far for subject in ahead)
    if first.link == "scene":
        return 2 * shared <= len(ahead) and bool(ahead)
    fresh = bool(first.subjects) and so_far.isdisjoint(first.subjects)
    return fresh and not shared and len(ahead) >= _LEAST_SUBJECTS
