"""Walk a file, a folder or a zip. Archives are read in place; nothing is unpacked to disk."""

from __future__ import annotations

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from ..errors import InvalidInput
from ..records import Value
from .tally import Tally

HEAD = 1 << 16  # bytes that a format is told from
MAX_MEMBERS = 500_000  # a heavy user's export holds some tens of thousands of pictures
MAX_DEPTH = 3  # the privacy portal puts a zip in a zip
MAX_UNPACKED = 20 << 30  # bytes read from archives in one import
MAX_RATIO = 500  # chat history packs to about a tenth, and a zip bomb to a thousandth
_SMALL = 1 << 20  # bytes; a member under this may pack as well as it likes
NOT_READABLE = "not a file that import reads"
READ_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError)

_SUFFIXES = (
    ".json",
    ".jsonl",
    ".ndjson",
    ".csv",
    ".tsv",
    ".md",
    ".markdown",
    ".txt",
    ".zip",
    ".db",
)
# The last two hold what Claude Code's tools and agents said.
_NEVER_ENTERED = ("__MACOSX", "node_modules", "subagents", "tool-results")
_ACCOUNT_FILES = ("user.json", "users.json", "login_history.json")
_CHATS = re.compile(r"conversations(-\d+)?\.json|chat_session_index\.json")
_PORTAL = "User Online Activity"


class File(Value):
    name: str  # as shown; inside an archive, after the archive's name
    size: int
    open: Callable[[], IO[bytes]]
    path: str | None = None  # None inside an archive
    in_export: bool = False  # part of a chat export, whose other files are not the person's words
    depth: int = 0  # how many archives it is inside

    @property
    def place(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def suffix(self) -> str:
        return self.place.suffix.lower()

    def buffered(self) -> io.BufferedReader:
        """Its head can be peeked at: going back in a nested archive means unpacking it again."""
        return io.BufferedReader(self.open(), HEAD)  # type: ignore[arg-type]

    def text(self, encoding: str) -> IO[str]:
        return io.TextIOWrapper(self.open(), encoding)


def on_disk(path: str, name: str) -> File:
    def opened() -> IO[bytes]:
        return open(path, "rb")

    return File(name=name, size=os.path.getsize(path), open=opened, path=path)


def shown(name: str) -> str:
    """A name that is not valid Unicode can be neither stored nor printed."""
    return name.replace("\\", "/").encode("utf-8", "replace").decode()


def in_folder(folder: str, tally: Tally) -> Iterator[File]:
    """Links are not followed, so an import never leaves the folder it was given."""

    def unreadable(error: OSError) -> None:
        tally.fail(error.strerror or "cannot be read", shown(error.filename))

    found = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        for path in (os.path.join(parent, name) for name in names if not _is_hidden(name)):
            if os.path.isfile(path) and not os.path.islink(path):
                found.append(on_disk(path, shown(os.path.relpath(path, folder))))
            else:
                tally.skip("a link or a special file")
    return _chosen(found, tally)


class Archives:
    """Opens the archives of one import, within limits that hold for all of them together."""

    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._unpacked = 0

    @contextmanager
    def opened(self, outer: File) -> Iterator[Iterator[File]]:
        if outer.depth >= MAX_DEPTH:
            raise InvalidInput(f"archives are nested more than {MAX_DEPTH} deep")
        with outer.open() as stream, zipfile.ZipFile(stream) as archive:
            if len(archive.infolist()) > MAX_MEMBERS:
                raise InvalidInput(f"the archive has more than {MAX_MEMBERS:,} files")
            members = [
                File(
                    name=f"{outer.name}/{shown(member.filename)}",
                    size=member.file_size,
                    open=partial(self._open, archive, member),
                    in_export=outer.in_export,
                    depth=outer.depth + 1,
                )
                for member in archive.infolist()
                if member.filename and not member.is_dir()
                if not any(map(_is_hidden, shown(member.filename).split("/")))
            ]
            yield _chosen(members, self._tally)

    def _open(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
        if member.flag_bits & 1:
            raise InvalidInput("it has a password. Unpack the archive and import the folder")
        # Only with these two does `zipfile` bound what one read unpacks.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InvalidInput("unusual compression. Unpack the archive and import the folder")
        if member.file_size > max(_SMALL, MAX_RATIO * member.compress_size):
            raise InvalidInput(f"it unpacks to more than {MAX_RATIO} times its size")
        if self._unpacked + member.file_size > MAX_UNPACKED:
            raise InvalidInput(f"the archives unpack to more than {MAX_UNPACKED >> 30} GB")
        self._unpacked += member.file_size
        return archive.open(member)


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name in _NEVER_ENTERED


def _chosen(files: Sequence[File], tally: Tally) -> Iterator[File]:
    """By name, except that later parts of a chat export come first: their version wins."""
    exports = _export_folders(files)
    ordered = sorted(files, key=lambda file: file.name)
    chats = [file for file in reversed(ordered) if _CHATS.fullmatch(file.place.name)]
    for file in chats + [file for file in ordered if not _CHATS.fullmatch(file.place.name)]:
        in_export = file.in_export or not exports.isdisjoint(file.place.parents)
        if file.place.name.lower() in _ACCOUNT_FILES:
            tally.skip("account details")
        elif file.suffix in ((".json", ".zip") if in_export else _SUFFIXES):
            yield file.but(in_export=in_export)
        else:
            tally.skip("an attachment or other file of an export" if in_export else NOT_READABLE)


def _export_folders(files: Sequence[File]) -> set[PurePosixPath]:
    """On disk, chats with no account file beside them were moved among the person's own files."""
    accounts = {file.place.parent for file in files if file.place.name in _ACCOUNT_FILES}
    portals = {up.parent for file in files for up in file.place.parents if up.name == _PORTAL}
    return portals | {
        file.place.parent
        for file in files
        if _CHATS.fullmatch(file.place.name) and (file.depth or file.place.parent in accounts)
    }
