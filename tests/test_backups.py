"""Backups rotate and restore, and nothing that was erased stays in them or comes back."""

import os
import random
import shutil
import sqlite3
import stat
import subprocess
import sys
import unittest
from concurrent import futures
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from human_memory import HumanMemoryError, Memory
from human_memory.calls.exchanging import restore
from human_memory.store import backups, entries, erasing, transfers

from .support import NOW, ROOT, StoreTest

TODAY = datetime.fromisoformat(NOW).astimezone()
SECRETS = {
    "I was diagnosed with zanzibaritis last spring": "zanzibar",
    "我去年被诊断出貔貅综合征，一直在吃药": "貔貅",
}
KILLED_WHILE_WRITING = """
import os, sys
from pathlib import Path
from human_memory.store import files, maps, transfers
store = sys.argv[1]
with (
    transfers.folder(store) as folder,
    files.drafted(maps.beside(store, "default")) as map,
    files.drafted(os.path.join(os.path.dirname(store), "exports", "all.json")) as export,
):
    for path in (os.path.join(folder, "diary.md"), map, export):
        Path(path).write_text("I have zanzibaritis")
    os._exit(1)
"""


class BackupTest(StoreTest):
    def contents(self, memory=None):
        return sorted(record.content for record in (memory or self.memory).list())

    def holders(self, word):
        """The files that have the word in their bytes."""
        files = (path for path in self.folder.rglob("*") if path.is_file())
        # Closing a descriptor of an open store would drop its locks.
        self.memory.close()
        found = [path.name for path in files if word.encode() in path.read_bytes()]
        self.memory = self.open()
        return found

    def rotate(self, days=0):
        return backups.rotate(self.memory.store, TODAY + timedelta(days))


class Rotating(BackupTest):
    def test_one_a_day_and_only_the_latest_few(self):
        self.assertIsNone(self.rotate())
        self.memory.remember("I live in Oslo")
        by_hand = self.memory.backup(at="2020-01-01")
        made = [self.rotate(day) for day in range(8)]
        self.assertIsNone(self.rotate(7))
        kept = sorted(map(str, Path(backups.folder_of(self.memory.path)).iterdir()))
        self.assertEqual(kept, [by_hand, *made[3:]])

    def test_a_backup_that_was_killed_halfway_leaves_nothing_for_long(self):
        self.memory.remember("I live in Oslo")
        made = Path(self.rotate())
        for name in (".killed.part", ".killed.part-journal", "mine.part"):
            made.with_name(name).write_text("half")
        self.assertIsNone(self.rotate())
        self.assertEqual({path.name for path in made.parent.iterdir()}, {made.name, "mine.part"})

    def test_a_backup_and_a_writer_do_not_wait_for_each_other(self):
        self.memory.remember("I live in Oslo")
        writer = self.open()
        with writer.store.writing():
            writer.remember("I keep bees")
            self.assertEqual(self.contents(self.open(self.memory.backup())), ["I live in Oslo"])

    def test_the_backups_of_a_deleted_store_outlast_the_one_made_in_its_place(self):
        self.memory.remember_many({"content": words} for words in SECRETS)
        wanted = self.rotate()
        self.memory.close()
        self.path.unlink()
        self.memory = self.open()
        self.memory.remember("I live in Oslo")
        for day in range(1, 8):
            self.rotate(day)
        self.assertEqual(len(backups.managed(self.memory.path)), 6)
        self.assertRegex(self.cli("doctor").stdout, f"warning +backups.*\n.*{Path(wanted).name}")
        self.assertRaisesRegex(HumanMemoryError, "two stores", self.memory.restore)
        self.memory.restore(wanted)
        self.assertEqual(self.contents(), sorted(SECRETS))
        self.assertNotIn("warning", self.cli("doctor").stdout)

    def test_a_look_into_the_future_does_not_pass_for_the_newest(self):
        self.memory.remember("I live in Oslo")
        self.memory.consolidate(at="2190-01-01")
        self.memory.backup(at="2190-01-02")
        self.memory.remember("I keep bees")
        newest = self.memory.backup()
        self.assertEqual(self.memory.restore().source, newest)

    def test_the_latest_good_one_passes_over_damage(self):
        self.assertIsNone(backups.latest_good(self.memory.path))
        self.memory.remember("I live in Oslo")
        older, newer = self.rotate(), self.rotate(1)
        self.assertEqual(backups.latest_good(self.memory.path), newer)
        os.truncate(newer, 9000)
        self.assertEqual(backups.latest_good(self.memory.path), older)

    @unittest.skipIf(os.name == "nt", "Windows has no such modes")
    def test_backups_are_private(self):
        path = Path(self.memory.backup())
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
        self.assertEqual(stat.S_IMODE(path.parent.stat().st_mode), 0o700)

    def test_a_backup_replaces_nothing(self):
        notes = self.folder / "notes.txt"
        notes.write_text("mine")
        for path in (notes, self.path, self.folder, f"{self.path}-journal", "", 7):
            with self.assertRaises(HumanMemoryError):
                self.memory.backup(path)
        self.assertEqual(notes.read_text(), "mine")


