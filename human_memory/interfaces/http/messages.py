"""What the server hands to whatever answers a path, and what it takes back."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import BinaryIO

from ...errors import HumanMemoryError

JSON = "application/json"


@dataclass(frozen=True)
class Request:
    method: str
    path: str  # percent-decoded
    query: dict[str, str]  # without the token
    headers: Mapping[str, str]  # names in lower case
    length: int
    body: BinaryIO  # all of it has arrived; it can seek


@dataclass(frozen=True)
class Response:
    status: int
    content_type: str
    body: bytes | BinaryIO  # a file is sent from its start, then closed
    headers: dict[str, str] = field(default_factory=dict)


class Refused(HumanMemoryError):
    """A request that is turned away before anything acts on it."""

    def __init__(self, status: int, reason: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(reason)
        self.response = failure(status, reason, headers)


def failure(status: int, reason: str, headers: dict[str, str] | None = None) -> Response:
    body = json.dumps({"error": reason}, ensure_ascii=False).encode(errors="replace")
    return Response(status, JSON, body, headers or {})
