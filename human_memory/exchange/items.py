"""What every reader is given, and what it yields."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime
from functools import cache, cached_property
from typing import IO, Any

from ..errors import InvalidInput
from ..language.literal import literal_list
from ..records import Value
from . import written_dates
from .files import File
from .tally import Tally

FACT = "fact"  # someone has already chosen to remember it, so it is stored as it is
TURN = "turn"  # of a conversation: `listen` decides
PROSE = "prose"  # of a diary or note: `listen` decides
ALIAS = "alias"  # its fields are `canonical` and `alias`

KEY_BYTES = 8  # of a digest; a million records clash once in thirty million imports

JsonObject = dict[str, Any]
_NOT_TEXT = re.compile(r"\x1b\[[\d;?]{0,40}[A-Za-z]|[\0\ufeff]")
_FENCE = re.compile(r"\s*(?:```|~~~)\w*\s*")


class Item(Value):
    """One record of a source, in our terms."""

    key: tuple[object, ...]  # with its words, what tells it from every other record anywhere
    fields: dict[str, Any]  # those of `remember`, not yet checked
    nature: str = FACT
    states: tuple[str, ...] = ()  # any of resolved, asleep, deleted
    where: str = ""


class Options(Value):
    """What holds for the whole of one import."""

    now: datetime
    profile: str
    all: bool
    encoding: str
    dates: str | None  # the order of day and month, if the caller gave it
    me: str | None  # the name under which the owner speaks in the source

    def is_me(self, speaker: object) -> bool:
        return self.me is not None and str(speaker).casefold() == self.me.casefold()


class UnknownFormat(InvalidInput):
    """The file holds nothing that any reader knows."""


class Source:
    """One open file. `head` is its opening text, and `line` is where its reader has got to."""

    def __init__(
        self,
        file: File,
        text: IO[str],
        head: str,
        options: Options,
        tally: Tally,
        chats: dict[object, float],
    ) -> None:
        self.file, self.text, self.head = file, text, head
        self.options, self.tally = options, tally
        self.chats = chats  # when each conversation met in this import was last changed
        self.titles: dict[str, object] = {}  # that the file has given itself so far
        self.line = 0

    @property
    def where(self) -> str:
        return f"{self.file.name}, line {self.line:,}" if self.line else self.file.name

    def day_or_time(self, written: object) -> date:
        return written_dates.read(written, lambda: self.date_order)

    @cached_property
    def date_order(self) -> str | None:
        """As the caller said, or as the file's other dates show."""
        if self.options.dates:
            return self.options.dates
        with self.file.text(self.options.encoding) as again:
            return written_dates.order_in(again)


class Format(Value):
    """A format whose records are JSON objects."""

    name: str
    recognises: Callable[[JsonObject], bool]
    read: Callable[[JsonObject, Source], Iterable[Item]]
    finish: Callable[[list[Item], Source], Iterator[Item]] | None = None  # sees the whole file


@cache
def words(label: str) -> tuple[str, ...]:
    return tuple(literal_list("importing")[label])


def cleaned(text: str) -> str:
    """Without a terminal's colour codes, NULs or byte-order marks, and with accents composed."""
    return unicodedata.normalize("NFC", _NOT_TEXT.sub("", text))


def is_fence(line: str) -> bool:
    """Data copied from a chat or a README comes between two of these."""
    return bool(_FENCE.fullmatch(line))
