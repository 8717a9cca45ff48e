"""The skill: its description, its script, and the copies that `setup skill` writes."""

import json
import re
import shutil
import subprocess
import sys
import unittest
import zipfile
from importlib.util import find_spec

from .support import ROOT
from .test_setup import ClientTest

SKILL = ROOT / "skills" / "memory"


class Skill(ClientTest):
    def script(self, *words, skill=SKILL, code=0, env=None, **fields):
        """With -S, no installed engine can stand in for the one under test."""
        command = [sys.executable, "-S", skill / "scripts" / "memory.py", *map(str, words)]
        done = subprocess.run(
            command + ["--stdin"] * bool(fields),
            input=json.dumps(fields, ensure_ascii=False),
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env=self.environment(PATH=str(self.folder), PYTHONPATH="", **env or {}),
        )
        self.assertEqual(done.returncode, code, done.stderr)
        return done.stdout + done.stderr

    def test_it_is_a_valid_agent_skill(self):
        opening, front, body = (SKILL / "SKILL.md").read_text("utf-8").split("---\n", 2)
        fields = dict(re.findall(r"(?m)^(\S+): ?(.*)", front))
        self.assertEqual((opening, fields["name"]), ("", SKILL.name))
        self.assertLessEqual(
            set(fields), {"name", "description", "license", "compatibility", "metadata"}
        )
        self.assertLessEqual(len(json.loads(fields["description"])), 500)
        self.assertLess(len(body.splitlines()), 500)

    def test_a_checkout_keeps_its_bytecode(self):
        cache = self.folder / "bytecode"
        self.script(
            "stats", env={"PYTHONDONTWRITEBYTECODE": "1", "PYTHONPYCACHEPREFIX": str(cache)}
        )
        self.assertTrue(list(cache.rglob("human_memory/records.*.pyc")))

    def test_words_stay_words(self):
        words = "--hard $(touch x) `id` \"q\" 'JSON'\nJSON\n今天很开心🎉"
        env = {"PYTHONIOENCODING": "cp1252"}
        self.script("remember", content=words, tags=["a, b", "健康"], pinned=False, env=env)
        stored = self.memory.get(1)
        self.assertEqual((stored.content, stored.tags), (words, ["a, b", "健康"]))

    def test_correcting_and_forgetting_as_described(self):
        self.script("remember", content="My desk is by the window", trigger_terms=["工位"])
        self.assertIn("#1", self.script("recall", query="工位", touch=False))
        self.assertIn(
            "Replaces #1", self.script("remember", content="I sit by the door", replaces=[1])
        )
        (self.folder / "in.json").write_text('{"content": "I sit by the lift"}', "utf-8-sig")
        self.assertIn("lift", self.script("update", 2, "--input", "in.json"))
        self.script("delete", 2)
        self.assertNotIn("lift", self.script("list"))
        self.assertIn("JSON object", self.script("recall", "--input", self.path, code=1))

    def test_a_copy_by_hand_names_the_command_that_mends_it(self):
        copy = shutil.copytree(SKILL, self.folder / "skills" / "memory")
        self.assertIn(f'setup skill --to "{copy}"', self.script("stats", skill=copy, code=1))
        self.cli("setup", "skill", "--to", copy)
        self.assertIn("0 memories", self.script("stats", skill=copy))

    def test_a_zip_needs_only_python(self):
        self.cli("setup", "skill", "--to", "memory.zip")
        self.assertIn("Up to date", self.cli("setup", "skill", "--to", "memory.zip").stdout)
        with zipfile.ZipFile(self.folder / "memory.zip") as archive:
            self.assertEqual(archive.read("memory/scripts/options.json"), b"[]")
            archive.extractall(self.folder / "far")
        self.script("remember", skill=self.folder / "far" / "memory", content="我讨厌香菜")
        self.assertEqual(self.found("今晚吃什么"), ["我讨厌香菜"])

    def test_upgrading_and_removing_touch_only_our_files(self):
        copy = self.folder / ".agents" / "skills" / "memory"
        self.cli("setup", "skill")
        mine, outdated = copy / "scripts" / "mine.db", copy / "scripts" / "outdated.py"
        self.cli("add", "I live in Oslo", "--db", mine)
        outdated.touch()
        with (copy / "scripts" / "files.txt").open("a") as manifest:
            manifest.write("\nscripts/outdated.py\n../../../memory.db")
        self.cli("setup", "skill")
        self.assertFalse(outdated.exists())
        self.cli("setup", "skill", "--remove")
        self.assertFalse((self.folder / ".claude" / "skills" / "memory").exists())
        self.assertTrue(self.path.exists())
        self.assertIn("Oslo", self.cli("list", "--db", mine).stdout)

    def test_what_is_not_ours_is_left_alone(self):
        theirs = self.folder / "memory" / "SKILL.md"
        theirs.parent.mkdir()
        for path, target in ((theirs, self.folder), (self.folder / "a.zip", "a.zip")):
            path.write_text("theirs")
            self.cli("setup", "skill", "--to", target, code=1)
            self.assertEqual(path.read_text(), "theirs")

    @unittest.skipUnless(find_spec("build") and find_spec("ruff"), "needs the development tools")
    def test_a_wheel_writes_it_too(self):
        ignored = shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info")
        source = shutil.copytree(ROOT, self.folder / "source", ignore=ignored)
        subprocess.run([sys.executable, "-m", "build", source], check=True, capture_output=True)
        shutil.unpack_archive(next(source.glob("dist/*.whl")), self.folder / "site", "zip")
        subprocess.run(
            [sys.executable, "-S", "-m", "human_memory", "setup", "skill", "--to", self.folder],
            cwd=self.folder / "site",
            env=self.environment(),
            check=True,
            capture_output=True,
        )
        self.assertEqual(len(list((self.folder / "memory").rglob("SKILL.md"))), 1)
        self.assertIn("#1", self.script("remember", skill=self.folder / "memory", content="I ski"))
