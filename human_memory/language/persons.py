"""Find the people that some words speak of, by role or by name."""

from __future__ import annotations

from .words import Match, Text, Word

PETS = frozenset(("dog", "cat", "pet"))
DISTANT = frozenset(
    ("colleague", "boss", "classmate", "neighbour", "teacher", "doctor", "landlord", "client")
)
_FAMILIAR = PETS | {"friend", "ex", "roommate", "aunt", "uncle", "cousin", "in-law"}
_GIVEN_NAME = ("naming", ("given",))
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


def is_unlisted(word: Word) -> bool:
    """Chinese names are in no list, so they are cut into characters that mean nothing alone."""
    meaningless = not word.is_stop and all(name == "naming" for name, _ in word.tags)
    return meaningless and len(word.text) == 1 and word.text.isalpha()


def name_at(text: Text, index: int) -> str | None:
    """The folded name that starts at this word: "Dave", 老王 or 阿杰."""
    words, start = text.words, text.starts[index]
    word = words[index]
    if word.text in _NAME_PREFIXES and index + 1 < len(words):
        given = words[index + 1]
        is_name = text.shape[start + 1 : start + 2] == "H" and is_unlisted(given)
        return word.text + given.text if is_name else None
    if not text.cased[start].isupper():
        return word.text if ("grammar", ("name",)) in word.tags else None
    if word.is_stop or not text.cased[start : text.ends[index]].istitle():
        return None
    if word.tags:  # a word of some list is a name only if naming.txt says so
        return word.text if _GIVEN_NAME in word.tags else None
    # A capital says little on a sentence's first word, so there an inflection rules a name out.
    opens = index == 0 or not words[index - 1].text.isalnum()
    return None if opens and len(word.forms) > 1 else word.text
