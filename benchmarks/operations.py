"""Every everyday operation through the library, the command line and MCP, small and large."""

from __future__ import annotations

import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing

from human_memory import Memory
from human_memory.interfaces.operations import offered
from human_memory.interfaces.operations.table import CLI, MCP, Call, Operation, perform

from . import servers
from .workload import ROOT, Figure, Workload, run, side_by_side, timed

Arguments = dict[str, object]
_REPEATS, _NEW_PROCESSES = 40, 7


def _calls(workload: Workload, size: int, count: int, seed: int) -> dict[str, list[Arguments]]:
    """Arguments for each operation, in an order in which each can follow the one before."""
    texts = list(workload.texts(3 * count, seed))
    ids: list[Arguments] = [{"id": 1 + (n * 7919 + seed) % size} for n in range(count)]
    questions: list[Arguments] = [{"query": query} for query in workload.questions(count)]
    return {
        "remember": [{"content": text} for text in texts[0::3]],
        "listen": [{"content": text} for text in texts[1::3]],
        "recall": questions,
        "context": questions,
        **{name: [{}] * count for name in ("list", "stats", "digest", "mood", "reflect", "plans")},
        "update": [id | {"content": text} for id, text in zip(ids, texts[2::3], strict=True)],
        "alias": [{"canonical": f"name{seed}x{n}", "alias": f"other{n}"} for n in range(count)],
        **dict.fromkeys(("get", "explain", "pin", "sleep", "resolve", "delete", "wake"), ids),
    }


def _each(
    calls: dict[str, list[Arguments]], interface: str, do: Callable[[Operation, Arguments], object]
) -> dict[str, float]:
    operations = {operation.name: operation for operation in offered(interface)}
    return {
        name: timed([(operations[name], each) for each in arguments], lambda c: do(*c)).median
        for name, arguments in calls.items()
        if name in operations
    }


def _medians(workload: Workload, size: int) -> dict[str, dict[str, float]]:
    path = workload.copy(size)
    command = [sys.executable, str(ROOT / "memcli.py"), f"--db={path}"]
    with Memory(path) as memory:
        memory.consolidate_daily()  # so that the server finds it done
        call = Call(open=lambda: memory, interface=CLI)
        library = _each(
            _calls(workload, size, _REPEATS, 11), CLI, lambda op, a: perform(op, call, a)
        )
    with servers.launch(path, "mcp") as server:
        mcp = _each(
            _calls(workload, size, _REPEATS, 12),
            MCP,
            lambda op, a: servers.ask(server, op.name, **a),
        )
    cli = _each(
        _calls(workload, size, _NEW_PROCESSES, 13),
        CLI,
        lambda op, arguments: run(
            [*command, op.name, *(f"--{k}={v}" for k, v in arguments.items())]
        ),
    )
    return {"library": library, "MCP": mcp, "CLI": cli}


def _durable_write(workload: Workload, size: int) -> Figure:
    bare = sqlite3.connect(workload.scratch("bare"), isolation_level=None)
    with closing(bare), Memory(workload.copy(size)) as memory:
        for statement in (
            "PRAGMA journal_mode = WAL",
            "PRAGMA synchronous = FULL",
            "CREATE TABLE t(x)",
        ):
            bare.execute(statement)
        ours, theirs = side_by_side(
            workload.texts(300, seed=10),
            memory.remember,
            lambda text: bare.execute("INSERT INTO t VALUES (?)", (text,)),
        )
    return Figure(f"one durable remember, {size:,}", f"{ours}; bare insert {theirs}")


def measure(workload: Workload) -> Iterator[Figure]:
    sizes = workload.sizes(1_000, 100_000)
    yield from (
        _durable_write(workload, size) for size in workload.sizes(1_000, 100_000, 1_000_000)
    )
    by_size = [_medians(workload, size) for size in sizes]
    for name in by_size[0]["library"]:
        cells = (
            f"{interface} " + " / ".join(f"{medians[interface][name]:.1f}" for medians in by_size)
            for interface in by_size[0]
            if name in by_size[0][interface]
        )
        yield Figure(f"{name}, ms at {' / '.join(f'{size:,}' for size in sizes)}", "; ".join(cells))
