"""CSV as spreadsheets save it: any common separator, titles above the header, totals below."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice

from ... import checks
from ...errors import InvalidInput
from ...records import Value
from ..items import Item, Source, UnknownFormat, is_fence, words
from ..spreadsheet import would_run
from . import rows

NAME = "CSV"
_SUFFIXES = (".csv", ".tsv")
_SEPARATORS = ",;\t"
_LINES_ABOVE = 30  # a title and a block of export details
_LONGEST_HEADER = 10_000


class Header(Value):
    line: int
    separator: str
    names: list[str]
    known: int  # how many of the names are those of fields


def header_of(source: Source) -> Header | None:
    """The line that names the most fields, content among them. None if this is not a table."""
    lines = source.head.replace("\0", "").split("\n")[:_LINES_ABOVE]
    candidates = []
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            cells = csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True)
            names = [name.strip() for name in next(cells, [])]
            fields = {known[0] for known in map(rows.column, names) if known}
            if "content" in fields:
                header = Header(line=number, separator=separator, names=names, known=len(fields))
                candidates.append(header)
    best = max(candidates, key=lambda h: (h.known, sum(map(bool, h.names))), default=None)
    if source.file.suffix not in _SUFFIXES:
        is_plain = best and (best.known > 1 or (best.line == 1 and "content" in best.names))
        return best if is_plain else None
    if best is None:
        raise UnknownFormat(f"no column is named one of: {', '.join(words('column content'))}")
    return best


def read(source: Source, header: Header) -> Iterator[Item]:
    csv.field_size_limit(max(csv.field_size_limit(), checks.MAX_DIARY))
    for cells in _rows(source, header):
        if not any(cell.strip() for cell in cells) or list(map(str.strip, cells)) == header.names:
            continue
        try:
            record = _record(cells, header)
            if _is_total(cells):
                source.tally.skip("a row of totals")
            else:
                yield from rows.read(record, source)
        except InvalidInput as error:
            source.tally.fail(str(error), source.where)


def _is_total(cells: list[str]) -> bool:
    return next(cell for cell in cells if cell.strip()).strip(" :：").lower() in words("total")


def _record(cells: list[str], header: Header) -> dict[str, str]:
    width = len(header.names)
    if any(cell.strip() for cell in cells[width:]):
        raise InvalidInput(
            f"more cells than the header has; put quotes around text with {header.separator!r}"
        )
    plain = [*map(_unguarded, cells), *[""] * width]
    return dict(reversed(list(zip(header.names, plain, strict=False))))  # a name's first column


def _unguarded(cell: str) -> str:
    """Without the mark that keeps a spreadsheet from running it."""
    return cell.removeprefix("'") if would_run(cell.lstrip("'")) else cell


def _rows(source: Source, header: Header) -> Iterator[list[str]]:
    """A stray quotation mark is read as text, and does not swallow the rows after it."""
    numbered = islice(enumerate(source.text, 1), header.line, None)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []
    # A lone column has nothing to separate, and its commas are seldom quoted.
    separator = header.separator if len(header.names) > 1 else "\x1f"

    def lines() -> Iterator[str]:
        while line := (again.popleft() if again else next(numbered, None)):
            if taken or not is_fence(line[1]):
                taken.append(line)
                yield line[1].replace("\0", "")

    while True:
        taken.clear()
        try:
            cells = next(
                csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
            )
        except StopIteration:
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            cells = taken[0][1].rstrip("\n").split(separator)
        source.line = taken[0][0]
        yield cells
