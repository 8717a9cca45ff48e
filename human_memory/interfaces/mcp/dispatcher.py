"""Answer one MCP message, whichever transport brought it."""

from __future__ import annotations

import traceback

from ...errors import HumanMemoryError
from . import methods, revisions, wire
from .revisions import Headers
from .stores import Stores
from .wire import Json, ProtocolError, Reply

_LARGEST_BATCH = 100  # a batch's replies are all held in memory until the last is ready
_CACHEABLE = {
    "server/discover",
    "tools/list",
    "prompts/list",
    "resources/list",
    "resources/templates/list",
    "resources/read",
}
_NEVER_CACHE = {"ttlMs": 0, "cacheScope": "private"}  # or a client could show a forgotten memory
_COMPLETE = {"resultType": "complete", "_meta": {revisions.PREFIX + "serverInfo": methods.SERVER}}


def _invalid(reason: str) -> ProtocolError:
    return ProtocolError(wire.INVALID_REQUEST, reason, status=400)


class Dispatcher:
    def __init__(self, stores: Stores) -> None:
        self._stores = stores

    def handle(self, data: bytes, headers: Headers = None) -> Reply | None:
        """None when no answer is due."""
        try:
            message = wire.decode(data)
        except ProtocolError as error:
            return error.reply()
        if isinstance(message, list):
            return self._batch(message, headers)
        return self._single(message, headers)

    def _batch(self, messages: list[object], headers: Headers) -> Reply | None:
        if not revisions.allows_batches(headers):
            return _invalid("this revision has no batches; send one message at a time").reply()
        if not 0 < len(messages) <= _LARGEST_BATCH:
            return _invalid(f"a batch holds 1 to {_LARGEST_BATCH} messages").reply()
        replies = (self._single(message, headers, in_batch=True) for message in messages)
        answers = [reply.message for reply in replies if reply]
        return Reply(answers) if answers else None

    def _single(self, message: object, headers: Headers, *, in_batch: bool = False) -> Reply | None:
        if not isinstance(message, dict):
            return _invalid("a message must be a JSON object").reply()
        method = message.get("method")
        is_notification = isinstance(method, str) and "id" not in message
        if is_notification or (method is None and message.keys() & {"result", "error"}):
            return None
        id = message.get("id")
        if type(id) not in (str, int):
            return _invalid(
                "a request needs a method, and an id that is text or an integer"
            ).reply()
        try:
            result = self._result(message, headers, in_batch)
        except ProtocolError as error:
            return error.reply(id)
        except HumanMemoryError as error:
            return ProtocolError(wire.INTERNAL_ERROR, str(error)).reply(id)
        except Exception:  # noqa: BLE001 - a bug fails its own request, and the server lives
            traceback.print_exc()
            reason = "internal error; the server's standard error has the details"
            return ProtocolError(wire.INTERNAL_ERROR, reason).reply(id)
        return Reply({"jsonrpc": "2.0", "id": id, "result": result})

    def _result(self, request: Json, headers: Headers, in_batch: bool) -> Json:
        method, params = request.get("method"), request.get("params")
        if request.get("jsonrpc") != "2.0" or not isinstance(method, str):
            raise _invalid('a request needs "jsonrpc": "2.0" and a method')
        params = {} if params is None else params
        if not isinstance(params, dict):
            raise ProtocolError(wire.INVALID_PARAMS, "params must be an object")
        is_modern = revisions.is_modern(method, params, headers)
        if in_batch and (is_modern or method == "initialize"):
            raise _invalid("this request may not be part of a batch")
        if not is_modern:  # to a legacy client, 404 would mean that its session is gone
            return _find(method, methods.LEGACY, status=200)(self._stores, params)
        revisions.check_modern(method, params, headers)
        result = _find(method, methods.MODERN, status=404)(self._stores, params)
        return result | _COMPLETE | (_NEVER_CACHE if method in _CACHEABLE else {})


def _find(method: str, known: dict[str, methods.Method], status: int) -> methods.Method:
    if method not in known:
        reason = f"the method is not one of: {', '.join(known)}"
        raise ProtocolError(wire.UNKNOWN_METHOD, reason, status=status)
    return known[method]
