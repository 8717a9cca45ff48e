"""Which memories one conversation already holds. A plain file of ids, so it needs no lock."""

from __future__ import annotations

import os
import time
from binascii import crc32
from contextlib import suppress

from ...records import DAY
from ...store import side_files
from ...store.database import create_private

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

_KEPT_DAYS = 30  # as long as Claude Code keeps a conversation to resume


def id_in(line: str) -> int | None:
    """Of the memory on one line of a digest or context."""
    number = line.partition("[#")[2].partition(" ")[0]
    return int(number) if number.isdecimal() else None


def ids_in(text: str) -> set[int]:
    return {id for id in map(id_in, text.split("\n")) if id}


class Conversation:
    """With no session to tell it from others, it remembers nothing."""

    def __init__(self, store_path: str, profile: str, session: str | None) -> None:
        self._folder = store_path + side_files.CONVERSATIONS
        plain = "".join(c for c in session or "" if c.isascii() and c.isalnum())[:64]
        name = f"{plain}-{crc32(ascii((profile, session)).encode()):08x}"
        self._path = os.path.join(self._folder, name) if session else None

    def held(self) -> set[int]:
        if self._path is None or not os.path.exists(self._path):
            return set()
        with open(self._path, "rb") as file:
            return {int(word) for word in file.read().split() if word.isdigit()}

    def add(self, ids: Collection[int]) -> None:
        if self._path and ids:
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            create_private(self._path)
            with open(self._path, "ab") as file:
                file.write(b"".join(b"%d\n" % id for id in ids))

    def restart(self) -> None:
        """The assistant has lost what it was told. Conversations long over are dropped too."""
        oldest = time.time() - _KEPT_DAYS * DAY
        with suppress(FileNotFoundError), os.scandir(self._folder) as files:
            for file in files:
                with suppress(FileNotFoundError):  # another conversation is starting too
                    if file.path == self._path or file.stat().st_mtime < oldest:
                        os.remove(file.path)
