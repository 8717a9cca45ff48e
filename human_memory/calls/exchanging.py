"""Calls that bring memories in from files and write them out again."""

from __future__ import annotations

from .handle import Handle


class Exchanging(Handle):
    pass
