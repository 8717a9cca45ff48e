"""The MCP server in Codex's TOML. Only our own statements change, so comments and layout stay."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from .formats import NAME, Command, Format, Unsafe, command_in, ended

_TABLE = ("mcp_servers", NAME)
_STRING = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*\'"""
_LONG_STRING = r'"""(?:[^\\]|\\[\s\S])*?"{3,5}' + r"|'''[\s\S]*?'{3,5}"
_TOKEN = re.compile(rf"{_LONG_STRING}|{_STRING}|#.*|[\w-]+|[\s\S]")


class _Statement(NamedTuple):
    text: str  # with its comment and line break
    table: tuple[str, ...]
    key: tuple[str, ...] | None  # empty for a table's header; None for a comment or a blank line
    values: list[str]  # the tokens after the equals sign

    @property
    def is_ours(self) -> bool:
        return self.key is not None and self.table[:2] == _TABLE


def _lines(text: str) -> Iterator[list[str]]:
    """The tokens of each statement, which may run over several lines within brackets."""
    tokens: list[str] = []
    depth = 0
    for token in _TOKEN.findall(ended(text)):
        if token in ("'", '"'):
            raise Unsafe("it has a quotation that never ends")
        tokens.append(token)
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "\n" and not depth:
            yield tokens
            tokens = []
    if tokens:
        raise Unsafe("its brackets do not match")


def _names(tokens: list[str]) -> tuple[str, ...]:
    return tuple(token.strip("\"'") for token in tokens if token not in ("[", "]", "."))


def _statements(text: str) -> Iterator[_Statement]:
    table: tuple[str, ...] = ()
    for tokens in _lines(text):
        words = [token for token in tokens if token.strip() and token[0] != "#"]
        key: tuple[str, ...] | None = None
        values = []
        if words[:1] == ["["]:
            table, key = _names(words), ()
        elif "=" in words[1:-1]:
            key, values = _names(words[: words.index("=")]), words[words.index("=") + 1 :]
            if len(table) < 2 and (table + key)[:2] in (_TABLE, _TABLE[:1]):
                raise Unsafe("its servers are written inline, not as [mcp_servers.NAME] tables")
        elif words:
            raise Unsafe("it is not valid TOML")
        yield _Statement("".join(tokens), table, key, values)


def _strings(tokens: list[str]) -> list[str]:
    try:
        return [json.loads(t) if t[0] == '"' else t[1:-1] for t in tokens if t[0] in "\"'"]
    except ValueError:
        raise Unsafe(f"the command of {NAME} is written in a form that is not known") from None


def _read(text: str) -> Command | None:
    values = {s.key: s.values for s in _statements(text) if s.table == _TABLE}
    program = _strings(values.get(("command",), []))
    return command_in(program[0], _strings(values.get(("args",), []))) if program else None


def _write(text: str, command: Command | None) -> str:
    statements = list(_statements(text))
    is_there = any(statement.is_ours for statement in statements)
    if command is None:
        rest = "".join(statement.text for statement in statements if not statement.is_ours)
        return ended(rest.rstrip("\n")) if is_there else text
    if _read(text) == command:
        return text
    program, arguments = (json.dumps(v, ensure_ascii=False) for v in (command[0], command[1:]))
    table = f"[{'.'.join(_TABLE)}]\ncommand = {program}\nargs = {arguments}\n"
    if not is_there:
        return f"{ended(text)}\n{table}" if text else table
    if _read(text) is None:
        raise Unsafe(f"it already reaches {NAME} in another way, such as over HTTP")
    rewritten = {(): table, ("command",): "", ("args",): ""}
    return "".join(
        rewritten[s.key] if s.table == _TABLE and s.key in rewritten else s.text for s in statements
    )


SERVER_TABLES = Format("MCP server", _read, _write)
