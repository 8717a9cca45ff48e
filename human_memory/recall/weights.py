"""The fitted weight of each feature. `tune.py` writes `weights.txt`; a setting overrides a line."""

from __future__ import annotations

import os
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

PATH = os.path.join(os.path.dirname(os.path.abspath(__file__)), "weights.txt")
SETTING = "weight."  # opens the name of a setting that overrides one


@cache
def fitted() -> dict[str, float]:
    with open(PATH, encoding="utf-8") as file:
        rows = (line.split() for line in file if line.strip() and line[0] != "#")
        return {name: float(weight) for name, weight in rows}


def for_profile(store: Store) -> dict[str, float]:
    own = {n[len(SETTING) :]: value for n, value in store.settings.items() if n.startswith(SETTING)}
    return fitted() | own


def save(store: Store, weights: dict[str, float]) -> None:
    """Make these the profile's own weights."""
    with store.writing():
        store.save_settings({SETTING + name: weight for name, weight in weights.items()})
