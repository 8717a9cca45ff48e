"""Everything that is known about one memory."""

from __future__ import annotations

from ..language import importance
from ..language.appraisal import appraise_text
from ..language.cues import CONCEPT
from ..language.words import Text
from ..mind import fading, showing
from ..mind.grudges import evidence
from ..records import DAY, Entry, Explanation, Happening, moment
from ..store import entries, grudges
from ..store.editing import GIVEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

_HORIZON = 1000 * 365 * DAY  # later than this is never


def topics(entry: Entry) -> list[str]:
    """Its concepts, each followed by the broader ones."""
    return list(dict.fromkeys(cue[1:] for cue in entry.cues.split() if cue[0] == CONCEPT))


def explain(store: Store, entry: Entry, now: float) -> Explanation:
    appraisal = appraise_text(Text(entry.content), moment(entry.at, entry.offset))
    dormant_at = entry.dormant_at if entry.slept_at is None else entry.slept_at
    fades = dormant_at is not None and dormant_at < entry.at + _HORIZON
    happenings = [(entry.at, "said", entry.origin or ""), *entries.history(store, entry.id)]
    if entry.kind == "grudge" and entry.resolved_at is None:
        (standing,) = grudges.standings(store, [entry], now)
        happenings.append((now, f"now {standing.state}", evidence(standing, store.settings)))
    return Explanation(
        **showing.record_fields(entry, now, store.settings),
        factors=appraisal.factors | entry.annotation.get("factors", {}),
        weights=dict(importance.WEIGHTS),
        set_by_hand=[name for name in GIVEN if name in entry.given],
        half_life=round(fading.half_life(entry, store.settings), 2),
        stretches={cause: round(times, 2) for cause, times in fading.stretches(entry).items()},
        dormant_at=moment(dormant_at, entry.offset) if dormant_at and fades else None,
        emotion=entry.emotion,
        happened=appraisal.happened,
        marks=entry.marks,
        topics=topics(entry),
        claims=[showing.claim_of(entry, number) for number in range(len(entry.claims))],
        gist=entry.annotation.get("gist"),
        diary=entries.document(store, entry),
        history=[
            Happening(at=moment(at, entry.offset), action=action, detail=detail)
            for at, action, detail in happenings
        ],
    )
