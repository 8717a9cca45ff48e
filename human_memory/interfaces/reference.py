"""Write docs/reference.md from the operations table, so that it cannot drift from the product."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from .cli.arguments import PROGRAM, command_of
from .operations import offered
from .operations.table import CLI, MCP, Operation, Parameter

_OPENING = f"""\
# Commands and tools

Generated from the operations table by `python -m human_memory.interfaces.reference`, whose output
is this page.

Every command takes `--db FILE` (default: `$MEMORY_DB`, else `~/.human-memory/memory.db`),
`--profile NAME` and `--json`. In a checkout, write `python memcli.py` for `{PROGRAM}`. Loose
words are joined, `-` reads standard input, and the items of a list are separated by commas.

An MCP argument in brackets is accepted, but left out of the tool's schema to keep that short.
[MCP](mcp.md) covers the server itself.
"""
_TYPES = {"texts": "list of texts", "integers": "list of integers"}


def page() -> str:
    by_name = {op.name: op for interface in (CLI, MCP) for op in offered(interface)}
    operations = list(by_name.values())
    sections = ("\n\n".join(_section(operation)) + "\n" for operation in operations)
    return "\n".join([_OPENING, _contents(operations) + "\n", *sections])


def _table(heads: list[str], rows: list[list[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in line)} |" for line in lines)


def _tool(operation: Operation) -> str:
    return f"`memory_{operation.name}`" if MCP in operation.offered else ""


def _contents(operations: list[Operation]) -> str:
    rows = [[f"[{command_of(op)}](#{command_of(op)})", _tool(op)] for op in operations]
    return _table(["Command", "MCP tool"], rows)


def _section(operation: Operation) -> Iterator[str]:
    command, tool = command_of(operation), _tool(operation)
    yield f"## {command}"
    yield operation.summary + (f" The MCP tool is {tool}." if tool else "")
    columns = {CLI: ("Command line", _option), MCP: ("MCP", _argument)}
    shown = {name: column for name, column in columns.items() if name in operation.offered}
    rows = [
        [cell(p) if name in p.offered else "" for name, (_, cell) in shown.items()]
        + [_TYPES.get(p.type, p.type), _meaning(p)]
        for p in operation.parameters
        if shown.keys() & p.offered
    ]
    if rows:
        yield _table([*(head for head, _ in shown.values()), "Type", "Meaning"], rows)
    if operation.examples:
        lines = (f"{PROGRAM} {command} {words}".rstrip() for words in operation.examples)
        yield "\n".join(["```sh", *lines, "```"])


def _option(parameter: Parameter) -> str:
    if parameter.positional:
        return f"`{parameter.name.upper()}`"
    word = parameter.name.replace("_", "-")
    is_on = parameter.type == "flag" and parameter.default
    return f"`--{word}`, `--no-{word}`" if is_on else f"`--{word}`"


def _argument(parameter: Parameter) -> str:
    return f"`{parameter.name}`" if parameter.listed else f"(`{parameter.name}`)"


def _meaning(parameter: Parameter) -> str:
    choices = f": {', '.join(parameter.choices)}" if parameter.choices else ""
    default = "on" if parameter.default is True else parameter.default
    note = " (required)" if parameter.required else f" (default {default})" if default else ""
    return parameter.help + choices + note


if __name__ == "__main__":
    sys.stdout.buffer.write(page().encode())
