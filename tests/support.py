"""What the tests share: a real store in a scratch folder, and the real command line."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from human_memory import Memory

ROOT = Path(__file__).resolve().parent.parent
NOW = "2026-11-02T10:00"


class StoreTest(unittest.TestCase):
    """Gives each test `folder`, `path` and an open `memory`."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.path = self.folder / "memory.db"
        self.memory = self.open()

    def open(self, path=None, profile="default"):
        memory = Memory(path or self.path, profile)
        self.addCleanup(memory.close)
        return memory

    def found(self, query, **options):
        """The contents that a recall finds, changing nothing."""
        return [hit.content for hit in self.memory.recall(query, **{"touch": False, **options})]

    def environment(self, **more):
        """A scratch home and store, and no model."""
        clean = {name: value for name, value in os.environ.items() if "MEMORY_" not in name}
        home = {"HOME": str(self.folder), "USERPROFILE": str(self.folder)}
        return clean | home | {"MEMORY_DB": str(self.path)} | more

    def cli(self, *words, input=None, env=None, code=0):
        done = subprocess.run(
            [sys.executable, str(ROOT / "memcli.py"), *map(str, words)],
            input=input or "",
            capture_output=True,
            encoding="utf-8",
            env=self.environment(**env or {}),
            cwd=self.folder,
            timeout=120,
        )
        self.assertEqual(done.returncode, code, done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        return done

    def cli_json(self, *words, **options):
        return json.loads(self.cli(*words, "--json", **options).stdout)
