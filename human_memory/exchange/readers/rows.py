"""A row of a table or a JSON object with a content column, its values as people type them."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from ... import checks
from ...errors import InvalidInput
from ...language.literal import literal_list
from ...records import ASSISTANT, OWNER
from .. import written_dates
from ..items import FACT, TURN, Format, Item, JsonObject, Source, words
from . import chats

_IGNORED_IN_NAMES = re.compile(r"[\s_\-\ufeff*]|[(（][^(（)）]*[)）]")
_BETWEEN_LABELS = re.compile("[,，、|]")


@cache
def _columns() -> dict[str, tuple[str, int]]:
    return {
        name: (label.removeprefix("column "), rank)
        for label, names in literal_list("importing").items()
        if label.startswith("column ")
        for rank, name in enumerate(names)
    }


@lru_cache(maxsize=1024)
def column(name: str) -> tuple[str, int] | None:
    """The field that a column with this name holds, and how far down its names this one is."""
    return _columns().get(_IGNORED_IN_NAMES.sub("", name.lower()))


def has_content(record: JsonObject) -> bool:
    return "content" in _by_field(record)


def speaker(name: object) -> str | None:
    """Our name for whoever this is. None for a system prompt or a tool."""
    lowered = str(name).strip().lower()
    if lowered in words("machine"):
        return None
    if lowered in words("owner"):
        return OWNER
    return ASSISTANT if lowered in words("assistant") else str(name).strip()


def labels(value: object) -> list[Any]:
    """A list, or one written with semicolons or else commas, or as JSON."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            value = json.loads(value) if value.startswith("[") else value
    if isinstance(value, str):
        value = (
            re.split("[;；]", value) if re.search("[;；]", value) else _BETWEEN_LABELS.split(value)
        )
    listed = value if isinstance(value, list) else [value]
    return [str(label).strip() for label in listed if not _is_empty(label)]


def _number(value: object) -> object:
    if not isinstance(value, str):
        return value
    written = unicodedata.normalize("NFKC", value).strip().replace(",", ".").replace("−", "-")
    with suppress(ValueError):
        return float(written[:-1]) / 100 if written.endswith("%") else float(written)
    return value


def _flag(value: object) -> object:
    written = str(value).strip().lower()
    return True if written in words("yes") else False if written in words("no") else value


_READERS: dict[str, Callable[[object], object]] = {
    **dict.fromkeys(("importance", "valence", "arousal"), _number),
    **dict.fromkeys(("tags", "trigger_terms"), labels),
    "pinned": _flag,
}


def _is_empty(value: object) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def _by_field(record: JsonObject) -> dict[str, list[Any]]:
    """Each field's values, from its best-named column on."""
    found: dict[str, list[Any]] = {}
    named = [(known, value) for name, value in record.items() if (known := column(name))]
    for (field, _), value in sorted(named, key=lambda pair: pair[0]):
        found.setdefault(field, []).append(value)
    return found


def read(record: JsonObject, source: Source) -> Iterator[Item]:
    found = _by_field(record)
    if "content" not in found:
        raise InvalidInput("it has no content")
    content = found.pop("content")[0]
    given = {
        field: filled
        for field, values in found.items()
        if (filled := [value for value in values if not _is_blank(value)])
    }
    if str(given.pop("status", [""])[0]).strip().lower() == "deleted" or record.get("deleted_at"):
        source.tally.skip("deleted at its source")
        return
    is_turn = str(record.get("role")).lower() in (OWNER, ASSISTANT, *words("machine"))
    if is_turn and speaker(record["role"]) is None:
        source.tally.skip("a system prompt or a tool's output")
        return
    fields: dict[str, Any] = {"content": chats.text_of(content) if is_turn else content}
    if not _is_empty(content):
        fields |= _optional_fields(given, source)
    key = ("row", *(fields.get(name) for name in ("ref", "at", "speaker", "project")))
    yield Item(key=key, fields=fields, nature=TURN if is_turn else FACT)


def _is_blank(value: object) -> bool:
    return _is_empty(value) or str(value).strip().lower() in words("blank")


def _optional_fields(given: dict[str, list[Any]], source: Source) -> dict[str, Any]:
    """A bad date fails the row, since the date decides what replaces what. Other faults warn."""
    fields: dict[str, Any] = {}
    if "at" in given:
        day, *others = given.pop("at")
        at = source.day_or_time(day)
        fields["at"] = written_dates.clock_on(at, str(others[0])) if others else at
    for field, (value, *_) in given.items():
        reader = source.day_or_time if field == "due" else _READERS.get(field, _trimmed)
        try:
            fields[field] = checks.FIELDS[field](field, reader(value))
        except InvalidInput as error:
            source.tally.warn(f"{source.where}: {error}. The words were read without it")
    if "speaker" in fields:
        fields["speaker"] = speaker(fields["speaker"]) or fields["speaker"]
    return fields


def _trimmed(value: object) -> object:
    return value.strip() if isinstance(value, str) else value


def _read_json(record: JsonObject, source: Source) -> Iterator[Item]:
    """A record, or a chat in the shape that model APIs take."""
    for row in [record] if has_content(record) else record.get("messages") or [record]:
        yield from read(row, source)


def _recognises(record: JsonObject) -> bool:
    return has_content(record) or isinstance(record.get("messages"), list)


FORMAT = Format(name="JSON", recognises=_recognises, read=_read_json)
