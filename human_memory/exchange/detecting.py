"""Tell a text file's format from its content, and hand it to that format's reader."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..errors import InvalidInput
from . import front_matter, json_records
from .items import Format, Item, Source, UnknownFormat, cleaned
from .readers import (
    chatgpt,
    claude,
    claude_code,
    deepseek,
    mcp_memory,
    mem0,
    nebula,
    notes,
    ombre,
    predecessor,
    rows,
    tables,
    transcripts,
)

MAX_NOTES = 50_000_000  # characters in one text file, which is read whole
_LOOKED_AT = 200  # records; a file may open with empty chats or bookkeeping
_EXPORTED = (chatgpt.FORMAT, deepseek.FORMAT, claude.CHATS, claude.MEMORIES)
_FORMATS = (
    *_EXPORTED,
    *(claude.MANIFEST, claude_code.FORMAT, mcp_memory.FORMAT, mem0.FORMAT),
    *(predecessor.FORMAT, nebula.FORMAT),
)
_SHAPE_ERRORS = (AttributeError, LookupError, TypeError)  # from a value of an unexpected type


def read(source: Source) -> tuple[str, Iterator[Item]]:
    """The format's name, and the items."""
    if not source.head.strip():
        raise UnknownFormat("the file is empty")
    if json_records.is_json(source):
        return _read_json(source)
    if source.file.in_export:
        raise UnknownFormat("not JSON")
    if header := tables.header_of(source):
        return tables.NAME, _located(tables.read(source, header), source)
    name, items = _read_text(source)
    return name, _located(items, source)


def _located(items: Iterable[Item], source: Source) -> Iterator[Item]:
    return (item.but(where=source.where) for item in items)


def _read_text(source: Source) -> tuple[str, Iterator[Item]]:
    text = source.text.read(MAX_NOTES + 1)
    if len(text) > MAX_NOTES:
        raise InvalidInput(f"a text file may have {MAX_NOTES:,} characters. Split it")
    text = cleaned(text)
    properties, body = front_matter.split(text)
    if ombre.recognises(properties):
        return ombre.NAME, ombre.read(properties, body, source)
    first_line = 1 + text.count("\n") - body.count("\n")
    if layout := transcripts.layout_of(body, source):
        return transcripts.NAME, transcripts.read(properties, body, first_line, source, layout)
    return notes.NAME, notes.read(properties, body, first_line, source)


def _read_json(source: Source) -> tuple[str, Iterator[Item]]:
    records = json_records.records(source)
    opening: list[tuple[int, object]] = []
    format = None
    for line, record in islice(records, _LOOKED_AT):
        opening.append((line, record))
        known = _EXPORTED if source.file.in_export else _FORMATS
        if format := _recognised(record, known):
            break
    if not format and not source.file.in_export:
        plain = (_recognised(record, [rows.FORMAT]) for _, record in opening)
        format = nebula.FORMAT if nebula.is_ledger(source) else next(filter(None, plain), None)
    if not format:
        source.line = 0
        raise UnknownFormat('no record is of a known format or has a "content" key')
    items = _items(format, chain(opening, records), source)
    return format.name, format.finish(list(items), source) if format.finish else items


def _recognised(record: object, formats: Iterable[Format]) -> Format | None:
    if not isinstance(record, dict):
        return None
    return next((format for format in formats if format.recognises(record)), None)


def _items(format: Format, records: Iterable[tuple[int, object]], source: Source) -> Iterator[Item]:
    for source.line, record in records:
        try:
            if not isinstance(record, dict):
                raise InvalidInput("not a JSON object")
            yield from _located(format.read(record, source), source)
        except InvalidInput as error:
            source.tally.fail(str(error), source.where)
        except _SHAPE_ERRORS:
            source.tally.fail(f"not in the shape of a {format.name} record", source.where)
