"""Installed outside the checkout, from a built wheel and from a git URL."""

import os
import shutil
import subprocess
import sys
import unittest
import venv
from importlib.util import find_spec

from .support import ROOT, StoreTest


@unittest.skipUnless(find_spec("build") and find_spec("ruff"), "needs the development tools")
class Installing(StoreTest):
    def run_here(self, *command):
        # The real home, where pip finds its settings; the store is still the scratch one.
        environment = os.environ | {"MEMORY_DB": str(self.path)}
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8"
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def source(self):
        ignored = shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info")
        return shutil.copytree(ROOT, self.folder / "source", ignore=ignored)

    def install_and_use(self, requirement):
        venv.create(self.folder / "env", with_pip=True)
        scripts = self.folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        python = shutil.which("python", path=scripts)
        self.run_here(python, "-m", "pip", "install", "-q", requirement)
        shutil.rmtree(self.folder / "source", ignore_errors=True)
        command = shutil.which("human-memory", path=scripts)
        self.run_here(command, "add", "我讨厌香菜，闻到就想吐")
        self.assertIn("香菜", self.run_here(command, "recall", "我讨厌什么"))
        (package,) = (self.folder / "env").glob("[Ll]ib/**/site-packages/human_memory")
        for path in (ROOT / "human_memory").rglob("*"):
            if "__pycache__" not in path.parts:
                self.assertTrue((package / path.relative_to(ROOT / "human_memory")).exists(), path)
        return command

    def test_from_a_wheel(self):
        self.run_here(sys.executable, "-m", "build", "--wheel", "-o", "dist", self.source())
        self.install_and_use(next((self.folder / "dist").glob("*.whl")))

    def test_from_a_git_url(self):
        source = self.source()
        author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        for words in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "source"]):
            self.run_here("git", "-C", source, *words)
        self.install_and_use(f"git+{source.as_uri()}")
