"""The two servers."""

from __future__ import annotations

from .table import LOCAL, Call, Operation, Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _mcp(call: Call) -> None:
    from ..mcp.stdio import serve

    serve(call)


def _serve(call: Call, **options: Any) -> None:
    from ..http.starting import serve

    serve(call, **options)


OPERATIONS = (
    Operation(
        name="mcp",
        summary="Serve MCP on standard input and output. With --profile, no other is reachable.",
        run=_mcp,
        show=lambda *_: "",
        effect="changes",
        offered=LOCAL,
        examples=("--profile work",),
    ),
    Operation(
        name="serve",
        summary="Serve the page and MCP over HTTP. With --profile, no other is reachable.",
        parameters=(
            Parameter(name="host", help="address to listen on", default="127.0.0.1"),
            Parameter(name="port", help="0 picks a free one", type="integer", default=8765),
            Parameter(name="open", help="open the page in the browser", type="flag"),
            Parameter(name="allow_host", help="names that a tunnel reaches it by", type="texts"),
            Parameter(name="new_token", help="replace the token", type="flag"),
            Parameter(
                name="idle", help="seconds a connection may stay silent", type="number", default=60
            ),
        ),
        run=_serve,
        show=lambda *_: "",
        effect="changes",
        offered=LOCAL,
        examples=("--open", "--profile default --allow-host memory.example.com"),
    ),
)
