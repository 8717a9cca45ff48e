"""Claude Code's hooks. Exit code 2 would erase the person's prompt, so these always end with 0."""

from __future__ import annotations

import _thread  # `threading` would add a millisecond to every prompt
import gc
import os

from ...errors import InvalidInput
from ...store.database import store_path
from . import failures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

EVENTS = {"start": "SessionStart", "prompt": "UserPromptSubmit"}
CLIENT_TIMEOUT_SECONDS = 10
_DEADLINE_SECONDS = 8  # ahead of the client, which would drop what has been printed


def main(words: Sequence[str]) -> int:
    """`words` are what follows `human-memory hook`."""
    gc.disable()  # the process is about to end, so looking for garbage only delays the prompt
    loose, db, profile = _parsed(words)
    running = _thread.allocate_lock()
    with running:
        try:
            _thread.start_new_thread(_end_if_late, (running, db))
            if len(loose) != 1 or loose[0] not in EVENTS:
                raise InvalidInput(f"hook takes one of: {', '.join(EVENTS)}")
            from .events import answer

            answer(loose[0], store_path(db), profile)
        except BaseException as error:  # noqa: BLE001 - whatever fails, the prompt goes through
            failures.note(db, failures.described(error))
    gc.freeze()  # nor as Python shuts down
    return 0


def _parsed(words: Sequence[str]) -> tuple[list[str], str | None, str]:
    """The loose words, --db and --profile. By hand, since argparse exits with 2."""
    loose, options = [], {}
    rest = iter(words)
    for word in rest:
        name, joined, value = word.partition("=")
        if name in ("--db", "--profile"):
            options[name] = value if joined else next(rest, "")
        elif word != "--json":
            loose.append(word)
    return loose, options.get("--db"), options.get("--profile", "default")


def _end_if_late(running: _thread.LockType, db: str | None) -> None:
    """For a stalled disk or an input that never ends. SQLite drops an unfinished write."""
    if not running.acquire(timeout=_DEADLINE_SECONDS):
        failures.note(db, f"it was stopped after {_DEADLINE_SECONDS} seconds")
        os._exit(0)
