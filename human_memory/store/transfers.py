"""Private folders beside the store, in which the page's uploads and downloads wait."""

from __future__ import annotations

import os
import shutil
from contextlib import closing, contextmanager, suppress

from . import files, side_files
from .database import Busy, Lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


@contextmanager
def folder(store_path: str) -> Iterator[str]:
    """A new one, which is gone when the block ends. On the store's disk, so no words stray."""
    parent = store_path + side_files.TRANSFERS
    files.make_folder(parent)
    path = os.path.join(parent, os.urandom(8).hex())
    with _owned(path):
        files.make_folder(path)
        yield path


def discard_abandoned(store_path: str) -> None:
    """Those of a server that was killed. One that is in use has its lock held."""
    parent = store_path + side_files.TRANSFERS
    for path in filter(os.path.isdir, files.listed(parent)):
        with suppress(Busy), _owned(path):
            pass


@contextmanager
def _owned(path: str) -> Iterator[None]:
    """Hold a folder's lock, and then remove both."""
    lock = Lock(path)
    try:
        with closing(lock), lock.held(patience=0):
            try:
                yield
            finally:
                with files.explained(path), suppress(FileNotFoundError):
                    shutil.rmtree(path)
    finally:
        if not os.path.exists(path):
            with suppress(OSError):  # Windows refuses while another sweep has it open
                os.remove(lock.path)
