"""DeepSeek's two exports: one file of conversations, and since version 3 a file for each."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from ...records import ASSISTANT, OWNER
from ..items import Format, Item, JsonObject, Source
from . import chats

_SPEAKERS = {"REQUEST": OWNER, "RESPONSE": ASSISTANT}
_CITATION = re.compile(r"\[citation:\d+\]")


def _recognises(record: JsonObject) -> bool:
    listed = record.get("messages")
    messages = listed if isinstance(listed, list) else chats.mapped_messages(record)
    return any(isinstance(message, dict) and "fragments" in message for message in messages)


def _read(chat: JsonObject, source: Source) -> Iterator[Item]:
    messages = _listed(chat) if "messages" in chat else _mapped(chat)
    turns = (turn for message in messages for turn in _turns(message))
    key = ("deepseek", chat.get("id"))
    return chats.conversation(source, key, chat.get("title"), chat.get("inserted_at"), turns)


def _listed(chat: JsonObject) -> list[JsonObject]:
    """Without unfinished replies, or the questions that DeepSeek's filter withdrew."""
    by_id = {message["id"]: message for message in chat["messages"]}
    path = chats.branch(by_id, "parent_id", chat.get("current_message_id"), lambda m: m["id"])
    return [
        message
        for message, following in pairwise([*path, {}])
        if message.get("role") == "USER" or message.get("status") == "FINISHED"
        if not (message.get("role") == "USER" and following.get("status") == "CONTENT_FILTER")
    ]


def _mapped(chat: JsonObject) -> list[JsonObject]:
    path = chats.branch(
        chat.get("mapping") or {},
        "parent",
        chat.get("current_node"),
        lambda node: chats.seconds((node.get("message") or {}).get("inserted_at")),
    )
    return [node["message"] | {"id": node.get("id")} for node in path if node.get("message")]


def _turns(message: JsonObject) -> Iterator[chats.Turn]:
    fragments = message.get("fragments") or ()
    for type, speaker in _SPEAKERS.items():
        text = chats.joined(each.get("content") for each in fragments if each.get("type") == type)
        yield chats.Turn(
            message["id"], speaker, _CITATION.sub("", text), message.get("inserted_at")
        )


FORMAT = Format(name="DeepSeek", recognises=_recognises, read=_read)