class Restoring(BackupTest):
    def test_a_store_in_use_is_restored_and_can_be_put_back(self):
        self.memory.remember("I live in Oslo")
        guest = self.open(profile="guest")
        guest.remember("我讨厌香菜")
        self.cli("backup", "copy.db")
        later = self.memory.remember("I keep bees").id
        self.assertEqual(self.found("bees"), ["I keep bees"])
        restored = self.cli_json("restore", "copy.db")
        self.assertEqual((restored["memories"], restored["was_damaged"]), (2, False))
        self.assertEqual((self.found("bees"), self.found("Oslo")), ([], ["I live in Oslo"]))
        self.assertEqual(self.contents(guest), ["我讨厌香菜"])
        newest = self.memory.remember("I play the oboe").id
        self.assertEqual(newest, later + 1)
        self.memory.restore(restored["set_aside"])
        self.assertEqual(self.contents(), ["I keep bees", "I live in Oslo"])
        self.assertEqual(self.memory.remember("I like figs").id, newest + 1)

    def test_any_damage_is_mended_and_no_id_is_reused(self):
        self.memory.remember_many({"content": f"Parcel {n} came from Oslo"} for n in range(60))
        self.memory.backup()
        last = self.memory.remember("I keep bees").id
        self.memory.close()
        chance = random.Random(7)
        whole = self.path.read_bytes()
        wrecks = [b"", whole[:50], whole[:4096], whole[:-9000], bytes(4096) + whole[4096:]]
        for start in (16, 40, 100, 3000, 4096, *chance.sample(range(4096, len(whole), 4096), 6)):
            wrecks.append(whole[:start] + chance.randbytes(20 if start < 68 else 900))
            wrecks[-1] += whole[len(wrecks[-1]) :]
        for number, wreck in enumerate([*wrecks, None]):
            with self.subTest(number):
                path = self.folder / str(number) / "memory.db"
                shutil.copytree(f"{self.path}-backups", f"{path}-backups")
                if wreck is not None:
                    path.write_bytes(wreck)
                restored = restore(str(path))
                self.assertEqual(bool(restored.set_aside), bool(wreck))
                self.assertIsNone(backups.fault_in(str(path)))
                with Memory(path) as memory:
                    self.assertEqual(memory.stats().total, 60)
                    self.assertGreater(memory.remember("I like figs").id, last)
                    self.assertEqual(memory.recall("figs")[0].content, "I like figs")

    def test_the_command_works_when_nothing_else_does(self):
        self.memory.remember("I live in Oslo")
        self.memory.backup()
        self.memory.close()
        self.path.write_bytes(b"wreck" * 2000)
        self.cli("recall", "Oslo", code=1)
        aside = Path(self.cli_json("restore")["set_aside"])
        self.assertEqual(aside.read_bytes(), b"wreck" * 2000)
        self.assertIn("I live in Oslo", self.cli("recall", "Oslo").stdout)

    def test_on_a_new_machine_ids_carry_on(self):
        self.memory.remember("I live in Oslo")
        self.cli("restore", self.memory.backup(self.folder / "copy.db"), "--db", "new/memory.db")
        self.assertEqual(self.open(self.folder / "new/memory.db").remember("I keep bees").id, 2)

    def test_a_bad_backup_changes_nothing(self):
        self.memory.remember("I live in Oslo")
        cut = self.memory.backup(self.folder / "cut.db")
        os.truncate(cut, 9000)
        export = self.memory.export(self.folder / "all.json").path
        for source in (None, cut, export, self.path, self.folder, self.folder / "missing.db"):
            with self.assertRaises(HumanMemoryError):
                self.memory.restore(source)
        self.assertEqual(self.contents(), ["I live in Oslo"])

    def test_a_file_that_was_never_a_store_is_not_replaced(self):
        backup = self.memory.backup()
        text, other = self.folder / "notes.txt", self.folder / "other.db"
        text.write_text("mine " * 100)
        with closing(sqlite3.connect(other)) as sql:
            sql.execute("CREATE TABLE mine (x)")
        for path in (text, other):
            before = path.read_bytes()
            self.assertIn("untouched", self.cli("restore", backup, "--db", path, code=1).stderr)
            self.assertEqual(path.read_bytes(), before)


