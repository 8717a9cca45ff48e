"""Post JSON to an endpoint within a deadline, retrying what is worth retrying."""

from __future__ import annotations

import json
import ssl
import time
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from http.client import HTTPException, IncompleteRead
from ipaddress import ip_address
from queue import Empty, SimpleQueue
from threading import Thread
from urllib import request
from urllib.error import URLError
from urllib.parse import urlsplit

from .. import __version__
from ..language.secrets import mask
from ..records import Value
from .endpoint import Deadline, Endpoint, ModelError, Rejected, TimedOut, Unavailable, parsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from email.message import Message
    from http.client import HTTPResponse
    from typing import Any

_BACKOFF_SECONDS = (0.5, 1.0)  # before each retry, unless the server says how long
_PASSING = (408, 409, 429)  # with 5xx, the statuses that may be gone on a retry
_ABOUT_THE_INPUT = (400, 413, 422)
_MOST_BYTES = 16 << 20  # a full batch of 8,192-dimensional vectors is a third of this
_LONGEST_DETAIL = 200
_ADVICE = {
    401: "check {}API_KEY",
    402: "the account has no balance",
    403: "check {}API_KEY",
    404: "check {0}BASE_URL and {0}MODEL",
}


class _Reply(Value):
    status: int
    headers: Message
    body: bytes


class _Dropped(Unavailable):
    """The connection broke after it was made."""


def post(
    endpoint: Endpoint, path: str, fields: dict[str, object], deadline: Deadline
) -> dict[str, Any]:
    body = json.dumps({"model": endpoint.model, **fields, **endpoint.extra}).encode()
    backoffs = list(_BACKOFF_SECONDS)
    while True:
        try:
            reply = _within(deadline, endpoint, path, body)
        except _Dropped as dropped:
            failure: ModelError = dropped
            asked_wait = None
        else:
            answer = parsed(reply.body)
            if reply.status == 200 and isinstance(answer, dict) and not answer.get("error"):
                return answer
            failure, asked_wait = _failure(endpoint, reply, answer), _retry_after(reply.headers)
            may_pass = reply.status in _PASSING or reply.status >= 500
            if not may_pass or isinstance(failure, Rejected) or b"insufficient_quota" in reply.body:
                raise failure
        if not backoffs:
            raise failure
        backoff = backoffs.pop(0)
        wait = backoff if asked_wait is None else asked_wait
        if wait >= deadline.left():
            raise failure
        time.sleep(wait)


def _within(deadline: Deadline, endpoint: Endpoint, path: str, body: bytes) -> _Reply:
    """On a thread, since a socket's timeout bounds neither a name lookup nor dripping headers."""
    outcomes: SimpleQueue[_Reply | ModelError] = SimpleQueue()

    def exchange() -> None:
        try:
            outcomes.put(_exchange(deadline, endpoint, path, body))
        except (OSError, HTTPException, ValueError) as error:
            outcomes.put(_broken(endpoint, deadline, error))

    if not deadline.left():
        raise TimedOut(endpoint, deadline)
    Thread(target=exchange, daemon=True).start()
    try:
        outcome = outcomes.get(timeout=deadline.left())
    except Empty:
        raise TimedOut(endpoint, deadline) from None
    if isinstance(outcome, ModelError):
        raise outcome
    return outcome


def _exchange(deadline: Deadline, endpoint: Endpoint, path: str, body: bytes) -> _Reply:
    headers = {"Content-Type": "application/json", "User-Agent": f"human-memory/{__version__}"}
    if endpoint.key:
        headers["Authorization"] = f"Bearer {endpoint.key}"
    asking = request.Request(endpoint.url + path, body, headers)
    with _opener(endpoint.url).open(asking, timeout=deadline.left()) as response:
        received = _read(response, deadline)
        return _Reply(status=response.status, headers=response.headers, body=received)


