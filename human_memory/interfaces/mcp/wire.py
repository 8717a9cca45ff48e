"""JSON-RPC messages as bytes, and the protocol's errors."""

from __future__ import annotations

import json
from typing import Any, NamedTuple, NoReturn

from ... import checks

Json = dict[str, Any]

MAX_MESSAGE_BYTES = 6 * checks.MAX_DIARY + (1 << 20)  # the longest diary, all in \u escapes

PARSE_ERROR, INVALID_REQUEST, UNKNOWN_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602
INTERNAL_ERROR, NO_RESOURCE, HEADER_MISMATCH, UNSUPPORTED_VERSION = -32603, -32002, -32020, -32022


class Reply(NamedTuple):
    message: object
    status: int = 200  # over HTTP


class ProtocolError(Exception):
    def __init__(self, code: int, reason: str, *, status: int = 200, data: Json | None = None):
        super().__init__(reason)
        self.code, self.status, self.data = code, status, data

    def reply(self, id: str | int | None = None) -> Reply:
        error = {"code": self.code, "message": str(self)} | (
            {"data": self.data} if self.data else {}
        )
        return Reply({"jsonrpc": "2.0", "id": id, "error": error}, self.status)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def decode(data: bytes) -> object:
    try:
        return _DECODER.decode(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise ProtocolError(PARSE_ERROR, f"not JSON in UTF-8: {error}", status=400) from None


def encode(message: object) -> bytes:
    """One line. Half an emoji in an id goes back as the escape it came as."""
    return _ENCODER.encode(message).encode(errors="backslashreplace")
