"""`doctor`, on stores that are sound, absent and broken in each way."""

import json
import os
import sqlite3
import unittest
from contextlib import closing

from .test_setup import ClientTest


class Doctor(ClientTest):
    def setUp(self):
        super().setUp()
        self.memory.remember_many({"content": f"Locker {n} holds my skates"} for n in range(60))
        self.memory.remember("I live in Oslo")
        self.memory.close()

    def finding(self, subject, *words, code=0, **env):
        report = self.cli_json("doctor", *words, code=code, env=env)
        return next(each for each in report["findings"] if each["subject"] == subject)

    def alter(self, script):
        with closing(sqlite3.connect(self.path)) as sql:
            sql.executescript(script)

    def test_a_sound_store(self):
        for words in (
            ["delete", 3],
            ["add", "I moved to Bergen"],
            ["pin", 4],
            ["delete", 5, "--hard"],
        ):
            self.cli(*words)
        self.assertEqual(self.finding("index")["state"], "ok")
        shown = self.cli("doctor").stdout
        self.assertRegex(shown, "(?s)60 memories.*optional +chat model.*Nothing is broken. Next")

    def test_a_missing_store_is_not_created(self):
        self.assertEqual(self.finding("store", "--db", "new/m.db")["state"], "optional")
        self.assertFalse((self.folder / "new").exists())

    def test_broken_files_are_named_and_left_alone(self):
        whole = self.path.read_bytes()
        with closing(sqlite3.connect(self.folder / "other.db")) as sql:
            sql.execute("CREATE TABLE notes (words)")
        for data, fault in (
            (whole[: len(whole) // 2], "truncated"),
            (whole[:40], "truncated"),
            (whole[:8192] + b"\x55" * (len(whole) - 8192), "damaged"),
            (whole[:100] + b"\x55" * (len(whole) - 100), "damaged"),
            (whole[:60] + b"\0\0\0\x63" + whole[64:], "newer release"),
            (b"Dear diary", "not a human-memory store"),
            ((self.folder / "other.db").read_bytes(), "not a human-memory store"),
        ):
            self.path.write_bytes(data)
            self.assertIn(fault, self.finding("store", code=1)["detail"])
            self.assertEqual(self.path.read_bytes(), data)

    def test_damage_points_to_the_latest_good_backup(self):
        self.cli("backup")
        self.cli("backup")
        good, spoiled = sorted((self.folder / "memory.db-backups").glob("*.db"))
        os.truncate(spoiled, 5000)
        whole = self.path.read_bytes()
        for data in (b"", whole[:9000], bytes(len(whole)), whole[:8192].ljust(len(whole), b"U")):
            self.path.write_bytes(data)
            self.assertIn(str(good), self.finding("store", code=1)["next_step"])
        self.cli("restore", good)
        self.assertIn("61 memories", self.finding("store")["detail"])

    def test_a_damaged_index_is_rebuilt(self):
        for script in (
            "DELETE FROM postings WHERE cue LIKE 'skat%'",
            "UPDATE postings SET ids = 'junk'",
            "UPDATE postings SET ids = x'ffff01'",
            "UPDATE memories SET content = 'Locker 9 holds my skates and helmet' WHERE id = 2",
            "DELETE FROM claim_keys",
            "DROP TABLE postings; DROP INDEX by_time",
            "DELETE FROM profiles",
        ):
            self.alter(script)
            self.assertEqual(self.finding("index")["state"], "repaired", script)
            self.assertEqual(self.finding("index")["state"], "ok", script)
        self.assertIn("Locker", self.cli("recall", "skates").stdout)

    def test_a_garbled_row_is_damage(self):
        self.alter("UPDATE memories SET endings = '[[' WHERE id = 2")
        self.assertIn("damaged", self.finding("store", code=1)["detail"])

    def test_a_read_only_store(self):
        self.path.chmod(0o400)
        self.addCleanup(self.path.chmod, 0o600)
        self.assertIn("read-only", self.finding("store", code=1)["detail"])
        self.assertFalse((self.folder / "memory.db-shm").exists())

    @unittest.skipIf(os.name == "nt", "Windows has no such modes")
    def test_a_store_that_others_can_read(self):
        self.path.chmod(0o644)
        self.assertIn("chmod 600", self.finding("permissions")["next_step"])

    def test_a_half_configured_model_is_a_warning_without_its_key(self):
        found = self.finding("chat model", MEMORY_LLM_MODEL="small", MEMORY_LLM_API_KEY="sesame")
        self.assertEqual(found["state"], "warning")
        self.assertNotIn("sesame", str(found))

    def test_a_client_whose_python_has_gone(self):
        self.cli("setup", "cursor")
        self.assertEqual(self.finding("Cursor")["state"], "ok")
        path = self.folder / ".cursor" / "mcp.json"
        settings = json.loads(path.read_text("utf-8"))
        settings["mcpServers"]["human-memory"]["command"] = str(self.folder / "gone")
        path.write_text(json.dumps(settings))
        self.assertIn("setup cursor", self.finding("Cursor", code=1)["next_step"])
