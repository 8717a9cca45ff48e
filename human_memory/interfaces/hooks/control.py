"""The `capture` command: choose what the hooks do, and review and undo what they stored."""

from __future__ import annotations

import os

from ... import checks
from ...calls.handle import clock
from ...errors import InvalidInput
from ...memory import Memory
from ...mind.showing import record
from ...records import Entry, Record, Value
from ...store import capturing, entries
from .. import showing
from .projects import project_of, upwards

_SWITCHES = {
    "pause": {"paused": True},
    "resume": {"paused": False},
    "show-private": {"private": True},
    "hide-private": {"private": False},
}


class Capture(Value):
    memory: Record
    replaced: list[Record]
    closed: list[Record]


class Review(capturing.Choices):
    captured: list[Capture] | None  # None unless they were asked for
    undone: Capture | None


def control(memory: Memory, action: str, target: str | None, limit: int) -> Review:
    if target is not None and action not in ("on", "off", "undo"):
        raise InvalidInput(f"capture {action} does not take {target!r}")
    store, captured, undone = memory.store, None, None
    if action == "list":
        with store.reading():
            captured = _described(memory, capturing.latest(store, checks.whole("limit", limit)))
    elif action == "undo":
        undone = _undo(memory, target)
    else:
        with store.writing():
            capturing.save(store, _changed(capturing.choices(store), action, target or "."))
    return Review(**vars(capturing.choices(store)), captured=captured, undone=undone)


def _changed(choices: capturing.Choices, action: str, folder: str) -> capturing.Choices:
    if action in _SWITCHES:
        return choices.but(**_SWITCHES[action])
    project = project_of(folder)
    others = [each for each in choices.off if each != project]
    if action == "off":
        if not os.path.isdir(os.path.expanduser(folder)):
            raise InvalidInput(f"{folder!r} is not a folder")
        return choices.but(off=sorted([*others, project]))
    for above in set(others).intersection(upwards(project)):
        raise InvalidInput(f"capture is off for all of {above}; turn it on for that folder")
    return choices.but(off=others)


def _undo(memory: Memory, target: str | None) -> Capture:
    number = (target or "").removeprefix("#")
    id = (
        None
        if target is None
        else checks.whole("id", int(number) if number.isdecimal() else target)
    )
    with memory.store.writing():
        capture = capturing.find(memory.store, id)
        (described,) = _described(memory, [capture])
        capturing.undo(memory.store, capture, clock(None).timestamp())
    return described


def _described(memory: Memory, captures: list[Entry]) -> list[Capture]:
    store, now = memory.store, clock(None).timestamp()
    closed = capturing.closed_by(store, captures)

    def records(found: list[Entry]) -> list[Record]:
        return [record(entry, now, store.settings) for entry in found if entry.deleted_at is None]

    return [
        Capture(
            memory=record(capture, now, store.settings),
            replaced=records(entries.linked(store, capture.id, "ended by")),
            closed=records(closed[capture.id]),
        )
        for capture in captures
    ]


def shown(review: Review, style: showing.Style) -> str:
    if review.undone:
        return _shown_undone(review.undone)
    lines = [
        "Capture is paused; `capture resume` goes on." if review.paused else "Capture is on.",
        *(f"It is off in {showing.one_line(folder)}" for folder in review.off),
        f"Health, mood and grudges are {'shown to' if review.private else 'kept from'} "
        "the coding assistant.",
    ]
    if review.captured is not None:
        lines.append("\nCaptured lately:" if review.captured else "\nNothing has been captured.")
    for capture in review.captured or ():
        lines.append(showing.record(capture.memory, style))
        if capture.memory.project:
            lines.append(f"    only in {showing.one_line(capture.memory.project)}")
        lines += [f"    replaced {_quoted(old)}" for old in capture.replaced]
        lines += [f"    closed {_quoted(old)}" for old in capture.closed]
    return "\n".join(lines)


def _quoted(memory: Record) -> str:
    return f"#{memory.id} {showing.one_line(memory.content, 200)}"


def _shown_undone(capture: Capture) -> str:
    restored = [f"Restored {_quoted(old)}" for old in capture.replaced + capture.closed]
    return "\n".join([f"Deleted {_quoted(capture.memory)}", *restored])
