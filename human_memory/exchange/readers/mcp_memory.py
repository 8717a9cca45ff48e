"""The knowledge graph of the MCP reference memory server."""

from __future__ import annotations

from collections.abc import Iterator

from ..items import Format, Item, JsonObject, Source, words

_KEY = ("mcp-memory",)


def _recognises(record: JsonObject) -> bool:
    return "relationType" in record or "entityType" in record


def _read(record: JsonObject, source: Source) -> Iterator[Item]:
    if "relationType" in record:
        relation = record["relationType"].replace("_", " ")
        yield Item(key=_KEY, fields={"content": " ".join([record["from"], relation, record["to"]])})
        return
    name, type = record["name"], record.get("entityType")
    is_owner = name.lower() in words("owner")
    about = {"entity": None if is_owner else name, "tags": [type] if type else None}
    for observation in record.get("observations") or ():
        has_subject = is_owner or observation.startswith(name) or not observation.strip()
        content = observation if has_subject else f"{name}: {observation}"
        yield Item(key=_KEY, fields={"content": content, **about})
    if type and not record.get("observations"):
        yield Item(key=_KEY, fields={"content": f"{name}: {type}", **about})


FORMAT = Format(name="MCP memory server", recognises=_recognises, read=_read)
