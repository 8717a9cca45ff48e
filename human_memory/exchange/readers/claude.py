"""The conversations and memories that claude.ai exports."""

from __future__ import annotations

from collections.abc import Iterator

from ...errors import InvalidInput
from ...records import ASSISTANT, OWNER
from ..items import Format, Item, JsonObject, Source
from . import chats, outline

_SPEAKERS = {"human": OWNER, "assistant": ASSISTANT}
_MEMORY_KEYS = ("conversations_memory", "project_memories", "memory_files")


def _read_chat(chat: JsonObject, source: Source) -> Iterator[Item]:
    messages = chat["chat_messages"] or []
    if any(message.get("parent_message_uuid") for message in messages):
        messages = chats.branch(
            {message["uuid"]: message for message in messages},
            "parent_message_uuid",
            chat.get("current_leaf_message_uuid"),
            lambda message: chats.seconds(message.get("created_at")),
        )
    turns = (
        chats.Turn(
            message.get("uuid"),
            _SPEAKERS[message["sender"]],
            chats.text_of(message.get("content") or message.get("text")),
            message.get("created_at"),
        )
        for message in messages
        if message.get("sender") in _SPEAKERS
    )
    key = ("claude", chat.get("uuid"))
    return chats.conversation(source, key, chat.get("name"), chat.get("created_at"), turns)


def _read_memories(record: JsonObject, source: Source) -> Iterator[Item]:
    summary, projects, files = map(record.get, _MEMORY_KEYS)
    texts = [(text, None) for text in (summary, *(projects or {}).values())]
    texts += [(file.get("content"), file.get("updated_at")) for file in files or ()]
    for text, changed in texts:
        for block in outline.blocks(outline.body_of(text or "")):
            if block.kind in (outline.BULLET, outline.PARAGRAPH):
                fields = {"content": block.text, "at": chats.when(changed)}
                yield Item(key=("claude",), fields=fields)


def _refuse_manifest(record: JsonObject, source: Source) -> Iterator[Item]:
    raise InvalidInput("this manifest holds no data. Download the zips it lists and import those")


CHATS = Format(name="Claude", recognises=lambda record: "chat_messages" in record, read=_read_chat)
MEMORIES = Format(
    name="Claude memories",
    recognises=lambda record: any(key in record for key in _MEMORY_KEYS),
    read=_read_memories,
)
MANIFEST = Format(
    name="Claude manifest", recognises=lambda record: "data_files" in record, read=_refuse_manifest
)
