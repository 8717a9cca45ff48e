"""Serve the word lists to a new process without parsing them.

The lists are compiled once into a cache file of small shards, and a process unpacks only the
entries that its words need.
"""

from __future__ import annotations

import marshal
import os
import sys
from binascii import crc32
from functools import cache, lru_cache
from mmap import ACCESS_READ, mmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HERE = os.path.dirname(os.path.abspath(__file__))
FOLDER = os.path.join(_HERE, "lexicon")
_COMPILERS = ("compiling.py", "spelling.py", "wordlists.py")
_SHARDS = 4096  # about six keys each: unpacking one takes microseconds


@cache
def version() -> int:
    """Rises with each release that would derive anything differently. See `lexicon/VERSION`."""
    with open(os.path.join(FOLDER, "VERSION"), "rb") as file:
        return int(file.read().split()[0])


def list_paths() -> list[str]:
    return [
        os.path.join(folder, name)
        for folder in (FOLDER, os.path.join(FOLDER, "concepts"))
        for name in sorted(os.listdir(folder))
        if name.endswith(".txt")
    ]


def _shard_of(key: str) -> int:
    return crc32(key.encode("utf-8", "replace")) % _SHARDS


def _compile(stamp: bytes) -> bytes:
    """The stamp, a table of where each shard ends, and the shards."""
    from array import array
    from itertools import accumulate

    from .compiling import compile_lists

    shards: list[dict[str, bytes]] = [{} for _ in range(_SHARDS)]
    for key, entry in compile_lists(list_paths()).items():
        shards[_shard_of(key)][key] = marshal.dumps(entry)
    packed = [marshal.dumps(shard) for shard in shards]
    offsets = accumulate(map(len, packed), initial=len(stamp) + 4 * (_SHARDS + 1))
    return b"".join([stamp, array("I", offsets).tobytes(), *packed, stamp])


def _cache_paths() -> list[str]:
    """Beside the code, as bytecode is; else in the user's cache folder."""
    name = f"lexicon.{sys.implementation.cache_tag}.{crc32(os.fsencode(_HERE)):08x}.bin"
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return [os.path.join(_HERE, "__pycache__", name), os.path.join(home, "human-memory", name)]


def _save(path: str, compiled: memoryview) -> bool:
    draft = f"{path}.{os.getpid()}.{id(compiled)}"
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(draft, "wb") as file:
            file.write(compiled)
        os.replace(draft, path)
    except OSError:
        return False
    return True


@cache
def _compiled() -> tuple[memoryview, memoryview]:
    sources = [*list_paths(), *(os.path.join(_HERE, f) for f in _COMPILERS)]
    changes = [(status.st_size, status.st_mtime_ns) for status in map(os.stat, sources)]
    stamp = b"%08x" % crc32(repr(changes).encode())
    for path in _cache_paths():
        try:
            with open(path, "rb") as file:
                compiled = memoryview(mmap(file.fileno(), 0, access=ACCESS_READ))
        except (OSError, ValueError):  # missing, or empty
            continue
        if compiled[: len(stamp)] == stamp == compiled[-len(stamp) :]:
            break
    else:
        compiled = memoryview(_compile(stamp))
        any(_save(path, compiled) for path in _cache_paths())
    return compiled, compiled[len(stamp) : len(stamp) + 4 * (_SHARDS + 1)].cast("I")


@lru_cache(1 << 16)
def entry(key: str) -> Any:
    """What `compiling` filed under this key, or None."""
    compiled, offsets = _compiled()
    number = _shard_of(key)
    packed = marshal.loads(compiled[offsets[number] : offsets[number + 1]]).get(key)
    return packed and marshal.loads(packed)
