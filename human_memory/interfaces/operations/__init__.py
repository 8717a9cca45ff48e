"""The one table of operations, from which the commands, MCP tools and page API are made."""

from __future__ import annotations

from importlib import import_module

from .table import Operation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Each is a module here with a tuple OPERATIONS. A process loads them only until it finds its own.
GROUPS = (
    "everyday",
    "corrections",
    "life",
    "models",
    "importing",
    "exporting",
    "page",
    "serving",
    "connecting",
)


def offered(interface: str) -> Iterator[Operation]:
    for group in GROUPS:
        for operation in import_module(f"{__name__}.{group}").OPERATIONS:
            if interface in operation.offered:
                yield operation
