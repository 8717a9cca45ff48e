"""Importing a ChatGPT export: time, memory, recall meanwhile, and being killed halfway."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from hashlib import sha256
from itertools import count, cycle
from pathlib import Path
from typing import Any

from human_memory import Memory
from human_memory.store import entries

from .workload import NOW, ROOT, Figure, Workload, timed, timing

_MEGABYTES = 500  # at the default --largest, and less in step with it
_TURNS = 8  # questions in a chat
_REPLY = "Here is what I would suggest, step by step. 下面是我的建议，一步一步来。\n" * 80
_SECONDS_BETWEEN_TURNS = 1_500
_PAUSE_SECONDS = 0.2
_IMPORTER = """
import json, resource, sys, time
from human_memory import Memory
with Memory(sys.argv[1]) as memory:
    kept = memory.import_from(sys.argv[2], at=sys.argv[3]).kept
if sys.platform == "linux":  # where `ru_maxrss` starts from the parent's size
    peak = 1024 * int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
else:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([kept, time.process_time(), peak]))
"""


def measure(workload: Workload) -> Iterator[Figure]:
    if sys.platform == "win32":
        yield Figure("import", "not measured: peak memory is read with `resource`")
        return
    largest = _MEGABYTES * min(1, workload.largest / 100_000)
    small = _export(workload, largest / 10)
    unbroken = workload.scratch("unbroken")
    yield _figure(small, _start(unbroken, small))
    yield _figure(small, _start(unbroken, small), "again, ")
    yield _killed_halfway(workload, small, unbroken)
    large, path = _export(workload, largest), workload.scratch("large")
    with Memory(path) as memory:
        importer = _start(path, large)
        questions, seconds = cycle(workload.questions()), []
        while importer.poll() is None:
            start = time.perf_counter()
            memory.recall(next(questions), at=NOW, touch=False)
            seconds.append(time.perf_counter() - start)
            time.sleep(_PAUSE_SECONDS)
        after = timed(workload.questions(), lambda q: memory.recall(q, at=NOW, touch=False))
    yield _figure(large, importer)
    yield Figure("recall from another process meanwhile", f"{timing(seconds)}; afterwards {after}")


def _export(workload: Workload, megabytes: float) -> Path:
    path = workload.scratch("export").with_name("conversations.json")
    texts = enumerate(workload.texts(sys.maxsize))
    with path.open("wb") as file:
        for number in count():
            chat = _chat(number, [next(texts) for _ in range(_TURNS)])
            file.write((b"," if number else b"[") + json.dumps(chat).encode())
            if file.tell() >= megabytes * 1e6:
                break
        file.write(b"]")
    return path


def _chat(number: int, texts: list[tuple[int, str]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    parent = None
    for turn, text in texts:
        at = NOW.timestamp() - turn * _SECONDS_BETWEEN_TURNS  # newest first, as ChatGPT lists them
        for role, words in (("user", text), ("assistant", _REPLY)):
            id = f"{role}-{turn}"
            content = {"content_type": "text", "parts": [words]}
            message = {"id": id, "author": {"role": role}, "create_time": at, "content": content}
            mapping[id], parent = {"id": id, "parent": parent, "message": message}, id
    return {"id": f"chat-{number}", "title": None, "current_node": parent, "mapping": mapping}


def _start(path: Path, export: Path) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-c", _IMPORTER, str(path), str(export), NOW.isoformat()]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE)


def _figure(export: Path, importer: subprocess.Popen[bytes], label: str = "") -> Figure:
    kept, seconds, peak = json.loads(importer.communicate()[0])
    megabytes = export.stat().st_size / 1e6
    return Figure(
        f"import {label}{megabytes:,.0f} MB",
        f"{seconds:.1f} s of CPU ({seconds / megabytes:.2f} s a MB), "
        f"peak {peak / 1e6:.0f} MB, {kept:,} memories",
    )


def _killed_halfway(workload: Workload, export: Path, unbroken: Path) -> Figure:
    path = workload.scratch("killed")
    with Memory(unbroken) as whole, Memory(path) as memory:
        total = whole.stats().total
        importer = _start(path, export)
        while importer.poll() is None and memory.stats().total < total / 2:
            time.sleep(_PAUSE_SECONDS)
        importer.kill()
        importer.communicate()
        reached = memory.stats().total
        _start(path, export).communicate()
        outcome = "the same store" if _digest(memory) == _digest(whole) else "A DIFFERENT STORE"
    return Figure(f"killed at {reached:,} of {total:,} and run again", outcome)


def _digest(memory: Memory) -> bytes:
    with memory.store.reading():
        return sha256(repr(entries.after(memory.store, 0)).encode()).digest()
