"""Derive what a memory says is so, in a form that a later memory can end."""

from __future__ import annotations

from datetime import datetime

from ..records import Claim
from .clauses import clauses
from .words import Text


def claims(text: Text, said: datetime) -> list[Claim]:
    """Each plain statement, keyed by its content words."""
    found = []
    for clause in clauses(text):
        if not (clause.asked or clause.wished or clause.supposed or clause.past):
            spans = zip(text.words, text.starts, strict=True)
            stems = (w.stem for w, at in spans if clause.start <= at < clause.end and not w.is_stop)
            value = " ".join(stems)
            holds = not clause.negated(clause.end)
            quote = text.cased[clause.start : clause.end]
            found.append(
                Claim(
                    subject=clause.subject,
                    attribute="state",
                    value=value,
                    holds=holds,
                    quote=quote,
                    keys=(value,),
                    notes=(),
                )
            )
    return found[:8]


def ends(new: Claim, old: Claim) -> bool:
    """Whether the new claim says the opposite of the old one."""
    return (new.subject, new.value) == (old.subject, old.value) and new.holds != old.holds
