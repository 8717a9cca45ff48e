"""The command line: run one operation, and turn its outcome into text and an exit code."""

from __future__ import annotations

import atexit
import gc
import json
import os
import sys
from functools import cache

from ...errors import HumanMemoryError, InvalidInput
from ...memory import Memory
from ...records import plain
from ..operations.table import CLI, Call, perform
from ..showing import Style
from . import arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_REFUSED, _BAD_INPUT, _INTERRUPTED = 1, 2, 130


def main(words: Sequence[str] | None = None) -> int:
    # Looking for garbage while modules load, and again at exit, is a quarter of a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    words = sys.argv[1:] if words is None else words
    if words[:1] == ["hook"] and "--help" not in words:  # it must exit with 0 whatever is wrong
        from ..hooks import main as hook

        return hook(words[1:])
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        code = _run(words)
        sys.stdout.flush()
    except HumanMemoryError as error:
        print(f"human-memory: {error}", file=sys.stderr)
        return _BAD_INPUT if isinstance(error, InvalidInput) else _REFUSED
    except OSError as error:  # the output cannot be written; keep Python's last flush quiet too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # the reader has what it wanted
            return 0
        print(f"human-memory: {error}", file=sys.stderr)
        return _REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return code


def _run(words: Sequence[str]) -> int:
    operation, given = arguments.parse(words)
    db, named, as_json = given.pop("db"), given.pop("profile"), given.pop("json")
    profile = "default" if named is None else named
    open_memory = cache(lambda: Memory(db, profile))
    call = Call(
        open=open_memory,
        interface=CLI,
        db=db,
        profile=profile,
        sealed=named is not None,
        progress=_progress if sys.stderr.isatty() else None,
        confirm=_confirm if sys.stdin and sys.stdin.isatty() else None,
    )
    try:
        result = perform(operation, call, given)
    finally:
        if open_memory.cache_info().currsize:
            open_memory().close()
        if call.progress:
            call.progress("")
    if as_json and result is not None:
        print(json.dumps(plain(result), ensure_ascii=False, indent=2))
    elif text := operation.show(result, Style(colour=has_colour())):
        print(text)
    return _REFUSED if getattr(result, "ok", True) is False else 0


def has_colour() -> bool:
    understood = os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return sys.stdout.isatty() and understood and wanted


def _progress(state: str) -> None:
    print(f"\r{state:<72}\r", end="", file=sys.stderr, flush=True)


def _confirm(question: str) -> bool:
    print(f"{question}\nGo ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
