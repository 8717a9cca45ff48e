"""Calls that write memories out: exports and backups."""

from __future__ import annotations

from .handle import Handle


class Exchanging(Handle):
    pass
