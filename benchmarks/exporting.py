"""Exports, the way back in, backups, restoring, and a hard delete that reaches the backups."""

from __future__ import annotations

import time
import tracemalloc
from collections.abc import Callable, Iterator
from datetime import timedelta

from human_memory import Memory
from human_memory.exchange import lossless, obsidian
from human_memory.store import backups

from .workload import NOW, Figure, Workload

_DAYS_OF_BACKUPS = 5


def _took(name: str, work: Callable[[], object]) -> Figure:
    start, busy = time.perf_counter(), time.process_time()
    work()
    seconds, busy = time.perf_counter() - start, time.process_time() - busy
    return Figure(name, f"{seconds:.1f} s ({busy:.1f} s of processor time)")


def measure(workload: Workload) -> Iterator[Figure]:
    size = min(100_000, workload.largest)
    yield from _exports(workload, size)
    yield from _vault(workload, min(10_000, size))
    yield from _backups(workload, size)


def _exports(workload: Workload, size: int) -> Iterator[Figure]:
    folder = workload.scratch("exports").parent
    with Memory(workload.store(size)) as memory, Memory(folder / "back.db") as back:
        yield _took(f"export {size:,} as JSON", lambda: memory.export(folder / "all.json"))
        yield _took("  as CSV", lambda: memory.export(folder / "all.csv", "csv"))
        tracemalloc.start()
        memory.export(folder / "traced.json")
        peak, written = tracemalloc.get_traced_memory()[1], (folder / "all.json").stat().st_size
        tracemalloc.stop()
        yield Figure("  most held by Python", f"{peak / 1e6:.0f} MB, for {written / 1e6:.0f} MB")

        def bring_back() -> None:
            path = str(folder / "all.json")
            lossless.bring_back(back.store, path, NOW, origin="bench", dry_run=False)

        yield _took("import that JSON into an empty store", bring_back)
        yield _took("  and again", bring_back)
        questions = workload.questions(100)
        equal = sum(
            memory.recall(q, touch=False, at=NOW) == back.recall(q, touch=False, at=NOW)
            for q in questions
        )
        yield Figure("  questions with equal hits and scores", f"{equal} of {len(questions)}")


def _vault(workload: Workload, size: int) -> Iterator[Figure]:
    vault = str(workload.scratch("vault").parent)
    with Memory(workload.store(size)) as memory:
        yield _took(f"export {size:,} to Obsidian", lambda: memory.export(vault, "obsidian"))
        yield _took("  refresh", lambda: memory.export(vault, "obsidian"))
        yield _took(
            "  look for edits",
            lambda: obsidian.bring_back(memory.store, vault, NOW, origin="bench", dry_run=True),
        )


def _backups(workload: Workload, size: int) -> Iterator[Figure]:
    with Memory(workload.copy(size)) as memory:
        yield _took(f"hard delete among {size:,}", lambda: memory.delete(1, hard=True))
        yield _took("daily backup", lambda: backups.rotate(memory.store, NOW))
        for day in range(1, _DAYS_OF_BACKUPS):
            backups.rotate(memory.store, NOW + timedelta(day))
        yield _took(
            f"hard delete with {_DAYS_OF_BACKUPS} backups", lambda: memory.delete(2, hard=True)
        )
        yield _took("restore", memory.restore)
