"""The numbers that a profile may change, with their defaults."""

from __future__ import annotations

Settings = dict[str, float]

HALF_LIFE_DAYS = {
    "grudge": 36_500,
    "identity": 3_650,
    "boundary": 3_650,
    "relationship": 730,
    "preference": 365,
    "goal": 180,
    "fact": 120,
    "habit": 90,
    "emotion": 30,
    "mood": 21,
    "event": 10,
}

DEFAULTS: Settings = {
    **{f"half_life.{kind}": float(days) for kind, days in HALF_LIFE_DAYS.items()},
    # The least strength of each depth. Below warm a memory is dormant.
    "depth.core": 0.85,
    "depth.hot": 0.55,
    "depth.warm": 0.2,
    "depth.deep": 0.05,
}
