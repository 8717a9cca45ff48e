"""Question sets: read them, load them into a store, and mark answers. See docs/benchmarks.md."""

from __future__ import annotations

import json
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from statistics import fmean
from typing import Any

from human_memory import Memory

Row = dict[str, Any]
Search = Callable[[str, str], list[str]]  # (question, when it is asked) -> ids, best first
Engine = Callable[[Row], AbstractContextManager[Search]]
OWN_SETS = Path(__file__).resolve().parent.parent / "tests" / "data"
DEPTH = 10


def read(path: str | Path) -> list[Row]:
    return [
        json.loads(line) for line in Path(path).read_text("utf-8-sig").split("\n") if line.strip()
    ]


def asked_at(bank: Row, question: Row) -> str:
    """The question's own time, or else the day after the last memory."""
    if "day_after" not in bank:
        times = [datetime.fromisoformat(m["at"]) for m in bank["memories"] if m.get("at")]
        bank["day_after"] = (max(times, default=datetime.now()) + timedelta(days=1)).isoformat()
    return str(question.get("at", bank["day_after"]))


@contextmanager
def loaded(bank: Row) -> Iterator[Memory]:
    """A scratch store of the bank's memories, each with its id as its ref."""
    with tempfile.TemporaryDirectory() as folder, Memory(Path(folder, "memory.db")) as memory:
        memory.remember_many(
            {"content": m["text"], "ref": str(m["id"])}
            | {key: m[key] for key in ("at", "speaker", "session") if m.get(key)}
            for m in bank["memories"]
        )
        yield memory


def searcher(memory: Memory) -> Search:
    return lambda query, at: [
        str(hit.ref) for hit in memory.recall(query, top_k=DEPTH, at=at, touch=False)
    ]


@contextmanager
def product(bank: Row) -> Iterator[Search]:
    with loaded(bank) as memory:
        yield searcher(memory)


def is_right(question: Row, found: Sequence[str]) -> bool:
    """Evidence near the top, with nothing stale above it; or nothing, when nothing answers."""
    evidence, stale = set(map(str, question["evidence"])), set(map(str, question["stale"]))
    if not evidence:
        return not found
    if question["category"] == "coexist":
        return len(evidence.intersection(found[:5])) >= min(len(evidence), 3)
    top = found[: 5 if question["category"] == "implicit" else 3]
    return next((ref in evidence for ref in top if ref in evidence | stale), False)


def marks(bank: Row, question: Row, found: Sequence[str]) -> dict[str, float]:
    """Sets that mark stale memories are scored right or wrong, the others by recall at k."""
    if "stale" in question:
        right = float(is_right(question, found))
        return dict.fromkeys(("right", bank["lang"], question["category"]), right)
    evidence = set(map(str, question["evidence"]))
    return {f"R@{k}": len(evidence.intersection(found[:k])) / len(evidence) for k in (DEPTH, 3)}


def means(all_marks: Sequence[dict[str, float]]) -> dict[str, float]:
    by_name: defaultdict[str, list[float]] = defaultdict(list)
    for question_marks in all_marks:
        for name, mark in question_marks.items():
            by_name[name].append(mark)
    return {name: fmean(values) for name, values in by_name.items()}


def marked(bank: Row, search: Search) -> list[dict[str, float]]:
    return [marks(bank, q, search(q["q"], asked_at(bank, q))) for q in bank["questions"]]


def score(banks: Sequence[Row], engine: Engine = product) -> dict[str, float]:
    all_marks = []
    for bank in banks:
        with engine(bank) as search:
            all_marks += marked(bank, search)
    return means(all_marks)


def summary(scores: dict[str, float]) -> str:
    return "  ".join(f"{name} {value:.3f}" for name, value in scores.items())
