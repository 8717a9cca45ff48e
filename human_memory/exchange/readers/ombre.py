"""A note in an Ombre Brain vault."""

from __future__ import annotations

from collections.abc import Iterator

from ...records import ASSISTANT
from ..items import Item, JsonObject, Source
from . import outline, rows

NAME = "Ombre Brain"
_OWN_KEYS = ("activation_count", "last_active", "domain")


def recognises(properties: JsonObject) -> bool:
    return "id" in properties and sum(key in properties for key in (*_OWN_KEYS, "arousal")) >= 2


def read(properties: JsonObject, body: str, source: Source) -> Iterator[Item]:
    get = properties.get
    valence, importance = get("valence"), get("importance")
    row = {
        "content": outline.unlinked(body),
        "at": get("created"),
        "ref": f"ombre:{properties['id']}",
        "speaker": ASSISTANT if get("type") == "feel" else None,
        "tags": rows.labels(get("tags")) + rows.labels(get("domain")),
        "trigger_terms": None if get("name") == get("id") else get("name"),
        "valence": round(2 * valence - 1, 4) if isinstance(valence, (int, float)) else None,
        "arousal": get("arousal"),
        "importance": importance / 10 if isinstance(importance, (int, float)) else None,
        "pinned": get("pinned"),
        "deleted_at": get("deleted_at"),
    }
    is_archived = "archive" in source.file.place.parts[-3:-1] or get("type") == "archived"
    states = ("resolved",) * (get("resolved") is True) + ("asleep",) * is_archived
    return (item.but(states=states) for item in rows.read(row, source))
