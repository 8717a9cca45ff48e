"""Write or refresh a vault: a note for each memory, and a page for each person and topic."""

from __future__ import annotations

import os
from collections import deque

from ..errors import InvalidInput
from ..language.cues import CONCEPT
from ..mind import fading
from ..records import ASSISTANT, Entry, is_owner, moment
from ..store import aliases, deriving, entries, erasing, files, walking
from ..store.profile import Store
from . import naming
from . import obsidian_notes as notes
from .obsidian import BOTH_SIDES
from .obsidian_notes import MARK, PAGE, Note

_FOLDER = "human-memory"
_MOST_TOPICS = 6  # of a memory; more would tie everything to everything in the graph
_MOST_LISTED = 200  # on a page; Obsidian's backlinks show the rest
_TAKEN = "another file has this name"


def write(store: Store, vault: str, now: float) -> tuple[int, list[str]]:
    """Returns how many memories have a note, and each file that was left alone with the reason."""
    if os.path.lexists(vault) and not os.path.isdir(vault):
        raise InvalidInput(f"{vault} is a file, and was left untouched. A vault is a folder")
    files.make_folder(vault)
    with store.reading(), files.explained(vault):
        refresh = _Refresh(store, vault, now)
        live = (entry for entry in walking.everything(store) if entry.deleted_at is None)
        count = sum(map(refresh.write_note, live))
        refresh.write_pages()
    return count, refresh.left_alone