@cache
def _opener(url: str) -> request.OpenerDirector:
    """With no handler for redirects, which would carry the key to another host."""
    parts = urlsplit(url)
    opener = request.OpenerDirector()
    opener.add_handler(request.HTTPHandler())
    opener.add_handler(request.UnknownHandler())
    if parts.scheme == "https":
        opener.add_handler(request.HTTPSHandler(context=ssl.create_default_context()))
    if not _is_loopback(parts.hostname or ""):
        opener.add_handler(request.ProxyHandler())
    return opener


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def _read(response: HTTPResponse, deadline: Deadline) -> bytes:
    received = bytearray()
    while piece := response.read1(1 << 16):
        received += piece
        if len(received) > _MOST_BYTES:
            raise ValueError(f"the answer is over {_MOST_BYTES >> 20} MB")
        if not deadline.left():
            raise TimeoutError
    if response.length:
        raise IncompleteRead(b"", response.length)
    return bytes(received)


def _broken(endpoint: Endpoint, deadline: Deadline, error: Exception) -> ModelError:
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, TimeoutError) or not deadline.left():
        return TimedOut(endpoint, deadline)
    detail = _safe(endpoint, str(cause))
    if isinstance(cause, ssl.SSLCertVerificationError):
        hint = "with Python from python.org on macOS, run Install Certificates.command"
        return Unavailable(f"the certificate of {endpoint.url} is not trusted ({hint})", detail)
    if isinstance(cause, (IncompleteRead, ConnectionResetError, ConnectionAbortedError)):
        return _Dropped(f"{endpoint.url} closed the connection early")
    return Unavailable(f"cannot use {endpoint.url}", detail)


def _failure(endpoint: Endpoint, reply: _Reply, answer: object) -> ModelError:
    status = reply.status
    if 300 <= status < 400:
        location = _safe(endpoint, reply.headers.get("Location", ""))
        return Unavailable(f"HTTP {status}; {endpoint.prefix}BASE_URL is redirected", location)
    detail = _safe(endpoint, _message(answer) or reply.body.decode(errors="replace"))
    if status == 200:
        return Unavailable(f"{endpoint.url} sent something other than an answer", detail)
    if status in _ABOUT_THE_INPUT or b"too large to process" in reply.body:  # llama.cpp's 500
        return Rejected(f"HTTP {status}", detail)
    advice = _ADVICE.get(status, "").format(endpoint.prefix)
    return Unavailable(f"HTTP {status} ({advice})" if advice else f"HTTP {status}", detail)


def _message(answer: object) -> str:
    if isinstance(answer, list) and answer:  # Gemini wraps its error in a list
        answer = answer[0]
    error = answer.get("error") if isinstance(answer, dict) else None
    if isinstance(error, dict):
        return " ".join(str(error[name]) for name in ("param", "message") if error.get(name))
    return error if isinstance(error, str) else ""


def _safe(endpoint: Endpoint, said: str) -> str:
    """A server's words as one short line, without the key that servers like to quote back."""
    if endpoint.key:
        for written in (endpoint.key, json.dumps(endpoint.key)[1:-1], repr(endpoint.key)[1:-1]):
            said = said.replace(written, "[key]")
    printable = "".join(c if c.isprintable() else " " for c in said[: 10 * _LONGEST_DETAIL])
    return mask(" ".join(printable.split()))[0][:_LONGEST_DETAIL]


def _retry_after(headers: Message) -> float | None:
    for name, unit in (("Retry-After-Ms", 0.001), ("Retry-After", 1.0)):
        written = headers.get(name, "").strip()
        if written.replace(".", "", 1).isdecimal():
            return float(written) * unit
    # A date is set against the server's own, which its clock agrees with.
    then, now = (parsedate_tz(headers.get(name, "")) for name in ("Retry-After", "Date"))
    try:
        return max(0, mktime_tz(then) - mktime_tz(now)) if then and now else None
    except (ValueError, OverflowError):
        return None
