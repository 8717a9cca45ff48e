"""Ask a chat model for one JSON object, and dig it out of whatever comes back."""

from __future__ import annotations

import json
from itertools import islice

from .endpoint import BadAnswer, Deadline, Endpoint, Rejected, parsed
from .transport import post

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .standing import Standing

_PATH = "/chat/completions"
_JSON_MODE = {"response_format": {"type": "json_object"}}
_INTERRUPTED = ("insufficient_system_resource", "aborted")  # DeepSeek's; worth one more try
_UNFINISHED = ("length", "content_filter", *_INTERRUPTED)
_MOST_OPENINGS = 50  # braces tried as the object's start, which keeps the search linear


def ask(
    endpoint: Endpoint, standing: Standing, prompt: tuple[str, str], key: str, deadline: Deadline
) -> dict[str, Any]:
    """The object with this key in the answer to (instructions, input)."""
    messages = [
        {"role": role, "content": content}
        for role, content in zip(("system", "user"), prompt, strict=True)
    ]
    choice = _choice(endpoint, standing, {"messages": messages}, deadline)
    if choice.get("finish_reason") in _INTERRUPTED:
        choice = _choice(endpoint, standing, {"messages": messages}, deadline)
    if choice.get("finish_reason") in _UNFINISHED:
        raise BadAnswer(f"the answer was cut short ({choice['finish_reason']})")
    message = choice.get("message")
    content = message.get("content") if isinstance(message, dict) else None
    if not isinstance(content, str) or not content.strip():
        raise BadAnswer("the answer was empty")
    return _object_in(content, key)


def _choice(
    endpoint: Endpoint, standing: Standing, fields: dict[str, object], deadline: Deadline
) -> dict[str, Any]:
    optional = _JSON_MODE if standing.takes_json_mode else {}
    try:
        answer = post(endpoint, _PATH, {**fields, **optional}, deadline)
    except Rejected as error:
        if not optional or not any(n in error.detail for n in ("response_format", "json_object")):
            raise
        answer = post(endpoint, _PATH, fields, deadline)
        standing.refuses_json_mode()
    choices = answer.get("choices")
    if not isinstance(choices, list) or not choices or not isinstance(choices[0], dict):
        raise BadAnswer("the answer was empty")
    return choices[0]


def _object_in(content: str, key: str) -> dict[str, Any]:
    whole = parsed(content)  # first, since its strings may hold fences and tags
    if isinstance(whole, dict) and key in whole:
        return whole
    thought, closed, rest = content.partition("</think>")
    if not closed and "<think>" in thought:
        raise BadAnswer("the answer was cut short while the model was thinking")
    text = rest if closed else content
    openings = (at for at, character in enumerate(text) if character == "{")
    for at in islice(openings, _MOST_OPENINGS):
        try:
            found = json.JSONDecoder().raw_decode(text, at)[0]
        except (ValueError, RecursionError):
            continue
        if key in found:
            return dict(found)
    raise BadAnswer(f"the answer holds no JSON object with a {key!r}")
