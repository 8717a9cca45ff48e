"""The map that is written beside the store when no path is given. A hard delete removes it."""

from __future__ import annotations

import os
from urllib.parse import quote

from . import files

_SIGNATURE = b'<!doctype html>\n<html data-generator="human-memory">'


def beside(store_path: str, profile: str) -> str:
    """Not in the current folder, which may be a repository or a shared drive."""
    suffix = "" if profile == "default" else "-" + quote(profile, safe="")
    return f"{os.path.splitext(store_path)[0]}{suffix}-map.html"


def is_map(path: str) -> bool:
    with open(path, "rb") as file:
        return file.read(len(_SIGNATURE)) == _SIGNATURE


def discard(store_path: str, profile: str) -> None:
    path = beside(store_path, profile)
    files.discard_drafts(*os.path.split(path))
    with files.explained(path):
        if os.path.isfile(path) and is_map(path):
            files.discard(path)
