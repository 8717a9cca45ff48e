"""Take items into the store through the one write path, each of them once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from typing import Any

from .. import checks
from ..errors import InvalidInput
from ..language.secrets import mask
from ..recall.repeats import restated
from ..records import ASSISTANT, OWNER, Entry, Value
from ..store import editing, entries, erasing, imports
from ..store.deriving import plain_words
from ..store.hearing import drafts_from
from ..store.profile import Store
from ..store.writing import Draft, already_stored, write
from . import growing
from .items import ALIAS, FACT, KEY_BYTES, PROSE, TURN, Item, Options, cleaned
from .tally import Tally

IMPORTED = "imported already"
REMEMBERED = "remembered already"
ERASED = "erased for good"
SAID_AGAIN = "said again, which strengthened its memory"
ALREADY_HERE = (IMPORTED, REMEMBERED, ERASED, SAID_AGAIN)
REPLIES = "the assistant's turn"

# A batch ends by size and never by time, so a resumed import writes what an unbroken one would.
_BATCH_ITEMS = 500
_BATCH_CHARACTERS = 1_000_000
_SAME_MOMENT = 1.0  # seconds; an export may have dropped the fraction
_STATES = {"resolved": editing.resolve, "asleep": editing.sleep, "deleted": editing.delete}


class _Ready(Value):
    """An item that has been heard and derived, outside the lock."""

    item: Item
    key: bytes
    drafts: Sequence[Draft] = ()
    skipped: Sequence[str] = ()  # a reason for each piece that is left out
    parts: Sequence[Draft] = ()  # of talk that is kept whole: what `listen` would have cut from it
    paragraphs: Sequence[bytes] = ()  # of a note: the keys of those that the drafts come from


def _key(item: Item, words: str) -> bytes:
    named = "\0".join([*map(str, item.key), plain_words(words)])
    return sha256(named.encode("utf-8", "replace")).digest()[:KEY_BYTES]


class Loader:
    def __init__(
        self, store: Store, options: Options, origin: str, tally: Tally, *, dry_run: bool
    ) -> None:
        self._store, self._options, self._origin, self._tally = store, options, origin, tally
        self._dry_run = dry_run
        self._waiting: list[_Ready] = []
        self._characters = 0
        self._rehearsed: set[bytes] = set()  # the keys that a dry run would have stored

    def add(self, item: Item) -> None:
        try:
            ready = self._prepare(item)
        except InvalidInput as error:
            self._tally.fail(str(error), item.where)
            return
        if isinstance(ready, str):
            self._tally.skip(ready)
            return
        self._waiting.append(ready)
        self._characters += len(item.fields.get("content", ""))
        is_full = len(self._waiting) >= _BATCH_ITEMS or self._characters >= _BATCH_CHARACTERS
        if is_full or "deleted" in item.states:  # a live twin must not merge into a deleted one
            self.flush()

    def flush(self) -> None:
        """Memories and the marks of their records land together, or not at all."""
        waiting, self._waiting, self._characters = self._waiting, [], 0
        if not waiting:
            return
        store = self._store
        with store.reading():
            for draft in (d for r in waiting if r.item.nature != FACT for d in r.drafts):
                draft.restates = None if self._options.all else restated(store, draft)
        with imports.batch(store, self._origin, dry_run=self._dry_run):
            admitted = [(ready.item, draft) for ready in waiting for draft in self._admit(ready)]
            receipts = write(store, [draft for _, draft in admitted])
            for (item, _), receipt in zip(admitted, receipts, strict=True):
                if receipt.action == "strengthened":
                    self._tally.skip(SAID_AGAIN if item.fields.get("at") else REMEMBERED)
                    continue
                self._tally.keep()
                for state in item.states:
                    entry = entries.get(store, receipt.id, deleted_too=True)
                    _STATES[state](store, entry, self._options.now.timestamp())

    def _prepare(self, item: Item) -> _Ready | str:
        """Or the reason to skip it."""
        if item.nature == ALIAS:
            item = item.but(fields={n: checks.label(n, name) for n, name in item.fields.items()})
            return _Ready(item=item, key=_key(item, ""))
        if self._options.is_me(item.fields.get("speaker") or ""):
            item = item.but(fields=item.fields | {"speaker": OWNER})
        if (
            item.nature == TURN
            and item.fields.get("speaker") == ASSISTANT
            and not self._options.all
        ):
            return REPLIES
        content = item.fields["content"]
        content = cleaned(content).strip() if isinstance(content, str) else content
        if content in ("", None):
            return "empty"
        is_whole = item.nature == FACT or self._options.all
        words = checks.text("content", content, checks.MAX_MEMORY if is_whole else checks.MAX_DIARY)
        key = _key(item, words)
        with self._store.reading():
            new = "" if self._was_read(key, item) else words
            if new and item.nature == PROSE:
                new = growing.unread(item, words, partial(imports.was_stored, self._store))
        if not new:
            return IMPORTED
        others = {name: value for name, value in item.fields.items() if name != "content"}
        fields = checks.fields(others) | {"content": new}
        ready = _Ready(item=item, key=key)
        ready = self._whole(ready, fields) if is_whole else self._heard(ready, fields)
        if item.nature == PROSE:
            ready.paragraphs = growing.keys(item, words, [d.entry.content for d in ready.drafts])
        return ready

    def _whole(self, ready: _Ready, fields: dict[str, Any]) -> _Ready:
        now, item = self._options.now, ready.item
        is_talk = item.nature != FACT and fields.get("speaker") != ASSISTANT
        parts = drafts_from(fields, now).drafts if is_talk else []
        if item.nature == TURN and not fields.get("ref"):  # so that no two turns merge
            fields["ref"] = f"turn:{ready.key.hex()}"
        return ready.but(drafts=[Draft(fields, now, self._origin)], parts=parts)

    def _heard(self, ready: _Ready, fields: dict[str, Any]) -> _Ready:
        hearing = drafts_from(fields, self._options.now, self._origin)
        if hearing.forget:
            self._tally.warn(
                f"{ready.item.where} asks to forget {mask(hearing.forget)[0][:60]!r}. "
                "An import deletes nothing; `recall` finds it and `delete` removes it"
            )
        return ready.but(drafts=hearing.drafts, skipped=[each.reason for each in hearing.skipped])

    def _was_read(self, key: bytes, item: Item) -> bool:
        """What `listen` once passed over is read again when it is to be kept whole."""
        stored = imports.was_stored(self._store, key)
        is_whole = item.nature == FACT or self._options.all
        return key in self._rehearsed or bool(stored) or (stored is not None and not is_whole)

    def _mark(self, key: bytes, origin: str, *, stored: bool = True) -> None:
        imports.mark(self._store, key, origin, stored=stored)
        if self._dry_run:
            self._rehearsed.add(key)

    def _admit(self, ready: _Ready) -> list[Draft]:
        """Under the lock, since the record may have come twice, or to two imports at once."""
        store, item = self._store, ready.item
        if self._was_read(ready.key, item):
            self._tally.skip(IMPORTED)
            return []
        if item.nature == ALIAS:
            imports.add_alias(store, self._origin, **item.fields)
        for reason in ready.skipped:
            self._tally.skip(reason)
        if any(erasing.was_erased(store, part.entry) for part in ready.parts):
            self._tally.skip(ERASED)
            return []
        verdicts = [self._verdict(item, draft) for draft in ready.drafts]
        for reason in filter(None, verdicts):
            self._tally.skip(reason)
        admitted = [d for d, reason in zip(ready.drafts, verdicts, strict=True) if not reason]
        if ERASED in verdicts:  # the diary behind the other pieces would hold its words
            for draft in admitted:
                draft.diary = None
        for key in ready.paragraphs if admitted else ():
            self._mark(key, self._origin)
        if admitted or not ready.drafts:
            self._mark(ready.key, self._origin, stored=bool(admitted) or item.nature == ALIAS)
        return admitted

    def _verdict(self, item: Item, draft: Draft) -> str:
        """Why a piece is left out, or nothing. Pieces have keys, since a diary may be added to."""
        store, key = self._store, _key(item, draft.entry.content)
        if erasing.was_erased(store, draft.entry):
            return ERASED
        if key in self._rehearsed or imports.was_stored(store, key):
            return IMPORTED
        known = already_stored(store, draft)
        if known and not _is_news(draft, known):
            # If the import that stored the words is undone, this record may bring them in.
            self._mark(key, str(known.origin) if imports.is_import(known.origin) else self._origin)
            return REMEMBERED
        self._mark(key, self._origin)
        return ""


def _is_news(draft: Draft, known: Entry) -> bool:
    """New words for its ref, or a later saying. An import wakes nothing that was put away."""
    new, is_dated = draft.entry, "at" in draft.fields
    if known.deleted_at is not None or known.slept_at is not None:
        return False
    if new.ref and plain_words(new.content) != plain_words(known.content):
        return not is_dated or new.at > known.at - _SAME_MOMENT
    return is_dated and new.at > known.said_at + _SAME_MOMENT
