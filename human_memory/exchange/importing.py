"""One import, from a path to its report."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Callable, Iterable

from ..errors import InvalidInput
from ..records import Value
from ..store import imports, predecessor, side_files
from ..store.profile import Store
from . import detecting, files, lossless, obsidian, unreadable
from .files import File
from .items import Item, Options, Source, UnknownFormat
from .loading import ALREADY_HERE, Loader
from .readers import predecessor as predecessor_reader
from .tally import Tally

Progress = Callable[[str], None]
_ITEMS_BETWEEN_REPORTS = 200
_ZIP, _SQLITE = (b"PK\x03\x04", b"PK\x05\x06"), b"SQLite format 3\0"
_BINARY_SHARE = 0.1  # of NULs: a stray one is not enough, and half of UTF-16 English is NULs
_OURS = (("human-memory", lossless), ("Obsidian vault", obsidian))


class Imported(Value):
    """What an import did, or on a dry run would do."""

    ok: bool  # false when nothing was kept and nothing was here already
    id: int | None  # for `undo_import`; None when there is nothing to undo
    dry_run: bool
    resumed: bool
    formats: list[str]
    kept: int
    skipped: dict[str, int]  # by reason
    failed: dict[str, int]  # by reason
    failures: list[str]  # the first few, with their places
    warnings: list[str]


def run(
    store: Store, path: str, options: Options, *, dry_run: bool, progress: Progress | None
) -> Imported:
    if not os.path.isdir(path) and not os.path.isfile(path):
        raise InvalidInput(f"there is no file or folder {files.shown(path)}")
    source = os.path.realpath(path).encode("utf-8", "replace").decode()
    begun = None if dry_run else imports.begin(store, source, options.now)
    origin = imports.origin_of(begun.id if begun else 0)
    reading = _Reading(store, options.but(now=begun.at) if begun else options, origin, dry_run)
    reading.progress = progress
    try:
        reading.read_path(path)
    except InvalidInput:
        if begun and not begun.memories:
            imports.finish(store, begun.id)
        raise
    tally = reading.tally
    return Imported(
        ok=reading.has_something(),
        id=begun.id if begun and imports.finish(store, begun.id) else None,
        dry_run=dry_run,
        resumed=bool(begun and begun.memories),
        formats=list(reading.formats),
        kept=tally.kept,
        skipped=dict(tally.skipped.most_common()),
        failed=dict(tally.failed.most_common()),
        failures=tally.failures,
        warnings=tally.warnings,
    )


class _Reading:
    def __init__(self, store: Store, options: Options, origin: str, dry_run: bool) -> None:
        self._store, self._options, self._origin, self._dry_run = store, options, origin, dry_run
        self.tally = Tally()
        self.formats: dict[str, None] = {}
        self.progress: Progress | None = None
        self._loader = Loader(store, options, origin, self.tally, dry_run=dry_run)
        self._archives = files.Archives(self.tally)
        self._chats: dict[object, float] = {}
        self._items = 0
        self._ours_was_here = False

    def has_something(self) -> bool:
        is_here = self._ours_was_here or any(map(self.tally.skipped.get, ALREADY_HERE))
        return self.tally.kept > 0 or is_here

    def read_path(self, path: str) -> None:
        """Raises when not one record could be read; otherwise faults are counted."""
        name = files.shown(os.path.basename(os.path.abspath(path)))
        if not os.path.isdir(path):
            self._read_guarded(files.on_disk(path, name), is_named=True)
        elif not self._read_ours(path):
            for file in files.in_folder(path, self.tally):
                self._read_guarded(file)
        self._loader.flush()
        tally = self.tally
        if not self._items and not self.has_something():
            if tally.failures:
                raise InvalidInput(f"nothing was imported. {'; '.join(tally.failures[:3])}")
            raise InvalidInput(
                f"{name} holds nothing to import"
                + (f" (skipped: {', '.join(tally.skipped)})" if tally.skipped else "")
                + ". Import reads chat exports, other memory stores, JSON, CSV, Markdown and text"
            )

    def _read_ours(self, path: str) -> bool:
        for name, format in _OURS:
            if format.recognises(path):
                self._loader.flush()
                self.formats[name] = None
                tally = format.bring_back(
                    self._store, path, self._options.now, origin=self._origin, dry_run=self._dry_run
                )
                self._ours_was_here |= bool(tally.skipped) and not tally.failed
                self.tally.add(tally)
                return True
        return False

    def _read_guarded(self, file: File, *, is_named: bool = False) -> None:
        try:
            self._read_file(file)
        except UnknownFormat as error:
            if is_named:
                self.tally.fail(str(error), file.name)
            else:
                self.tally.skip(files.NOT_READABLE)
        except InvalidInput as error:
            self.tally.fail(str(error), file.name)
        except UnicodeError as error:
            self.tally.fail(self._not_text(error), file.name)
        except files.READ_ERRORS as error:
            reason = getattr(error, "strerror", None) or "the archive is damaged or cut short"
            self.tally.fail(reason, file.name)

    def _not_text(self, error: UnicodeError) -> str:
        if getattr(error, "reason", "") == "unexpected end of data" and self._items:
            return "it ends in the middle of a character"
        return (
            f"not {self._options.encoding.removesuffix('-sig').upper()} text. Name its encoding, "
            "as in --encoding gb18030 (or utf-16, big5, cp1252)"
        )

    def _read_file(self, file: File) -> None:
        # Closing any descriptor of the store would drop this process's locks on it.
        if file.path and self._is_our_store(file.path):
            raise UnknownFormat("it is the store itself")
        with file.buffered() as stream:
            head = stream.peek(files.HEAD)
            if advice := unreadable.advice(file, head):
                raise UnknownFormat(advice)
            if head.startswith(_ZIP):
                with self._archives.opened(file) as members:
                    for member in members:
                        self._read_guarded(member)
            elif head.startswith(_SQLITE):
                self._read_database(file)
            elif not (file.path and self._read_ours(file.path)):
                self._read_text(file, stream, head)

    def _is_our_store(self, path: str) -> bool:
        own = (self._store.path + suffix for suffix in ("", *side_files.WHILE_OPEN))
        return any(os.path.exists(each) and os.path.samefile(each, path) for each in own)

    def _read_database(self, file: File) -> None:
        if not file.path:
            raise InvalidInput("a database cannot be read inside an archive. Unpack it first")
        if not predecessor.recognises(file.path):
            raise UnknownFormat(
                "not a database of human-memory 0.1. For a backup of this version, use `restore`"
            )
        self.formats[predecessor_reader.NAME] = None
        items = predecessor_reader.read_database(file.path, self._options, self.tally)
        self._load(items, lambda: file.name)

    def _read_text(self, file: File, stream: io.BufferedReader, raw_head: bytes) -> None:
        encoding = self._options.encoding
        head = codecs.getincrementaldecoder(encoding)().decode(raw_head).lstrip("\ufeff")
        if head.count("\0") > max(1, _BINARY_SHARE * len(head)):
            raise UnicodeError
        head = head.replace("\r\n", "\n").replace("\r", "\n")
        with io.TextIOWrapper(stream, encoding) as text:
            source = Source(file, text, head, self._options, self.tally, self._chats)
            name, items = detecting.read(source)
            self.formats[name] = None
            size = max(file.size, 1)
            self._load(items, lambda: f"{file.place.name[-30:]} {stream.tell() / size:.0%}")

    def _load(self, items: Iterable[Item], place: Callable[[], str]) -> None:
        for item in items:
            self._loader.add(item)
            if self.progress and self._items % _ITEMS_BETWEEN_REPORTS == 0:
                self.progress(f"{place()}: {self._items:,} read, {self.tally.kept:,} kept")
            self._items += 1
