"""Conversations written out as text: a messenger's export, or a chat copied from an assistant."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date

from ...records import OWNER
from ..items import Item, JsonObject, Source
from . import chats, notes, rows, turn_openings
from .turn_openings import Layout

NAME = "transcript"
_SAMPLE = 400  # lines that decide whether it is one
_NAMES_SHOWN = 5

_Turn = tuple[int, str, date | None, list[str]]  # where it begins, who, when, and its lines


def layout_of(body: str, source: Source) -> Layout | None:
    """None if it is no transcript."""
    lines = [line for line in map(str.strip, body.split("\n", _SAMPLE)[:_SAMPLE]) if line]
    return turn_openings.layout_of(lines, source)


def _turns(
    body: str, first_line: int, at: date | None, source: Source, layout: Layout
) -> list[_Turn]:
    turns: list[_Turn] = []
    for source.line, line in enumerate(map(str.rstrip, body.split("\n")), first_line):
        stamp, name, rest = layout.opening(line.strip(), at)
        if name:
            at = stamp or at
            turns.append((source.line, name, at, [rest]))
        elif stamp and notes.is_remark(rest):
            at = stamp
        elif turns and not (stamp and layout.has_notices):
            turns[-1][3].append(line)
        elif line:
            source.tally.skip("a line that nobody speaks")
    return turns


def _warn_if_nobody_is_the_owner(turns: list[_Turn], source: Source) -> None:
    names = list(dict.fromkeys(name for _, name, _, _ in turns))
    if not any(rows.speaker(name) == OWNER or source.options.is_me(name) for name in names):
        source.tally.warn(
            f"none of {source.file.name} counts as yours. If you are one of its speakers "
            f"({', '.join(names[:_NAMES_SHOWN])}), undo this import and repeat it with --me NAME"
        )


def read(
    properties: JsonObject, body: str, first_line: int, source: Source, layout: Layout
) -> Iterator[Item]:
    turns = _turns(body, first_line, notes.date_of(properties, source), source, layout)
    _warn_if_nobody_is_the_owner(turns, source)
    before = ""
    for source.line, name, said, lines in turns:
        text, speaker = "\n".join(lines), rows.speaker(name)
        if speaker is None:
            source.tally.skip("a system prompt or a tool's output")
            continue
        turn_key = ("transcript", speaker, said, " ".join(before.split()))  # "yes" is said often
        yield chats.item(turn_key, chats.Turn(None, speaker, text, None), said, source.file.name)
        before = text
