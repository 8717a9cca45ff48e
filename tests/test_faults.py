"""Kills, crowds, full disks and damage lose nothing that was acknowledged, and are explained."""

import os
import shutil
import sqlite3
import subprocess
import sys
import unittest
from contextlib import closing
from pathlib import Path

from human_memory import HumanMemoryError, Memory
from human_memory.interfaces.mcp.stores import Stores
from human_memory.interfaces.operations.table import MCP, Call

from .stress import checkup, crowding, killing, modelling
from .support import ROOT, StoreTest

posix_only = unittest.skipUnless(os.name == "posix", "needs POSIX files and limits")
HEMMED_IN = """
import os, resource, sys
from human_memory import HumanMemoryError, Memory
path, stored = sys.argv[1], 0
if sys.argv[2] == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))
elif os.getuid() == 0:  # the superuser may write anywhere
    os.setuid(65534)
try:
    with Memory(path) as memory:
        for stored in range(10_000):
            memory.remember(f"I like plum{stored} jam")
except HumanMemoryError as error:
    print(stored, error)
"""


class Stress(StoreTest):
    def test_kills_lose_nothing(self):
        (self.folder / "kills").mkdir()
        acknowledged, faults = killing.kill_repeatedly(self.folder / "kills", 10, seed=1)
        self.assertEqual(faults, [])
        self.assertGreater(acknowledged, 0)

    def test_eight_processes_share_a_new_file(self):
        writes, _, faults = crowding.crowd(self.folder, self.environment(), rounds=4)
        self.assertEqual((faults, sum(writes.values())), ([], 32))

    def test_random_operations_agree_with_a_model(self):
        for seed in range(3):
            modelling.Walk(self.folder / f"{seed}.db", seed).run(150)

    def test_a_hard_delete_reaches_every_file(self):
        self.memory.remember_many({"content": f"filler {n}"} for n in range(60))
        fields = {"tags": ["zqtag"], "ref": "zqref", "entity": "zqwho", "session": "zqtalk"}
        id = self.memory.remember("My wife Zqann lives in zqtown", project="zqjob", **fields).id
        self.memory.remember_many({"content": f"padding {n}"} for n in range(60))
        self.memory.consolidate()
        self.memory.update(id, content="I live in zqcity")
        self.memory.remember("I live in Oslo", replaces=id, sources=[id])
        self.memory.recall("zqcity")
        self.memory.backup()
        self.memory.delete(id, hard=True)
        self.memory.close()
        for word in ("zqtag", "zqref", "zqwho", "zqtalk", "zqjob", "qann", "zqtown", "zqcit"):
            self.assertEqual(checkup.files_holding(self.folder, word), [], word)


class Surroundings(StoreTest):
    def setUp(self):
        super().setUp()
        self.memory.remember_many({"content": f"I live in Town{n}"} for n in range(60))
        self.memory.backup()
        self.memory.close()

    def hemmed_in(self, how):
        command = [sys.executable, "-B", "-c", HEMMED_IN, self.path, how]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, env=self.environment())
        self.assertEqual(done.stderr, b"")
        return done.stdout.decode().split(" ", 1)

    @posix_only
    def test_a_full_disk_keeps_what_was_acknowledged(self):
        stored, message = self.hemmed_in("full")
        self.assertIn("space", message)
        self.assertEqual(checkup.faults_in(self.path), [])
        self.assertEqual(self.open().stats().total, 60 + int(stored))

    @posix_only
    def test_a_read_only_folder(self):
        self.addCleanup(self.folder.chmod, 0o700)
        self.path.chmod(0o644)
        self.folder.chmod(0o555)
        self.assertIn("writable", self.hemmed_in("read-only")[1])
        self.assertIn("read-only", self.cli("doctor", code=1).stdout)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs a device that is always full")
    def test_output_to_a_full_disk(self):
        with open("/dev/full", "w") as full:
            command = [sys.executable, ROOT / "memcli.py", "list"]
            done = subprocess.run(
                command, stdout=full, stderr=subprocess.PIPE, env=self.environment()
            )
        self.assertEqual((done.returncode, len(done.stderr.splitlines())), (1, 1))

    def test_a_truncated_file_is_never_taken_for_a_new_store(self):
        for size in (self.path.stat().st_size // 2, 0):
            os.truncate(self.path, size)
            self.assertIn("doctor", self.cli("list", code=1).stderr)
            self.assertIn("human-memory restore", self.cli("doctor", code=1).stdout)
            self.cli("restore")
            self.assertEqual(self.cli_json("stats")["total"], 60)

    def test_a_log_without_its_store_is_kept(self):
        self.open().remember("I like figs")
        other = self.folder / "other.db"
        shutil.copy(f"{self.path}-wal", f"{other}-wal")
        self.assertRaisesRegex(HumanMemoryError, "move away .*other.db-wal", Memory, other)
        self.assertIn("held a store", self.cli("doctor", "--db", other, code=1).stdout)
        Path(f"{other}-wal").unlink()
        self.assertEqual(self.open(other).list(), [])

    @posix_only
    def test_nothing_is_written_to_a_file_that_was_replaced(self):
        call = Call(open=None, interface=MCP, db=str(self.path), profile="default")
        with closing(Stores(call)) as stores, closing(stores.open("default")) as before:
            os.replace(shutil.copy(self.path, self.folder / "synced"), self.path)
            self.assertRaisesRegex(HumanMemoryError, "replaced", before.remember, "I like figs")
            self.assertEqual(stores.open("default").remember("I like figs").id, 61)

    def spoil(self, statement):
        with closing(sqlite3.connect(self.path)) as sql, sql:
            sql.execute(statement)

    def test_a_damaged_index_is_named_and_rebuilt(self):
        self.spoil("DELETE FROM memories WHERE id = 60")
        self.assertIn("doctor", self.cli("recall", "Town59", code=1).stderr)
        self.assertIn("rebuilt", self.cli("doctor").stdout)
        self.cli("recall", "Town59")

    def test_a_garbled_row_is_named(self):
        self.spoil("UPDATE memories SET offset = 'noon' WHERE id = 60")
        self.assertIn("doctor", self.cli("list", code=1).stderr)
        self.assertIn("human-memory restore", self.cli("doctor", code=1).stdout)
