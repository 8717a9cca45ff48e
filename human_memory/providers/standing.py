"""What the last calls showed of an endpoint, in a small file that every process reads.

A hook is a new process on each turn, and each would otherwise wait for a dead endpoint afresh.
"""

from __future__ import annotations

import json
import os
from binascii import crc32
from contextlib import suppress

from .endpoint import Endpoint, Unavailable, parsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FIRST_PAUSE, _LONGEST_PAUSE = 30.0, 900.0  # seconds; the pause doubles with each failure in a row
_FRESH = {"until": 0.0, "pause": 0.0, "reason": "", "json_mode": True}


class Standing:
    """A change to any of the endpoint's settings starts it afresh."""

    def __init__(self, path: str, endpoint: Endpoint) -> None:
        self._path = path
        self._identity = crc32(json.dumps(vars(endpoint)).encode())
        saved = None
        with suppress(OSError), open(path, "rb") as file:
            saved = parsed(file.read())
        if not isinstance(saved, dict) or saved.get("endpoint") != self._identity:
            saved = {}
        self._notes: dict[str, Any] = {
            name: saved[name] if isinstance(saved.get(name), type(fresh)) else fresh
            for name, fresh in _FRESH.items()
        }

    @property
    def takes_json_mode(self) -> bool:
        return bool(self._notes["json_mode"])

    def refuses_json_mode(self) -> None:
        self._save(json_mode=False)

    def check(self, now: float) -> None:
        """Refuse while it is paused. A pause from the future means that the clock was set back."""
        left = self._notes["until"] - now
        if 0 < left <= _LONGEST_PAUSE:
            raise Unavailable(f"paused for {left:.0f} s after a failure: {self._notes['reason']}")

    def failed(self, error: Unavailable, now: float) -> None:
        """The server's own words are left out, since they may quote a memory."""
        pause = min(_LONGEST_PAUSE, max(_FIRST_PAUSE, 2 * self._notes["pause"]))
        self._save(until=now + pause, pause=pause, reason=error.reason)

    def answered(self) -> None:
        if self._notes["pause"]:
            self._save(until=0.0, pause=0.0, reason="")

    def _save(self, **changes: object) -> None:
        """Best effort: a lost or half-written file costs one more try of the endpoint."""
        self._notes |= changes
        flags = os.O_CREAT | os.O_WRONLY | os.O_TRUNC
        with suppress(OSError), open(os.open(self._path, flags, 0o600), "w") as file:
            json.dump({"endpoint": self._identity, **self._notes}, file)
