"""Turn raw talk or a diary into drafts for the write path."""

from __future__ import annotations

from datetime import datetime

from ..language.listening import OFF_THE_RECORD, hear
from ..records import Skipped, Value
from . import editing
from .writing import Diary, Draft

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

_SHORTEST_DIARY = 200  # characters; anything shorter is chat, and what is skipped of it is not kept


class Hearing(Value):
    drafts: list[Draft]
    skipped: list[Skipped]
    forget: str | None  # what the talk asks to forget


def drafts_from(fields: Mapping[str, Any], now: datetime, origin: str | None = None) -> Hearing:
    """`fields` are checked, as for a `Draft`. Takes no lock."""
    fields = dict(fields)
    masked = editing.mask_fields(fields)  # first, since a cut could fall inside a secret
    heard = hear(fields["content"], fields.get("at") or now)
    kept = [piece.text for piece in heard.pieces if piece.keep]
    skipped = [Skipped(text=p.text, reason=p.reason) for p in heard.pieces if not p.keep]
    is_diary = len(kept) > 1 and len(fields["content"]) >= _SHORTEST_DIARY
    is_private = heard.forget or any(piece.reason == OFF_THE_RECORD for piece in skipped)
    diary = Diary(fields["content"]) if is_diary and not is_private else None
    drafts = []
    for number, text in enumerate(kept):
        own = {"content": text, "keep_secrets": True}
        if number and fields.get("ref"):
            own["ref"] = f"{fields['ref']}#{number + 1}"
        draft = Draft(fields | own, now, origin)
        draft.diary = diary
        draft.masked = [kind for kind in masked if kind in text]
        drafts.append(draft)
    return Hearing(drafts=drafts, skipped=skipped, forget=heard.forget)
