"""Derive all that can be told from some words alone: kind, importance, feeling and dates."""

from __future__ import annotations

from ..records import Appraisal, Dates
from .clauses import OTHER, SELF, YOU
from .dates import asked_days, read_dates
from .emotion import feel
from .importance import combine, factors_of
from .keeping import sift
from .kinds import kind_of, marks_of
from .reading import Reading
from .signs import Signs, signs
from .tact import level_of, topic_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import datetime

    from .words import Text


def appraise_text(text: Text, said: datetime) -> Appraisal:
    feeling, dates = feel(text), read_dates(text, said)
    told, reason = sift(text, feeling, dates)
    if dates.due and told and not _is_due_told(text, told, said):
        dates = Dates(mentioned=dates.mentioned, happened=dates.happened)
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
        level=level_of(text) if kind == "boundary" else None,
        marks=marks_of(reading, kind),
    )


def _is_due_told(text: Text, told: list[Signs], said: datetime) -> bool:
    """Nothing is due in "what should I cook tonight? I'm vegetarian"."""
    questions = [each.clause for each in signs(text) if each.clause.asked]
    if not questions:
        return True
    kept = {each.clause.start for each in told}
    asked = {at for c in questions if c.start not in kept for at in range(c.start, c.end)}
    times = asked_days(text, said)
    return not times or any(start not in asked for start, _, _ in times)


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
    if kind == "grudge":
        return reading.first_name() or role
    if role is None and (concerns_anyone or OTHER in subjects):
        return reading.first_name()
    return role
