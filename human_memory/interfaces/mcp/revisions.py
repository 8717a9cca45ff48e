"""Which revision of the protocol a request speaks, and what 2026-07-28 demands of it.

The legacy revisions open with `initialize`. The modern one has no opening, and names itself in
every request. Nothing is remembered between requests, so a client may try one and then the other.
"""

from __future__ import annotations

from binascii import a2b_base64
from collections.abc import Mapping

from .wire import HEADER_MISMATCH, INVALID_PARAMS, UNSUPPORTED_VERSION, Json, ProtocolError

MODERN = "2026-07-28"
LEGACY = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")  # newest first
SUPPORTED = (MODERN, *LEGACY)
PREFIX = "io.modelcontextprotocol/"
Headers = Mapping[str, str] | None  # names in lower case; None over stdio

_VERSION, _CAPABILITIES = PREFIX + "protocolVersion", PREFIX + "clientCapabilities"
_VERSION_HEADER = "mcp-protocol-version"
_WITH_BATCHES = ("2025-03-26", "2024-11-05")
_NAMED_BY = {"tools/call": "name", "prompts/get": "name", "resources/read": "uri"}
_BASE64_OPENING, _BASE64_CLOSING = "=?base64?", "?="


def _version_in(headers: Headers) -> str:
    return (headers or {}).get(_VERSION_HEADER, "2025-03-26")  # the last one without the header


def _meta(params: Json) -> Json:
    meta = params.get("_meta")
    return meta if isinstance(meta, dict) else {}


def allows_batches(headers: Headers) -> bool:
    return _version_in(headers) in _WITH_BATCHES


def is_modern(method: str, params: Json, headers: Headers) -> bool:
    return (
        _VERSION in _meta(params)
        or method == "server/discover"
        or _version_in(headers) not in LEGACY
    )


def check_modern(method: str, params: Json, headers: Headers) -> None:
    meta = _meta(params)
    version = meta.get(_VERSION)
    if not isinstance(version, str) or not isinstance(meta.get(_CAPABILITIES), dict):
        reason = (
            f"params._meta needs {_VERSION} and {_CAPABILITIES}, unless the request is in one of "
            f"these revisions: {', '.join(LEGACY)}"
        )
        raise ProtocolError(INVALID_PARAMS, reason, status=400)
    if headers is not None:
        _check_headers(method, params, version, headers)
    if version != MODERN:
        raise ProtocolError(
            UNSUPPORTED_VERSION,
            f"unsupported protocol version. Use {MODERN}, or open an older one with initialize",
            status=400,
            data={"supported": SUPPORTED, "requested": version},
        )


def _check_headers(method: str, params: Json, version: str, headers: Mapping[str, str]) -> None:
    pairs: dict[str, tuple[object, object]] = {
        "MCP-Protocol-Version": (headers.get(_VERSION_HEADER), version),
        "Mcp-Method": (headers.get("mcp-method"), method),
    }
    if method in _NAMED_BY:
        pairs["Mcp-Name"] = (_decoded(headers.get("mcp-name")), params.get(_NAMED_BY[method]))
    for name, (sent, in_body) in pairs.items():
        if sent != in_body:
            reason = f"the {name} header must be present and equal to its value in the body"
            raise ProtocolError(HEADER_MISMATCH, reason, status=400)


def _decoded(value: str | None) -> str | None:
    """A name that is not ASCII travels in base64."""
    if not (value and value.startswith(_BASE64_OPENING) and value.endswith(_BASE64_CLOSING)):
        return value
    try:
        return a2b_base64(value[len(_BASE64_OPENING) : -len(_BASE64_CLOSING)]).decode()
    except ValueError:
        return None