class _Refresh:
    def __init__(self, store: Store, vault: str, now: float) -> None:
        self.left_alone: list[str] = []
        self._store, self._vault, self._now = store, vault, now
        suffix = "" if store.profile == "default" else " " + naming.title(store.profile)
        self._home = os.path.join(vault, (_FOLDER + suffix).strip())
        self._paths: dict[int, str] = {}  # of the notes that are there already
        self._old_pages: dict[str, str] = {}  # by folded title
        self._pages: dict[str, tuple[str, str, deque[str]]] = {}  # the same: folder, title, links
        self._usual = {other.casefold(): usual for usual, other in aliases.by_hand(store)}
        files.make_folder(self._home)
        for note in filter(None, map(notes.read, notes.markdown_in(vault))):
            self._meet(note)

    def _leave(self, path: str, reason: str) -> None:
        self.left_alone.append(f"{os.path.relpath(path, self._vault)}: {reason}")

    def _meet(self, note: Note) -> None:
        """Learn where a note is, or remove it if its memory has been deleted."""
        if note.key == PAGE:
            if note.properties.get("profile") == self._store.profile:
                self._old_pages[_stem(note.path).casefold()] = note.path
            return
        entry = notes.memory_of(self._store, note)
        if entry and entry.deleted_at is None:
            if entry.id not in self._paths or note.path == self._new_path(entry):
                self._paths[entry.id] = note.path
        elif entry or erasing.has_tombstone(self._store, note.key):
            is_edited = notes.changes(self._store, note, entry)[0] if entry else _is_edited(note)
            if is_edited:
                self._leave(note.path, "its memory is deleted, but the note has been edited")
            else:
                files.discard(note.path)

    def _new_path(self, entry: Entry) -> str:
        said = moment(entry.at, entry.offset).date()
        name = " ".join(filter(None, (str(said), naming.title(entry.content), f"({entry.id})")))
        return os.path.join(self._home, "Memories", str(said.year), name + ".md")

    def _path(self, entry: Entry) -> str:
        return self._paths.get(entry.id) or self._new_path(entry)

    def write_note(self, entry: Entry) -> bool:
        """Whether the memory has a note."""
        path = self._path(entry)
        properties = self._properties(entry, f"[[{_stem(path)}]]")
        old = notes.read(path) if entry.id in self._paths else None
        if old:
            note_changed, memory_changed = notes.changes(self._store, old, entry)
            if old.fault or note_changed:
                waiting = BOTH_SIDES if memory_changed else "edited; `import` brings that back"
                self._leave(path, old.fault or waiting)
                return True
        return self._save(path, properties, notes.escaped(entry.content), old)

    def _save(self, path: str, properties: dict[str, object], body: str, old: Note | None) -> bool:
        text = notes.rendered(
            properties, body, notes.other_properties(old, properties) if old else ""
        )
        if old and old.text == text:
            return True
        if not os.path.isdir(folder := os.path.dirname(path)):
            files.make_folder(os.path.dirname(folder))  # so that it is private too
        try:
            with files.private_text(path, lambda _: _is_still(old), durable=False) as file:
                file.write(text)
        except InvalidInput:
            self._leave(path, _TAKEN)
            return False
        return True

    def _properties(self, entry: Entry, link: str) -> dict[str, object]:
        fields = vars(entry)
        key, digest = notes.key_of(self._store, entry), notes.digest(entry.content, entry.tags)
        topics = [cue[1:].replace("_", " ") for cue in entry.cues.split() if cue[0] == CONCEPT]
        return {
            "id": entry.id,
            "at": moment(entry.at, entry.offset).isoformat(),
            "status": fading.status(entry, self._now),
            **{name: fields[name] for name in deriving.OVERRIDABLE},
            **{name: fields[name] for name in ("speaker", "session", "ref", "project", "tags")},
            "pinned": bool(entry.pinned),
            "people": self._page_links("People", self._people(entry), link),
            "topics": self._page_links("Topics", [*dict.fromkeys(topics)][:_MOST_TOPICS], link),
            "replaced_by": self._note_links([by for _, by, _ in entry.endings]),
            "sources": self._note_links(entry.given.get("sources", [])),
            "set_by_hand": [name for name in deriving.OVERRIDABLE if name in entry.given],
            MARK: f"{key} {digest}",
        }

    def _people(self, entry: Entry) -> list[str]:
        is_other = not is_owner(entry.speaker) and entry.speaker != ASSISTANT
        introduced = (name.title() for _, name in entry.names)
        names = (entry.speaker if is_other else None, entry.entity, *introduced)
        return [self._usual.get(name.casefold(), name) for name in names if name]

    def _page_links(self, folder: str, names: list[str], link: str) -> list[str]:
        """Names that differ only in case share a page, as they would share a file on Windows."""
        links = []
        for folded, title in {t.casefold(): t for t in map(naming.title, names) if t}.items():
            if folded not in self._pages:
                self._pages[folded] = folder, title, deque(maxlen=_MOST_LISTED)
            self._pages[folded][2].appendleft(link)
            links.append(f"[[{self._pages[folded][1]}]]")
        return links

    def _note_links(self, ids: list[int]) -> list[str]:
        others = entries.many(self._store, list(dict.fromkeys(ids)))
        return [f"[[{_stem(self._path(other))}]]" for other in others if other.deleted_at is None]

    def write_pages(self) -> None:
        """A page that the person has written on is theirs."""
        for folded in {**self._old_pages, **self._pages}:
            old = notes.read(self._old_pages[folded]) if folded in self._old_pages else None
            if old and _is_edited(old):
                self._leave(old.path, "the page has been edited")
            elif folded in self._pages:
                folder, title, links = self._pages[folded]
                body = "\n".join(f"- {link}" for link in links)
                properties: dict[str, object] = {
                    "profile": self._store.profile,
                    MARK: f"{PAGE} {notes.digest(body)}",
                }
                path = old.path if old else os.path.join(self._home, folder, title + ".md")
                self._save(path, properties, body, old)
            elif old:
                files.discard(old.path)


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _is_edited(note: Note) -> bool:
    return bool(note.fault) or note.present != note.written


def _is_still(old: Note | None) -> bool:
    """Whether the file is as it was read a moment ago: the person may be typing in it."""
    return old is not None and notes.read(old.path) == old
