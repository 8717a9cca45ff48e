"""The cost of digest, mood and context, and how much of a person's memories context leaves out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from human_memory import Memory

from . import sets
from .workload import NOW, Figure, Workload, side_by_side, timed

_RUNS = 20
_RECALLED = 5  # what `recall` returns by default


def measure(workload: Workload) -> Iterator[Figure]:
    for size in workload.sizes(100_000):
        yield from _speed(workload, size)
    yield from _thrift(workload)


def _speed(workload: Workload, size: int) -> Iterator[Figure]:
    path = workload.store(size)

    def freshly_opened(call: str) -> None:
        with Memory(path) as opened:
            getattr(opened, call)(at=NOW)

    for call in ("digest", "mood", "plans"):
        timing = timed([call] * _RUNS, freshly_opened)
        yield Figure(f"{call}, {size:,}, with nothing cached", str(timing))
    with Memory(path) as memory:
        for call in ("digest", "mood"):
            timing = timed([call] * _RUNS, lambda name: getattr(memory, name)(at=NOW))
            yield Figure(f"{call}, {size:,}", str(timing))
        recall, context = side_by_side(
            workload.questions(100) * 2,
            lambda question: memory.recall(question, at=NOW, touch=False),
            lambda question: memory.context(question, at=NOW, touch=False),
        )
    yield Figure(f"context, {size:,}", f"{context}; recall {recall}")


def _thrift(workload: Workload) -> Iterator[Figure]:
    banks = [bank for path in workload.set_paths for bank in sets.read(path) if "memories" in bank]
    shown = whole = answerable = in_context = in_recall = 0
    for bank in banks:
        with sets.loaded(bank) as memory:
            refs = {record.id: record.ref for record in memory.list()}
            for question in bank["questions"]:
                at, evidence = sets.asked_at(bank, question), set(map(str, question["evidence"]))
                text = memory.context(question["q"], at=at, touch=False)
                hits = memory.recall(question["q"], top_k=_RECALLED, at=at, touch=False)
                shown += len(text)
                whole += sum(len(said["text"]) + 1 for said in bank["memories"])
                answerable += bool(evidence)
                in_context += any(
                    refs[int(id)] in evidence for id in re.findall(r"\[#(\d+) ", text)
                )
                in_recall += any(hit.ref in evidence for hit in hits)
    if answerable:
        yield Figure("context, characters", f"{1 - shown / whole:.1%} fewer than all the memories")
        held = f"{in_context / answerable:.3f}; recall {in_recall / answerable:.3f}"
        yield Figure("context holds the evidence", held)
