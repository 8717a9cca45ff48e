"""Repeating, resuming and undoing an import, and the limits on archives."""

import io
import json
import zipfile

from human_memory import HumanMemoryError
from human_memory.store import entries

from .support import NOW
from .test_import_formats import SAMPLES, ImportTest

SISTER = (
    "My sister Priya got married in Goa today and I cried all through the long ceremony by the sea."
)
CLINIC = "I was diagnosed with asthma at the Quillfeather clinic and I am really scared about it."
JOB = "I got promoted to head of design at work, and I am so proud of my team."


def lines(*records):
    return "\n".join(json.dumps({"content": words, **more}) for words, more in records)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


class Runs(ImportTest):
    def rows(self, memory=None):
        store = (memory or self.memory).store
        with store.reading():
            return entries.after(store, 0)

    def test_a_repeat_adds_and_strengthens_nothing(self):
        self.memory.import_from(SAMPLES, at=NOW)
        before = self.rows()
        report = self.memory.import_from(SAMPLES, at="2026-12-25")
        self.assertEqual((report.ok, report.kept, report.id), (True, 0, None))
        self.assertEqual(self.rows(), before)
        self.assertEqual(len(self.memory.imports()), 1)

    def test_all_afterwards_adds_only_what_was_passed_over(self):
        self.memory.import_from(SAMPLES / "deepseek-v3.zip")
        self.memory.import_from(SAMPLES / "deepseek-v3.zip", all=True)
        self.assertEqual(len(self.contents()), 5)

    def test_a_dry_run_counts_alike_and_stores_nothing(self):
        rehearsal = self.memory.import_from(SAMPLES, dry_run=True, at=NOW)
        self.assertEqual((self.rows(), self.memory.imports()), ([], []))
        report = self.memory.import_from(SAMPLES, at=NOW)
        self.assertEqual(rehearsal, report.but(dry_run=True, id=None))

    def test_an_interrupted_import_resumes_to_the_same_store(self):
        path = self.write("a.jsonl", lines(*((f"Shelf {n} holds jar {n}", {}) for n in range(700))))

        def interrupt(state):
            if "600 read" in state:
                raise KeyboardInterrupt

        with self.assertRaises(KeyboardInterrupt):
            self.memory.import_from(path, progress=interrupt, at=NOW)
        self.assertFalse(self.memory.imports()[0].finished)
        report = self.memory.import_from(path, at="2026-12-25")
        self.assertEqual((report.resumed, report.kept), (True, 200))
        unbroken = self.open(self.folder / "unbroken.db")
        unbroken.import_from(path, at=NOW)
        self.assertEqual(self.rows(), self.rows(unbroken))

    def test_undo_puts_older_memories_back_as_they_were(self):
        self.memory.remember("I live in Oslo", at="2025-01-01")
        self.memory.remember("我喜欢喝奶茶", at="2025-01-01")
        self.memory.remember("My bike is red", at="2025-01-01", ref="bike")
        before, later = self.rows(), {"at": "2026-03-01"}
        text = lines(
            ("I moved to Lyon", later),
            ("我喜欢喝奶茶", later | {"tags": ["tea"]}),
            ("My bike is blue", later | {"ref": "bike"}),
        )
        report = self.bring("a.jsonl", text)
        self.assertTrue(all(old != new for old, new in zip(before, self.rows(), strict=False)))
        self.assertEqual(self.memory.undo_import(report.id).memories, 1)
        self.assertEqual(self.rows(), before)
        self.assertEqual(self.bring("a.jsonl", text).kept, report.kept)
        self.assertRaisesRegex(HumanMemoryError, "no import", self.memory.undo_import, report.id)

    def test_undo_stays_in_its_profile_and_its_import(self):
        first = self.bring("a.md", "- I play chess\n")
        self.bring("b.md", "- I play the oboe\n")
        self.assertRaises(HumanMemoryError, self.open(profile="guest").undo_import, first.id)
        self.memory.undo_import(first.id)
        self.assertEqual(self.contents(), ["I play the oboe"])

    def test_our_own_export_is_recognised_and_can_be_undone(self):
        self.memory.remember("I play chess")
        self.memory.export(self.folder / "out.json")
        self.memory = self.open(self.folder / "other.db")
        report = self.memory.import_from(self.folder / "out.json")
        self.assertEqual((report.formats, self.contents()), (["human-memory"], ["I play chess"]))
        self.memory.undo_import(report.id)
        self.assertEqual(self.contents(), [])

    def test_the_later_date_wins_whatever_the_order(self):
        homes = ("I live in Lyon", {"at": "2026-03-01"}), ("I live in Oslo", {"at": "2024-03-01"})
        self.bring("a.jsonl", lines(*homes))
        self.assertEqual(
            [each.content for each in self.stored(status="superseded")], ["I live in Oslo"]
        )

    def test_what_was_erased_never_comes_back(self):
        diary = f"## 2026-03-01\n{SISTER}\n\n{CLINIC}\n\n{JOB}\n"
        report = self.bring("a.md", diary)
        self.memory.delete(next(e.id for e in self.stored() if e.content == CLINIC), hard=True)
        self.memory.undo_import(report.id)
        self.bring("a.md", diary + "\nI adopted a cat named Tofu and I love her.\n")
        self.bring("b.txt", f"Me: {SISTER}\n\n{CLINIC}\n\n{JOB}\nAssistant: I see.", all=True)
        self.assertIn(JOB, self.contents())
        for path in self.folder.glob("memory.db*"):
            self.assertNotIn(b"Quillfeather", path.read_bytes())

    def test_a_note_that_grew_adds_only_its_new_part(self):
        self.bring("a.md", f"{SISTER}\n\n{CLINIC}\n")
        self.memory.delete_many([each.id for each in self.stored()], hard=True)
        self.bring("a.md", f"{SISTER}\n\n{CLINIC} {JOB}\n", at="2026-12-24")
        self.bring("a.md", f"{SISTER}\n\n{CLINIC} {JOB}\n\n我对花生过敏。", at="2026-12-25")
        self.assertEqual(self.contents(), [JOB, "我对花生过敏。"])

    def test_secrets_are_masked(self):
        self.bring("a.md", "- My password is Tr0ub4dor&3xyz\n")
        self.assertNotIn("Tr0ub4dor", self.contents()[0])

    def test_nothing_is_never_a_success(self):
        for name, text in (
            ("a.md", ""),
            ("a.json", "[]"),
            ("a.json", '{"a": 1}'),
            ("a.csv", "x,y\n"),
        ):
            self.assertRaisesRegex(HumanMemoryError, name, self.bring, name, text)
        self.assertRaisesRegex(HumanMemoryError, "no file", self.memory.import_from, "missing.zip")
        self.assertRaisesRegex(HumanMemoryError, "itself", self.memory.import_from, self.path)
        done = self.cli("import", self.write("a.txt", "ok thanks"), code=1)
        self.assertIn("Nothing was imported", done.stdout)
        self.assertEqual(self.memory.imports(), [])

    def test_the_command_line(self):
        shown = self.cli("import", SAMPLES / "mcp-memory.jsonl").stdout
        self.assertRegex(shown, r"(?s)Kept 8 memories.*Skipped 1.*Failed 1.*line 5.*undo-import 1")
        self.assertIn("8 memories", self.cli("imports").stdout)
        self.assertIn("removed 8 memories", self.cli("undo-import", 1).stdout)


class Archives(ImportTest):
    def test_members_are_read_in_place(self):
        self.bring("a.zip", zipped({"../../up.md": "- I play chess", "photo.png": "x"}))
        self.assertEqual(self.contents(), ["I play chess"])
        self.assertEqual(list(self.folder.rglob("up.md")), [])

    def test_an_exports_attachments_are_not_the_persons_words(self):
        chats = (SAMPLES / "claude-conversations.json").read_bytes()
        attached = {"file-1.md": "- I am a sea captain", "file-2.json": '[{"content": "I am too"}]'}
        self.bring("a.zip", zipped({"conversations.json": chats, **attached}), all=True)
        self.assertEqual(len(self.contents()), 4)

    def test_limits_and_damage(self):
        deep = zipped({"a.md": "- I play chess"})
        for _ in range(3):
            deep = zipped({"inner.zip": deep})
        for cause, archive in (
            ("nested", deep),
            ("times its size", zipped({"a.json": b" " * 5_000_000})),
            ("damaged", deep[:-30]),
        ):
            self.assertRaisesRegex(HumanMemoryError, cause, self.bring, "a.zip", archive)
