"""The one way in: `remember`, bulk loads, `listen` and every import write through here."""

from __future__ import annotations

import gc
from contextlib import contextmanager
from datetime import datetime

from ..language.words import Text
from ..records import DAY, OCCASIONS, Entry, Receipt, local_day, moment
from . import consequences, deriving, editing, entries
from .timeline import Timeline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any

    from .profile import Store


@contextmanager
def without_collecting() -> Iterator[None]:
    """Around a batch. It makes many objects and no cycles, so looking for those is time lost."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


class Diary:
    """A longer text, kept whole behind the memories cut from it once one of them is new."""

    def __init__(self, content: str) -> None:
        self.content = content
        self._id: int | None = None

    def stored_id(self, store: Store) -> int | None:
        if self._id is None:
            insert = "INSERT INTO documents (profile, content) VALUES (?, ?)"
            self._id = store.sql.execute(insert, (store.profile, self.content)).lastrowid
        return self._id


class Draft:
    """A memory that is masked and derived, ready to be written. Making one takes no lock."""

    __slots__ = ("diary", "entry", "fields", "masked", "news", "restates")

    def __init__(self, fields: Mapping[str, Any], now: datetime, origin: str | None = None) -> None:
        """`fields` have passed `checks.fields`."""
        self.fields = {name: value for name, value in fields.items() if value is not None}
        self.diary: Diary | None = None
        self.restates: int | None = None  # a memory that already says this in other words
        self.masked = editing.mask_fields(self.fields)
        said = self.fields.get("at", now)
        at = said.timestamp()
        get = self.fields.get
        self.entry = entry = Entry.__new__(Entry)
        vars(entry).update(
            id=0,
            content=self.fields["content"],
            at=at,
            offset=int(said.utcoffset().total_seconds()),
            speaker=get("speaker"),
            session=get("session"),
            ref=get("ref"),
            project=get("project"),
            tags=get("tags", []),
            given={name: self.fields[name] for name in editing.GIVEN if name in self.fields},
            annotation={},
            document=None,
            origin=origin,
            follows=False,
            pinned=get("pinned", False),
            said_at=at,
            used_at=at,
            uses=0,
            slept_at=None,
            resolved_at=None,
            deleted_at=None,
            endings=[],
            ended_at=None,
            dormant_at=None,
        )
        text = Text(entry.content)
        vars(entry).update(deriving.derive_from(entry, text))
        self.news = consequences.news_in(entry, text)


def write(store: Store, drafts: Sequence[Draft]) -> list[Receipt]:
    """Store all the drafts or none. The receipts are in the same order."""
    receipts: dict[int, Receipt] = {}
    created: list[Entry] = []
    told: list[tuple[Entry, consequences.News]] = []
    timeline = Timeline(store)
    with store.writing():
        id = entries.next_id(store)
        previous = next(iter(entries.many(store, [id - 1])), None)
        for position in _by_session(drafts):
            draft = drafts[position]
            entry = draft.entry
            editing.check_references(store, draft.fields)
            known = already_stored(store, draft)
            if known:
                action, entry, replaced = _repeat(store, known, draft)
            else:
                entry.id, id = id, id + 1
                entry.follows = bool(
                    entry.session and previous and previous.session == entry.session
                )
                entry.document = draft.diary.stored_id(store) if draft.diary else None
                entries.insert(store, entry)
                created.append(entry)
                action, previous, replaced = "created", entry, timeline.settle(entry, entry.at)
            receipts[position] = receipt(entry, action, replaced, draft.masked)
            if draft.news:  # a deed that is told twice was done once
                told.append((entry, draft.news.but(deeds=[]) if known else draft.news))
        entries.index_new(store, created)
        notes = consequences.follow(store, told) if told else {}
        for written in receipts.values() if notes else ():
            written.notes += notes.get(written.id, ())
        store.derived_with_this_lexicon()
    return [receipts[position] for position in range(len(drafts))]


def receipt(entry: Entry, action: str, replaced: list[int], masked: list[str]) -> Receipt:
    return Receipt(
        id=entry.id,
        action=action,
        kind=entry.kind,
        importance=entry.importance,
        replaced=replaced,
        masked=masked,
        notes=[],
    )


def _by_session(drafts: Sequence[Draft]) -> list[int]:
    """Positions, with each session's turns together: recall finds neighbours by adjacent ids."""
    groups: dict[str | None, list[int]] = {}
    session_of_ref: dict[str, str | None] = {}  # a ref given twice keeps its order
    for position, draft in enumerate(drafts):
        session, ref = draft.entry.session, draft.entry.ref
        group = session_of_ref.setdefault(ref, session) if ref else session
        groups.setdefault(group, []).append(position)
    return [position for group in groups.values() for position in group]


def already_stored(store: Store, draft: Draft) -> Entry | None:
    """The memory that writing this draft would strengthen or update."""
    if draft.entry.ref:
        return next(iter(entries.select(store, "ref = ?", draft.entry.ref)), None)
    restated = entries.many(store, [draft.restates]) if draft.restates else []
    return _same_words(store, draft.entry) or next(iter(restated), None)


def _same_words(store: Store, entry: Entry) -> Entry | None:
    reach = DAY if entry.kind in OCCASIONS else float("inf")
    rows = store.sql.execute(
        "SELECT id FROM memories INDEXED BY by_words WHERE fingerprint = ? AND at BETWEEN ? AND ? "
        "AND profile = ? AND project IS ? AND coalesce(speaker, 'user') = coalesce(?, 'user') "
        "AND deleted_at IS NULL ORDER BY at DESC LIMIT 8",
        (
            *(entry.fingerprint, entry.at - reach, entry.at + reach),
            *(store.profile, entry.project, entry.speaker),
        ),
    ).fetchall()
    for known in entries.many(store, [id for (id,) in rows]):
        same_words = deriving.plain_words(known.content) == deriving.plain_words(entry.content)
        if same_words and can_repeat(known, entry):
            return known
    return None


def can_repeat(known: Entry, new: Entry) -> bool:
    """Whether saying the same again is the same memory, rather than a new occasion or a return."""
    if known.endings and new.at >= min(when for _, _, when in known.endings):
        return False
    if known.resolved_at is not None and new.at > known.resolved_at:
        return False
    same_day = local_day(known.at, known.offset) == local_day(new.at, new.offset)
    return same_day or (new.kind not in OCCASIONS and known.due == new.due)


def _repeat(store: Store, known: Entry, draft: Draft) -> tuple[str, Entry, list[int]]:
    new = draft.entry
    reworded = new.ref is not None and known.content != new.content
    fields = {name: value for name, value in draft.fields.items() if name != "at"}
    if reworded:
        fields["at"] = moment(new.at, new.offset)
    else:
        fields.pop("content")
        fields["tags"] = list(dict.fromkeys(known.tags + new.tags))
        if new.ref is None:
            fields.pop("session", None)
    entry, replaced = editing.rewrite(store, known, fields, new.at, said=True)
    return "updated" if reworded else "strengthened", entry, replaced
