"""human-memory 0.1. Its kinds, emotions and replacements were crude, so they are derived afresh."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime, timedelta, timezone

from ...store import predecessor
from ..items import ALIAS, Format, Item, JsonObject, Options, Source
from ..tally import Tally
from . import rows

NAME = "human-memory 0.1"
_ITS_CLOCK = timezone(timedelta(hours=8))
_STATES = {"dormant": ("asleep",), "deleted": ("deleted",)}


def _recognises(record: JsonObject) -> bool:
    return {"content", "created_at", "recall_count"} <= record.keys()


def _item(record: JsonObject) -> Item:
    """The key is the same in the database and in its export."""
    fields = {
        "content": record.get("content"),
        "at": _time(record.get("created_at")),
        "session": record.get("source_session") or None,
        "trigger_terms": rows.labels(record.get("trigger_terms")) or None,
        "entity": record.get("entity") or None,
        "pinned": bool(record.get("pinned")),
    }
    states = ("resolved",) * bool(record.get("resolved"))
    if not (fields["pinned"] and record.get("status") == "dormant"):
        states += _STATES.get(record.get("status", ""), ())
    return Item(key=(NAME, record.get("id")), fields=fields, states=states)


def _time(written: object) -> object:
    try:
        at = datetime.fromisoformat(str(written))
    except ValueError:
        return written or None  # the check of every item's fields reads it, or names the fault
    return at if at.tzinfo else at.replace(tzinfo=_ITS_CLOCK)


def _read(record: JsonObject, source: Source) -> list[Item]:
    return [_item(record)]


def read_database(path: str, options: Options, tally: Tally) -> Iterator[Item]:
    """The profile with our profile's name, or the only one there is."""
    profiles = predecessor.profiles(path)
    chosen = profiles[0] if len(profiles) == 1 else options.profile
    for record in predecessor.memories(path):
        if record["profile"] == chosen:
            yield _item(record).but(where=f"memory {record['id']}")
        else:
            tally.skip(f"in profile {record['profile']!r}; import it with --profile")
    for canonical, alias in predecessor.aliases(path) if chosen in profiles else ():
        fields = {"canonical": canonical, "alias": alias}
        yield Item(key=(NAME, canonical, alias), fields=fields, nature=ALIAS, where="aliases")


FORMAT = Format(name=NAME, recognises=_recognises, read=_read)
