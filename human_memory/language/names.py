"""Find the people and pets that some words introduce by name."""

from __future__ import annotations

from .words import Text


def introductions(text: Text) -> list[tuple[str, str]]:
    """(role, folded name) for each capitalised word that follows a role."""
    found = []
    for _, end, role in text.found("people"):
        name = text.cased[end : end + 20].split()[:1]
        if name and name[0].isalpha() and name[0].istitle() and name[0] != "I":
            found.append((role, name[0].lower()))
    return found
