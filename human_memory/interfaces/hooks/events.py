"""What each hook does: the digest at the start; context and then capture on each prompt."""

from __future__ import annotations

import json
import os
import sys

from ...errors import InvalidInput
from ...memory import Memory
from ...records import Value
from ...store import capturing
from . import failures
from .conversation import Conversation, id_in, ids_in
from .projects import project_of, upwards

_QUERY_EDGE = 1_000  # characters from each end of a long prompt; what is between was pasted
_LONGEST_HEARD = 30_000  # characters; nobody typed a longer prompt
# A slash command, a shell line, or a notice that the client itself sends as a prompt.
_NOT_SAID = ("/", "!", "<")


class _Event(Value):
    project: str
    session: str | None
    prompt: str
    resumed: bool  # the assistant still has what it was told before


def answer(name: str, path: str, profile: str) -> None:
    event = _read_event(name)
    conversation = Conversation(path, profile, event.session)
    with Memory(path, profile, models=False) as memory:
        capturing.be_impatient(memory.store)
        respond = _start if name == "start" else _prompt
        respond(memory, event, conversation, capturing.choices(memory.store))


def _read_event(name: str) -> _Event:
    try:
        sent = json.loads(sys.stdin.buffer.read().decode("utf-8-sig", "replace").strip() or "{}")
    except ValueError:
        sent = None
    if not isinstance(sent, dict):
        raise InvalidInput(f"hook {name} needs the client's JSON object on standard input")
    text = {key: value for key, value in sent.items() if isinstance(value, str)}
    if name == "prompt" and "prompt" not in text:
        raise InvalidInput('hook prompt needs the text of a "prompt" in its JSON')
    return _Event(
        # `cwd` follows the assistant as it moves about.
        project=project_of(os.environ.get("CLAUDE_PROJECT_DIR") or text.get("cwd") or "."),
        session=text.get("session_id") or None,
        prompt=text.get("prompt", "").strip(),
        resumed=text.get("source") == "resume",
    )


def _say(text: str) -> None:
    """Unbuffered, so that it counts whatever fails later, and in UTF-8 whatever the locale."""
    if text:
        with open(sys.stdout.fileno(), "wb", closefd=False) as out:
            out.write(text.encode("utf-8", "replace") + b"\n")


def _start(
    memory: Memory, event: _Event, conversation: Conversation, choices: capturing.Choices
) -> None:
    from . import housekeeping

    if not event.resumed:
        conversation.restart()
    digest = memory.digest(project=event.project, private=choices.private)
    if held := conversation.held():
        digest = _only_new(digest, held)
    _say(digest)
    conversation.add(ids_in(digest))
    if not held:
        failures.mark_told(memory.path)
    housekeeping.see_to(memory)


def _only_new(digest: str, held: set[int]) -> str:
    """The memories that are not held, each under its heading, within the same wrapper."""
    lines = digest.split("\n")
    new: list[str] = []
    heading: list[str] = []
    for line in lines[2:-1]:
        id = id_in(line)
        if id is None:
            heading = [line]
        elif id not in held:
            new, heading = [*new, *heading, line], []
    return "\n".join([*lines[:2], *new, lines[-1]]) if new else ""


def _prompt(
    memory: Memory, event: _Event, conversation: Conversation, choices: capturing.Choices
) -> None:
    query = prompt = event.prompt
    if not prompt:
        return
    if len(prompt) > 2 * _QUERY_EDGE:
        query = f"{prompt[:_QUERY_EDGE]}\n{prompt[-_QUERY_EDGE:]}"
    context = memory.context(
        query, project=event.project, exclude=conversation.held(), private=choices.private
    )
    if shown := ids_in(context):
        _say(context)
        conversation.add(shown)
    is_off = choices.paused or any(folder in choices.off for folder in upwards(event.project))
    if not (is_off or prompt.startswith(_NOT_SAID) or len(prompt) > _LONGEST_HEARD):
        _capture(memory, event, conversation)


def _capture(memory: Memory, event: _Event, conversation: Conversation) -> None:
    from .capture import capture

    kept, forget = capture(memory, event.prompt, event.project, event.session)
    conversation.add(kept)  # it was said here, so the assistant has it
    if forget:
        listed = ", ".join(f"#{id}" for id in forget)
        _say(
            f"<human-memory>\nThis message may ask to forget {listed}. Each stays stored until "
            "memory_delete or `human-memory delete ID` removes it.\n</human-memory>"
        )
