"""The day's backup and consolidation, for someone who runs no server."""

from __future__ import annotations

import os
from contextlib import suppress

from ...errors import HumanMemoryError
from ...memory import Memory
from ...store import capturing, rebuilding
from ...store.database import Busy
from . import failures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_QUICK_BYTES = 10 << 20  # a larger store would keep the conversation waiting


def see_to(memory: Memory) -> None:
    """At once if it is quick, else in a process that outlives the hook."""
    if not memory.is_consolidation_due():
        return
    if os.path.getsize(memory.path) > _QUICK_BYTES or rebuilding.is_pending(memory.store):
        _start_detached(memory)
    elif capturing.is_free(memory.store):
        with suppress(Busy):  # the next conversation will do it
            memory.consolidate_daily()


def _start_detached(memory: Memory) -> None:
    """With none of the hook's streams, since the client waits for those to close."""
    import subprocess

    from ..setup.launching import module_command

    subprocess.Popen(
        module_command(__name__, memory.path, memory.profile),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=os.path.dirname(memory.path),
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )


def main(words: Sequence[str]) -> int:
    """The detached process. Nobody reads its output, so it fails as a hook does."""
    path, profile = words
    try:
        with Memory(path, profile, models=False) as memory:
            memory.consolidate_daily()
    except HumanMemoryError as error:
        failures.note(path, f"the day's backup and housekeeping failed: {error}")
    return 0
