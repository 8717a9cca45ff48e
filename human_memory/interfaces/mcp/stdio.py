"""MCP on standard input and output: one message a line, in UTF-8 whatever the locale says."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import closing, redirect_stdout
from typing import BinaryIO

from ..operations.table import Call
from . import wire
from .dispatcher import Dispatcher
from .stores import Stores

_TOO_LONG = wire.ProtocolError(
    wire.INVALID_REQUEST, f"the message is over the limit of {wire.MAX_MESSAGE_BYTES:,} bytes"
)


def serve(call: Call) -> None:
    output = sys.stdout.buffer
    with closing(Stores(call)) as stores, redirect_stdout(sys.stderr):
        dispatcher = Dispatcher(stores)
        for line in _lines(sys.stdin.buffer):
            if reply := _TOO_LONG.reply() if line is None else dispatcher.handle(line):
                output.write(wire.encode(reply.message) + b"\n")
                output.flush()


def _lines(stream: BinaryIO) -> Iterator[bytes | None]:
    """None stands for a line that was too long to keep."""
    while line := stream.readline(wire.MAX_MESSAGE_BYTES + 1):
        if len(line) > wire.MAX_MESSAGE_BYTES:
            while line and not line.endswith(b"\n"):
                line = stream.readline(wire.MAX_MESSAGE_BYTES)
            yield None
        elif not line.isspace():
            yield line
