"""Imports point one way, and SQL and the network each stay in their own folder."""

import ast
import subprocess
import sys
import unittest

from .support import ROOT, StoreTest

PACKAGE = ROOT / "human_memory"
LAYERS = [
    {"records", "errors", "checks", "settings"},
    {"mind", "language"},
    {"store", "providers"},
    {"recall", "exchange"},
    {"memory", "calls", "__init__"},
    {"interfaces", "__main__"},
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}


def imports():
    """(the importing file's part of the package, the module it imports)"""
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((parts[1], alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = [*(parts[: -node.level] if node.level else ()), *filter(None, [node.module])]
                yield from ((parts[1], ".".join([*base, alias.name])) for alias in node.names)


class Layers(unittest.TestCase):
    def test_imports_point_one_way(self):
        for part, module in imports():
            package, _, rest = module.partition(".")
            if package == "human_memory" and rest != "__version__":
                self.assertLessEqual(LEVEL[rest.split(".")[0]], LEVEL[part], f"{part}: {module}")

    def test_only_the_standard_library_and_each_kind_of_io_in_its_place(self):
        homes = {"sqlite3": "store", "urllib.request": "providers", "http.client": "providers"}
        for part, module in imports():
            allowed = {*sys.stdlib_module_names, "human_memory", "typing_extensions", "_typeshed"}
            self.assertIn(module.split(".")[0], allowed)
            for library, home in homes.items():
                if module.startswith(library):
                    self.assertEqual(part, home, module)


class StartUp(StoreTest):
    def test_a_recall_imports_nothing_slow(self):
        self.memory.remember("I live in Oslo")
        command = [
            sys.executable,
            "-S",
            "-X",
            "importtime",
            ROOT / "memcli.py",
            "recall",
            "where do I live",
        ]
        done = subprocess.run(command, env=self.environment(), capture_output=True, text=True)
        loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
        self.assertIn("sqlite3", loaded)
        self.assertFalse(
            loaded & {"typing", "dataclasses", "pathlib", "shutil", "socket", "hashlib"}
        )
