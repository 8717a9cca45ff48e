"""Change one settings file: with a backup, all at once, or not at all."""

from __future__ import annotations

import shutil
from codecs import BOM_UTF8
from itertools import count
from pathlib import Path

from ...records import Value
from ...store.checking import is_writable
from ...store.files import replacing
from .formats import Command, Format, Unsafe

ADD, UPDATE, REMOVE, KEEP, BY_HAND = "add", "update", "remove", "keep", "by hand"


class Change(Value):
    what: str
    path: str
    action: str
    backup: str | None = None
    reason: str | None = None  # why it is left to be done by hand
    snippet: str | None = None  # what goes in the file


def _bytes_of(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _text_of(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise Unsafe("it is not UTF-8") from None


def _encoded(text: str, like: bytes) -> bytes:
    text = text.replace("\n", "\r\n") if b"\r\n" in like else text
    mark = BOM_UTF8 if like.startswith(BOM_UTF8) else b""
    return mark + text.encode("utf-8", "backslashreplace")  # half a surrogate pair, as JSON had it


def configured(path: Path, format: Format) -> Command | None:
    """Our command in the file. Raises `Unsafe` or `OSError` if it is there but cannot be read."""
    data = _bytes_of(path)
    is_named = b"human-memory" in data or b"human_memory" in data
    return format.read(_text_of(data)) if is_named else None


def edit(path: Path, format: Format, command: Command | None, dry_run: bool) -> Change:
    """Put the command in, or with None take ours out."""
    snippet = format.write("", command) if command else None
    change = Change(what=format.holds, path=str(path), action=KEEP, snippet=snippet)
    try:
        data = _bytes_of(path)
        old = _text_of(data)
        new = format.write(old, command)
        if new == old:
            return change
        action = REMOVE if command is None else UPDATE if format.read(old) else ADD
        if path.exists() and not is_writable(str(path)):
            raise Unsafe("it is read-only")
        if dry_run:
            return change.but(action=action)
        backup = _back_up(path, data) if data else None
        replace(path, _encoded(new, like=data))
    except (Unsafe, OSError) as error:
        return change.but(action=BY_HAND, reason=getattr(error, "strerror", None) or str(error))
    return change.but(action=action, backup=backup)


def _back_up(path: Path, data: bytes) -> str:
    """No earlier backup is overwritten."""
    names = (Path(f"{path}.human-memory-{number}.bak") for number in count(1))
    backup = next(name for name in names if not name.exists() or name.read_bytes() == data)
    replace(backup, data)
    return str(backup)


def replace(path: Path, data: bytes) -> None:
    """A new file is private, since settings hold keys. A link stays a link."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(str(path)) as draft:
        Path(draft).write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
