"""The profiles that a server has open, and their daily housekeeping."""

from __future__ import annotations

import sys
import threading
from datetime import date

from ... import checks
from ...errors import HumanMemoryError, InvalidInput
from ...memory import Memory
from ..operations.table import Call

_MOST_OPEN = 32  # each profile holds a few file descriptors, and macOS allows 256
_CLOSING_SECONDS = 1.5  # clients kill a server that outlives its input by two seconds


class Stores:
    """Opens nothing until it is needed: some clients start a server only to ask what it speaks."""

    def __init__(self, started_by: Call) -> None:
        self._db, self._sealed = started_by.db, started_by.sealed
        self._profile = checks.label("profile", started_by.profile)
        self._lock = threading.Lock()
        self._open: dict[str, Memory] = {}  # the least recently used first
        self._used_on: dict[str, date] = {}
        self._due: set[str] = set()
        self._housekeeper: threading.Thread | None = None

    def call(self, interface: str, profile: object = None) -> Call:
        name = self._profile if profile is None else checks.label("profile", profile)
        if self._sealed and name != self._profile:
            raise InvalidInput(
                f"this server reaches only the profile {self._profile!r}; leave out profile"
            )
        return Call(
            open=lambda: self.open(name),
            interface=interface,
            db=self._db,
            profile=name,
            sealed=self._sealed,
        )

    def open(self, profile: str) -> Memory:
        with self._lock:
            memory = self._open.pop(profile) if profile in self._open else Memory(self._db, profile)
            self._open[profile] = memory
            if len(self._open) > _MOST_OPEN:  # it closes once no request is using it
                del self._open[next(iter(self._open))]
            if self._used_on.get(profile) != (today := date.today()):
                self._used_on[profile] = today
                self._due.add(profile)
            return memory

    def consolidate_in_background(self) -> None:
        """For after a reply has gone out: each profile, once on each day that it is used."""
        with self._lock:
            if self._due and not (self._housekeeper and self._housekeeper.is_alive()):
                due, self._due = self._due, set()
                self._housekeeper = threading.Thread(
                    target=self._consolidate, args=[due], daemon=True
                )
                self._housekeeper.start()

    def _consolidate(self, profiles: set[str]) -> None:
        for profile in profiles:
            try:
                with Memory(self._db, profile) as memory:  # its own connection: no reader waits
                    memory.consolidate_daily()
            except HumanMemoryError as error:
                print(f"human-memory: daily consolidation failed: {error}", file=sys.stderr)

    def close(self) -> None:
        """Housekeeping that is cut short loses nothing, and runs again at the next start."""
        if self._housekeeper:
            self._housekeeper.join(_CLOSING_SECONDS)
        with self._lock:
            for memory in self._open.values():
                memory.close()
