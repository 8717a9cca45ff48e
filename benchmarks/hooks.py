"""Claude Code's hooks as new processes, beside a Python that only imports what they need."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from itertools import count

from human_memory.interfaces.hooks import failures
from human_memory.interfaces.setup.launching import hook_command

from .workload import BARE_PYTHON, ROOT, Figure, Workload, run, side_by_side

_RUNS = 40


def measure(workload: Workload) -> Iterator[Figure]:
    size = min(100_000, workload.largest)
    path, sessions = workload.copy(size), count()
    installed = hook_command([f"--db={path}"])
    by_hand = [sys.executable, str(ROOT / "memcli.py"), "hook", f"--db={path}"]

    def hook(command: list[str], event: str) -> Callable[[str], bytes]:
        def call(prompt: str) -> bytes:
            sent = {"session_id": str(next(sessions)), "cwd": str(path.parent), "prompt": prompt}
            return run([*command, event], json.dumps(sent).encode())

        return call

    hook(installed, "start")("")  # the day's housekeeping
    questions = workload.questions(_RUNS)
    for name, call, prompts in (
        ("prompt hook, a question", hook(installed, "prompt"), questions),
        ("prompt hook, a remark to keep", hook(installed, "prompt"), workload.texts(_RUNS, seed=7)),
        ("memcli.py hook prompt, a question", hook(by_hand, "prompt"), questions),
        ("start hook", hook(installed, "start"), [""] * _RUNS),
    ):
        ours, bare = side_by_side(prompts, call, lambda _: run(BARE_PYTHON))
        if failure := failures.last(str(path)):  # a hook that fails exits with 0, and quickly
            raise RuntimeError(failure)
        ratio = ours.median / bare.median
        yield Figure(f"{name}, {size:,}", f"{ours}; bare Python {bare}; {ratio:.2f}x its time")
