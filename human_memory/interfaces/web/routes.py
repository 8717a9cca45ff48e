"""The live page's paths. The server has checked the token, Host and Origin before any of them."""

from __future__ import annotations

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from ... import checks
from ...errors import InvalidInput
from ...exchange.naming import is_safe
from ...store import transfers
from ...store.files import explained
from ..http.messages import JSON, Request, Response, failure
from ..operations import offered
from ..operations.table import CLI, WEB, Call, Operation, perform
from ..showing import Style
from . import document, snapshot

_API = "/api/"
_LONGEST_CALL = 4 << 20  # the longest memory with every character escaped, and its other fields
_LONGEST_UPLOAD = 4 << 30  # years of chats with their pictures; it waits on disk, not in memory
_UPLOAD_OPTIONS = ("all", "encoding", "dates", "me")
_progress: dict[str, str] = {}  # of each import under way, by the name that its page gave it


def body_limit(path: str) -> int:
    return _LONGEST_UPLOAD if path == "/upload" else _LONGEST_CALL


def respond(request: Request, call: Call) -> Response | None:
    if request.path == "/":
        return _page(call) if request.method in ("GET", "HEAD") else _only("GET")
    route = _operate if request.path.startswith(_API) else _TRANSFERS.get(request.path)
    if route is None:
        return None
    return route(request, call) if request.method == "POST" else _only("POST")


def _only(method: str) -> Response:
    return failure(405, f"this path takes only {method}", {"Allow": method})


def _json(value: object) -> Response:
    return Response(200, JSON, document.to_json(value).encode(errors="replace"))


def _page(call: Call) -> Response:
    page = document.render(snapshot.take(call.open()), live=True)
    policy = document.policy(live=True) + "; frame-ancestors 'none'"
    return Response(
        200, "text/html; charset=utf-8", page.encode(), {"Content-Security-Policy": policy}
    )


def _named(name: str, interface: str) -> Operation | None:
    return next((operation for operation in offered(interface) if operation.name == name), None)


def _operate(request: Request, call: Call) -> Response | None:
    operation = _named(request.path.removeprefix(_API), WEB)
    if operation is None:
        return None
    try:
        arguments = json.loads(request.body.read() or "{}")
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        raise InvalidInput('the body must be a JSON object of arguments, such as {"id": 12}')
    return _json(perform(operation, call, arguments))


def _on_own_file(name: str, call: Call, path: Path, options: Mapping[str, object]) -> str:
    """Run it as the command line does, on a path that this module chose. Returns its report."""
    operation = _named(name, CLI)
    assert operation is not None
    result = perform(operation, call.but(interface=CLI), {**options, "path": str(path)})
    return operation.show(result, Style())


def _upload(request: Request, call: Call) -> Response:
    """The file keeps its name, which may tell its format and a diary's date."""
    name, job = request.query.get("name", ""), request.query.get("job", "")
    reporting = call.but(progress=lambda state: _progress.__setitem__(job, state))
    options = {option: request.query.get(option) or None for option in _UPLOAD_OPTIONS}
    _progress[job] = ""
    try:
        with explained("the upload"), transfers.folder(call.open().path) as folder:
            path = Path(folder, name if is_safe(name) else "upload")
            with path.open("wb") as file:
                shutil.copyfileobj(request.body, file)
            report = _on_own_file("import_from", reporting, path, options)
            return _json({"report": report.replace(str(path), path.name)})
    finally:
        _progress.pop(job, None)


def _report_progress(request: Request, call: Call) -> Response:
    return _json({"progress": _progress.get(request.query.get("job", ""))})


def _download(request: Request, call: Call) -> Response:
    """No copy stays on the server, where a hard delete would not reach it."""
    format = checks.choice("format", request.query.get("format", "json"), document.DOWNLOADS)
    name = f"memories.{format}"
    with explained("the export"), transfers.folder(call.open().path) as folder:
        _on_own_file("export", call, Path(folder, name), {"format": format})
        exported = Path(folder, name).read_bytes()
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(200, "application/octet-stream", exported, headers)


_TRANSFERS = {"/upload": _upload, "/progress": _report_progress, "/download": _download}
