"""A vault is refreshed and read back without losing anything written on either side."""

import re
import shutil
from datetime import datetime

from human_memory.exchange import obsidian

from .support import NOW, StoreTest

TODAY = datetime.fromisoformat(NOW).astimezone()
AWKWARD = (
    "../../etc/passwd",
    "CON",
    "???",
    "---\nid: 9\n---\nnot front matter",
    "<script>alert(1)</script> ![](x.png) [[Link]] \\[ C:\\new\\",
    "```dataviewjs\nrun()\n```\r\n~~~\n%% hidden %%",
    "  padded \u2028 😀\n",
    "长" * 500,
    "my password is hunter2-Xy9!",
)


class Vault(StoreTest):
    def setUp(self):
        super().setUp()
        self.vault = self.folder / "vault"
        self.bees = self.memory.remember("My wife Priya keeps bees", tags=["home"]).id
        self.herb = self.memory.remember("我讨厌香菜", speaker="小明").id
        self.export()

    def export(self):
        return self.memory.export(self.vault, "obsidian", at=NOW)

    def bring_back(self, memory=None, dry_run=False):
        store = (memory or self.memory).store
        return obsidian.bring_back(store, str(self.vault), TODAY, origin="test", dry_run=dry_run)

    def note(self, id):
        (path,) = self.vault.rglob(f"*({id}).md")
        return path

    def edit(self, path, old, new):
        text = path.read_text("utf-8")
        self.assertIn(old, text)
        path.write_text(new.join(text.rsplit(old, 1)), "utf-8")

    def files(self):
        return {path: path.read_text("utf-8") for path in self.vault.rglob("*.md")}

    def test_every_link_leads_to_a_note(self):
        self.memory.remember("She gave the hives away", replaces=[self.bees])
        self.export()
        files = self.files()
        links = set(re.findall(r"\[\[(.*?)\]\]", "".join(files.values())))
        self.assertLessEqual({"Priya", "小明"}, links)
        self.assertLessEqual(links, {path.stem for path in files})
        self.assertIn("Topics", {path.parent.name for path in files})
        self.assertIn("replaced_by", files[self.note(self.bees)])

    def test_awkward_words_stay_text_and_come_back(self):
        for words in AWKWARD:
            fields = {"entity": words.split()[0], "tags": ["#a: b", "1"], "keep_secrets": True}
            self.memory.remember(words, kind="goal", **fields)
        self.assertEqual(self.export().left_alone, [])
        for path, text in self.files().items():
            self.assertNotRegex(path.stem, r'[<>:"/\\|?*#^\[\]\n]|^\.|(?i:^con$)')
            self.assertLess(len(path.name.encode()), 255)
            self.assertNotRegex(text.split("\n---\n", 1)[1], r"(?<!\\)(<|``|~~|%%|!\[)|\[\[Link")
        self.assertEqual((self.bring_back().kept, self.bring_back().failures), (0, []))
        other = self.open(self.folder / "other.db")
        self.assertEqual([self.bring_back(other).kept for _ in "12"], [len(AWKWARD) + 2, 0])
        for ours, theirs in zip(self.memory.list(), other.list(), strict=True):
            self.assertEqual(theirs.content, ours.content.strip().replace("\r\n", "\n"))
            self.assertEqual((theirs.at, theirs.tags, theirs.kind), (ours.at, ours.tags, ours.kind))

    def test_edits_come_back_by_id_again_and_again(self):
        moved = self.note(self.bees).rename(self.vault / "Bees.md")
        self.edit(moved, 'tags: ["home"]', "tags:\n  - home\n  - 爱好\nrating:\n  stars: 5")
        self.edit(self.note(self.herb), "讨厌", "喜欢")
        self.assertEqual(self.bring_back(dry_run=True).kept, 2)
        self.assertEqual(self.memory.get(self.herb).content, "我讨厌香菜")
        self.assertEqual([self.bring_back().kept for _ in "12"], [2, 0])
        self.assertEqual(self.memory.get(self.herb).content, "我喜欢香菜")
        self.assertEqual(self.memory.get(self.bees).tags, ["home", "爱好"])
        self.edit(moved, "keeps bees", "keeps goats; my password is hunter2-Xy9!")
        self.assertEqual([self.bring_back().kept for _ in "12"], [1, 0])
        self.assertIn("goats", self.found("goats")[0])
        self.assertEqual(self.export().left_alone, [])
        self.assertNotIn("hunter2", moved.read_text("utf-8"))
        self.assertIn("rating:\n  stars: 5\n", moved.read_text("utf-8"))
        self.assertEqual(len(list(self.vault.rglob("Memories/*/*.md"))), 1)

    def test_other_line_ends_are_no_edit(self):
        note = self.note(self.herb)
        note.write_bytes(b"\xef\xbb\xbf" + note.read_bytes().replace(b"\n", b" \r\n") + b"\r\n")
        note = self.note(self.bees)
        note.write_bytes(note.read_bytes().replace(b"\n", b"\r"))
        tally = self.bring_back()
        self.assertEqual((tally.kept, tally.skipped), (0, {"already stored": 2}))

    def test_a_refresh_follows_the_store_but_spares_edits(self):
        self.memory.update(self.bees, content="My wife Priya keeps hens")
        self.edit(self.note(self.herb), "讨厌", "喜欢")
        (waiting,) = self.export().left_alone
        self.assertIn("import", waiting)
        self.assertIn("keeps hens", self.note(self.bees).read_text("utf-8"))
        self.assertIn("我喜欢香菜", self.note(self.herb).read_text("utf-8"))

    def test_a_note_edited_on_both_sides_is_reported_and_left_alone(self):
        self.memory.update(self.bees, content="My wife Priya keeps hens")
        self.edit(self.note(self.bees), "keeps bees", "keeps goats")
        self.assertIn("both", self.export().left_alone[0])
        self.assertIn("both", self.bring_back().failures[0])
        self.assertIn("keeps goats", self.note(self.bees).read_text("utf-8"))
        self.assertEqual(self.memory.get(self.bees).content, "My wife Priya keeps hens")

    def test_the_persons_own_notes_are_never_touched_or_stored(self):
        page = next(self.vault.rglob("Priya.md"))
        taken = self.note(self.herb)
        for path in (self.vault / "Mine.md", taken):
            path.write_text("---\nid: 1\n---\nI collect stamps", "utf-8")
        self.edit(page, "]]", "]]\nShe likes tulips")
        before = self.files()
        self.assertEqual(len(self.export().left_alone), 2)
        self.assertEqual(self.bring_back().skipped["not an exported note"], 2)
        self.assertEqual((self.files(), self.found("stamps")), (before, []))

    def test_deleted_memories_leave_the_vault_and_do_not_return(self):
        self.edit(shutil.copy(self.note(self.bees), self.vault / "x.md"), "bees", "goats")
        self.memory.delete(self.bees, hard=True)
        self.memory.delete(self.herb)
        self.assertEqual((self.bring_back().kept, self.memory.list()), (0, []))
        self.assertEqual(len(self.export().left_alone), 1)
        self.assertEqual(list(self.files()), [self.vault / "x.md"])

    def test_another_stores_note_never_edits_the_memory_with_its_id(self):
        other = self.open(self.folder / "other.db")
        other.remember("I row")
        self.edit(self.note(self.bees), "keeps bees", "keeps goats")
        self.assertEqual(self.bring_back(other).kept, 2)
        self.assertEqual(other.get(self.bees).content, "I row")

    def test_profiles_share_a_vault_without_meeting(self):
        before = self.files()
        guest = self.open(profile="guest")
        guest.remember("My friend Priya rows")
        guest.export(self.vault, "obsidian")
        self.assertLess(before.items(), self.files().items())

    def test_a_broken_note_is_counted(self):
        self.edit(self.note(self.bees), "My wife Priya keeps bees", "")
        note = self.note(self.herb)
        note.write_bytes(note.read_text("utf-8").encode("gb18030"))
        tally = self.bring_back()
        self.assertEqual((tally.kept, tally.failed.total()), (0, 2))
        self.assertEqual(len(self.export().left_alone), 2)

    def test_the_commands_do_it(self):
        self.assertFalse(obsidian.recognises(str(self.folder / "memory.db")))
        self.cli("export", "vault", "--format", "obsidian")
        self.edit(self.note(self.herb), "讨厌", "喜欢")
        self.cli("import", "vault")
        self.assertEqual(self.memory.get(self.herb).content, "我喜欢香菜")
