"""A stored memory's words, read against the lexicon again: the main cost of a digest."""

from __future__ import annotations

from functools import lru_cache

from ..language.words import Text
from ..records import Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..store.profile import Store

_KEPT = 128  # more than one digest reads


def _reader(store: Store) -> Callable[[str], Text]:
    """Kept by the store, so that erased words do not outlast the write that erases them."""
    return lru_cache(_KEPT)(Text)


def text_of(store: Store, entry: Entry) -> Text:
    return store.kept(_reader)(entry.content)
