"""Which project a folder belongs to."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def upwards(folder: str) -> Iterator[str]:
    """The folder, and each that holds it."""
    yield folder
    while folder != (folder := os.path.dirname(folder)):
        yield folder


def project_of(folder: str) -> str:
    """The full path of the repository that holds it, or else of the folder itself."""
    folder = os.path.realpath(os.path.expanduser(folder))
    home = os.path.realpath(os.path.expanduser("~"))
    for each in upwards(folder):
        if each == home:  # a repository of dotfiles would make all projects one
            break
        if os.path.exists(os.path.join(each, ".git")):
            return each
    return folder
