"""A hook's last failure: one line in a file beside the store, since the store may be the fault."""

from __future__ import annotations

import os
import time
from contextlib import suppress

from ...errors import HumanMemoryError
from ...mind.quoting import one_line
from ...records import DAY
from ...store.database import create_private, store_path
from ...store.side_files import HOOK_FAILURE, HOOK_FAILURE_TOLD

_TOLD_DAYS = 7  # how long `doctor` goes on showing one that has been mentioned
_LONGEST = 500


def described(error: BaseException) -> str:
    """An unforeseen error is named by its place, since its message could quote the prompt."""
    if isinstance(error, (HumanMemoryError, OSError, ImportError)):
        return str(error)
    place, trace = "", error.__traceback__
    while trace:
        place = f" at {os.path.basename(trace.tb_frame.f_code.co_filename)}:{trace.tb_lineno}"
        trace = trace.tb_next
    return type(error).__name__ + place


def note(db: str | None, cause: str) -> None:
    line = f"{time.strftime('%Y-%m-%d %H:%M')} {one_line(cause, _LONGEST)}\n"
    data = line.encode("utf-8", "replace")
    with suppress(OSError):
        os.write(2, b"human-memory: " + data)
    with suppress(OSError, ValueError):  # there is nowhere left to report it
        path = store_path(db) + HOOK_FAILURE
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        create_private(path)
        with open(path, "wb") as file:
            file.write(data)


def mark_told(path: str) -> None:
    """Stop later digests from mentioning it."""
    with suppress(OSError):
        os.replace(path + HOOK_FAILURE, path + HOOK_FAILURE_TOLD)


def last(path: str) -> str:
    """Empty when there has been none lately."""
    for name in (HOOK_FAILURE, HOOK_FAILURE_TOLD):
        with suppress(OSError), open(path + name, encoding="utf-8", errors="replace") as file:
            if name == HOOK_FAILURE or time.time() - os.path.getmtime(file.name) < _TOLD_DAYS * DAY:
                return one_line(file.read(2 * _LONGEST))
    return ""
