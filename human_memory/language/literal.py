"""Read the lists in `lexicon/literal/`, whose entries are matched exactly as written.

They are small and take no part in cutting or inflection, so they skip the compiled cache.
"""

from __future__ import annotations

import os
from functools import cache

from .wordlists import FOLDER


@cache
def literal_list(name: str) -> dict[str, list[str]]:
    """The entries under each label. Commas separate entries, and so do spaces in Chinese."""
    with open(os.path.join(FOLDER, "literal", f"{name}.txt"), "rb") as file:
        lines = file.read().decode().splitlines()
    entries: dict[str, list[str]] = {}
    for line in lines:
        if line and line[0] != "#":
            label, _, groups = line.partition(" | ")
            listed = entries.setdefault(label, [])
            for group in groups.split(", "):
                listed += (group,) if group.isascii() else group.split()
    return entries
