"""What the clients' file formats have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ...errors import HumanMemoryError

NAME = "human-memory"  # with no underscore, which Gemini CLI's policy rules misread
Command = list[str]


class Unsafe(HumanMemoryError):
    """The file cannot be edited without risk to what else it holds."""


class Format(NamedTuple):
    """Both functions take the file's text, empty if there is none, and may raise `Unsafe`."""

    holds: str  # what we put in it
    read: Callable[[str], Command | None]
    write: Callable[[str, Command | None], str]  # None takes ours out


def command_in(program: object, arguments: object) -> Command:
    return [str(program), *map(str, arguments if isinstance(arguments, list) else ())]


def ended(text: str) -> str:
    return text + "\n" if text and not text.endswith("\n") else text
