"""File names that mean the same, and nothing more, on Linux, macOS and Windows."""

from __future__ import annotations

import re
import unicodedata

_FORBIDDEN = '<>:"/\\|?*'
_BREAKS_LINKS = "#^[]%`~"
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)", re.I)
_LONGEST_BYTES = 200  # of 255


def is_safe(name: str) -> bool:
    """Whether it names a plain, visible file in the folder it is joined to."""
    return (
        name.isprintable()
        and 0 < len(name.encode()) <= _LONGEST_BYTES
        and name == name.strip(". ")
        and set(name).isdisjoint(_FORBIDDEN)
        and not _DEVICE.match(name)
    )


def title(words: str, length: int = 40) -> str:
    """A safe name made of the first words, which also fits in a [[wikilink]]. It may be empty."""
    opening = unicodedata.normalize("NFC", words.lstrip()[: 2 * length])
    kept = (c if c.isprintable() and c not in _FORBIDDEN + _BREAKS_LINKS else " " for c in opening)
    name = " ".join("".join(kept).split())[:length].strip(". ")
    return "_" + name if _DEVICE.match(name) else name
