"""Derive all that can be told from some words alone: kind, importance, feeling and dates."""

from __future__ import annotations

from ..records import Appraisal
from .clauses import OTHER, SELF, YOU
from .dates import read_dates
from .emotion import feel
from .importance import combine, factors_of
from .keeping import sift
from .kinds import kind_of, marks_of
from .reading import Reading
from .tact import level_of, topic_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import datetime

    from .words import Text


def appraise_text(text: Text, said: datetime) -> Appraisal:
    feeling, dates = feel(text), read_dates(text, said)
    told, reason = sift(text, feeling, dates)
    reading = Reading(text, told, feeling, dates)
    kind = kind_of(reading)
    factors = factors_of(reading, kind)
    return Appraisal(
        keep=not reason,
        reason=reason,
        kind=kind,
        importance=combine(factors),
        factors=factors,
        valence=feeling.valence,
        arousal=feeling.arousal,
        emotion=feeling.emotion,
        due=dates.due,
        happened=dates.happened,
        mentioned=dates.mentioned,
        entity=_entity(reading, kind),
        level=level_of(reading.labels) if kind == "boundary" else None,
        marks=marks_of(reading, kind),
    )


def _entity(reading: Reading, kind: str) -> str | None:
    """Who it is about, who a grudge is against, or what a boundary keeps out."""
    text = reading.text
    subjects = {each.clause.subject for each in reading.told} - {SELF, YOU}
    concerns_anyone = kind in ("boundary", "grudge", "relationship")
    if not (subjects or concerns_anyone):
        return None
    roles = [role for role in reading.roles if concerns_anyone or role[2] in subjects]
    role = text.folded[roles[0][0] : roles[0][1]].removeprefix("my ") if roles else None
    if kind == "boundary":
        return role or reading.first_name() or topic_of(text, reading.told)
    if role is None and (concerns_anyone or OTHER in subjects):
        return reading.first_name()
    return role
