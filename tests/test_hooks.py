"""Claude Code's hooks and the `capture` command, as real processes."""

import json
import sqlite3
import subprocess
import time
from contextlib import closing
from datetime import datetime

from human_memory.interfaces.hooks.scope import scoped
from human_memory.interfaces.setup.launching import hook_command

from .test_setup import ClientTest


class HookTest(ClientTest):
    def setUp(self):
        super().setUp()
        self.site, self.other = self.folder / "a" / "site", self.folder / "b" / "site"
        for project in (self.site, self.other):
            (project / ".git").mkdir(parents=True)

    def raw(self, *words, given=b"", env=None):
        done = subprocess.run(
            hook_command(list(map(str, words))),
            input=given,
            capture_output=True,
            cwd=self.site,
            env=self.environment(**env or {}),
            timeout=60,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn(b"Traceback", done.stderr)
        self.complaint = done.stderr.decode()
        return done.stdout.decode()

    def hook(self, event, session="one", cwd=None, env=None, **sent):
        sent |= {"session_id": session, "cwd": str(cwd or self.site)}
        return self.raw(event, given=json.dumps(sent).encode(), env=env)

    def say(self, prompt, **options):
        told = self.hook("prompt", prompt=prompt, **options)
        self.assertEqual(self.complaint, "")
        return told

    def stored(self):
        return {record.content: record.project for record in self.memory.list()}


class Showing(HookTest):
    def test_nothing_is_injected_twice_in_one_conversation(self):
        self.memory.remember("我讨厌香菜")
        self.assertIn("香菜", self.say("今晚吃什么"))
        self.assertEqual(self.say("今晚吃什么"), "")
        self.assertIn("香菜", self.say("今晚吃什么", session="../two"))

    def test_resuming_adds_only_what_is_new_and_compacting_starts_over(self):
        self.memory.remember("I live in Oslo")
        self.assertIn("Oslo", self.hook("start", source="startup"))
        self.assertEqual(self.say("where do I live?"), "")
        self.assertEqual(self.hook("start", source="resume"), "")
        self.memory.remember("My name is Sam")
        resumed = self.hook("start", source="resume")
        self.assertIn("Sam", resumed)
        self.assertNotIn("Oslo", resumed)
        self.assertIn("Oslo", self.hook("start", source="compact"))

    def test_what_was_just_said_is_not_read_back(self):
        self.assertEqual(self.say("I live in Oslo"), "")
        self.assertEqual(self.say("where do I live?"), "")
        self.assertIn("Oslo", self.say("where do I live?", session="two"))

    def test_private_topics_need_opting_in(self):
        self.memory.remember("I am allergic to penicillin")
        self.assertNotIn("penicillin", self.hook("start") + self.say("what am I allergic to?"))
        self.cli("capture", "show-private")
        self.assertIn("penicillin", self.say("what am I allergic to?"))
        self.cli("capture", "hide-private")
        self.assertNotIn("penicillin", self.hook("start"))


class Projects(HookTest):
    def test_conventions_stay_and_the_person_travels(self):
        (self.site / "src").mkdir()
        self.say("We use pnpm, never npm. Always answer in Chinese.", cwd=self.site / "src")
        self.assertEqual(
            self.stored(),
            {"We use pnpm, never npm.": str(self.site), "Always answer in Chinese.": None},
        )
        elsewhere = self.hook("start", cwd=self.other)
        self.assertIn("Chinese", elsewhere)
        self.assertNotIn("pnpm", elsewhere + self.say("npm or pnpm?", cwd=self.other))
        self.assertIn("pnpm", self.hook("start"))

    def test_the_project_is_where_the_conversation_began(self):
        self.say("提交信息一律用英文", cwd=self.other, env={"CLAUDE_PROJECT_DIR": str(self.site)})
        self.assertEqual(self.stored(), {"提交信息一律用英文": str(self.site)})

    def test_which_words_belong_to_the_project(self):
        local = (
            *("Our database is Postgres 15.", "I refactored the auth module yesterday."),
            *("I need to fix the login bug by Friday.", "My app stores sessions in Redis."),
            *(
                "In this repo, always answer in Chinese.",
                "这个项目的数据库是 MySQL",
                "我们下周五发版",
            ),
        )
        personal = (
            *("I'm a Python developer.", "My editor is Vim.", "I prefer tabs.", "我喜欢用 Vim"),
            *("We use pnpm in all my projects.", "Mom's birthday is March 3.", "我们下个月结婚"),
        )
        for words in (*local, *personal):
            found = scoped(words, datetime.now().astimezone())
            self.assertEqual(found, [(words, words in local)])


class Capturing(HookTest):
    def test_requests_pastes_and_secrets_are_not_kept(self):
        self.say("run the tests again")
        self.say("/review I live in Oslo")
        self.say("off the record: I live in Oslo")
        self.say("I live in Oslo. " * 3000)
        self.assertEqual(self.stored(), {})
        self.say("I live in Oslo and my password is hunter2secret")
        self.assertNotIn("hunter2", "".join(self.stored()))

    def test_a_request_to_forget_is_passed_on(self):
        self.memory.remember("My sister Ida works at a bakery")
        self.assertIn("forget #1", self.say("Forget what I said about my sister"))
        self.assertEqual(len(self.stored()), 1)

    def test_pausing_and_turning_a_project_off(self):
        self.cli("capture", "pause")
        self.say("I live in Oslo")
        self.cli("capture", "resume")
        self.cli("capture", "off", self.site.parent)
        self.say("I live in Oslo")
        self.say("My name is Sam", cwd=self.other)
        self.assertEqual(self.stored(), {"My name is Sam": None})
        self.assertIn(str(self.site.parent), self.cli("capture", "on", self.site, code=2).stderr)
        self.cli("capture", "on", self.site.parent)
        self.say("I live in Oslo")
        self.assertEqual(len(self.stored()), 2)

    def test_listing_and_undoing_a_replacement(self):
        self.memory.remember("我住在北京", at="2026-01-01")
        self.say("我搬到上海了")
        self.assertRegex(self.cli("capture").stdout, "#2 .*上海.*\n +replaced #1 我住在北京")
        self.assertIn("not captured", self.cli("capture", "undo", 1, code=1).stderr)
        self.assertIn("Restored #1", self.cli("capture", "undo").stdout)
        self.assertEqual([(r.id, r.ended) for r in self.memory.list()], [(1, [])])
        self.cli("capture", "undo", code=1)

    def test_undoing_reopens_a_promise(self):
        self.memory.remember("I need to renew my passport tomorrow")
        self.say("I renewed my passport today")
        self.assertTrue(self.memory.get(1).resolved)
        self.cli("capture", "undo", "#2")
        self.assertFalse(self.memory.get(1).resolved)


class Housekeeping(HookTest):
    def backups(self):
        return list(self.folder.glob("memory.db-backups/*-daily.db"))

    def test_a_small_store_is_backed_up_at_once(self):
        self.memory.remember("I live in Oslo")
        self.hook("start")
        self.assertEqual(len(self.backups()), 1)

    def test_a_large_store_is_backed_up_after_the_hook_has_answered(self):
        self.memory.remember("I live in Oslo")
        with self.memory.store.writing():
            self.memory.store.sql.execute("INSERT INTO documents VALUES (9, '', zeroblob(11e6))")
        self.memory.close()
        self.memory = self.open()
        with self.memory.store.database.tending_backups():
            self.assertIn("Oslo", self.hook("start"))
            self.say("I like jazz")
            self.assertEqual((self.backups(), len(self.stored())), ([], 2))
        deadline = time.monotonic() + 60
        while self.memory.is_consolidation_due() and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(len(self.backups()), 1)


class Failing(HookTest):
    def test_bad_input_and_arguments_never_block_a_prompt(self):
        for given in (b"", b"{bad", b"[]", b'{"prompt": 5}', b"\xff\xfe", b"[" * 100_000):
            self.assertEqual(self.raw("prompt", given=given), "")
            self.assertTrue(self.complaint)
        for words in ([], ["nonsense"], ["prompt", "--what"], ["prompt", "--db", self.folder]):
            self.assertEqual(self.cli("hook", *words, input='{"prompt": "hi"}').stdout, "")
        self.say("I live in Oslo \ud83d \0")

    def test_a_failure_shows_in_the_next_digest_and_in_doctor(self):
        self.raw("prompt", given=b"{bad")
        self.assertIn("JSON", self.hook("start"))
        self.assertNotIn("JSON", self.hook("start", session="two"))
        self.assertIn("JSON", self.cli("doctor").stdout)

    def test_a_held_lock_costs_only_the_capture(self):
        self.memory.remember("I live in Oslo")
        with self.memory.store.writing():
            self.assertIn("Oslo", self.say("Where do I live?"))
            self.hook("prompt", prompt="I like jazz")
            self.assertIn("not captured", self.complaint)
            self.assertIn("Oslo", self.hook("start"))
        with closing(sqlite3.connect(self.path)) as foreign:
            foreign.execute("BEGIN IMMEDIATE")
            self.hook("prompt", prompt="I like jazz")
            self.assertIn("locked", self.complaint)

    def test_files_in_the_project_are_never_imported(self):
        (self.site / "json.py").write_text("raise SystemExit(2)")
        self.say("I live in Oslo")
        self.assertEqual(len(self.stored()), 1)
