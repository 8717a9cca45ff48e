"""Diaries and lists. A bullet is stored as it is; `listen` decides about prose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import Any

from ...errors import InvalidInput
from .. import written_dates
from ..items import FACT, PROSE, Item, JsonObject, Source, words
from . import outline, rows
from .outline import BULLET, CODE, HEADING, PARAGRAPH, Block

NAME = "notes"
_LONGEST_TITLE = 100  # characters; a longer heading is neither a date nor a cue
_LONGEST_REMARK = 20  # characters after a date on its line, such as a weekday and the weather
_LONGEST_ENTRY = 100_000  # characters heard at once, so that a file with no dates is read in parts
_NEW_YEAR_GAP = 9  # months; from December to March is a new year, not a jump back
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_AFTER_A_DATE = " \t]】)）*:：-–—|,，"


def date_of(properties: JsonObject, source: Source) -> date | None:
    """From the front matter, else from the file's name, else from folders such as 2026/03/01.md."""
    for name, value in properties.items():
        if value and (rows.column(name) or ("",))[0] == "at":
            try:
                return source.day_or_time(value)
            except written_dates.AmbiguousDate:
                raise
            except InvalidInput as error:
                source.tally.warn(f"{source.where}: {error}")
    place = source.file.place
    names = (place.stem, "/".join([*place.parts[-3:-1], place.stem]))
    return next(
        filter(None, (written_dates.within(n, lambda: source.date_order) for n in names)), None
    )


def dated(line: str, source: Source) -> tuple[date | None, str]:
    """The date that stamps a line, and the rest of it. One that begins a sentence is no stamp."""
    label, _, labelled = line.replace("：", ":", 1).partition(":")
    opening = labelled if label.lower() in words("date label") else line
    at, rest = written_dates.leading(opening.lstrip(" [【(（*"), lambda: source.date_order)
    return (at, rest.lstrip(_AFTER_A_DATE)) if at else (None, line)


def is_remark(rest: str) -> bool:
    """Whether what follows a date is only its weekday, the weather or a title."""
    return len(rest.encode("utf-8", "replace")) <= _LONGEST_REMARK and not rest.endswith(
        ("。", ".")
    )


def read(properties: JsonObject, body: str, first_line: int, source: Source) -> Iterator[Item]:
    tags = [tag.lstrip("#") for tag in rows.labels(properties.get("tags")) if tag.lstrip("#")]
    placed = _placed(outline.blocks(body, first_line), date_of(properties, source), source)
    for (at, heading, is_bullet), run in groupby(placed, lambda p: (*p[1:], p[0].kind == BULLET)):
        shared = {"at": at, "tags": tags, "trigger_terms": [heading] if heading else None}
        blocks = [block for block, _, _ in run]
        for block in blocks if is_bullet or source.options.all else _entries(blocks):
            source.line = block.line
            yield _item(block, shared)


def _item(block: Block, shared: dict[str, Any]) -> Item:
    return Item(
        key=("note", shared["at"]),
        fields={"content": block.text, **shared},
        nature=FACT if block.kind == BULLET else PROSE,
        states=("resolved",) * block.done,
    )


def _entries(paragraphs: list[Block]) -> Iterator[Block]:
    start = size = 0
    for end, paragraph in enumerate(paragraphs, 1):
        size += len(paragraph.text)
        if size > _LONGEST_ENTRY or end == len(paragraphs):
            yield paragraphs[start].but(text="\n\n".join(p.text for p in paragraphs[start:end]))
            start, size = end, 0


def _placed(
    blocks: Iterator[Block], first: date | None, source: Source
) -> Iterator[tuple[Block, date | None, str]]:
    """Each block with its date and its heading. A date holds until the next one."""
    at, heading, dated_level = first, "", 0
    calendar = _Calendar(first, source)
    for block in blocks:
        source.line = block.line
        if block.kind == HEADING:
            title = block.text[:_LONGEST_TITLE]
            found = calendar.of_heading(title)
            if found or block.level < dated_level:
                at, dated_level = found or first, block.level if found else 0
            is_cue = not found and block.level > 1 and title.isprintable()
            heading = title.strip(":：") if is_cue else ""
        elif block.kind == BULLET:
            own, rest = dated(block.text, source)
            is_stamp = own and rest and not _is_sentence(block.text, rest)
            yield (block.but(text=rest), own, heading) if is_stamp else (block, at, heading)
        elif block.kind == CODE:
            yield block, at, heading
        else:
            for part, own in _cut_at_dates(block, calendar, source):
                at = own or at
                if part.text:
                    yield part, at, heading


class _Calendar:
    """Reads a diary's dates in order. One with no year takes it from what came before."""

    def __init__(self, first: date | None, source: Source) -> None:
        self._source, self._last = source, first
        self._year = _YEAR.search(source.file.place.stem)

    def of_heading(self, title: str) -> date | None:
        found = written_dates.within(title, lambda: self._source.date_order)
        if not found and (year := _YEAR.search(title)):
            self._year, self._last = year, None
        return self._passing(found or self._without_year(title, is_heading=True)[0])

    def of_line(self, line: str) -> tuple[date | None, str]:
        found, rest = dated(line, self._source)
        if not found:
            found, rest = self._without_year(line, is_heading=False)
        elif rest and not is_remark(rest) and _is_sentence(line, rest):
            return None, line
        return self._passing(found), written_dates.after_weekday(rest)

    def _passing(self, day: date | None) -> date | None:
        self._last = day or self._last
        return day

    def _without_year(self, text: str, *, is_heading: bool) -> tuple[date | None, str]:
        month, day, rest = written_dates.without_year(text) or (0, 0, text)
        stands_alone = rest[:1] in _AFTER_A_DATE and is_remark(rest.lstrip(_AFTER_A_DATE))
        if not month or not (is_heading or stands_alone):
            return None, text
        try:
            return date(self._year_of(month, day), month, day), rest.lstrip(_AFTER_A_DATE)
        except ValueError:
            return None, text

    def _year_of(self, month: int, day: int) -> int:
        last, today = self._last, self._source.options.now
        if self._year and (last is None or last.year == int(self._year[0])):
            return int(self._year[0])
        if last:  # a diary may run forwards or backwards
            months = last.month - month
            return last.year + (months >= _NEW_YEAR_GAP) - (months <= -_NEW_YEAR_GAP)
        year = today.year - ((month, day) > (today.month, today.day))
        name = self._source.file.name
        self._source.tally.warn(f"{name} names no year, so its first date is taken as in {year}")
        return year


def _is_sentence(line: str, rest: str) -> bool:
    """As in "3 May 2027 is our wedding", where the date is what is said and not when."""
    between = line[: len(line) - len(rest)].rstrip()[-1:]
    is_set_off = between in _AFTER_A_DATE
    runs_on = rest[0].islower() if rest[0].isascii() else not line[-len(rest) - 1].isspace()
    return runs_on and not is_set_off


def _cut_at_dates(
    paragraph: Block, calendar: _Calendar, source: Source
) -> Iterator[tuple[Block, date | None]]:
    at, start = None, paragraph.line
    lines: list[str] = []
    for number, line in enumerate(paragraph.text.split("\n"), paragraph.line):
        source.line = number
        found, rest = calendar.of_line(line)
        if found:
            yield Block(kind=PARAGRAPH, text="\n".join(lines), line=start), at
            at, start, lines = found, number, [rest] if rest else []
        else:
            lines.append(line)
    yield Block(kind=PARAGRAPH, text="\n".join(lines), line=start), at
