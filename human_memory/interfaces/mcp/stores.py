"""The profiles that a server has open."""

from __future__ import annotations

import threading

from ... import checks
from ...errors import InvalidInput
from ...memory import Memory
from ..operations.table import Call
from .housekeeping import Housekeeper

_MOST_OPEN = 32  # each profile holds a few file descriptors, and macOS allows 256


class Stores:
    """Opens nothing until it is needed: some clients start a server only to ask what it speaks."""

    def __init__(self, started_by: Call) -> None:
        self._db, self._sealed = started_by.db, started_by.sealed
        self._profile = checks.label("profile", started_by.profile)
        self._lock = threading.Lock()
        self._open: dict[str, Memory] = {}  # the least recently used first
        self._housekeeper = Housekeeper(self._db)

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
            memory = self._open.pop(profile, None)
            if memory is None or memory.store.database.has_moved():  # as a restore may do
                memory = Memory(self._db, profile)
            self._open[profile] = memory
            if len(self._open) > _MOST_OPEN:  # it closes once no request is using it
                del self._open[next(iter(self._open))]
        self._housekeeper.note_use(profile)
        return memory

    def close(self) -> None:
        self._housekeeper.close()
        with self._lock:
            for memory in self._open.values():
                memory.close()
