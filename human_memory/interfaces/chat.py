"""A playground: type, and see what is kept, why, and what comes to mind as the clock moves on."""

from __future__ import annotations

import os
import sys
import tempfile
from contextlib import ExitStack
from datetime import datetime, timedelta

from .. import checks
from ..calls.handle import clock
from ..errors import HumanMemoryError, InvalidInput
from ..memory import Memory
from ..records import Receipt
from . import reports, showing
from .cli import has_colour
from .operations.table import Call
from .showing import Style

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_HELP = """Say anything, in English or Chinese. Questions bring memories to mind.
  /skip DAYS   move the clock forward     /list      every memory, with its strength
  /why ID      how one was weighed        /digest    what an assistant would be told
  /mood        the last two weeks         /plans     what is due
  /help        this again                 /quit      leave"""
_SHOWN_HITS, _SHOWN_MEMORIES = 3, 30
_LONGEST_SKIP = 36_500  # days
_BAR = 10


def _number(written: str) -> object:
    return (
        int(digits)
        if (digits := written.removeprefix("#")).isdecimal() and len(digits) < 19
        else written
    )


class Playground:
    """`is_scratch` says that the store may be written to with a clock that has been moved."""

    def __init__(self, memory: Memory, style: Style, at: str | None, is_scratch: bool) -> None:
        self._memory, self._style, self._is_scratch = memory, style, is_scratch
        self._ahead = clock(at) - clock(None) if at else timedelta()
        self._commands: dict[str, Callable[[str], str]] = {
            "/skip": self._skip,
            "/list": lambda _: self._strengths(),
            "/why": self._why,
            "/digest": lambda _: memory.digest(at=self.now()) or "Nothing yet.",
            "/mood": lambda _: reports.mood(memory.mood(at=self.now()), style),
            "/plans": lambda _: reports.agenda(memory.plans(at=self.now()), style),
            "/help": lambda _: _HELP,
        }

    def now(self) -> datetime:
        return clock(None) + self._ahead

    def answer(self, line: str) -> str:
        if not line.startswith("/"):
            return self._hear(line)
        command, _, argument = line.partition(" ")
        return self._commands[checks.choice("command", command, list(self._commands))](
            argument.strip()
        )

    def _hear(self, words: str) -> str:
        keeps = self._is_scratch or not self._ahead
        hits = self._memory.recall(words, top_k=_SHOWN_HITS, at=self.now(), touch=keeps)
        lines = ["Comes to mind:", showing.hits(hits, self._style)] if hits else []
        if not keeps:
            return "\n".join(
                [*lines, "Not kept: the clock is moved, and this store is a real one."]
            )
        heard = self._memory.listen(words, at=self.now())
        lines.append(showing.listened(heard, self._style))
        return "\n".join(lines + [self._reasons(receipt) for receipt in heard.kept])

    def _reasons(self, receipt: Receipt) -> str:
        told = self._memory.explain(receipt.id, at=self.now())
        factors = ", ".join(
            name.replace("_", " ") for name, part in told.factors.items() if part >= 0.5
        )
        facts = [
            f"weighed by {factors}" if factors else "",
            f"{told.emotion or 'feeling'} {told.valence:+.1f}" if told.valence else "",
            f"due {told.due.isoformat()[:10]}" if told.due else "",
            f"dormant from {told.dormant_at.date()}" if told.dormant_at else "never dormant",
        ]
        return showing.paint(f"  #{told.id}: {'; '.join(filter(None, facts))}", "dim", self._style)

    def _skip(self, days: str) -> str:
        ahead = self._ahead + timedelta(checks.whole("days", _number(days), 1, _LONGEST_SKIP))
        if ahead > timedelta(10 * _LONGEST_SKIP):
            raise InvalidInput("the clock goes at most a thousand years ahead")
        self._ahead = ahead
        return f"It is now {self.now().date()}.\n{self._strengths()}"

    def _strengths(self) -> str:
        rows = [
            (
                f"#{memory.id}",
                ("█" * round(memory.strength * _BAR)).ljust(_BAR, "·"),
                memory.depth,
                memory.status,
                showing.one_line(memory.content, 60),
            )
            for memory in self._memory.list(limit=_SHOWN_MEMORIES, at=self.now())
        ]
        return showing.columns(rows) or "No memories."

    def _why(self, id: str) -> str:
        told = self._memory.explain(checks.whole("id", _number(id)), at=self.now())
        return showing.explanation(told, self._style)


def run(call: Call, at: str | None = None) -> None:
    """Read standard input to its end. Without --db, nothing outlives the run."""
    sys.stdin.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    with ExitStack() as stack:
        if call.db:
            memory = call.open()
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            memory = stack.enter_context(Memory(os.path.join(folder, "chat.db"), models=False))
        playground = Playground(memory, Style(colour=has_colour()), at, is_scratch=not call.db)
        print(f"Using {memory.path}." if call.db else "Using a scratch store: nothing is saved.")
        print(_HELP)
        while (line := _read(f"{playground.now().date()} > ")) not in (None, "/quit"):
            try:
                print(playground.answer(line) if line else "")
            except HumanMemoryError as error:
                print(error)


def _read(prompt: str) -> str | None:
    """None at the end of the input."""
    try:
        line = input(prompt).strip()
    except EOFError:
        print()
        return None
    if not sys.stdin.isatty():  # nobody's typing has shown it
        print(showing.one_line(line))
    return line
