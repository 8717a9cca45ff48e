"""What a released version stored opens, whole, in this one. Never regenerate a fixture."""

import shutil
import sqlite3
import unittest
from binascii import crc32
from contextlib import closing
from datetime import date
from pathlib import Path

from human_memory.language import wordlists
from human_memory.store import packing

from .support import NOW, ROOT, StoreTest


class FormatOne(StoreTest):
    def setUp(self):
        super().setUp()
        self.path = Path(shutil.copy(ROOT / "tests/data/format-1.db", self.folder))
        with closing(sqlite3.connect(self.path)) as sql:
            self.packed = sql.execute("SELECT packed, content FROM memories").fetchall()
        self.memory = self.open()

    def test_every_memory_and_what_was_done_to_it(self):
        get = self.memory.get
        self.assertEqual(len(self.memory.list()), 71)
        self.assertEqual((get(1).content, get(1).replaced_by), ("我住在北京", [2]))
        self.assertEqual(
            (get(2).at.isoformat(), get(2).tags, get(2).ref),
            ("2026-04-05T10:00:00+08:00", ["家"], "move"),
        )
        self.assertEqual((get(3).pinned, get(3).importance), (True, 0.9))
        self.assertEqual(
            (get(4).project, get(4).session, get(5).speaker), ("/code/lantern", "s1", "Ann")
        )
        self.assertEqual(
            (get(6).sources, get(7).due, get(7).resolved), ([2], date(2026, 4, 20), True)
        )
        history = [(step.action, step.detail) for step in self.memory.explain(8).history]
        self.assertEqual(
            history[1:], [("reworded", "was: Dentist on Monday"), ("put to sleep", "")]
        )
        self.assertEqual(self.memory.wake(9).content, "The spare key is under the gnome")
        self.assertIn("traffic jam", self.memory.explain(71).diary)
        self.assertIn(("Robert", "Bobby"), self.memory.alias("Liz", "Beth"))
        self.assertEqual(self.memory.store.settings["half_life.event"], 20)
        self.assertEqual([m.content for m in self.open(profile="guest").list()], ["I like figs"])

    def test_it_can_be_searched_written_and_checked(self):
        self.assertEqual(self.found("r17", at=NOW), ["Planted row r17 of the allotment"])
        self.assertEqual(self.found("fruit salad", at=NOW)[0], "My wife Priya is allergic to kiwi")
        receipt = self.memory.remember("我搬到成都了", at=NOW)
        self.assertEqual((receipt.id, receipt.replaced), (75, [2]))
        self.cli("doctor")

    def test_what_was_indexed_can_still_be_read_so_that_erasing_removes_it(self):
        self.assertEqual(
            [words for blob, words in self.packed if packing.unpack(blob, words) is None], []
        )


class LexiconVersion(unittest.TestCase):
    def test_it_is_raised_when_the_word_lists_change(self):
        folder = Path(wordlists.FOLDER)
        lists = sorted(folder.rglob("*.txt"), key=Path.as_posix)
        checksum = f"{crc32(b''.join(path.read_bytes() for path in lists)):08x}"
        self.assertEqual(
            (folder / "VERSION").read_text().split()[1:],
            [checksum],
            f"write `{wordlists.version() + 1} {checksum}` to lexicon/VERSION",
        )
