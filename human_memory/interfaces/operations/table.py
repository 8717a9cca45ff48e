"""What an operation is, and how loosely typed arguments become a call of one."""

from __future__ import annotations

import json

from ...errors import InvalidInput
from ...records import Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from ...memory import Memory
    from ..showing import Style

CLI, MCP, WEB = "cli", "mcp", "web"
EVERYWHERE = (CLI, MCP, WEB)
LOCAL = (CLI,)
NOT_MCP = (CLI, WEB)
REPLY_CHARACTERS = 10_000  # over MCP. Clients warn from 10,000 tokens, and Chinese takes one each
_FLAGS = {"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False}


class Parameter(Value):
    name: str
    help: str
    type: str = "text"  # text, integer, number, flag, texts or integers
    required: bool = False
    positional: bool = False  # on the command line; a last text one takes all the loose words
    default: object = None
    choices: tuple[str, ...] = ()
    offered: tuple[str, ...] = EVERYWHERE
    listed: bool = True  # in the MCP tool's schema; an unlisted one is accepted all the same


class Call(Value):
    """Who is calling, for operations that do more than call the `Memory` method of their name."""

    open: Callable[[], Memory]  # opens the store on first use, and returns the same one after
    interface: str
    db: str | None = None
    profile: str = "default"
    sealed: bool = False  # the profile was asked for by name, so a server may reach no other
    progress: Callable[[str], None] | None = None
    confirm: Callable[[str], bool] | None = None  # None when nobody is there to ask


class Operation(Value):
    name: str  # the MCP tool is memory_NAME
    summary: str
    parameters: tuple[Parameter, ...] = ()
    show: Callable[[Any, Style], str]
    run: Callable[..., object] | None = None  # takes a Call and the arguments
    command: str = ""  # when the command line's word for it is not its name
    effect: str = "reads"  # reads, adds, changes, rewrites or removes
    offered: tuple[str, ...] = EVERYWHERE
    examples: tuple[str, ...] = ()  # what follows the command's name


def parameters_of(operation: Operation, interface: str) -> list[Parameter]:
    return [parameter for parameter in operation.parameters if interface in parameter.offered]


def perform(operation: Operation, call: Call, arguments: Mapping[str, object]) -> object:
    """Run it. Null counts as absent, and a value sent as text is read as its type."""
    known = {parameter.name: parameter for parameter in parameters_of(operation, call.interface)}
    given = {name: value for name, value in arguments.items() if value is not None}
    for name in given.keys() - known.keys():
        raise InvalidInput(f"{operation.name} has no {name!r}; it takes: {', '.join(known)}")
    values = {}
    for name, parameter in known.items():
        if name in given:
            values[name] = _typed(given[name], parameter.type)
        elif parameter.required:
            command = operation.command or operation.name
            raise InvalidInput(f"{command} needs its {name}: {parameter.help}")
        elif parameter.default is not None:
            values[name] = parameter.default
    if operation.run:
        return operation.run(call, **values)
    return getattr(call.open(), operation.name)(**values)


def _typed(value: object, type: str) -> object:
    """Whatever cannot be read is passed on as it is, for the call's own check to name."""
    if type in ("texts", "integers"):
        items = _items(value) if isinstance(value, str) else value
        item_type = type.removesuffix("s")
        return [_typed(item, item_type) for item in items] if isinstance(items, list) else items
    if isinstance(value, float) and type == "integer" and value.is_integer():
        return int(value)
    if not isinstance(value, str) or type == "text":
        return value
    if type == "flag":
        return _FLAGS.get(value.strip().lower(), value)
    try:
        return int(value.strip().removeprefix("#")) if type == "integer" else float(value)
    except ValueError:
        return value


def _items(written: str) -> object:
    if written.lstrip().startswith("["):
        try:
            return json.loads(written)
        except (ValueError, RecursionError):
            pass
    return [item.strip() for item in written.replace("，", ",").split(",") if item.strip()]
