"""Find, by their layout alone, the parts of a message that its sender did not say."""

from __future__ import annotations

import re

from .keeping import CODE, PASTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

RECALLED = "recalled from memory"
Span = tuple[int, int, str]  # start, end, and why it is skipped; empty for a line of prose

# What opens a block, what closes it and what it is. One that is never closed runs to the end.
_BLOCKS = {
    "<human-memory>": ("</human-memory>", RECALLED),
    "```": ("```", CODE),
    "~~~\n": ("~~~", CODE),
    '"""': ('"""', PASTED),
    "<html": ("</html>", PASTED),
    "<!DOCTYPE": ("</html>", PASTED),
    "<blockquote": ("</blockquote>", PASTED),
}
_OPENER = re.compile("|".join(map(re.escape, _BLOCKS)))
_LINE = re.compile(r"\S[^\n\r]*")
_RECALLED_LINE = re.compile(r"(?:[-*•·+]\s*|\d+[.)]\s*)?(?:\[#\d+|#\d+ \W{0,3}\d{4}-\d\d-\d\d)")
_CLOSING_QUOTES = {'"': '"', "“": "”", "「": "」"}


def spans(raw: str) -> Iterator[Span]:
    """Each block and each line that is not blank, in order."""
    at = 0
    while opener := _OPENER.search(raw, at):
        yield from _lines(raw, at, opener.start())
        closer, reason = _BLOCKS[opener[0]]
        closed = raw.find(closer, opener.end())
        at = len(raw) if closed < 0 else closed + len(closer)
        yield opener.start(), at, reason
    yield from _lines(raw, at, len(raw))


def _lines(raw: str, start: int, end: int) -> Iterator[Span]:
    awaited = ""  # the mark that will close a quotation of several lines
    for line in _LINE.finditer(raw, start, end):
        words = line[0].rstrip()
        if _RECALLED_LINE.match(words):
            reason = RECALLED
        elif awaited:
            reason, awaited = PASTED, "" if awaited in words else awaited
        elif words[0] in _CLOSING_QUOTES and _CLOSING_QUOTES[words[0]] not in words[1:]:
            reason, awaited = PASTED, _CLOSING_QUOTES[words[0]]
        else:
            reason = PASTED if words[0] == ">" else ""
        yield line.start(), line.start() + len(words), reason
