"""Find the people that some words speak of, by role or by name."""

from __future__ import annotations

from .words import Match, Text

PETS = frozenset(("dog", "cat", "pet"))
DISTANT = frozenset(
    ("colleague", "boss", "classmate", "neighbour", "teacher", "doctor", "landlord", "client")
)
_FAMILIAR = PETS | {"friend", "ex", "roommate", "aunt", "uncle", "cousin", "in-law"}
_NAME_PREFIXES = frozenset("老小阿")


def closeness(role: str) -> float:
    """1 for family and partners, less for friends and pets, little for acquaintances."""
    return 0.3 if role in DISTANT else 0.7 if role in _FAMILIAR else 1.0


def people(text: Text) -> list[Match]:
    """The matches of `lexicon/people.txt`, without look-alikes such as "hot dog" and 老婆饼."""
    found = text.found("people")
    if not found:
        return []
    covered = {
        at
        for start, end, label in text.found("grammar")
        if label in ("thing", "name")
        for at in range(start, end)
    }
    return [person for person in found if person[0] not in covered]


def name_at(text: Text, index: int) -> str | None:
    """The folded name that starts at this word: "Dave", 老王 or 阿杰."""
    words, start = text.words, text.starts[index]
    word = words[index]
    if word.text in _NAME_PREFIXES and index + 1 < len(words):
        given = words[index + 1]
        is_name = text.shape[start + 1 : start + 2] == "H" and len(given.text) == 1
        return word.text + given.text if is_name and not (given.tags or given.is_stop) else None
    if not text.cased[start].isupper():
        return word.text if ("grammar", ("name",)) in word.tags else None
    if word.is_stop or word.tags or not text.cased[start : text.ends[index]].istitle():
        return None
    # A capital says little on a sentence's first word, so there an inflection rules a name out.
    opens = index == 0 or not words[index - 1].text.isalnum()
    return None if opens and len(word.forms) > 1 else word.text
