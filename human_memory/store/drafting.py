"""Draft a bulk load on the other cores, a batch ahead of the one being written.

Reading the words is two thirds of a load and needs no store. The workers are plain subprocesses,
because `multiprocessing` would run the caller's script again in each of them.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from .writing import Draft, without_collecting

Batch = Sequence[Mapping[str, Any]]  # of checked fields

_MOST_WORKERS = 3  # any more would only wait for the one writer
_WORTH_SHARING = 1_000  # memories; fewer are drafted before a worker has started and warmed up
_SERVE = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import serve; serve()"


def drafted(batches: Iterator[Batch], now: datetime) -> Generator[list[Draft], None, None]:
    """The drafts of each batch, in order. If `batches` raises, the earlier ones come first."""
    with ExitStack() as stack:
        workers: list[_Worker] = []
        ahead: list[Draft] = []
        while True:
            try:
                batch = next(batches, ())
            except Exception:
                if ahead:
                    yield ahead
                raise
            if not workers and len(batch) >= _WORTH_SHARING:
                workers = [_Worker(stack) for _ in range(_worker_count())]
            size = -(-len(batch) // max(1, len(workers)))
            for number, worker in enumerate(workers):
                worker.begin(batch[number * size : (number + 1) * size], now)
            if ahead:
                yield ahead
            if not batch:
                return
            with without_collecting():
                ahead = [d for w in workers for d in w.finish()] or _drafts(batch, now)


def _drafts(batch: Batch, now: datetime) -> list[Draft]:
    return [Draft(fields, now) for fields in batch]


def _worker_count() -> int:
    """None where Python is embedded in another program, which must not be started again."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    is_python = os.path.basename(sys.executable or "").lower().startswith("python")
    return min(cores, _MOST_WORKERS) if cores > 1 and is_python else 0


class _Worker:
    """Whatever its process fails to draft is drafted here, so a fault shows as it would alone."""

    def __init__(self, stack: ExitStack) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _SERVE, Path(__file__).parents[2]],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        stack.callback(self._stop)

    def begin(self, share: Batch, now: datetime) -> None:
        self._job = (share, now)
        if self._process and self._process.stdin:
            try:
                self._process.stdin.write(pickle.dumps(self._job))
                self._process.stdin.flush()
            except (OSError, pickle.PicklingError, AttributeError, TypeError):
                self._stop()  # it has died, or a caller's own class cannot be sent

    def finish(self) -> list[Draft]:
        if self._process and self._process.stdout:
            try:
                drafts: list[Draft] = pickle.load(self._process.stdout)
            except (EOFError, pickle.UnpicklingError):
                self._stop()
            else:
                return drafts
        return _drafts(*self._job)

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def serve() -> None:
    """A worker's life. It ends when its input does, also if the caller is killed."""
    gc.disable()
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        drafts = _drafts(*pickle.load(sys.stdin.buffer))
        sys.stdout.buffer.write(pickle.dumps(drafts))
        sys.stdout.buffer.flush()
