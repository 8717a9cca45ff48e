"""The file itself: who may read it, what is refused, and several processes at once."""

import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

from human_memory import HumanMemoryError, Memory
from human_memory.store import entries, rebuilding

from .support import ROOT, StoreTest

WRITER = """
import sys
from human_memory import Memory
with Memory(sys.argv[1]) as memory:
    memory.remember("My dog is called Bo")
    for number in range(50):
        memory.remember(f"writer {sys.argv[2]} note n{number}")
        assert memory.recall(f"n{number}")
"""


class Opening(StoreTest):
    def test_the_path_is_expanded_created_and_private(self):
        self.cli("add", "你好世界", env={"MEMORY_DB": "~/new dir?#%20/记忆.db"})
        folder = self.folder / "new dir?#%20"
        self.assertTrue((folder / "记忆.db").exists())
        for path in (folder, *folder.iterdir()) if os.name == "posix" else ():
            self.assertEqual(path.stat().st_mode & 0o077, 0, path)

    def test_other_files_are_refused_by_name_and_left_untouched(self):
        newer, foreign, text = (self.folder / name for name in ("new.db", "other.db", "notes.txt"))
        Memory(newer).close()
        for path, statement in (
            (newer, "PRAGMA user_version = 99"),
            (foreign, "CREATE TABLE t(x)"),
        ):
            with closing(sqlite3.connect(path)) as sql:
                sql.execute(statement)
        text.write_text("dear diary\n" * 100)
        for path, cause in (
            (newer, "newer"),
            (foreign, "not a human-memory"),
            (text, "not a human-memory"),
        ):
            before = path.read_bytes(), sorted(self.folder.iterdir())
            self.assertRaisesRegex(HumanMemoryError, f"{path.name}.*{cause}", Memory, path)
            self.assertEqual((path.read_bytes(), sorted(self.folder.iterdir())), before)
        self.assertRaisesRegex(HumanMemoryError, "folder", Memory, self.folder)

    def test_a_fault_in_another_file_is_not_blamed_on_the_store(self):
        for block in (self.memory.store.reading, self.memory.store.writing):
            with self.assertRaises(FileNotFoundError), block():
                (self.folder / "mine.txt").read_text()
        (self.folder / "plain").touch()
        self.assertRaisesRegex(HumanMemoryError, "plain", Memory, self.folder / "plain" / "a.db")


class Sharing(StoreTest):
    def test_four_processes_start_on_a_file_that_does_not_exist(self):
        path = self.folder / "new" / "shared.db"
        writers = [
            subprocess.Popen(
                [sys.executable, "-c", WRITER, path, name], cwd=ROOT, stderr=subprocess.PIPE
            )
            for name in "wxyz"
        ]
        self.assertEqual([writer.communicate()[1] for writer in writers], [b""] * 4)
        self.assertEqual(self.open(path).stats().total, 201)

    def test_threads_may_share_one_memory(self):
        def write(name):
            for number in range(20):
                self.memory.remember(f"thread {name} item {number}")
                self.memory.recall("item")

        threads = [threading.Thread(target=write, args=(name,)) for name in "wxyz"]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(self.memory.stats().total, 80)

    def test_recall_does_not_wait_for_a_writer(self):
        id = self.memory.remember("I like quince", at="2026-01-01").id
        with self.open().store.writing():
            self.assertEqual(
                [hit.id for hit in self.memory.recall("quince", at="2026-01-05")], [id]
            )
        self.assertEqual(len(self.memory.explain(id).history), 1)

    def test_another_process_sees_only_the_new_words_at_once(self):
        self.memory.remember_many({"content": f"filler {n}"} for n in range(60))
        id = self.memory.remember("Dentist on Monday").id
        self.assertEqual(self.found("dentist"), ["Dentist on Monday"])
        self.cli("update", id, "Optician", "on", "Friday")
        self.assertEqual(
            (self.found("dentist"), self.found("optician")), ([], ["Optician on Friday"])
        )


class Rebuilding(StoreTest):
    def derive_as_of(self, lexicon):
        """Leave the rows as a release with another lexicon, which knew nothing, would have."""
        self.memory.remember_many({"content": f"I love plum{n} jam"} for n in range(450))
        self.memory.update(1, kind="habit")
        store = self.memory.store
        with store.writing():
            for entry in entries.after(store, 0):
                entries.change(store, entry, lexicon=lexicon, kind="event", cues="x")
            self.memory.store.sql.execute("UPDATE profiles SET lexicon = ?", [lexicon])
        rebuilding.reindex(self.memory.store)

    def test_an_older_lexicon_is_rebuilt_in_slices_by_any_process(self):
        self.derive_as_of(0)
        self.memory.remember("first write", kind="fact")
        self.assertEqual(self.memory.stats().kinds["event"], 250)
        self.open().remember("second write", kind="fact")
        self.cli("add", "third write", "--kind", "fact")
        self.assertEqual(self.memory.stats().kinds, {"fact": 3, "habit": 1, "preference": 449})
        self.assertEqual(self.found("plum449"), ["I love plum449 jam"])

    def test_a_newer_lexicon_is_left_alone(self):
        self.derive_as_of(10_000)
        self.memory.remember("a write", kind="fact")
        self.assertEqual(self.memory.stats().kinds["event"], 450)
