"""Bring an exported vault back: edited words and tags by id, and memories that are not here."""

from __future__ import annotations

import os
from datetime import datetime
from typing import Any

from .. import checks
from ..errors import InvalidInput
from ..records import Entry
from ..store import deriving, editing, entries, erasing, writing
from ..store.profile import Store
from . import obsidian_notes as notes
from .obsidian_notes import Note
from .tally import Tally

BOTH_SIDES = "edited both in the vault and in the store"
_CARRIED = ("at", "speaker", "session", "ref", "project", "pinned")
_BATCH = 1_000  # keeps other writers waiting for well under a second


def recognises(path: str) -> bool:
    return any(map(notes.read, notes.markdown_in(path)))


def bring_back(store: Store, path: str, now: datetime, *, origin: str, dry_run: bool) -> Tally:
    """No file is changed, and the person's other notes are not stored."""
    run = _Run(store, now, origin, dry_run)
    for file in notes.markdown_in(path):
        note = notes.read(file)
        if note is None:
            run.tally.skip("not an exported note")
        elif note.key != notes.PAGE:
            try:
                run.take(note)
            except InvalidInput as error:
                run.tally.fail(str(error), os.path.basename(file))
    run.add_strangers()
    return run.tally


class _Run:
    def __init__(self, store: Store, now: datetime, origin: str, dry_run: bool) -> None:
        self.tally = Tally()
        self._store, self._now, self._origin, self._dry_run = store, now, origin, dry_run
        self._edited: set[int] = set()
        self._strangers: list[tuple[int, dict[str, Any]]] = []  # (id elsewhere, fields)

    def take(self, note: Note) -> None:
        if note.fault or not note.id:
            raise InvalidInput(note.fault or "its id property cannot be read")
        may_write = note.present != note.written and not self._dry_run
        with self._store.writing() if may_write else self._store.reading():
            if entry := notes.memory_of(self._store, note):
                self._compare(note, entry)
            elif self._was_erased(note):
                self.tally.skip("erased for good")
            else:
                self._strangers.append((note.id, _fields(note)))

    def _was_erased(self, note: Note) -> bool:
        by_words = erasing.were_erased(self._store, [note.words])
        return by_words or erasing.has_tombstone(self._store, note.key)

    def _compare(self, note: Note, entry: Entry) -> None:
        if note.present != note.written:
            if entry.id in self._edited:
                raise InvalidInput("another edited note is a copy of the same memory")
            self._edited.add(entry.id)
        note_changed, memory_changed = notes.changes(self._store, note, entry)
        if entry.deleted_at is not None:
            self.tally.skip("deleted; `wake` brings it back")
        elif not note_changed:
            self.tally.skip("already stored")
        elif memory_changed:
            raise InvalidInput(f"{BOTH_SIDES}, so both were left alone")
        else:
            self._apply(note, entry)

    def _apply(self, note: Note, entry: Entry) -> None:
        edits: dict[str, object] = {}
        if notes.comparable(note.words) != notes.comparable(entry.content):
            edits["content"] = note.words
        if notes.comparable_tags(note.tags) != notes.comparable_tags(entry.tags):
            edits["tags"] = [tag if tag in entry.tags else tag.lstrip("#") for tag in note.tags]
        fields = checks.fields(edits)
        if not editing.mask_fields({"content": entry.content}):  # else it was stored to keep them
            editing.mask_fields(fields)
        if not self._dry_run:
            now = self._now.timestamp()
            edited, _ = editing.rewrite(self._store, entry, fields, now)
            digests = (note.written, note.present, notes.digest(edited.content, edited.tags))
            entries.note(self._store, entry.id, now, notes.BROUGHT_BACK, " ".join(digests))
            self._store.derived_with_this_lexicon()
        self.tally.keep()

    def add_strangers(self) -> None:
        """Notes from another store come in as new memories, in their order there."""
        self._strangers.sort(key=lambda stranger: stranger[0])
        for start in range(0, len(self._strangers), _BATCH):
            batch = self._strangers[start : start + _BATCH]
            drafts = [writing.Draft(fields, self._now, self._origin) for _, fields in batch]
            with self._store.reading():
                new = [draft for draft in drafts if not writing.already_stored(self._store, draft)]
            self.tally.skip("already stored", len(drafts) - len(new))
            self.tally.keep(len(new))
            if new and not self._dry_run:
                writing.write(self._store, new)


def _fields(note: Note) -> dict[str, Any]:
    """Words that were not edited have been through masking once, and are not masked again."""
    by_hand = note.properties.get("set_by_hand")
    names = [
        *_CARRIED,
        *(n for n in deriving.OVERRIDABLE if isinstance(by_hand, list) and n in by_hand),
    ]
    fields = {name: note.properties.get(name) for name in names}
    unedited = note.present == note.written
    return checks.fields(
        fields | {"content": note.words, "tags": note.tags, "keep_secrets": unedited}
    )
