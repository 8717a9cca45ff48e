"""Compress what is derived from a memory's words, most of which repeats them or the word lists."""

from __future__ import annotations

import os
import zlib
from functools import cache

_WINDOW_BITS = 14  # holds the dictionary and a long paragraph
_MEMORY_LEVEL = 6  # zlib's tables are cleared for every memory, so small ones are quicker
_OPENING_CHARACTERS = 1_000  # of the words; more would push the dictionary out of the window


@cache
def _usual() -> bytes:
    with open(os.path.join(os.path.dirname(__file__), "packing.txt"), "rb") as file:
        return b" ".join(file.read().splitlines()[1:])


def _dictionary(words: str) -> bytes:
    return _usual() + words[:_OPENING_CHARACTERS].encode()


def pack(derived: str, words: str) -> bytes:
    packer = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL, zdict=_dictionary(words))
    return packer.compress(derived.encode()) + packer.flush()


def unpack(packed: bytes, words: str) -> str | None:
    """None if it is damaged, or was packed with other words."""
    unpacker = zlib.decompressobj(zdict=_dictionary(words))
    try:
        derived = unpacker.decompress(packed)
    except (zlib.error, TypeError):  # SQLite lets a column be given text
        return None
    return derived.decode() if unpacker.eof else None
