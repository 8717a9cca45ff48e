"""Conversations written as `Name: text`, with or without a date before each line."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date

from ...records import ASSISTANT, OWNER
from .. import written_dates
from ..items import Item, JsonObject, Source, words
from . import chats, notes, rows

NAME = "transcript"
_SAMPLE = 400  # lines that decide whether it is one
_LONGEST_NAME = 3  # words
_LONGEST_CHINESE_NAME = 5  # characters
_SHORTEST_SENTENCE = 12  # bytes; "Age: 30" is a form, not talk
_CLOCK = re.compile(r"\[?(\d\d?:\d\d(?::\d\d)?)\]? ")
_SPEAKS = re.compile(
    r"(?:\*\*)?([^\W\d][\w .'’-]{0,30}?)(?: said)?(?:\*\*)?(?::(?![/\d\\])|：)(?:\*\*)?"
)


def _speaker(line: str) -> tuple[str, str] | None:
    """The name that the line opens with, and what follows it."""
    speaks = _SPEAKS.match(line)
    if not speaks:
        return None
    name = speaks[1].strip()
    parts = name.split()
    is_phrase = len(parts) > _LONGEST_NAME or any(part.islower() for part in parts[1:])
    is_long = name[0] > "\u2e7f" and len(name) > _LONGEST_CHINESE_NAME
    if is_phrase or is_long or name.lower() in words("label"):
        return None
    return name, line[speaks.end() :].strip()


def _unstamped(line: str, day: date | None, source: Source) -> tuple[date | None, str]:
    if clock := _CLOCK.match(line):
        midnight = day and date(day.year, day.month, day.day)
        return midnight and written_dates.clock_on(midnight, clock[1]), line[clock.end() :]
    return notes.dated(line.lstrip("# "), source)


def speakers_in(body: str, source: Source) -> set[str] | None:
    """Who may speak: the roles if it has them, else anyone (empty). None if it is no transcript."""
    lines = [line for line in map(str.strip, body.split("\n", _SAMPLE)[:_SAMPLE]) if line]
    spoken = [rest for line in lines if (rest := _unstamped(line, None, source)[1])]
    turns = [turn for turn in map(_speaker, spoken) if turn]
    counts = Counter(name for name, _ in turns)
    if {rows.speaker(name) for name in counts} >= {OWNER, ASSISTANT}:
        return {*words("owner"), *words("assistant"), *words("machine")}
    is_talk = len(counts) < len(turns) or all(
        len(text.encode("utf-8", "replace")) >= _SHORTEST_SENTENCE for _, text in turns
    )
    is_most = 2 * len(turns) > len(spoken) if len(counts) > 1 else len(turns) == len(spoken) > 1
    return set() if is_talk and is_most else None


def read(
    properties: JsonObject, body: str, first_line: int, source: Source, speakers: set[str]
) -> Iterator[Item]:
    at = notes.date_of(properties, source)
    turns: list[tuple[int, str, date | None, list[str]]] = []
    for source.line, line in enumerate(map(str.rstrip, body.split("\n")), first_line):
        stamp, rest = _unstamped(line.strip(), at, source)
        turn = _speaker(rest)
        if turn and (not speakers or turn[0].lower() in speakers):
            at = stamp or at
            turns.append((source.line, turn[0], at, [turn[1]]))
        elif stamp and notes.is_remark(rest):
            at = stamp
        elif turns and (speakers or not stamp):  # a messenger stamps its own notices
            turns[-1][3].append(line)
        elif line:
            source.tally.skip("a line that nobody speaks")
    if OWNER not in {rows.speaker(name) for _, name, _, _ in turns}:
        source.tally.warn(
            f"nobody in {source.file.name} is called Me or User, so none of it counts as yours"
        )
    before = ""
    for source.line, name, said, lines in turns:
        text, speaker = "\n".join(lines), rows.speaker(name)
        if speaker is None:
            source.tally.skip("a system prompt or a tool's output")
            continue
        turn_key = ("transcript", speaker, said, " ".join(before.split()))  # "yes" is said often
        yield chats.item(turn_key, chats.Turn(None, speaker, text, None), said, source.file.name)
        before = text
