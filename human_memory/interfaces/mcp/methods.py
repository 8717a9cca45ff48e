"""What each MCP method answers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ... import __version__
from . import revisions, tools
from .stores import Stores
from .wire import INVALID_PARAMS, NO_RESOURCE, Json, ProtocolError

Method = Callable[[Stores, Json], Json]

SERVER = {"name": "human-memory", "version": __version__}
_DIGEST = {"name": "digest", "description": "What to know about the person as a conversation opens"}
_DIGEST_FILE = {"uri": "memory://digest", "mimeType": "text/plain"}


def _introduction() -> Json:
    return {
        "capabilities": {"tools": {}, "resources": {}, "prompts": {}},
        "instructions": Path(__file__).with_name("instructions.txt").read_text("utf-8").strip(),
    }


def _initialize(stores: Stores, params: Json) -> Json:
    asked = params.get("protocolVersion")
    version = asked if asked in revisions.LEGACY else revisions.LEGACY[0]
    return {"protocolVersion": version, "serverInfo": SERVER, **_introduction()}


def _discover(stores: Stores, params: Json) -> Json:
    return {"supportedVersions": revisions.SUPPORTED, **_introduction()}


def _listing(key: str, items: Callable[[], list[Json]]) -> Method:
    def answer(stores: Stores, params: Json) -> Json:
        if params.get("cursor") is not None:
            raise ProtocolError(INVALID_PARAMS, "the list has one page; send no cursor")
        return {key: items()}

    return answer


def _read_resource(stores: Stores, params: Json, *, missing: int) -> Json:
    uri = params.get("uri")
    reason = f"the only resource is {_DIGEST_FILE['uri']}"
    if not isinstance(uri, str):
        raise ProtocolError(INVALID_PARAMS, f"uri must be text; {reason}")
    if uri != _DIGEST_FILE["uri"]:
        raise ProtocolError(missing, reason, data={"uri": uri})
    return {"contents": [{**_DIGEST_FILE, "text": tools.run(stores, "memory_digest", {})}]}


def _get_prompt(stores: Stores, params: Json) -> Json:
    if params.get("name") != _DIGEST["name"]:
        raise ProtocolError(INVALID_PARAMS, f"the only prompt is {_DIGEST['name']}")
    content = {"type": "text", "text": tools.run(stores, "memory_digest", {})}
    return {"messages": [{"role": "user", "content": content}]}


_SHARED: dict[str, Method] = {
    "tools/list": _listing("tools", tools.listed),
    "tools/call": tools.call,
    "resources/list": _listing("resources", lambda: [_DIGEST | _DIGEST_FILE]),
    "resources/templates/list": _listing("resourceTemplates", list),
    "prompts/list": _listing("prompts", lambda: [_DIGEST]),
    "prompts/get": _get_prompt,
}
LEGACY: dict[str, Method] = {
    "initialize": _initialize,
    "ping": lambda stores, params: {},
    "resources/read": partial(_read_resource, missing=NO_RESOURCE),
    **_SHARED,
}
MODERN: dict[str, Method] = {
    "server/discover": _discover,
    "resources/read": partial(_read_resource, missing=INVALID_PARAMS),
    **_SHARED,
}
