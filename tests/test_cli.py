"""The command line, as real processes."""

import os
import subprocess
import sys
import unittest

from human_memory.interfaces.cli import arguments
from human_memory.interfaces.operations import offered

from .support import ROOT, StoreTest


class CommandLine(StoreTest):
    def test_the_first_two_commands(self):
        self.assertIn("#1", self.cli("add", "我讨厌香菜，闻到就想吐").stdout)
        shown = self.cli("recall", "我讨厌什么").stdout
        self.assertRegex(shown, r"#1 \d{4}-\d\d-\d\d .*我讨厌香菜，闻到就想吐")
        self.assertNotIn("\x1b", shown)

    def test_loose_words_options_anywhere_and_standard_input(self):
        self.cli(
            "--profile",
            "p",
            "add",
            "I",
            "--tags",
            "a,b",
            "like",
            "--tags",
            "c",
            "--",
            "-5",
            "--days",
        )
        self.cli("add", "-", "--profile=p", input="\ufeffline one\r\nline two\r\n")
        second, first = self.cli_json("list", "--profile", "p")["memories"]
        self.assertEqual((first["content"], first["tags"]), ("I like -5 --days", ["a", "b", "c"]))
        self.assertEqual(second["content"], "line one\nline two")

    def test_json_has_the_fields_of_the_python_values(self):
        self.assertEqual(self.cli_json("add", "I live in Oslo")["action"], "created")
        (hit,) = self.cli_json("recall", "Oslo")
        self.assertEqual(hit.keys(), vars(self.memory.recall("Oslo")[0]).keys())

    def test_text_survives_any_console_encoding(self):
        words = "今天很开心🎉 Đà Nẵng"
        for encoding in ("gbk", "cp1252"):
            env = {"PYTHONIOENCODING": encoding}
            self.cli("add", "-", input=words, env=env)
            self.assertIn(words, self.cli("recall", "开心", env=env).stdout)
            self.assertIn(words, self.cli("list", "--json", env=env).stdout)

    @unittest.skipUnless(os.name == "posix", "elsewhere a command line is not bytes")
    def test_words_that_cannot_be_decoded_are_not_stored_as_question_marks(self):
        self.assertIn("UTF-8", self.cli("add", os.fsdecode("香菜".encode("gbk")), code=2).stderr)
        self.assertEqual(self.memory.list(), [])

    def test_a_memory_cannot_draw_on_the_terminal(self):
        self.memory.remember("red \x1b[31malert\nnext line")
        self.assertRegex(self.cli("list").stdout, r"\A[^\x1b\n]*alert next line\n\Z")

    def test_bad_input_gets_one_line_and_a_failing_exit(self):
        for words, cause, code in [
            (["add"], "needs its content", 2),
            (["add", "x", "--kind", "banana"], "boundary, emotion", 2),
            (["recall", "x", "--top-k", "many"], "top_k must be a whole number", 2),
            (["recall", "x", "--nope"], "--help", 2),
            (["frobnicate"], "is not one of: add", 2),
            (["recal", "x"], "Did you mean `recall`", 2),
            (["setup"], "needs its client: claude-desktop", 2),
            (["delete", "--all", "--hard", "--yes", "--db", ""], "--db is empty", 2),
            (["import", "-"], "path of a file", 2),
            (["import", "memory.db", "memory.db-lock"], "one path, not 2", 2),
            (["export", "all.md"], "--format obsidian", 2),
            (["export", "vault/"], "--format obsidian", 2),
            (["get", "1", "2"], "does not take", 2),
            (["get", "7"], "no memory 7", 1),
            (["delete"], "needs one of", 2),
        ]:
            with self.subTest(words):
                done = self.cli(*words, code=code)
                self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1))
                self.assertIn(cause, done.stderr)

    def test_deleting_many_shows_what_would_go_first(self):
        self.memory.remember("old job note", tags=["job"], project="a")
        self.memory.remember("keep this")
        self.assertIn("old job note", self.cli("delete", "--tags", "job", code=2).stderr)
        self.assertEqual(self.cli_json("delete", "--project", "a", "--yes")["ids"], [1])
        self.assertEqual(self.cli_json("delete", "--all", "--hard", "--yes")["ids"], [2, 1])
        self.assertEqual(sum(self.memory.stats().statuses.values()), 0)

    def test_a_closed_pipe_is_quiet(self):
        self.memory.remember_many({"content": f"note {n} " * 30} for n in range(1000))
        command = [sys.executable, ROOT / "memcli.py", "list", "--limit", "1000"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, env=self.environment(), **pipes) as process:
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 0))

    def test_every_command_has_help_with_an_example(self):
        overview = self.cli("--help").stdout
        for operation in offered("cli"):
            command = arguments.command_of(operation)
            self.assertIn(f"\n  {command} ", overview)
            self.assertRegex(
                arguments.parser_for(operation).format_help(),
                f"examples:\n  human-memory {command}",
            )
