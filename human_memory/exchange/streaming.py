"""Read JSON that is too large to hold, one item at a time."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from ..errors import InvalidInput

_CHUNK = 1 << 20  # characters
MAX_ITEM = 64 << 20  # characters in one item; the longest chats come to a tenth of this
_LONGEST_TOKEN = 16  # an error this close to the end of what was read may be a token cut in two
_SPACE = re.compile(r"[\s\ufeff]*")
_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?'
_STRUCTURE = re.compile(_STRING + r"|[][{},]")
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[]}}])")
DECODER = json.JSONDecoder(strict=False)  # people paste tabs and line breaks into strings


class BadJson(InvalidInput):
    def __init__(self, reason: str, line: int) -> None:
        super().__init__(f"line {line:,}: {reason}")
        self.reason = reason
        self.line = line


def mended(written: str, error: BadJson) -> Any:
    """The value, if its only fault is a comma after a last item; else the error."""
    try:
        return DECODER.decode(_LAST_COMMA.sub(lambda found: found[1] or "", written))
    except (ValueError, RecursionError):
        return error


class JsonStream:
    """A cursor over JSON text. After `members` yields a name, read its value before the next."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._buffer = ""
        self._position = 0
        self._counted = 0  # lines are counted up to this position
        self._line = 1
        self.began = 1  # the line on which the last value began

    @property
    def line(self) -> int:
        self._line += self._buffer.count("\n", self._counted, self._position)
        self._counted = self._position
        return self._line

    def peek(self) -> str:
        """The first character of what comes next; empty at the end."""
        while True:
            if space := _SPACE.match(self._buffer, self._position):
                self._position = space.end()
            if self._position < len(self._buffer) or not self._read_more():
                return self._buffer[self._position : self._position + 1]

    def value(self) -> Any:
        """The next value, whole."""
        self.peek()
        self.began = self.line
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._position)
            except json.JSONDecodeError as error:
                near_end = error.pos + _LONGEST_TOKEN > len(self._buffer)
                if not (near_end or "Unterminated" in error.msg) or not self._read_more():
                    line = self.line + error.doc.count("\n", self._position, error.pos)
                    raise BadJson("not valid JSON, or cut short", line) from error
            except (RecursionError, ValueError) as error:
                raise BadJson("nested too deeply, or a number is too long", self.line) from error
            else:
                if end + _LONGEST_TOKEN <= len(self._buffer) or not self._read_more():
                    self._position = end
                    return value

    def items(self, *, tolerant: bool = False) -> Iterator[Any]:
        """Each item of the list that comes next. `tolerant` yields a `BadJson` for a bad one."""
        for _ in self._elements("[", "]"):
            try:
                item = self.value()
            except BadJson as error:
                written = self._skip_item() if tolerant else None
                if written is None:
                    raise
                item = mended(written, error)
            yield item

    def members(self) -> Iterator[str]:
        """Each name in the object that comes next."""
        for _ in self._elements("{", "}"):
            name = self.value()
            self._expect(":")
            yield str(name)

    def _elements(self, opener: str, closer: str) -> Iterator[None]:
        self._expect(opener)
        while self.peek() != closer:
            yield
            if self.peek() != closer:
                self._expect(",")
        self._position += 1

    def _expect(self, mark: str) -> None:
        found = self.peek()
        if found != mark:
            reason = f"not valid JSON: {mark} is missing" if found else "the file is cut short"
            raise BadJson(reason, self.line)
        self._position += 1

    def _skip_item(self) -> str | None:
        """Move past a bad item by its brackets, and return it. None if they never close."""
        while True:
            depth = 0
            for token in _STRUCTURE.finditer(self._buffer, self._position):
                if depth == 0 and token[0] in ",]":
                    start, self._position = self._position, token.start()
                    return self._buffer[start : self._position]
                depth += (token[0] in "[{") - (token[0] in "]}")
            if not self._read_more():
                return None

    def _read_more(self) -> bool:
        """At least doubles what is held, so that decoding an item again stays linear."""
        held = len(self._buffer) - self._position
        if held > MAX_ITEM:
            raise BadJson(f"one item is over the limit of {MAX_ITEM:,} characters", self.line)
        more = self._text.read(max(_CHUNK, held))
        if more:
            self._line = self.line
            self._buffer = self._buffer[self._position :] + more
            self._position = self._counted = 0
        return bool(more)
