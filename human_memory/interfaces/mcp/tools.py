"""The operations table as MCP tools."""

from __future__ import annotations

from functools import cache

from ...errors import HumanMemoryError
from ..operations import offered
from ..operations.table import MCP, REPLY_CHARACTERS, Operation, Parameter, parameters_of, perform
from ..showing import Style
from .stores import Stores
from .wire import INVALID_PARAMS, Json, ProtocolError

_SCHEMAS: dict[str, Json] = {
    "text": {"type": "string"},
    "integer": {"type": "integer"},
    "number": {"type": "number"},
    "flag": {"type": "boolean"},
    "texts": {"type": "array", "items": {"type": "string"}},
    "integers": {"type": "array", "items": {"type": "integer"}},
}
_CUT = "\n… The rest is cut for length. Ask for less, or more narrowly."


@cache
def _operations() -> dict[str, Operation]:
    return {f"memory_{operation.name}": operation for operation in offered(MCP)}


def listed() -> list[Json]:
    return [
        {
            "name": name,
            "description": operation.summary,
            "inputSchema": _input_schema(operation),
            "annotations": _annotations(operation),
        }
        for name, operation in _operations().items()
    ]


def _input_schema(operation: Operation) -> Json:
    """Only the part of JSON Schema that every client accepts: no unions, defaults or bounds."""
    parameters = [parameter for parameter in parameters_of(operation, MCP) if parameter.listed]
    schema = {"type": "object", "properties": {p.name: _property(p) for p in parameters}}
    required = [parameter.name for parameter in parameters if parameter.required]
    return schema | ({"required": required} if required else {})


def _property(parameter: Parameter) -> Json:
    choices = {"enum": parameter.choices} if parameter.choices else {}
    return {**_SCHEMAS[parameter.type], "description": parameter.help, **choices}


def _annotations(operation: Operation) -> Json:
    touches = any(parameter.name == "touch" for parameter in operation.parameters)
    effect = "adds" if touches else operation.effect  # a recall strengthens what it finds
    return {
        "readOnlyHint": effect == "reads",
        "destructiveHint": effect in ("rewrites", "removes"),
        "idempotentHint": effect != "adds",
        "openWorldHint": False,
    }


def call(stores: Stores, params: Json) -> Json:
    """A refusal is a result, not a protocol error, so that the model reads it and tries again."""
    name, arguments = params.get("name"), params.get("arguments")
    if not isinstance(name, str) or name not in _operations():
        raise ProtocolError(INVALID_PARAMS, f"the tool is not one of: {', '.join(_operations())}")
    if not isinstance(arguments, dict | None):
        raise ProtocolError(INVALID_PARAMS, "arguments must be an object")
    try:
        text, failed = run(stores, name, arguments or {}), False
    except HumanMemoryError as error:
        text, failed = _bounded(str(error)), True
    return {"content": [{"type": "text", "text": text}], "isError": failed}


def run(stores: Stores, name: str, arguments: Json) -> str:
    operation = _operations()[name]
    # Some models fill in every property, with "" where they have nothing to say.
    given = {key: value for key, value in arguments.items() if value != ""}
    result = perform(operation, stores.call(MCP, given.pop("profile", None)), given)
    return _bounded(operation.show(result, Style()))


def _bounded(text: str) -> str:
    if len(text) <= REPLY_CHARACTERS:
        return text
    fitting = text[: REPLY_CHARACTERS - len(_CUT)]
    return (fitting.rpartition("\n")[0] or fitting) + _CUT
