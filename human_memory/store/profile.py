"""One profile of one file: the handle that every other part of the store works through."""

from __future__ import annotations

from contextlib import contextmanager, suppress

from ..language.wordlists import version as lexicon_version
from ..settings import DEFAULTS, Settings
from . import postings
from .database import Database, damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping
    from typing import TypeVar

    Kept = TypeVar("Kept")

# What reading a garbled row, or following a wrong index, ends in.
GARBLED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


class Store:
    """Its attributes are current inside `reading` and `writing`."""

    def __init__(self, path: str, profile: str) -> None:
        self.database = Database(path)
        self.sql = self.database.sql
        self.path = path
        self.profile = profile
        self.last_id = self.indexed_id = 0
        self.oldest_lexicon = lexicon_version()
        self._edition: int | None = None
        self._kept: dict[object, object] = {}
        self.settings: Settings = DEFAULTS
        postings.prepare(self.sql)

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            with self.database.reading():
                self.refresh()
                yield
        except GARBLED as error:
            self._blame_damage(error)
            raise

    @contextmanager
    def writing(self, *, best_effort: bool = False) -> Iterator[None]:
        try:
            with self.database.writing(best_effort=best_effort):
                self.refresh()
                yield
        except GARBLED as error:
            self._blame_damage(error)
            raise

    def _blame_damage(self, error: Exception) -> None:
        """Raise if the file explains the error. A bug in a sound store is left to show itself."""
        from .checking import index_agrees

        if self.sql.in_transaction:  # the outermost block decides, once it has rolled back
            return
        with self.database.reading(), suppress(*GARBLED):
            if index_agrees(self):
                return
        raise damaged(self.path) from error

    def refresh(self) -> None:
        row = self.sql.execute(
            "SELECT last_id, indexed_id, edition, lexicon FROM profiles WHERE name = ?",
            (self.profile,),
        ).fetchone()
        self.last_id, self.indexed_id, edition, self.oldest_lexicon = row or (
            (0, 0, 0, lexicon_version())
        )
        if edition != self._edition:
            self._edition, self._kept = edition, {}
            own = self.sql.execute(
                "SELECT name, value FROM settings WHERE profile = ?", (self.profile,)
            )
            self.settings = DEFAULTS | dict(own)

    def kept(self, build: Callable[[Store], Kept]) -> Kept:
        """What `build` makes of this profile, made again only after `changed`."""
        if build not in self._kept:
            self._kept[build] = build(self)
        return self._kept[build]  # type: ignore[return-value]

    def changed(self, *, last_id: int = 0, added: int = 0) -> None:
        """Tell every process that the index, the aliases or the settings have changed."""
        self.sql.execute(
            "INSERT INTO profiles VALUES (?1, ?2, 0, ?3, random(), ?4, 0, 0) "
            "ON CONFLICT (name) DO UPDATE SET edition = random(), last_id = max(last_id, ?2), "
            "unindexed = unindexed + ?3",
            (self.profile, last_id, added, lexicon_version()),
        )
        self.last_id = max(self.last_id, last_id)
        self._edition, self._kept = None, {}

    def save_settings(self, values: Mapping[str, object]) -> None:
        """Inside a write. None puts a setting back to its default."""
        for name, value in values.items():
            key = (self.profile, name)
            self.sql.execute("DELETE FROM settings WHERE profile = ? AND name = ?", key)
            if value is not None:
                self.sql.execute("INSERT INTO settings VALUES (?, ?, ?)", (*key, value))
        self.changed()
        self.refresh()

    def derived_with_this_lexicon(self) -> None:
        """An older release's write leaves work for the newer one's rebuild."""
        self.sql.execute(
            "UPDATE profiles SET lexicon = min(lexicon, ?2), rebuild_lexicon = 0 "
            "WHERE name = ?1 AND max(lexicon, rebuild_lexicon) > ?2",
            (self.profile, lexicon_version()),
        )
