"""Where an optional model joins in. With none configured, nothing here opens a connection."""

from __future__ import annotations

import os
from datetime import datetime
from functools import cached_property

from .. import checks
from ..errors import InvalidInput
from ..records import Receipt, Value
from .handle import Handle, Time, clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .consulting import Annotator, Embedder

CHAT, EMBED = "MEMORY_LLM_", "MEMORY_EMBED_"  # each opens the names of one endpoint's variables


class CatchUp(Value):
    """How far `annotate` or `embed` came."""

    ok: bool  # nothing failed
    done: int
    left: int  # memories for another run
    failure: str | None  # the last one


class Models(Handle):
    def annotate(
        self,
        *,
        limit: int | None = None,
        again: bool = False,
        at: Time | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> CatchUp:
        """Ask the chat model about the memories that no model has read, or `again` another has.

        Each answer is saved as it comes, so a later call goes on from there. `progress` is given
        how many have been tried, and of how many.
        """
        again, now = checks.flag("again", again), clock(at)
        return self._annotator.catch_up(self._most(limit), again, now, progress)

    def embed(
        self,
        *,
        limit: int | None = None,
        again: bool = False,
        progress: Callable[[int, int], None] | None = None,
    ) -> CatchUp:
        """As `annotate`, for memories with no vector from this model; `again` starts over."""
        again = checks.flag("again", again)
        return self._embedder.catch_up(self._most(limit), again, clock(None), progress)

    def _most(self, limit: int | None) -> int | None:
        if not self.uses_models:
            raise InvalidInput("this Memory was opened with models=False, so it calls no model")
        return None if limit is None else checks.whole("limit", limit)

    def _refine(self, receipts: list[Receipt], now: datetime) -> list[Receipt]:
        """Called outside any transaction, once these memories are safely stored."""
        if self._uses(CHAT):
            self._annotator.refine(receipts, now)
        if self._uses(EMBED):
            self._embedder.refine(receipts, now)
        return receipts

    def _similar(self, query: str) -> dict[int, float]:
        """By id, how like the query the closest memories are, from 0 to 1."""
        return self._embedder.similar(query) if self._uses(EMBED) else {}

    def _uses(self, prefix: str) -> bool:
        """Half a configuration counts, so that the receipt can say what is missing."""
        names = (prefix + "BASE_URL", prefix + "MODEL")
        return self.uses_models and any(os.environ.get(name, "").strip() for name in names)

    @cached_property
    def _annotator(self) -> Annotator:
        from .consulting import Annotator

        return Annotator(self.store, CHAT)

    @cached_property
    def _embedder(self) -> Embedder:
        from .consulting import Embedder

        return Embedder(self.store, EMBED)
