"""What callers may pass. Each check returns the clean value or names what is allowed."""

from __future__ import annotations

import os
import re
import reprlib
from collections.abc import Iterable
from datetime import date, datetime, time

from .errors import InvalidInput
from .records import ASSISTANT, KINDS, LEVELS, OWNER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from typing import Any

# Limits, in characters or items, each well above what people really bring.
MAX_MEMORY = 200_000  # a long essay is 50,000
MAX_QUERY = 200_000  # a whole dialogue, or a prompt with a file pasted in
MAX_DIARY = 5_000_000  # ten years of a page a day
MAX_LABEL = 4_096  # the longest path a project can have
MAX_ITEMS = 1_000  # tags, cue words or ids on one memory
MAX_INTEGER = 2**63 - 1  # SQLite's
_LONGEST_SHOWN = 60  # characters of a refused value
_YEARS = range(1000, 9000)  # leaves room for date arithmetic on either side


def _shown(value: object) -> str:
    """Short and quick, however long or deeply nested the value is."""
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = _LONGEST_SHOWN
    try:
        return brief.repr(value)[: 2 * _LONGEST_SHOWN]
    except ValueError:  # Python refuses to print thousands of digits
        return "(too long to show)"


def text(name: str, value: object, limit: int = MAX_MEMORY, *, blank: bool = False) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"{name} must be text, not {type(value).__name__} {_shown(value)}")
    if len(value) > limit:
        raise InvalidInput(f"{name} has {len(value):,} characters; the limit is {limit:,}")
    if not blank and not value.strip():
        raise InvalidInput(f"{name} is empty; it must be text with something in it")
    # Half an emoji, as JavaScript clients send when they cut a string, cannot be stored as it is.
    return value if value.isascii() else value.encode("utf-8", "replace").decode()


def label(name: str, value: object) -> str:
    """A name or key. Whole numbers are welcome, since callers' own keys often are."""
    is_key = type(value) is int and value.bit_length() <= MAX_LABEL
    clean = text(name, str(value) if is_key else value, MAX_LABEL)
    if min(clean) < " ":
        raise InvalidInput(f"{name} {_shown(value)} must be one line, with no control characters")
    return clean


def path(name: str, value: object) -> str:
    named = os.fspath(value) if isinstance(value, os.PathLike) else value
    clean = text(name, named, MAX_LABEL)
    if clean != named or "\0" in clean:  # SQLite takes file names in UTF-8
        raise InvalidInput(f"{name} must be the name of a file, not {_shown(named)}")
    return clean


def callback(name: str, value: object) -> None:
    if value is not None and not callable(value):
        raise InvalidInput(f"{name} must be a function, not {_shown(value)}")


def speaker(name: str, value: object) -> str:
    clean = label(name, value).strip()
    return clean.lower() if clean.lower() in (OWNER, ASSISTANT) else clean


def number(name: str, value: object, low: float = 0, high: float = 1) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not low <= value <= high:
        raise InvalidInput(f"{name} must be a number from {low:g} to {high:g}, not {_shown(value)}")
    return float(value)


def whole(name: str, value: object, low: int = 1, high: int = MAX_INTEGER) -> int:
    if type(value) is not int or not low <= value <= high:
        bounds = f"of at least {low}" if high == MAX_INTEGER else f"from {low} to {high:,}"
        raise InvalidInput(f"{name} must be a whole number {bounds}, not {_shown(value)}")
    return value


def flag(name: str, value: object) -> bool:
    if not isinstance(value, (int, float)) or value not in (True, False):
        raise InvalidInput(f"{name} must be true or false, not {_shown(value)}")
    return bool(value)


def choice(name: str, value: object, allowed: Sequence[str]) -> str:
    clean = value.strip().lower() if isinstance(value, str) else ""
    if clean not in allowed:
        raise InvalidInput(f"{name} {_shown(value)} is not one of: {', '.join(allowed)}")
    return clean


def _several(name: str, value: object) -> list[object]:
    if isinstance(value, (set, frozenset)):
        value = sorted(value, key=str)
    items = list(value) if isinstance(value, (list, tuple)) else [value]
    if len(items) > MAX_ITEMS:
        raise InvalidInput(f"{name} has {len(items):,} items; the limit is {MAX_ITEMS:,}")
    return items


def labels(name: str, value: object) -> list[str]:
    return list(dict.fromkeys(label(name, item).strip() for item in _several(name, value)))


def ids(name: str, value: object) -> list[int]:
    return list(dict.fromkeys(whole(name, item) for item in _several(name, value)))


def any_ids(name: str, value: object) -> list[int]:
    """One id, or any number of them."""
    items = value if isinstance(value, Iterable) and not isinstance(value, bytes) else [value]
    return list(dict.fromkeys(whole(name, item) for item in items))


def _parse_time(written: str) -> date:
    if len(written) == len("2026-03-01"):
        return date.fromisoformat(written)
    try:
        return datetime.fromisoformat(written)
    except ValueError:  # Python 3.10 reads neither Z, +0800 nor fractions of other lengths
        written = re.sub(r"\.(\d+)", lambda digits: "." + digits[1].ljust(6, "0")[:6], written)
        written = re.sub(r"([+-]\d\d)(\d\d)$", r"\1:\2", written.upper().replace("Z", "+00:00"))
        return datetime.fromisoformat(written)


def day_or_time(name: str, value: object) -> date:
    """A date stays a date. A time gets the local offset if it has none."""
    try:
        parsed = _parse_time(value.strip()) if isinstance(value, str) else value
        if isinstance(parsed, date) and parsed.year in _YEARS:
            is_naive = isinstance(parsed, datetime) and parsed.utcoffset() is None
            return parsed.astimezone() if isinstance(parsed, datetime) and is_naive else parsed
    except (ValueError, OverflowError, OSError):
        pass
    raise InvalidInput(
        f"{name} {_shown(value)} is not a date or time such as 2026-03-01 or 2026-03-01T09:30+08:00"
    )


def instant(name: str, value: object, time_of_day: time = time.min) -> datetime:
    """An aware time. A bare date stands for this time of that local day."""
    parsed = day_or_time(name, value)
    if isinstance(parsed, datetime):
        return parsed
    return instant(name, datetime.combine(parsed, time_of_day))


FIELDS: dict[str, Callable[[str, Any], Any]] = {
    "content": text,
    "at": instant,
    "speaker": speaker,
    "session": label,
    "ref": label,
    "project": label,
    "kind": lambda name, value: choice(name, value, KINDS),
    "importance": number,
    "valence": lambda name, value: number(name, value, -1),
    "arousal": number,
    "tags": labels,
    "trigger_terms": labels,
    "entity": label,
    "pinned": flag,
    "due": lambda name, value: day_or_time(name, value).isoformat(),
    "level": lambda name, value: choice(name, value, LEVELS),
    "sources": ids,
    "replaces": ids,
    "keep_secrets": flag,
}


def fields(given: Mapping[str, object]) -> dict[str, Any]:
    """A memory's fields, checked. None stays None: it means that the field is not set."""
    for name in given:
        if name not in FIELDS:
            raise InvalidInput(f"field {_shown(name)} is not one of: {', '.join(FIELDS)}")
    return {
        name: None if value is None and name != "content" else FIELDS[name](name, value)
        for name, value in given.items()
    }
