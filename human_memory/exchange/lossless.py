"""The lossless export: one JSON object, a memory to a line. docs/exporting.md gives the format."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any, TextIO

from .. import checks
from ..errors import InvalidInput
from ..language.wordlists import version as lexicon_version
from ..recall import configuration
from ..store import aliases, carrying, deriving, entries, erasing, erasures, files, traces, walking
from ..store.carrying import Arrivals, Carried
from ..store.profile import Store
from ..store.writing import Diary
from .lossless_items import SHOWN, Item, carried_from, item_of, whole
from .streaming import BadJson, JsonStream
from .tally import Tally

FORMAT, VERSION = "human-memory", 1
_SIGNATURE = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())
# One that was pasted under a fence or a comment is ours too: better refused than read in part.
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?(?:(?:```|//|#)[^\n]*\n)?\s*\{")
_HEAD_BYTES = 1 << 18  # an editor that sorts the names puts the aliases first
_BATCH = 2_000  # keeps other writers waiting for well under a second
_to_json = json.JSONEncoder(ensure_ascii=False).encode
_READ_ANEW = (
    f"{', '.join(SHOWN)} are derived again from the words, and some came out otherwise than the "
    "file shows. To fix a value, put it under the memory's set_by_hand"
)


def write(store: Store, file: TextIO, now: datetime) -> int:
    """Inside a read. Returns how many memories it wrote."""
    header = {
        "format": FORMAT,
        "version": VERSION,
        "exported_at": now.isoformat(timespec="seconds"),
        "lexicon": lexicon_version(),
        "profile": store.profile,
        "settings": carrying.own_settings(store),
        "aliases": aliases.by_hand(store),
    }
    file.write(_to_json(header).removesuffix("}") + ', "memories": [')
    count, seconds = 0, now.timestamp()
    diaries: set[int | None] = {None}
    for count, entry in enumerate(walking.everything(store), 1):
        item = item_of(entry, entries.history(store, entry.id), seconds)
        if entry.document not in diaries:
            diaries.add(entry.document)
            item["diary_text"] = entries.document(store, entry)
        file.write(("\n" if count == 1 else ",\n") + _to_json(item))
    file.write("\n]}\n")
    return count


def recognises(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with files.explained(path), open(path, "rb") as file:
        head = file.read(_HEAD_BYTES)
    return bool(_OPENING.match(head) and _SIGNATURE.search(head))


def bring_back(store: Store, path: str, now: datetime, *, origin: str, dry_run: bool) -> Tally:
    """Add what the profile lacks. What it holds already is left as it is."""
    run = _Run(store, origin, dry_run)
    with store.reading():
        header = run.survey(path)
    version = whole("the export's version", header.get("version"))
    if version > VERSION:
        raise InvalidInput(
            f"{path} is an export of version {version}, and this release reads version "
            f"{VERSION}. To import it, upgrade human-memory"
        )
    if not dry_run:
        with store.writing():
            _adopt_settings(store, header.get("settings") or {}, run.tally)
            _adopt_aliases(store, header.get("aliases") or [], run.tally)
    run.take(path, now.timestamp(), is_read_alike=header.get("lexicon") == lexicon_version())
    return run.tally


def _memories(path: str, header: Item) -> Iterator[tuple[int, Any]]:
    """(line, item or `BadJson`) for each memory. All else in the file goes into `header`."""
    with files.explained(path), open(path, encoding="utf-8-sig") as file:
        stream = JsonStream(file)
        try:
            for name in stream.members():
                if name == "memories":
                    yield from ((stream.line, item) for item in stream.items(tolerant=True))
                else:
                    header[name] = stream.value()
            if stream.peek():
                raise BadJson("there is more after the export's end", stream.line)
        except BadJson as error:
            if "version" not in header:
                raise InvalidInput(f"{path}: {error}") from error
            yield error.line, error
        except UnicodeDecodeError as error:
            raise InvalidInput(f"{path} is no longer UTF-8. Save it as UTF-8 again") from error


def _adopt_settings(store: Store, settings: object, tally: Tally) -> None:
    """Those that this profile has not set itself."""
    if not isinstance(settings, dict):
        tally.fail("settings must be an object")
        return
    own = carrying.own_settings(store)
    waiting = {name: value for name, value in settings.items() if name not in own}
    refusals: dict[str, str] = {}
    while waiting:  # one depth may be allowed only once the next has moved
        refusals = {}
        for name, value in waiting.items():
            try:
                configuration.change(store, name, "" if value is None else value)
            except InvalidInput as error:
                refusals[name] = str(error)
        progressed = len(refusals) < len(waiting)
        waiting = {name: waiting[name] for name in refusals if progressed}
    for reason in refusals.values():
        tally.fail(reason, "settings")


def _adopt_aliases(store: Store, pairs: object, tally: Tally) -> None:
    for pair in pairs if isinstance(pairs, list) else [pairs]:
        try:
            if not isinstance(pair, list) or len(pair) != 2:
                raise InvalidInput("an alias must be a pair of names")
            aliases.add(store, *(checks.label("alias", name).strip() for name in pair))
        except InvalidInput as error:
            tally.fail(str(error), "aliases")


class _Run:
    def __init__(self, store: Store, origin: str, dry_run: bool) -> None:
        self.tally = Tally()
        self._store, self._origin, self._dry_run = store, origin, dry_run
        self._seen_ids: set[int] = set()
        self._seen_refs: set[str] = set()
        self._diaries: dict[int | None, Diary] = {}
        self._erased: set[str] = set()  # wordings in the file that have been erased here
        self._cuts: dict[int | None, list[str]] = {}  # those, by the diary they were cut from

    def survey(self, path: str) -> Item:
        """Read the file through before anything is stored, for its header and its erased words."""
        header: Item = {}
        any_erased = bool(erasures.rows_in(self._store.sql))
        for _, item in _memories(path, header):
            if any_erased:
                self._look_for_erased(item)
        return header

    def _look_for_erased(self, item: object) -> None:
        try:
            carried = carried_from(item, self._origin)
        except InvalidInput:
            return  # it is counted when its turn comes
        if self._was_erased(carried):
            self._erased.update(_wordings(carried))
            cut = carried.entry.given.get("cut", carried.entry.content)
            self._cuts.setdefault(carried.diary, []).append(cut)

    def _was_erased(self, carried: Carried) -> bool:
        return erasing.were_erased(self._store, _wordings(carried), carried.entry.ref)

    def take(self, path: str, now: float, *, is_read_alike: bool) -> None:
        with self._store.reading():
            arrivals = Arrivals(self._store, is_read_alike=is_read_alike)
        sound = self._sound(path)
        while batch := list(islice(sound, _BATCH)):
            with self._store.reading():
                new = [pair for pair in batch if self._is_new(arrivals, pair[0])]
            self.tally.keep(len(new))
            if new and not self._dry_run:
                ready = [self._ready(carried, shown) for carried, shown in new]
                with self._store.writing():
                    arrivals.add(ready)
        if not self._dry_run:
            arrivals.link(now)

    def _sound(self, path: str) -> Iterator[tuple[Carried, Item]]:
        """Each memory that passes its checks, beside the item it was read from."""
        for line, item in _memories(path, {}):
            if isinstance(item, BadJson):
                self.tally.fail(item.reason, f"line {item.line:,}")
                continue
            try:
                carried = carried_from(item, self._origin)
                self._refuse_repeat(carried.entry.id, carried.entry.ref)
            except InvalidInput as error:
                self.tally.fail(str(error), f"line {line:,}")
            else:
                yield carried, item

    def _refuse_repeat(self, id: int, ref: str | None) -> None:
        if id in self._seen_ids or ref in self._seen_refs:
            raise InvalidInput("an earlier memory in the file has the same id or ref")
        self._seen_ids.add(id)
        self._seen_refs.update([ref] if ref else ())

    def _is_new(self, arrivals: Arrivals, carried: Carried) -> bool:
        if carried.diary and carried.diary_text:
            self._meet_diary(carried.diary, carried.diary_text)
        if known := arrivals.find(carried):
            if carried.diary and known.document:
                self._diaries[carried.diary] = _StoredDiary(known.document)
            is_same = known.content == carried.entry.content
            self.tally.skip("already stored" if is_same else "already stored, in other words")
            return False
        if self._erased and self._was_erased(carried):
            self.tally.skip("erased for good")
            return False
        return True

    def _meet_diary(self, number: int, text: str) -> None:
        rest: str | None = text
        for cut in self._cuts.get(number, ()):
            rest = rest and traces.diary_without(rest, cut)
        if rest:
            self._diaries[number] = Diary(traces.without(rest, self._erased))

    def _ready(self, carried: Carried, shown: Item) -> tuple[Carried, Diary | None]:
        entry = carried.entry
        if self._erased:
            self._cut_quotes(carried)
        vars(entry).update(deriving.derive(entry))
        if any(shown.get(name, vars(entry)[name]) != vars(entry)[name] for name in SHOWN):
            self.tally.warn(_READ_ANEW)
        return carried, self._diaries.get(carried.diary)

    def _cut_quotes(self, carried: Carried) -> None:
        carried.history = [
            (at, action, traces.without(detail, self._erased))
            for at, action, detail in carried.history
        ]
        if gist := carried.entry.annotation.get("gist"):
            carried.entry.annotation["gist"] = traces.without(gist, self._erased)


class _StoredDiary(Diary):
    """One that came in with an earlier import of the same file."""

    def __init__(self, id: int) -> None:
        self._id = id


def _wordings(carried: Carried) -> list[str]:
    return [carried.entry.content, *erasures.earlier_wordings(carried.history)]
