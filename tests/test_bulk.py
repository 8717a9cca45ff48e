"""A large `remember_many` is drafted in other processes. Nothing may show but the speed."""

import enum
import os
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from benchmarks import sets
from human_memory import HumanMemoryError
from human_memory.records import plain

from .support import NOW, ROOT, StoreTest

REMARKS = [
    {"content": memory["text"], "at": memory["at"], "speaker": bank["id"]}
    for name in ("everyday-tuning", "everyday-tuning-2")
    for bank in sets.read(sets.OWN_SETS / f"{name}.jsonl")
    for memory in bank["memories"]
]


def notes(count):
    return [{"content": f"note {number}"} for number in range(count)]


def children():
    return Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()


class Bulk(StoreTest):
    def test_one_large_load_stores_what_small_ones_would(self):
        self.memory.remember_many(REMARKS)
        other = self.open(self.folder / "other.db")
        for start in range(0, len(REMARKS), 100):
            other.remember_many(REMARKS[start : start + 100])
        large, small = (
            plain([memory.get(id, at=NOW) for id in range(1, len(REMARKS) + 1)])
            for memory in (self.memory, other)
        )
        self.assertGreater(len(large), 1_000)
        self.assertEqual(large, small)

    def test_the_batches_before_a_bad_item_stay_stored(self):
        with self.assertRaisesRegex(HumanMemoryError, "item 4001: .*first 4,000 were stored"):
            self.memory.remember_many([*notes(4_001), {"content": ""}])
        self.assertEqual(self.memory.list(limit=1)[0].content, "note 3999")

    def test_a_callers_own_classes_need_not_be_importable(self):
        room = enum.Enum("Room", {"KITCHEN": "kitchen"}, type=str)
        receipts = self.memory.remember_many(n | {"session": room.KITCHEN} for n in notes(1_000))
        self.assertEqual(self.memory.get(receipts[-1].id).session, "kitchen")

    def test_a_script_with_no_main_guard_runs_once(self):
        script = self.folder / "load.py"
        script.write_text(
            "from human_memory import Memory\n"
            "print(len(Memory().remember_many({'content': f'note {n}'} for n in range(1000))))\n"
        )
        environment = self.environment(PYTHONPATH=str(ROOT))
        done = subprocess.run([sys.executable, script], env=environment, capture_output=True)
        self.assertEqual((done.stdout.split(), done.stderr), ([b"1000"], b""))

    @unittest.skipUnless(
        sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1, "needs /proc and 2 cores"
    )
    def test_a_killed_worker_loses_nothing_and_none_outlives_the_call(self):
        before, killed = children(), []

        def kill_one(stored):
            if not killed:
                killed.append(next(pid for pid in children() if pid not in before))
                os.kill(int(killed[0]), signal.SIGKILL)

        receipts = self.memory.remember_many(notes(8_100), progress=kill_one)
        self.assertEqual([receipt.id for receipt in receipts], list(range(1, 8_101)))
        self.assertEqual(children(), before)
