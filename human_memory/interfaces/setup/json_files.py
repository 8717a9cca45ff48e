"""The MCP server and the hooks in a client's JSON settings."""

from __future__ import annotations

import json
import os
import shlex
from typing import Any

from ..hooks import CLIENT_TIMEOUT_SECONDS, EVENTS
from .formats import NAME, Command, Format, Unsafe, command_in
from .launching import HOOKS

Json = dict[str, Any]


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    if len(dict(pairs)) < len(pairs):
        raise Unsafe("it has a key twice, and one would be lost")
    return dict(pairs)


def _loaded(text: str) -> Json:
    try:
        settings = json.loads(text if text.strip() else "{}", object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Unsafe(f"it has comments or is not plain JSON ({error})") from None
    if not isinstance(settings, dict):
        raise Unsafe("it is not a JSON object")
    return settings


def _part(parent: Json, key: str, shape: type) -> Any:
    if not isinstance(parent.setdefault(key, shape()), shape):
        raise Unsafe(f'its "{key}" is not {"an object" if shape is dict else "a list"}')
    return parent[key]


def _written(settings: Json, text: str) -> str:
    """Indented as it was, and untouched if it already says the same."""
    if settings == _loaded(text):
        return text
    second = "".join(text.strip().split("\n")[1:2])
    indent = second[: len(second) - len(second.lstrip())] or "  "
    return json.dumps(settings, ensure_ascii=False, indent=indent) + "\n"


def servers(key: str, **fixed: str) -> Format:
    """Servers by name under `key`. Whatever else was added to ours, such as `env`, stays."""

    def read(text: str) -> Command | None:
        entry = _part(_part(_loaded(text), key, dict), NAME, dict)
        return command_in(entry["command"], entry.get("args")) if "command" in entry else None

    def write(text: str, command: Command | None) -> str:
        settings = _loaded(text)
        named = _part(settings, key, dict)
        if command:
            entry = _part(named, NAME, dict)
            if entry and "command" not in entry:
                raise Unsafe(f"it already reaches {NAME} in another way, such as over HTTP")
            entry.update(fixed, command=command[0], args=command[1:])
        elif NAME not in named:
            return text
        else:
            del named[NAME]
            if not named:
                del settings[key]
        return _written(settings, text)

    return Format("MCP server", read, write)


def _handler(command: Command) -> Json:
    # On Windows the shell may be either of two, which quote differently, so none is used.
    direct = {"command": command[0], "args": command[1:]}
    run = direct if os.name == "nt" else {"command": shlex.join(command)}
    return {"type": "command", **run, "timeout": CLIENT_TIMEOUT_SECONDS}


def _ours(groups: list[Any]) -> list[tuple[Json, Json]]:
    """(group, handler) for each of our hooks."""
    return [
        (group, handler)
        for group in groups
        if isinstance(group, dict) and isinstance(group.get("hooks"), list)
        for handler in group["hooks"]
        if isinstance(handler, dict) and HOOKS in f"{handler.get('command')}{handler.get('args')}"
    ]


def _read_hooks(text: str) -> Command | None:
    groups = _part(_part(_loaded(text), "hooks", dict), EVENTS["prompt"], list)
    for _, handler in _ours(groups):
        if "args" in handler:
            return command_in(handler.get("command"), handler["args"])
        try:
            return shlex.split(str(handler["command"]))
        except ValueError as error:
            raise Unsafe(f"the hook's command is broken ({error})") from None
    return None


def _write_hooks(text: str, command: Command | None) -> str:
    settings = _loaded(text)
    events = _part(settings, "hooks", dict)
    if not command and not any(_ours(_part(dict(events), e, list)) for e in EVENTS.values()):
        return text
    for name, event in EVENTS.items():
        groups = _part(events, event, list)
        found = _ours(groups)
        if command and found:
            found.pop(0)[1].update(_handler([*command, name]))
        elif command:
            groups.append({"hooks": [_handler([*command, name])]})
        for group, handler in found:
            group["hooks"].remove(handler)
            if not group["hooks"]:
                groups.remove(group)
        if not groups:
            del events[event]
    if not events:
        del settings["hooks"]
    return _written(settings, text)


HOOK_SETTINGS = Format("hooks", _read_hooks, _write_hooks)
