"""The `human-memory` command for an assistant, which sends people's words to it as JSON.

    memory.py COMMAND [ID] [OPTIONS] [--stdin | --input FILE]

Each field of the JSON object stands for the option of its name.
"""

from __future__ import annotations

import json
import os
import sys

HERE = os.path.dirname(os.path.realpath(__file__))
SKILL = os.path.dirname(HERE)
CHECKOUT = os.path.dirname(os.path.dirname(SKILL))
OLDEST_PYTHON = (3, 10)
ON_UNLESS_REFUSED = ("touch", "private")  # the flags that have a --no- form


def saved_options() -> list[str]:
    """The store and profile that `setup skill` was given."""
    path = os.path.join(HERE, "options.json")
    if not os.path.exists(path):
        return []
    with open(path, "rb") as file:
        return list(json.load(file))


def take_fields(words: list[str]) -> dict[str, object]:
    """Read the JSON that the words ask for, and take that request out of them."""
    if "--stdin" in words:
        words.remove("--stdin")
        data = sys.stdin.buffer.read()
    elif "--input" in words[:-1]:
        at = words.index("--input")
        with open(words[at + 1], "rb") as file:
            data = file.read()
        del words[at : at + 2]
    else:
        return {}
    fields = json.loads(data)
    if not isinstance(fields, dict):
        raise ValueError("it is not an object")
    return fields


def as_options(name: str, value: object, command: str) -> list[str]:
    option = name.replace("_", "-")
    if value is False and (name in ON_UNLESS_REFUSED or (command, name) == ("pin", "pinned")):
        return [f"--no-{option}"]
    if value is None or isinstance(value, bool):
        return [f"--{option}"] if value else []
    return [f"--{option}={value if isinstance(value, str) else json.dumps(value)}"]


def run(words: list[str]) -> int:
    """With the engine beside this file, in the checkout, in this Python, or on the PATH."""
    from importlib.util import find_spec

    if os.path.exists(os.path.join(CHECKOUT, "memcli.py")):
        sys.path.insert(1, CHECKOUT)
        sys.dont_write_bytecode = False  # as in memcli.py: nothing else compiles a checkout
    if sys.version_info >= OLDEST_PYTHON and find_spec("human_memory"):
        from human_memory.interfaces.cli import main

        return main(words)
    import shutil
    import subprocess

    if command := shutil.which("human-memory"):
        return subprocess.run([command, *words]).returncode
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("human-memory needs Python 3.10 or later. Run this script with a newer one.")
    sys.exit(
        "This copy of the skill has no engine. In a checkout of human-memory, run:\n"
        f'  python memcli.py setup skill --to "{SKILL}"'
    )


def main() -> int:
    words = sys.argv[1:]
    try:
        fields = take_fields(words)
    except (OSError, ValueError, RecursionError) as error:
        sys.exit(f'The input must be one JSON object in UTF-8, such as {{"query": "..."}}: {error}')
    command = "".join(words[:1])
    options = [word for name, value in fields.items() for word in as_options(name, value, command)]
    return run([*saved_options(), *words, *options])


if __name__ == "__main__":
    raise SystemExit(main())
