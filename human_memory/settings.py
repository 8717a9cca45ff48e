"""The numbers that a profile may change, with their defaults and limits. See docs/settings.md."""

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
    "half_life.settled": 5.0,  # what is done, let go or thought through is dormant in twelve days
    # The least strength of each depth. Below warm a memory is dormant.
    "depth.core": 0.85,
    "depth.hot": 0.55,
    "depth.warm": 0.2,
    "depth.deep": 0.05,
    "days.overdue": 14.0,  # after this a to-do that nobody closed has lapsed
    "days.grudge_eases": 30.0,  # the least time since a grudge was last voiced
    "days.grudge_raised": 180.0,  # one unmentioned for longer is no longer brought up
}

# By the part of a name before its dot: the least and the most allowed.
LIMITS = {
    "half_life": (0.01, 1_000_000.0),
    "depth": (0.001, 0.999),  # the logarithm of 0 is undefined, and at 1 nothing would be awake
    "days": (0.0, 36_500.0),
    "weight": (-100.0, 100.0),
}

LANGUAGE = "language"  # the one setting that is text
LANGUAGES = ("auto", "en", "zh")

CONSOLIDATED = "state.consolidated"  # bookkeeping: the day that `consolidate` last ran
