"""Words in the store that a word it does not hold may be a slip for."""

from __future__ import annotations

from ..store.index import Index

_SHORTEST = 5  # among shorter words, one letter's difference is usually another word


def respellings(index: Index, stem: str) -> list[str]:
    """Those one letter away: missed, added, changed or swapped with the next."""
    if len(stem) < _SHORTEST or not (stem.isascii() and stem.isalpha()):
        return []
    openings = {stem[:2], stem[1::-1], stem[0] + stem[2]}
    known = (word for opening in sorted(openings) for word in index.starting_with(opening))
    return [word for word in known if abs(len(word) - len(stem)) < 2 and _one_slip(stem, word)]


def _one_slip(typed: str, meant: str) -> bool:
    same = 0
    while same < len(typed) and typed[same] == meant[same : same + 1]:
        same += 1
    a, b = typed[same:], meant[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])
