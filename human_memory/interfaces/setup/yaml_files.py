"""The MCP server in DeepSeek Harness's list of patches: one line, in the JSON subset of YAML."""

from __future__ import annotations

import json

from .formats import NAME, Command, Format, Unsafe, command_in, ended

_INSERT = "- insert: "
_OURS = f'{_INSERT}[{{"id": "{NAME}",'
_EMPTY = "[]"


def _content(lines: list[str]) -> list[str]:
    return [line.rstrip() for line in lines if line.strip() and not line.lstrip().startswith("#")]


def _read(text: str) -> Command | None:
    for line in text.split("\n"):
        if line.startswith(_OURS):
            try:
                config = json.loads(line.removeprefix(_INSERT))[0]["config"]
                return command_in(config["command"], config["args"])
            except (ValueError, LookupError, TypeError):
                raise Unsafe(f"its {NAME} entry was written by hand") from None
    return None


def _line(command: Command) -> str:
    config = {"serverName": NAME, "transport": "stdio", "command": command[0], "args": command[1:]}
    entry = {"id": NAME, "name": "@deepseek-ai/dsh-mcp-client", "config": config}
    return _INSERT + json.dumps([entry], ensure_ascii=False)


def _write(text: str, command: Command | None) -> str:
    lines, current = text.split("\n"), _read(text)
    if current and _line(current) not in lines:
        raise Unsafe(f"its {NAME} entry was changed by hand")
    others = [line for line in lines if not line.startswith(_OURS) and line.rstrip() != _EMPTY]
    content = _content(others)
    content = content[1:] if content[:1] == ["---"] else content
    if any(NAME in line for line in content):
        raise Unsafe(f"it has a {NAME} entry that was written by hand")
    if current == command:
        return text
    outermost = content[:1] + [line for line in content if not line.startswith(" ")]
    if any(line.split(" ")[0] != "-" for line in outermost):
        raise Unsafe("it is not a plain YAML list")
    rest = ended("\n".join(others))
    if command:
        return rest + _line(command) + "\n"
    return rest if content else rest + _EMPTY + "\n"


PATCH_LIST = Format("MCP server", _read, _write)
