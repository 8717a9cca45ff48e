"""Read a request's body whole, up to a limit, before anything acts on it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from io import BufferedIOBase
from typing import IO

from .messages import Refused

_BLOCK_BYTES = 1 << 16
_LONGEST_LINE = 1_024  # of a chunk's size or a trailer
_MOST_TRAILERS = 100  # as many as http.server allows headers


def receive(stream: BufferedIOBase, headers: Mapping[str, str], limit: int, body: IO[bytes]) -> int:
    """Copy it into `body`, and return its length."""
    length = 0
    for size in _sizes(stream, headers):
        length += size
        if length > limit:
            raise Refused(413, f"the body is over this path's limit of {limit:,} bytes")
        while size:
            block = stream.read(min(size, _BLOCK_BYTES))
            if not block:
                raise Refused(400, "the body ended early")
            size -= body.write(block)
    body.seek(0)
    return length


def _sizes(stream: BufferedIOBase, headers: Mapping[str, str]) -> Iterator[int]:
    """Of each piece that comes next on the stream. Tunnels often pass a body on in chunks."""
    if "transfer-encoding" not in headers:
        yield _number(headers.get("content-length", "0"), 10)
        return
    if headers["transfer-encoding"].lower() != "chunked" or "content-length" in headers:
        raise Refused(400, "send either Content-Length or Transfer-Encoding: chunked")
    while size := _number(_line(stream).partition(";")[0], 16):
        yield size
        if _line(stream):
            raise Refused(400, "a chunk is longer than its size")
    if all(_line(stream) for _ in range(_MOST_TRAILERS)):
        raise Refused(400, f"the body has over {_MOST_TRAILERS} trailers")


def _line(stream: BufferedIOBase) -> str:
    return stream.readline(_LONGEST_LINE).decode("latin-1").strip()


def _number(written: str, base: int) -> int:
    if not re.fullmatch("[0-9]{1,18}" if base == 10 else "[0-9a-fA-F]{1,16}", written):
        raise Refused(400, "the body's length is not a number")
    return int(written, base)
