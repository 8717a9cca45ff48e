"""Calls that bring memories in from files."""

from __future__ import annotations

import os

from .. import checks
from ..errors import InvalidInput
from .handle import Handle, Time, clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..exchange.importing import Imported, Progress
    from ..store.imports import Import


class Importing(Handle):
    def import_from(
        self,
        path: str | os.PathLike[str],
        *,
        all: bool = False,
        dry_run: bool = False,
        encoding: str = "utf-8",
        dates: str | None = None,
        me: str | None = None,
        progress: Progress | None = None,
        at: Time | None = None,
    ) -> Imported:
        """Bring in a file, a zip or a folder. Run again, it adds only what is new.

        `all` keeps every turn and paragraph. `dates` is day-first or month-first. `me` is the
        speaker who is this profile's owner. `progress` is called with a line of text. Raises if no
        record can be read; otherwise see `ok`.
        """
        from ..exchange import importing, items, written_dates

        path = checks.path("path", path)
        checks.callback("progress", progress)
        options = items.Options(
            now=clock(at),
            profile=self.profile,
            all=checks.flag("all", all),
            encoding=_codec(encoding),
            dates=None if dates is None else checks.choice("dates", dates, written_dates.ORDERS),
            me=None if me is None else checks.label("me", me).strip(),
        )
        place, dry_run = os.path.expanduser(path), checks.flag("dry_run", dry_run)
        return importing.run(self.store, place, options, dry_run=dry_run, progress=progress)

    def imports(self) -> list[Import]:
        """The imports that can be undone, oldest first."""
        from ..store import imports

        with self.store.reading():
            return imports.listed(self.store)

    def undo_import(self, id: int, *, at: Time | None = None) -> Import:
        """Remove what one import stored, and put back what it changed. It can be imported again."""
        from ..store import imports

        return imports.undo(self.store, checks.whole("id", id), clock(at).timestamp())


def _codec(encoding: object) -> str:
    import codecs

    name = checks.label("encoding", encoding)
    try:
        " ".encode(name)
    except (LookupError, UnicodeError):
        raise InvalidInput(
            f"encoding {name!r} is not one such as: utf-8, gb18030, big5, utf-16, cp1252"
        ) from None
    return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name
