"""The `serve` command: start the server and say where it is, without ever printing the token."""

from __future__ import annotations

import html
import ipaddress
import signal
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import quote

from ... import checks
from ...errors import HumanMemoryError
from ...store import files, side_files, transfers
from ..mcp.stores import Stores
from ..operations.table import Call
from ..showing import columns
from . import access
from .server import Server

_HIGHEST_PORT = 65_535
_IDLE_SECONDS_RANGE = (0.01, 86_400)


def serve(
    call: Call,
    host: str,
    port: int,
    idle: float,
    allow_host: Sequence[str] = (),
    new_token: bool = False,
    open: bool = False,
) -> None:
    host, port = checks.label("host", host), checks.whole("port", port, 0, _HIGHEST_PORT)
    idle = checks.number("idle", idle, *_IDLE_SECONDS_RANGE)
    names = [host, *checks.labels("allow_host", allow_host)]
    with ExitStack() as stack:
        stores = stack.enter_context(closing(Stores(call)))
        database = stores.open(call.profile).store.database
        store = database.path
        server = stack.enter_context(_listen(host, port, stores, idle))
        ip, port = server.socket.getsockname()[:2]
        bound = ipaddress.ip_address(ip)
        address = _address(bound, port)
        token_file = access.token_path(store, call.profile if call.sealed else None)
        link = Path(store + side_files.PAGE_LINK.format(port=port))
        # Under the lock, or two servers that start together each make their own.
        with files.explained(str(token_file)), database.alone():
            token = access.load_token(token_file, renew=new_token)
        files.replace(str(link), _redirect(f"{address}/?token={quote(token, safe='')}").encode())
        transfers.discard_abandoned(store)
        stack.callback(link.unlink, missing_ok=True)
        server.gate = access.Gate(token, names, is_loopback=bound.is_loopback)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            print(_greeting(address, link, token_file, bound.is_loopback), flush=True)
            if open:  # a text browser would hold this thread until it quits
                threading.Thread(target=webbrowser.open, args=[link.as_uri()], daemon=True).start()
            server.serve_forever()


def _listen(host: str, port: int, stores: Stores, idle: float) -> Server:
    try:
        return Server(host, port, stores, idle)
    except (OSError, TypeError) as error:  # TypeError is a name that cannot be encoded
        raise HumanMemoryError(
            f"cannot listen on {host} port {port}: {error}. Choose another --host or --port"
        ) from error


def _address(bound: ipaddress.IPv4Address | ipaddress.IPv6Address, port: int) -> str:
    if bound.version == 6:
        return f"http://[{'::1' if bound.is_unspecified else bound}]:{port}"
    return f"http://{'127.0.0.1' if bound.is_unspecified else bound}:{port}"


def _redirect(url: str) -> str:
    """A private file carries the token to the browser, past logs and the list of processes."""
    url = html.escape(url)
    return (
        f'<!doctype html><meta http-equiv="refresh" content="0;url={url}">'
        f'<title>human-memory</title><a href="{url}">Open human-memory</a>\n'
    )


def _greeting(address: str, link: Path, token_file: Path, is_loopback: bool) -> str:
    rows = [
        ("page", f"{link.as_uri()}  (opens {address}/?token=TOKEN)"),
        ("MCP", f"{address}/mcp  (with the header `Authorization: Bearer TOKEN`)"),
        ("TOKEN", f"is in {token_file}"),
    ]
    warning = "" if is_loopback else "\nOther machines can connect, and nothing is encrypted."
    return f"Serving at {address} until Ctrl+C.\n{columns(rows, '  ')}{warning}"
