"""Read a command line, with a parser made from the one operation it names."""

from __future__ import annotations

import argparse
import os
import sys

from ... import __version__, checks
from ...errors import InvalidInput
from ..operations import offered
from ..operations.table import CLI, Operation, Parameter, parameters_of
from ..showing import columns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, NoReturn

PROGRAM = "human-memory"
_TAKE_A_VALUE = ("--db", "--profile")
_MOST_INPUT_BYTES = 4 * checks.MAX_DIARY
_LIKENESS_OF_A_SLIP = 0.75
_FIRST_STEPS = ("demo", "add 我讨厌香菜，闻到就想吐", "recall 今晚吃什么", "setup claude-code")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith("unrecognized"):
            message += ". Words that begin with a dash go after `--`"
        raise InvalidInput(f"{message}. See `{self.prog} --help`")


def command_of(operation: Operation) -> str:
    return operation.command or operation.name


def overview() -> str:
    commands = [(command_of(op), op.summary.split(". ")[0].rstrip(".")) for op in offered(CLI)]
    return "\n\n".join(
        [
            f"usage: {PROGRAM} COMMAND [--db FILE] [--profile NAME] [--json] ...",
            "Long-term memory for AI assistants that works like a person's.",
            "commands:\n" + columns(commands, "  "),
            "examples:\n" + "\n".join(f"  {PROGRAM} {step}" for step in _FIRST_STEPS),
            f"`{PROGRAM} COMMAND --help` tells more.",
        ]
    )


def parser_for(operation: Operation) -> argparse.ArgumentParser:
    name = f"{PROGRAM} {command_of(operation)}"
    parameters = parameters_of(operation, CLI)
    positional = [parameter for parameter in parameters if parameter.positional]
    shown = [p.name.upper() if p.required else f"[{p.name.upper()}]" for p in positional]
    parser = _Parser(
        prog=name,
        usage=" ".join([name, *shown, "[options]"]),
        description=operation.summary,
        epilog="examples:\n" + "\n".join(f"  {name} {words}" for words in operation.examples),
        # Asking for the terminal's width would import shutil in every run.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, 2, 30, 100),
        allow_abbrev=False,
    )
    told = "; ".join(f"{p.name.upper()}: " * (len(positional) > 1) + _help(p) for p in positional)
    parser.add_argument(
        "loose", nargs="*", metavar=" ".join(shown) or "-", help=told or argparse.SUPPRESS
    )
    for parameter in parameters:
        _add_option(parser, parameter)
    parser.add_argument(
        "--db", metavar="FILE", help="default: $MEMORY_DB, else ~/.human-memory/memory.db"
    )
    parser.add_argument("--profile", metavar="NAME", help="whose memories")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    return parser


def _help(parameter: Parameter) -> str:
    choices = f": {', '.join(parameter.choices)}" if parameter.choices else ""
    several = ", separated by commas" if parameter.type.endswith("s") else ""
    has_default = parameter.default is not None and parameter.type != "flag"
    default = f" (default {parameter.default})" if has_default else ""
    return f"{parameter.help}{choices}{several}{default}".replace("%", "%%")


def _add_option(parser: argparse.ArgumentParser, parameter: Parameter) -> None:
    option = "--" + parameter.name.replace("_", "-")
    help = argparse.SUPPRESS if parameter.positional else _help(parameter)
    if parameter.type != "flag":
        repeats = parameter.type.endswith("s")
        parser.add_argument(option, action="append" if repeats else "store", metavar="X", help=help)
    elif parameter.default:
        parser.add_argument(option, action=argparse.BooleanOptionalAction, help=help)
    else:
        parser.add_argument(option, action="store_const", const=True, help=help)


def parse(words: Sequence[str]) -> tuple[Operation, dict[str, Any]]:
    """The operation and its arguments, with db, profile and json among them."""
    _refuse_undecoded(words)
    before = ("", *words)
    position = next(
        (n for n, word in enumerate(words) if word[:1] != "-" and before[n] not in _TAKE_A_VALUE),
        None,
    )
    if position is None or words[position:] == ["help"]:
        print(f"{PROGRAM} {__version__}" if "--version" in words else overview())
        raise SystemExit(0)
    command, rest = words[position], [*words[:position], *words[position + 1 :]]
    if command == "help":
        return parse([*rest, "--help"])
    operation = next((op for op in offered(CLI) if command in (op.name, op.command)), None)
    if operation is None:
        raise _unknown(command)
    end = rest.index("--") if "--" in rest else len(rest)
    given = vars(parser_for(operation).parse_intermixed_args(rest[:end]))
    _place(given.pop("loose") + rest[end + 1 :], operation, given)
    if given["db"] == "":  # a script's unset variable must not reach the everyday store
        raise InvalidInput("--db is empty; name a file, or leave the option out")
    return operation, given


def _refuse_undecoded(words: Sequence[str]) -> None:
    """Python marks each byte that it could not decode, and those would be stored as `?`."""
    if any("\udc80" <= character <= "\udcff" for word in words for character in word):
        encoding = sys.getfilesystemencoding().upper()
        raise InvalidInput(
            f"the command line is not {encoding}. Set the terminal and LANG to UTF-8"
        )


def _unknown(command: str) -> InvalidInput:
    from difflib import get_close_matches

    commands = list(map(command_of, offered(CLI)))
    for meant in get_close_matches(command, commands, 1, _LIKENESS_OF_A_SLIP):
        return InvalidInput(f"{command!r} is not a command. Did you mean `{meant}`?")
    return InvalidInput(f"{command!r} is not one of: {', '.join(commands)}")


def _place(loose: list[str], operation: Operation, given: dict[str, Any]) -> None:
    """Hand the loose words to the positional parameters; a last text one joins the rest."""
    parameters = parameters_of(operation, CLI)
    waiting = [p for p in parameters if p.positional and given[p.name] is None]
    for parameter in waiting[: len(loose)]:
        taken = len(loose) if parameter is waiting[-1] and parameter.type == "text" else 1
        if parameter.name == "path":
            _refuse_unless_one_path(loose[:taken], command_of(operation))
        value, loose = " ".join(loose[:taken]), loose[taken:]
        given[parameter.name] = _standard_input() if value == "-" else value
    if loose:
        raise InvalidInput(f"{command_of(operation)} does not take {' '.join(loose)!r}")
    for parameter in parameters:
        if isinstance(given[parameter.name], list):
            given[parameter.name] = ",".join(given[parameter.name])


def _refuse_unless_one_path(words: list[str], command: str) -> None:
    """Several words may be one name with spaces in it, or what the shell made of `*.md`."""
    if words == ["-"]:
        raise InvalidInput(f"{command} takes the path of a file, and `-` is not one")
    if len(words) > 1 and all(map(os.path.exists, words)):
        raise InvalidInput(f"{command} takes one path, not {len(words)}. See `{command} --help`")


def _standard_input() -> str:
    data = sys.stdin.buffer.read(_MOST_INPUT_BYTES + 1)
    if len(data) > _MOST_INPUT_BYTES:
        raise InvalidInput(f"standard input is over the limit of {_MOST_INPUT_BYTES:,} bytes")
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").rstrip("\n")
    except UnicodeDecodeError as error:
        raise InvalidInput(f"standard input is not UTF-8 (byte {error.start:,})") from None
