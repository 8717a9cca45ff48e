"""The records in a JSON file: a list, a list under a key, one object, or an object a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from .items import JsonObject, Source, is_fence, words
from .readers import rows
from .streaming import DECODER, MAX_ITEM, BadJson, JsonStream, mended

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_OPENING = re.compile(r'\{\s*["}]|\[\s*(?:[{"]|\]\s*\Z)')
_OBJECT_LINE = re.compile(r'^\{ ?"', re.MULTILINE)
_BETWEEN = re.compile(r"[\s,\ufeff\0]*")


def _is_padding(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("//") or is_fence(line)


def _padding(source: Source) -> tuple[int, str]:
    """How many lines come before the data, and the head without them."""
    lines = source.head.split("\n")
    count = next((number for number, line in enumerate(lines) if not _is_padding(line)), 0)
    return count, "\n".join(lines[count:]).lstrip()


def is_json(source: Source) -> bool:
    head = _padding(source)[1]
    is_named = source.file.suffix in _SUFFIXES
    return bool(
        _OPENING.match(head) or (is_named and (head[:1] in "[{" or _OBJECT_LINE.search(head)))
    )


def records(source: Source) -> Iterator[tuple[int, object]]:
    """(line, record). A record that is not valid JSON is counted as failed."""
    padding, head = _padding(source)
    first, _, rest = head.partition("\n")
    opens_document = first.startswith("[") or first.rstrip().endswith(("{", "["))
    if not opens_document and _OBJECT_LINE.search(rest):
        found = _lines(source)
    else:
        for _ in range(padding):
            source.text.readline()
        found = ((line + padding, record) for line, record in _document(source))
    for source.line, record in found:
        if isinstance(record, BadJson):
            source.tally.fail(record.reason, source.where)
        else:
            yield source.line, record


def _lines(source: Source) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(iter(partial(source.text.readline, MAX_ITEM), ""), 1):
        position = len(line) if _is_padding(line) else 0
        while (gap := _BETWEEN.match(line, position)) and gap.end() < len(line):
            try:
                record, position = DECODER.raw_decode(line, gap.end())
            except (ValueError, RecursionError):
                error = BadJson("not valid JSON, or cut short", number)
                record, position = mended(line[gap.end() :].rstrip(", \n"), error), len(line)
            yield number, record


def _document(source: Source) -> Iterator[tuple[int, object]]:
    stream = JsonStream(source.text)
    try:
        while (mark := stream.peek()) not in ("", "`"):
            yield from _object(stream, source) if mark == "{" else _list(stream)
    except BadJson as error:
        yield error.line, error


def _list(stream: JsonStream) -> Iterator[tuple[int, object]]:
    for item in stream.items(tolerant=True):
        line = item.line if isinstance(item, BadJson) else stream.began
        yield line, {"content": item} if isinstance(item, str) else item


def _object(stream: JsonStream, source: Source) -> Iterator[tuple[int, object]]:
    line, is_wrapper = stream.line, False
    record: JsonObject = {}
    for name in stream.members():
        if name.lower() in words("list") and stream.peek() == "[" and not rows.has_content(record):
            is_wrapper = True
            yield from _list(stream)
        else:
            record[name] = stream.value()
    if not is_wrapper or rows.has_content(record):
        yield line, record
    elif record.get("next"):
        source.tally.warn(
            f"{source.file.name} is one page of several; import the further pages too"
        )
