"""Write a file whole or not at all, private to its owner, and never over an unrelated one."""

from __future__ import annotations

import os
from contextlib import contextmanager, suppress

from ..errors import InvalidInput, StoreError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import TextIO

_DRAFT_SUFFIX = ".part"
_NAME_IN_DRAFT = 40  # characters, so that the longest name still fits


@contextmanager
def explained(path: str) -> Iterator[None]:
    """Turn the system's refusal into one of ours."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror or error}") from error


def discard(*paths: str) -> None:
    for path in paths:
        with suppress(FileNotFoundError):
            os.remove(path)


def make_folder(path: str) -> None:
    with explained(path):
        os.makedirs(path, mode=0o700, exist_ok=True)


def listed(folder: str) -> list[str]:
    """The paths in a folder that need not exist."""
    with explained(folder):
        names = os.listdir(folder) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in names]


def _draft_prefix(name: str) -> str:
    return f".{name[:_NAME_IN_DRAFT]}." if name else "."


@contextmanager
def draft_in(folder: str, name: str = "") -> Iterator[str]:
    """The path of a new, empty, private file, which is gone when the block ends."""
    draft = os.path.join(folder, _draft_prefix(name) + os.urandom(8).hex() + _DRAFT_SUFFIX)
    os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    try:
        yield draft
    finally:
        discard(draft)


def discard_drafts(folder: str, name: str = "") -> None:
    """What killed writers left of the file with this name, or of any."""
    for path in listed(folder):
        found = os.path.basename(path)
        if found.startswith(_draft_prefix(name)) and _DRAFT_SUFFIX in found:
            with explained(path):
                discard(path)


@contextmanager
def replacing(path: str, *, durable: bool = True) -> Iterator[str]:
    """A file to fill, which takes the place of whatever is at `path` if the block ends well."""
    with draft_in(*os.path.split(path)) as draft:
        yield draft
        if durable:
            with open(draft, "rb+") as written:
                os.fsync(written.fileno())
        os.replace(draft, path)


def replace(path: str, data: bytes) -> None:
    """For a file that the caller knows to be its own."""
    with explained(path), replacing(path) as draft, open(draft, "wb") as file:
        file.write(data)


@contextmanager
def drafted(
    path: str, replaces: Callable[[str], bool] | None = None, *, durable: bool = True
) -> Iterator[str]:
    """A file to fill, which becomes `path`, in a folder that is made if need be.

    A file that is there already is refused, unless `replaces(path)` knows it as the caller's own.
    Without `durable` nothing waits for the disk, which suits thousands of small files.
    """
    with explained(path):
        _refuse_taken(path, replaces)
        make_folder(os.path.dirname(os.path.abspath(path)))
        with replacing(path, durable=durable) as draft:
            yield draft
            _refuse_taken(path, replaces)  # filling it may have taken minutes


@contextmanager
def private_text(
    path: str,
    replaces: Callable[[str], bool] | None = None,
    *,
    encoding: str = "utf-8",
    durable: bool = True,
) -> Iterator[TextIO]:
    """The same, open for text. Line ends are written as they are given."""
    with (
        drafted(path, replaces, durable=durable) as draft,
        open(draft, "w", encoding=encoding, newline="") as file,
    ):
        yield file


def _refuse_taken(path: str, replaces: Callable[[str], bool] | None) -> None:
    if os.path.isdir(path):
        raise InvalidInput(f"{path} is a folder. Name a new file in it")
    is_plain_file = os.path.isfile(path) and not os.path.islink(path)
    if os.path.lexists(path) and not (replaces and is_plain_file and replaces(path)):
        raise InvalidInput(f"{path} already exists, and was left untouched. Choose another name")
