"""Loading and recall at each size, beside a bare FTS5 query and exhaustive ranking."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import closing
from statistics import fmean

from human_memory import Memory
from human_memory.recall.search import search
from human_memory.store.finding import Filter

from .baseline import Fts5
from .workload import BARE_PYTHON, NOW, ROOT, Figure, Workload, run, side_by_side, timed

_PEAK_MEMORY = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def measure(workload: Workload) -> Iterator[Figure]:
    yield from _loading(workload, min(20_000, workload.largest))
    for size in workload.sizes(10_000, 100_000, 1_000_000):
        yield from _recall(workload, size)
    yield _overlap(workload, min(100_000, workload.largest))
    yield from _new_process(workload, min(10_000, workload.largest))


def _loading(workload: Workload, size: int) -> Iterator[Figure]:
    items, path = list(workload.items(size)), workload.scratch("load")
    with Memory(path) as memory:
        start = time.perf_counter()
        memory.remember_many(items)
        yield Figure(
            f"remember_many, {size:,}", f"{size / (time.perf_counter() - start):,.0f} a second"
        )
    text = fmean(len(item["content"].encode()) for item in items)
    yield Figure(
        "file", f"{path.stat().st_size / size:.0f} bytes a memory, of which {text:.0f} text"
    )


def _recall(workload: Workload, size: int) -> Iterator[Figure]:
    """Each question is asked once, of a store just opened."""
    path = workload.folder / f"fts5-{size}.db"
    is_new = not path.exists()
    with closing(Fts5(str(path))) as table, Memory(workload.store(size)) as memory:
        if is_new:
            table.add(workload.texts(size))
        ours, bare = side_by_side(
            workload.questions(),
            lambda query: memory.recall(query, top_k=10, at=NOW, touch=False),
            table.search,
        )
    faster = f"{bare.median / ours.median:.1f}x and {bare.p95 / ours.p95:.1f}x as fast"
    yield Figure(f"recall, {size:,}", f"{ours}; FTS5 {bare}; {faster}")
    with Memory(workload.copy(size)) as memory:
        touching = timed(workload.questions(), lambda query: memory.recall(query, top_k=10, at=NOW))
    yield Figure(f"recall with touch, {size:,}", str(touching))


def _overlap(workload: Workload, size: int) -> Figure:
    shares = []
    with Memory(workload.store(size)) as memory, memory.store.reading():
        for query in workload.questions(60):
            quick, full = (
                {
                    hit.id
                    for hit in search(
                        memory.store, query, NOW, top_k=10, wanted=Filter(), exhaustive=every
                    )[0]
                }
                for every in (False, True)
            )
            if full:
                shares.append(len(quick & full) / len(full))
    return Figure(f"top 10 shared with exhaustive ranking, {size:,}", f"{fmean(shares):.1%}")


def _new_process(workload: Workload, size: int) -> Iterator[Figure]:
    command = [sys.executable, str(ROOT / "memcli.py"), "recall", f"--db={workload.copy(size)}"]
    ours, bare = side_by_side(
        workload.questions(40), lambda query: run([*command, query]), lambda _: run(BARE_PYTHON)
    )
    times = f"{ours}; bare Python {bare}; {ours.median / bare.median:.2f}x its time"
    yield Figure(f"memcli.py recall as a new process, {size:,}", times)
    if sys.platform == "linux":
        peak = int(run([sys.executable, "-c", _PEAK_MEMORY, *command, "where do I live"]))
        yield Figure("its peak memory", f"{peak / 1024:.0f} MB")
