"""Find what is new in a note that has grown since it was imported.

`listen` may cut the longer text in other places, so its pieces cannot tell. Paragraphs can.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256

from .items import KEY_BYTES, Item

_BREAK = "\n\n"
_SENTENCE = re.compile(r"[^.!?。！？\n]+[.!?。！？\n\"”')）]*|[.!?。！？\n]+")


def _openings(item: Item, paragraph: str) -> Iterator[tuple[int, bytes]]:
    """Where each sentence ends, and the key that a paragraph ending there would have."""
    digest = sha256(f"paragraph {item.key}".encode("utf-8", "replace"))
    for sentence in _SENTENCE.finditer(paragraph):
        digest.update("".join(sentence[0].split()).encode("utf-8", "replace"))
        yield sentence.end(), digest.digest()[:KEY_BYTES]


def unread(item: Item, text: str, is_stored: Callable[[bytes], bool | None]) -> str:
    """The text without the paragraphs that were stored, even if they have since been added to."""
    rests = []
    for paragraph in text.split(_BREAK):
        read = max((end for end, key in _openings(item, paragraph) if is_stored(key)), default=0)
        rests.append(paragraph[read:].strip() if read else paragraph)
    return _BREAK.join(filter(None, rests))


def keys(item: Item, text: str, pieces: Sequence[str]) -> list[bytes]:
    """For each paragraph of the text that one of these pieces was cut from."""
    kept = {part for piece in pieces for part in piece.split(_BREAK)}
    return [
        key
        for paragraph in text.split(_BREAK)
        if paragraph in kept or any(part in paragraph for part in kept)
        for _, key in list(_openings(item, paragraph))[-1:]
    ]
