"""The command with which a client starts this very installation."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from ...store.database import store_path

PACKAGE = Path(__file__).resolve().parents[2]
HOOKS = "human_memory.interfaces.hooks"
_CLI = "human_memory.interfaces.cli"
# Not a script's path: were the script moved, Python would exit with 2, which erases a prompt.
_PROGRAM = (
    "import sys; sys.path.append(sys.argv[1]); from {} import main; sys.exit(main(sys.argv[2:]))"
)
# -I keeps a project's own files from being imported as modules; -S skips what only slows the start.
_ISOLATED = ("-I", "-S", "-c")


def store_options(db: str | None, profile: str) -> list[str]:
    """$MEMORY_DB is written out too, since clients do not pass the shell's variables on."""
    options = [f"--db={store_path(db)}"] if db or os.environ.get("MEMORY_DB") else []
    return options if profile == "default" else [*options, f"--profile={profile}"]


def module_command(module: str, *words: str) -> list[str]:
    return [sys.executable, *_ISOLATED, _PROGRAM.format(module), str(PACKAGE.parent), *words]


def server_command(options: list[str]) -> list[str]:
    return module_command(_CLI, "mcp", *options)


def hook_command(options: list[str]) -> list[str]:
    """The event's name goes after it."""
    return module_command(HOOKS, *options)


def missing_part(command: list[str]) -> str | None:
    """The program or package that a configured command needs and that is no longer there."""
    from shutil import which

    if not which(command[0]):
        return command[0]
    if tuple(command[1:4]) == _ISOLATED and len(command) > 5:
        package = Path(command[5], PACKAGE.name)
        return None if (package / "__init__.py").exists() else str(package)
    return None
