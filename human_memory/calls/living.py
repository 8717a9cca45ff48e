"""Calls about the life of memories: mood, plans, and what an assistant should have in mind."""

from __future__ import annotations

from .reading import Reading


class Living(Reading):
    pass
