"""Run the tests with the standard library alone. `--all` adds the checks that need tools."""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import unittest
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".venv"
REQUIREMENTS = ROOT / "tests" / "requirements.txt"
TOOL_CHECKS = ("ruff check", "ruff format --check", "mypy")


def run_tests(names: list[str]) -> tuple[int, int, int]:
    """How many passed, failed and were skipped."""
    loader = unittest.TestLoader()
    if names:
        suite = loader.loadTestsFromNames([f"tests.test_{name}" for name in names])
    else:
        suite = loader.discover(str(ROOT / "tests"), top_level_dir=str(ROOT))
    result = unittest.TextTestRunner().run(suite)
    failed = {getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors}
    for test, reason in result.skipped:
        print(f"skipped {test.id()}: {reason}")
    return (
        max(0, result.testsRun - len(failed) - len(result.skipped)),
        len(failed),
        len(result.skipped),
    )


def tools_python() -> Path:
    """The Python of a local environment that holds the pinned development tools."""
    python = TOOLS / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    installed = TOOLS / REQUIREMENTS.name
    if not installed.exists() or installed.read_bytes() != REQUIREMENTS.read_bytes():
        venv.create(TOOLS, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "-r", REQUIREMENTS], check=True)
        shutil.copy(REQUIREMENTS, installed)
    return python


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these: `cli` runs tests/test_cli.py")
    parser.add_argument(
        "--all",
        action="store_true",
        help="also ruff, mypy, the wheel, real clients and a browser; a skip fails",
    )
    arguments = parser.parse_args()
    os.chdir(ROOT)
    if arguments.all and Path(sys.prefix).resolve() != TOOLS.resolve():
        return subprocess.run([tools_python(), __file__, *sys.argv[1:]]).returncode
    for name in [name for name in os.environ if name.startswith("MEMORY_")]:
        del os.environ[name]  # the tests must reach neither a real store nor a real model
    passed, failed, skipped = run_tests(arguments.names)
    if arguments.all:
        failed, skipped = failed + skipped, 0
        for check in TOOL_CHECKS:
            broken = subprocess.run([sys.executable, "-m", *check.split()]).returncode != 0
            passed, failed = passed + (not broken), failed + broken
    if skipped:
        print(f"{skipped} need the tools that `python selftest.py --all` sets up")
    print(f"{passed} passed, {failed} failed", flush=True)
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    raise SystemExit(main())