class Erasing(BackupTest):
    def test_the_words_leave_every_managed_file(self):
        self.memory.remember("I live in Oslo")
        for day, (secret, word) in enumerate(SECRETS.items()):
            id = self.memory.remember(secret).id
            self.rotate(day)
            self.memory.restore(self.memory.backup())
            self.memory.update(id, content="Something else entirely")
            self.assertGreaterEqual(len(self.holders(word)), 4)
            self.memory.delete(id, hard=True)
            self.assertEqual(self.holders(word), [])
        for backup in backups.managed(self.memory.path):
            self.memory.restore(backup)
            self.assertEqual(self.contents(), ["I live in Oslo"])

    def test_the_same_words_go_from_a_backup_that_has_them_under_another_id(self):
        secret, word = next(iter(SECRETS.items()))
        before = self.memory.backup()
        self.memory.remember(secret)
        self.memory.restore(before)
        self.memory.delete(self.memory.remember(secret).id, hard=True)
        self.assertEqual(self.holders(word), [])

    def test_a_twin_that_was_not_erased_stays(self):
        first, _ = (self.memory.remember("I keep bees", ref=ref).id for ref in "ab")
        backup = self.memory.backup()
        self.memory.delete(first, hard=True)
        self.memory.restore(backup)
        self.assertEqual([record.ref for record in self.memory.list()], ["b"])

    def test_a_profile_leaves_every_managed_file_and_stays_gone(self):
        self.memory.remember("I live in Oslo")
        guest = self.open(profile="guest")
        guest.remember("I was diagnosed with zanzibaritis")
        guest.alias("Zed", "zanzibarman")
        own_copy = Path(guest.backup(self.folder / "copy.db"))
        self.rotate()
        guest.erase_profile()
        guest.close()
        self.assertEqual(self.holders("zanzibar"), ["copy.db"])
        self.memory.restore(own_copy)
        self.assertEqual(self.holders("zanzibar"), ["copy.db"])
        self.assertEqual(self.contents(), ["I live in Oslo"])

    def test_an_older_copy_does_not_bring_it_back_even_after_damage(self):
        self.memory.remember("I live in Oslo")
        secret, word = list(SECRETS.items())[1]
        id = self.memory.remember(secret).id
        own_copy = self.memory.backup(self.folder / "copy.db")
        self.memory.delete(id, hard=True)
        self.memory.close()
        self.path.write_bytes(b"wreck" * 2000)
        restore(str(self.path), own_copy)
        self.memory = self.open()
        self.assertEqual(self.contents(), ["I live in Oslo"])
        self.assertEqual(self.holders(word), ["copy.db"])
        self.assertTrue(erasing.were_erased(self.memory.store, [secret]))

    def test_erasing_here_takes_nothing_from_another_stores_backup(self):
        self.memory.remember("I live in Oslo")
        self.memory.erase_profile()
        other = self.open(self.folder / "other.db")
        other.remember("I keep bees")
        self.memory.restore(other.backup())
        self.assertEqual(self.contents(), ["I keep bees"])

    def test_damaged_copies_and_leftovers_go_whole(self):
        secret, word = next(iter(SECRETS.items()))
        id = self.memory.remember(secret).id
        good, bad = Path(self.rotate()), Path(self.rotate(1))
        shutil.copy(good, good.with_name(".killed.part"))
        shutil.copy(good, good.with_name("2026-01-01T000000-damaged.db"))
        bad.write_bytes(b"wreck" * 100 + bad.read_bytes())
        self.memory.delete(id, hard=True)
        self.assertEqual(self.holders(word), [])
        self.assertEqual(list(good.parent.iterdir()), [good])

    def test_what_a_killed_upload_export_or_map_left_goes_too(self):
        id = self.memory.remember("I have zanzibaritis").id
        subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, self.path], cwd=ROOT)
        self.assertEqual(len(self.holders("zanzibar")), 4)
        with transfers.folder(self.memory.path) as in_use:
            self.memory.delete(id, hard=True)
            self.assertTrue(os.path.isdir(in_use))
        self.assertEqual(self.holders("zanzibar"), [])
        self.assertEqual(os.listdir(os.path.dirname(in_use)), [])

    def test_a_backup_that_is_being_made_is_waited_for(self):
        id = self.memory.remember("I have zanzibaritis").id
        copier, elsewhere = self.open(), self.memory.backup(self.folder / "half made.db")
        with ThreadPoolExecutor() as pool, copier.store.database.tending_backups():
            deleting = pool.submit(self.memory.delete, id, hard=True)
            self.assertRaises(futures.TimeoutError, deleting.result, 0.3)
            os.renames(elsewhere, backups.new_name(copier.path, backups.DAILY, TODAY))
        deleting.result()
        copier.close()
        self.assertEqual(self.holders("zanzibar"), [])

    def test_one_that_was_cut_short_is_finished_with_the_next_backup(self):
        secret, word = next(iter(SECRETS.items()))
        id = self.memory.remember(secret).id
        self.rotate()
        with self.memory.store.writing():
            erasing.remove(self.memory.store, [id], TODAY.timestamp())
        self.rotate()
        self.assertEqual(self.holders(word), [])

    def test_no_diary_history_gist_or_ending_keeps_the_words(self):
        rest = (
            "I adopted a greyhound called Biscuit and I love her.\n\nMy sister Ann lives in Lyon."
        )
        for secret, word in SECRETS.items():
            diary = f"{secret}\n\n{rest}\n\n" + "I am allergic to walnuts, which I hate. " * 3
            id = self.memory.listen(diary).kept[0].id
            self.memory.listen(f"{diary}\n\nI work as a locksmith in {len(secret)} towns.")
            other = self.memory.remember(f"Note: {secret}", replaces=[id]).id
            self.memory.update(other, content=f"Nothing to see {id}")
            with self.memory.store.writing():
                entry = entries.get(self.memory.store, other)
                entries.change(self.memory.store, entry, annotation={"gist": secret})
            self.assertIn(secret, self.memory.explain(id).diary)
            self.memory.backup()
            self.memory.delete(id, hard=True)
            self.assertEqual(self.holders(word), [])
        self.assertIn("Biscuit", self.memory.explain(self.memory.recall("Lyon")[0].id).diary)
