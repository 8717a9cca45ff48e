"""Where an optional model joins in. With none configured, nothing here opens a connection."""

from __future__ import annotations

from datetime import datetime

from ..records import Receipt
from .handle import Handle


class Models(Handle):
    def _refine(self, receipts: list[Receipt], now: datetime) -> list[Receipt]:
        """Called outside any transaction, once these memories are safely stored."""
        return receipts

    def _similar(self, query: str) -> dict[int, float]:
        """By id, how like the query the closest memories are, from 0 to 1."""
        return {}
