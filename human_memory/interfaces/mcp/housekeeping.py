"""Consolidate each profile once on each day that it is used, while nobody is waiting."""

from __future__ import annotations

import os
import sys
import threading
import time
from datetime import date

from ...errors import HumanMemoryError
from ...memory import Memory

_QUIET_SECONDS = 5  # an assistant's calls come in bursts, and a write would wait for the backup
_CLOSING_SECONDS = 1.5  # clients kill a server that outlives its input by two seconds
_QUICK_BYTES = 10 << 20  # a larger store could not be consolidated in that time


class Housekeeper:
    def __init__(self, db: str | None) -> None:
        self._db = db
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._used_at = 0.0
        self._used_on: dict[str, date] = {}
        self._due: list[str] = []
        self._worker: threading.Thread | None = None

    def note_use(self, profile: str) -> None:
        with self._lock:
            self._used_at = time.monotonic()
            if self._used_on.get(profile) == (today := date.today()):
                return
            self._used_on[profile] = today
            self._due.append(profile)
            if self._worker is None:
                self._worker = threading.Thread(target=self._work, daemon=True)
                self._worker.start()

    def close(self) -> None:
        """Do what is due, if it is quick. The rest loses nothing by waiting for the next start."""
        self._closing.set()
        if worker := self._worker:
            worker.join(_CLOSING_SECONDS)

    def _work(self) -> None:
        while (profile := self._next_when_quiet()) is not None:
            try:
                with Memory(self._db, profile) as memory:  # its own connection: no reader waits
                    if not self._closing.is_set() or os.path.getsize(memory.path) < _QUICK_BYTES:
                        memory.consolidate_daily()
            except HumanMemoryError as error:
                print(f"human-memory: daily consolidation failed: {error}", file=sys.stderr)

    def _next_when_quiet(self) -> str | None:
        while (left := self._used_at + _QUIET_SECONDS - time.monotonic()) > 0:
            if self._closing.wait(left):
                break
        with self._lock:
            if self._due:
                return self._due.pop()
            self._worker = None
            return None
