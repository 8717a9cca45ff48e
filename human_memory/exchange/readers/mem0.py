"""What mem0's library and platform return for `get_all`."""

from __future__ import annotations

from collections.abc import Iterator

from ... import checks
from ...records import ASSISTANT
from ..items import Format, Item, JsonObject, Source
from . import chats

_OWN_KEYS = ("hash", "user_id", "agent_id", "run_id", "created_at")
_DEFAULT_PAGE = 20


def _recognises(record: JsonObject) -> bool:
    return "memory" in record and "id" in record and not record.keys().isdisjoint(_OWN_KEYS)


def _read(record: JsonObject, source: Source) -> Iterator[Item]:
    expires = record.get("expiration_date")
    if record.get("replaced_by"):
        source.tally.skip("replaced at its source")
    elif expires and checks.instant("expiry", source.day_or_time(expires)) <= source.options.now:
        source.tally.skip("expired")
    else:
        at = chats.when(record.get("updated_at") or record.get("created_at"))
        fields = {
            "content": record["memory"],
            "at": at and at.astimezone(),  # older versions wrote California's offset for everyone
            "ref": f"mem0:{record['id']}",
            "speaker": ASSISTANT if record.get("role") == ASSISTANT else record.get("user_id"),
            "session": record.get("session_id") or record.get("run_id"),
            "tags": record.get("categories"),
        }
        yield Item(key=("mem0", record["id"]), fields=fields)


def _kept_apart(items: list[Item], source: Source) -> Iterator[Item]:
    """A lone user is the owner. Of several, the one named by `me`, else as the profile."""
    users = {str(item.fields["speaker"]) for item in items if item.fields["speaker"]} - {ASSISTANT}
    owners = users if len(users) == 1 else {source.options.me or source.options.profile}
    if others := sorted(users - owners):
        source.tally.warn(
            f"{source.file.name} holds several users, so these are stored as speakers and not as "
            f"you: {', '.join(others[:10])}. To be one of them, import with --me USER_ID"
        )
    if len(items) == _DEFAULT_PAGE:
        source.tally.warn(f"mem0 returns {_DEFAULT_PAGE} memories unless top_k is raised")
    for item in items:
        if str(item.fields["speaker"]) in owners:
            item.fields["speaker"] = None
        yield item


FORMAT = Format(name="mem0", recognises=_recognises, read=_read, finish=_kept_apart)
