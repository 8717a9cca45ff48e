"""Accept connections, check each request, and hand it to whatever answers its path."""

from __future__ import annotations

import io
import shutil
import socket
import sys
import time
import traceback
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO, cast
from urllib.parse import parse_qsl, unquote

from ...errors import HumanMemoryError, InvalidInput, NotFound
from ..mcp import wire
from ..mcp.dispatcher import Dispatcher
from ..mcp.stores import Stores
from ..operations.table import WEB
from ..web import routes
from . import bodies
from .access import Gate
from .messages import JSON, Refused, Request, Response, failure

_HELD_IN_MEMORY_BYTES = 1 << 20  # a larger body waits in a nameless temporary file
_LINGER_SECONDS = 2
_DEFAULT_HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",  # the page's address holds the token
}


class Server(ThreadingTCPServer):
    allow_reuse_address = sys.platform != "win32"  # there it would share the port with another
    daemon_threads = True
    request_queue_size = 128  # the default of 5 drops clients that arrive together
    gate: Gate

    def __init__(self, host: str, port: int, stores: Stores, idle_seconds: float) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.stores, self.dispatcher, self.idle_seconds = stores, Dispatcher(stores), idle_seconds
        super().__init__((host, port), _Handler)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # or each reply waits 40 ms between its headers and its body
    server: Server

    def handle(self) -> None:
        self.connection.settimeout(self.server.idle_seconds)
        with suppress(ConnectionError):  # the client left
            super().handle()

    def version_string(self) -> str:
        return "human-memory"

    def log_message(self, format: str, *args: Any) -> None:
        """Nothing is logged: a request line may hold the token, or someone's words."""

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """For what cannot be read as a request. The usual page would quote it, token and all."""
        self._send(failure(code, HTTPStatus(code).phrase), Connection="close")

    def _serve(self) -> None:
        try:
            with SpooledTemporaryFile(_HELD_IN_MEMORY_BYTES) as body:
                self._send(_answer(self._admit(cast(BinaryIO, body)), self.server))
        except Refused as refusal:
            self._send(refusal.response, Connection="close")
            self._linger()

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = _serve

    def _admit(self, body: BinaryIO) -> Request:
        """No body is read until its sender has passed every check."""
        headers = {
            name.lower(): ", ".join(value.strip() for value in self.headers.get_all(name, ()))
            for name in self.headers
        }
        target, _, written = self.path.partition("?")
        path, query = unquote(target), dict(parse_qsl(written, keep_blank_values=True))
        self.server.gate.check_source(headers)
        if path != "/health":
            self.server.gate.check_token(headers, query.pop("token", ""))
        length = bodies.receive(self.rfile, headers, _body_limit(path), body)
        return Request(self.command, path, query, headers, length, body)

    def _send(self, response: Response, **more: str) -> None:
        with (
            io.BytesIO(response.body) if isinstance(response.body, bytes) else response.body as body
        ):
            sent = {"Content-Type": response.content_type, "Content-Length": body.seek(0, 2)}
            self.send_response(response.status)
            for name, value in (_DEFAULT_HEADERS | response.headers | sent | more).items():
                if value != "":
                    self.send_header(name, str(value))
            self.end_headers()
            if self.command != "HEAD":
                body.seek(0)
                shutil.copyfileobj(body, self.wfile)

    def _linger(self) -> None:
        """Closing on unread bytes resets the connection, and the client would lose the refusal."""
        deadline = time.monotonic() + _LINGER_SECONDS
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_WR)
            self.connection.settimeout(_LINGER_SECONDS)
            while self.connection.recv(_HELD_IN_MEMORY_BYTES) and time.monotonic() < deadline:
                pass


def _is_mcp(path: str) -> bool:
    return path.removesuffix("/") == "/mcp"


def _body_limit(path: str) -> int:
    if path == "/health":
        return 0
    if _is_mcp(path):
        return wire.MAX_MESSAGE_BYTES
    return routes.body_limit(path)


def _answer(request: Request, server: Server) -> Response:
    if _is_mcp(request.path):
        return _mcp(request, server.dispatcher)
    if request.path == "/health":
        return Response(200, JSON, b'{"status": "ok"}')
    try:
        return routes.respond(request, server.stores.call(WEB)) or failure(404, "no such path")
    except HumanMemoryError as error:
        return failure({InvalidInput: 400, NotFound: 404}.get(type(error), 500), str(error))
    except Exception:  # noqa: BLE001 - a bug fails its own request, with an answer
        traceback.print_exc()
        return failure(500, "internal error; the server's standard error has the details")


def _mcp(request: Request, dispatcher: Dispatcher) -> Response:
    if request.method != "POST":
        return failure(405, "MCP messages are sent with POST", {"Allow": "POST"})
    reply = dispatcher.handle(request.body.read(), request.headers)
    if reply is None:
        return Response(202, "", b"")
    return Response(reply.status, JSON, wire.encode(reply.message))
