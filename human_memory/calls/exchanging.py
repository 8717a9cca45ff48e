"""Calls that write memories out: exports and backups."""

from __future__ import annotations

import os
import re
from datetime import datetime

from .. import checks
from ..errors import InvalidInput
from ..records import Value
from ..store.database import store_path
from ..store.profile import Store
from .handle import Handle, Time, clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.restoring import Restoration

FORMATS = ("json", "csv", "obsidian")


class Export(Value):
    path: str
    format: str
    memories: int
    left_alone: list[str]  # notes of a vault that were not refreshed, each with the reason


def file_path(path: object) -> str:
    """The whole path. A link at its end is not followed, so that it is never written through."""
    named = checks.path("path", path)
    folder, name = os.path.split(os.path.abspath(os.path.expanduser(named)))
    return os.path.join(os.path.realpath(folder), name)


def backup_time(at: Time | None) -> datetime:
    """Never ahead of the real clock, or `restore` would take that backup over every later one."""
    return min(clock(at), clock(None))


def restore(
    store: str | None, path: str | os.PathLike[str] | None = None, *, at: Time | None = None
) -> Restoration:
    """`Memory.restore`, for a store that may be too damaged to open."""
    from ..store import restoring

    source = None if path is None else os.path.realpath(file_path(path))
    return restoring.restore(store_path(store), source, backup_time(at))


class Exchanging(Handle):
    def export(
        self, path: str | os.PathLike[str], format: str = "json", *, at: Time | None = None
    ) -> Export:
        """Write this profile to a new json or csv file, or to an obsidian vault, new or not."""
        from ..exchange import lossless, obsidian_export, spreadsheet
        from ..store.files import private_text

        target, now = self._new_path(path), clock(at)
        format = checks.choice("format", format, FORMATS)
        left_alone: list[str] = []
        if format == "obsidian":
            count, left_alone = obsidian_export.write(self.store, target, now.timestamp())
        elif format == "csv":
            with private_text(target, encoding=spreadsheet.ENCODING) as file, self.store.reading():
                count = spreadsheet.write(self.store, file, now.timestamp())
        else:
            with private_text(target) as file, self.store.reading():
                count = lossless.write(self.store, file, now)
        return Export(path=target, format=format, memories=count, left_alone=left_alone)

    def backup(self, path: str | os.PathLike[str] | None = None, *, at: Time | None = None) -> str:
        """Copy the whole file, every profile in it, and return the copy's path.

        A hard delete reaches the copy only if it is made without a path.
        """
        from ..store import backups

        return backups.write(
            self.store, None if path is None else self._new_path(path), backup_time(at)
        )

    def restore(
        self, path: str | os.PathLike[str] | None = None, *, at: Time | None = None
    ) -> Restoration:
        """Set the whole file's contents aside, and put back a backup: by default the newest."""
        restored = restore(self.path, path, at=at)
        if restored.was_damaged:  # the file that was open may have been moved aside
            self.close()
            self.store = Store(self.path, self.profile)
        return restored

    def _new_path(self, path: object) -> str:
        target = file_path(path)
        if re.fullmatch(re.escape(self.path) + "(-[a-z-]+)?", target):  # its side files
            raise InvalidInput(f"the store needs the name {target}. Choose another")
        return target
