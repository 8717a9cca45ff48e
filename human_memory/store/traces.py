"""Cut erased words out of the other places that quote them: diaries, history and gists."""

from __future__ import annotations

import json

from ..records import Entry
from . import entries, erasures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from .profile import Store

GAP = "[deleted]"
_SHORTEST_QUOTE_BYTES = 12  # four Chinese characters; shorter words turn up by chance


def without(text: str, wordings: Iterable[str]) -> str:
    """The text, less wherever it quotes these words or is nothing but them."""
    for words in wordings:
        if words in text and (text == words or len(words.encode()) >= _SHORTEST_QUOTE_BYTES):
            text = text.replace(words, GAP)
    return text


def diary_without(diary: str, cut: str) -> str | None:
    """The diary, less a memory that was cut from it. None if its words cannot be picked out."""
    parts = [cut] if cut in diary else [line.strip() for line in cut.splitlines() if line.strip()]
    if not all(part in diary for part in parts):
        return None
    for part in parts:
        diary = diary.replace(part, GAP)
    return diary


def cut_from_own_diary(store: Store, entry: Entry) -> None:
    """After the entry's row has gone. A diary goes with the last memory cut from it."""
    diary = entries.document(store, entry)
    if diary is None:
        return
    rest = diary_without(diary, entry.given.get("cut", entry.content))
    others = "SELECT 1 FROM memories WHERE document = ?"
    if rest is not None and store.sql.execute(others, (entry.document,)).fetchone():
        store.sql.execute("UPDATE documents SET content = ? WHERE id = ?", (rest, entry.document))
    else:
        store.sql.execute("DELETE FROM documents WHERE id = ?", (entry.document,))
        store.sql.execute(
            "UPDATE memories SET document = NULL WHERE document = ?", (entry.document,)
        )


def cut_everywhere(store: Store, wordings: Collection[str]) -> None:
    """Inside a write. The words of other memories stay as they are: those are theirs."""
    longest_first = sorted(wordings, key=len, reverse=True)
    _cut_from_diaries(store, longest_first)
    _cut_from_history(store, longest_first)
    _cut_from_notes(store, longest_first)


def _cut_from_diaries(store: Store, wordings: list[str]) -> None:
    rows = store.sql.execute(
        "SELECT id, content FROM documents WHERE profile = ?", (store.profile,)
    )
    cut = [(rest, id) for id, diary in rows if (rest := without(diary, wordings)) != diary]
    store.sql.executemany("UPDATE documents SET content = ? WHERE id = ?", cut)


def _cut_from_history(store: Store, wordings: list[str]) -> None:
    rows = store.sql.execute(
        "SELECT history.rowid, detail FROM history CROSS JOIN memories ON id = memory_id "
        "WHERE action = ? AND profile = ?",
        (erasures.REWORDED, store.profile),
    )
    earlier = ((row, detail.removeprefix(erasures.WAS)) for row, detail in rows)
    cut = [(erasures.WAS + r, row) for row, was in earlier if (r := without(was, wordings)) != was]
    store.sql.executemany("UPDATE history SET detail = ? WHERE rowid = ?", cut)


def _cut_from_notes(store: Store, wordings: list[str]) -> None:
    """A model's gist, and the words with which a reworded memory was cut from its diary."""
    for column, name in (("annotation", "gist"), ("given", "cut")):
        query = f"SELECT id, {column} FROM memories WHERE +profile = ? AND instr({column}, ?)"
        for id, stored in store.sql.execute(query, (store.profile, f'"{name}"')).fetchall():
            notes = json.loads(stored)
            if notes.get(name) and (rest := without(notes[name], wordings)) != notes[name]:
                entry = entries.get(store, id, deleted_too=True)
                entries.change(store, entry, **{column: notes | {name: rest}})
