"""Calls that bring memories in from files."""

from __future__ import annotations

from .handle import Handle


class Importing(Handle):
    pass
