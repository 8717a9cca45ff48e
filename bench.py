"""Time and score the product beside its baselines. docs/benchmarks.md gives the method."""

from __future__ import annotations

import argparse
import os
import pkgutil
import platform
import sqlite3
import tempfile
from importlib import import_module
from pathlib import Path

import benchmarks
from benchmarks.workload import Workload


def main() -> None:
    modules = (
        import_module(f"benchmarks.{m.name}") for m in pkgutil.iter_modules(benchmarks.__path__)
    )
    groups = {m.__name__.split(".")[1]: m for m in modules if hasattr(m, "measure")}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:12}{module.__doc__}" for name, module in groups.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("groups", nargs="*", help="default: quality and speed; `all` for every one")
    parser.add_argument(
        "--sets", nargs="+", type=Path, default=[], help="sets to score and draw text from"
    )
    parser.add_argument("--largest", type=int, default=100_000, help="most memories in a store")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the stores for the next run")
    arguments = parser.parse_args()
    chosen = list(groups) if "all" in arguments.groups else arguments.groups or ["quality", "speed"]
    for name in set(chosen) - groups.keys():
        parser.error(f"{name!r} is not one of: {', '.join(groups)}")
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    )
    with tempfile.TemporaryDirectory() as scratch:
        workload = Workload(Path(scratch), arguments.keep, arguments.sets, arguments.largest)
        for name in chosen:
            print(f"\n{name}")
            for figure in groups[name].measure(workload):
                print(f"  {figure.name:<48}  {figure.value}", flush=True)


if __name__ == "__main__":
    main()
