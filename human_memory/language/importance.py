"""Weigh a memory by seven factors, each from 0 to 1."""

from __future__ import annotations

from .persons import closeness
from .reading import Reading
from .signs import VITAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

BASE = 0.25
WEIGHTS = {
    "self_reference": 0.28,
    "impact": 0.30,
    "close_relationship": 0.12,
    "identity_or_goal": 0.10,
    "lasting_state": 0.10,
    "novelty": 0.08,
    "detail": 0.05,
}
# How much each kind says of the self, of identity or goals, and of what lasts.
_BY_KIND = {
    "identity": (1.0, 1.0, 1.0),
    "boundary": (1.0, 0.5, 1.0),
    "grudge": (1.0, 0.0, 1.0),
    "preference": (1.0, 0.0, 1.0),
    "relationship": (0.6, 0.3, 1.0),
    "habit": (0.6, 0.0, 0.8),
    "emotion": (0.8, 0.0, 0.0),
    "mood": (0.4, 0.0, 0.0),
    "goal": (0.1, 0.4, 0.0),  # a chore says little about the self
    "fact": (0.2, 0.0, 0.4),
    "event": (0.1, 0.0, 0.0),
}
_AMBITION = (0.8, 1.0, 0.6)
_LONG_MOOD = (0.8, 0.0, 0.4)
_LIFE_CHANGING = (1.0, 1.0, 1.0)
_GRAVE = (1.0, 0.4, 0.6)
_DETAILED_WORDS = 30  # a text this long has all the detail that length alone can give
_DIGITS = frozenset("0123456789")
_PARTICULAR = 0.4  # what a number or a date adds to detail


def combine(factors: Mapping[str, float]) -> float:
    """The importance that these factors come to. A missing one counts as 0."""
    total = BASE
    for name, weight in WEIGHTS.items():
        total += weight * factors.get(name, 0.0)
    return round(min(1.0, total), 3)


def factors_of(reading: Reading, kind: str) -> dict[str, float]:
    labels = reading.labels
    self_reference, identity_or_goal, lasting = (
        _stakes(reading, kind) if reading.told else (0, 0, 0)
    )
    roles, feeling = reading.roles, reading.feeling
    return {
        "self_reference": self_reference,
        "impact": round(abs(feeling.valence) * feeling.arousal, 3),
        "close_relationship": max([closeness(role) for _, _, role in roles]) if roles else 0.0,
        "identity_or_goal": identity_or_goal,
        "lasting_state": 1.0 if "lasting" in labels else lasting,
        "novelty": 1.0 if "milestone" in labels else 0.6 if "new" in labels else 0.0,
        "detail": _detail(reading),
    }


def _stakes(reading: Reading, kind: str) -> tuple[float, float, float]:
    labels = reading.labels
    if "milestone" in labels or reading.feeling.distress or not VITAL.isdisjoint(labels):
        return _LIFE_CHANGING
    if "grave" in labels:
        return _GRAVE
    if kind == "goal" and ("aim" in labels or "wish" in labels):
        return _AMBITION
    if kind == "event" and reading.felt:
        return _BY_KIND["mood"]
    return _LONG_MOOD if kind == "mood" and "spell" in labels else _BY_KIND[kind]


def _detail(reading: Reading) -> float:
    text = reading.text
    particular = reading.dates.mentioned or not _DIGITS.isdisjoint(text.shape)
    return round(min(1.0, len(text.words) / _DETAILED_WORDS + _PARTICULAR * bool(particular)), 2)
