"""The JSON export comes back whole, CSV is safe to open, and neither replaces a file."""

import copy
import csv
import json
import os
import random
import stat
import unittest
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from unittest import mock

from human_memory import HumanMemoryError
from human_memory.exchange import lossless
from human_memory.interfaces.operations import offered
from human_memory.interfaces.operations.table import MCP, WEB, Call, perform
from human_memory.records import plain
from human_memory.store import carrying, editing, entries

from .support import NOW, StoreTest

TODAY = datetime.fromisoformat(NOW).astimezone()
REMARKS = [
    *(f"I live in {city}" for city in ("Oslo", "Lyon", "Porto")),
    *(f"我搬到{city}了" for city in ("杭州", "成都")),
    *("I love coffee", "I don't drink coffee any more", "My wife Priya is a vet"),
    *("我讨厌香菜，闻到就想吐", "今天被老板骂了，好难过", "下周五要交报告", "报告交了"),
    *("I will never forgive Tom for lying to me", "I have forgiven Tom, I let it go"),
    *("Never bring up my divorce", "ok", "Room #2 is mine", 'Said "hi"\r\n\ttwice \\ \u2028 😀'),
    "my password is hunter2-Xy9!",
]
DIARY = (
    "I adopted a greyhound called Biscuit and I love her more than I can say.\n\n"
    "My sister Ann lives in Lyon, where she teaches the cello to small children.\n\n"
    "I am allergic to walnuts, and they sent me to hospital twice as a child.\n\n"
    "I work as a locksmith, and I have run my own shop by the harbour for eleven years now.\n\n"
    "I hate running, though I go every Sunday because my doctor told me that I really must."
)
QUESTIONS = ("where do I live", "我住在哪里", "coffee", "香菜", "Tom", "pet", "报告", "Bobby")
EXTRAS = {
    "speaker": ("Ann", "assistant"),
    "session": ("a", "b"),
    "ref": ("r1", "r2", "r3"),
    "project": ("work",),
    "tags": (["x y", "标签"],),
    "kind": ("fact", "goal"),
    "importance": (0, 0.9),
    "valence": (-0.5,),
    "due": ("2026-12-01", "2026-11-20T09:00+08:00"),
    "trigger_terms": (["Robert"],),
    "pinned": (True,),
    "keep_secrets": (True,),
}
MODEL = {"model": "m", "kind": "fact", "gist": "In short", "factors": {"impact": 0.5}}


def live(memory, seed):
    """A random life, with every kind of thing that can happen to a memory."""
    chance, at = random.Random(seed), TODAY - timedelta(200)
    memory.alias("Robert", "Bobby")
    memory.config("half_life.event", chance.randint(1, 50))
    for name, value in (("deep", 0.01), ("warm", 0.02)):
        memory.config(f"depth.{name}", value)
    ids = [kept.id for kept in memory.listen(DIARY, at=at).kept]
    for _ in range(30):
        at += timedelta(seconds=chance.choice((0, 0.000001, 70, 86_400 * 6)))
        at = at.astimezone(timezone(timedelta(hours=chance.choice((-7, 0, 5.5)))))
        more = {name: chance.choice(v) for name, v in EXTRAS.items() if chance.random() < 0.12}
        more |= {
            name: [chance.choice(ids)] for name in ("sources", "replaces") if chance.random() < 0.1
        }
        with suppress(HumanMemoryError):  # it may name a deleted memory
            ids.append(memory.remember(chance.choice(REMARKS), at=at, **more).id)
            happen(memory, chance, chance.choice(ids), at)


def happen(memory, chance, id, at):
    action = chance.choice(("pin", "sleep", "wake", "resolve", "delete", *range(7)))
    if isinstance(action, str):
        getattr(memory, action)(id, at=at)
    elif action == 0:
        memory.update(id, content=chance.choice(REMARKS), at=at)
    elif action == 1:
        memory.recall(chance.choice(QUESTIONS), at=at)
    elif action == 2 and chance.random() < 0.3:
        memory.delete(id, hard=True, at=at)
    elif action == 3:
        annotation = MODEL | {"claims": [["I now live in Bern", "I"]]}
        with memory.store.writing():
            entry = entries.get(memory.store, id)
            editing.rederive(memory.store, entry, {"annotation": annotation}, at.timestamp())


def state(memory):
    """All that a user can see, but for what stored each memory."""
    records = memory.list(at=NOW) + memory.list(status="deleted", at=NOW)
    explained = [plain(memory.explain(r.id, at=NOW)) for r in records if r.status != "deleted"]
    for each in explained:
        each["history"][0]["detail"] = ""
    hits = [memory.recall(question, touch=False, at=NOW) for question in QUESTIONS]
    return plain([records, explained, hits, memory.config(), memory.digest(at=NOW)])


class ExportTest(StoreTest):
    def export(self, memory=None):
        name = f"{len(list(self.folder.glob('*.json')))}.json"
        return (memory or self.memory).export(self.folder / name, at=NOW).path

    def bring_back(self, memory, path, dry_run=False):
        return lossless.bring_back(memory.store, str(path), TODAY, origin="test", dry_run=dry_run)

    def another(self, name="another"):
        return self.open(self.folder / f"{name}.db")

    def read(self, path):
        with open(path, encoding="utf-8") as file:
            return json.load(file)

    def saved(self, data, **options):
        path = self.folder / "edited.json"
        path.write_text(json.dumps(data, **options), "utf-8")
        return path


class RoundTrip(ExportTest):
    maxDiff = None

    def test_any_life_comes_back_equal_and_only_once(self):
        for seed in range(int(os.environ.get("SEEDS", "8"))):
            with self.subTest(seed):
                first, second = self.another(f"a{seed}"), self.another(f"b{seed}")
                live(first, seed)
                path = self.export(first)
                count = len(self.read(path)["memories"])
                self.assertEqual(self.bring_back(second, path, dry_run=True).kept, count)
                self.assertEqual(second.list(), [])
                for memory, kept in ((second, count), (second, 0), (first, 0)):
                    tally = self.bring_back(memory, path)
                    self.assertEqual((tally.kept, tally.failures, tally.warnings), (kept, [], []))
                    self.assertEqual(state(second), state(first))

    def test_links_follow_their_memories_into_a_store_in_use(self):
        old = self.memory.remember("I live in Oslo", at="2025-01-01").id
        self.memory.remember("I moved to Lyon", at="2025-06-01")
        self.memory.remember("They move a lot", speaker="assistant", sources=[old])
        other = self.another()
        other.remember("I keep bees")
        porto = other.remember("I moved to Porto", at="2026-01-01").id
        self.bring_back(other, self.export())
        oslo, lyon, thought = map(other.get, (3, 4, 5))
        self.assertEqual((oslo.replaced_by, lyon.replaced_by), ([lyon.id], [porto]))
        self.assertEqual(thought.sources, [oslo.id])
        self.assertEqual(other.explain(oslo.id).history[-1].detail, f"by #{lyon.id}")

    def test_arriving_settles_no_promise(self):
        promise = self.memory.remember("I need to send the report on Friday", at="2026-03-02").id
        self.memory.remember("I sent the report", at="2026-03-04")
        self.assertTrue(self.memory.get(promise).resolved)
        self.memory.wake(promise, at="2026-03-05")
        other = self.another()
        self.bring_back(other, self.export())
        self.assertFalse(other.get(promise).resolved)

    def test_its_settings_reach_the_memories_that_were_here(self):
        self.memory.config("half_life.event", 5_000)
        other = self.another()
        lunch = other.remember("Had noodles for lunch", at="2026-01-01").id
        self.assertEqual(other.get(lunch, at=NOW).status, "dormant")
        self.bring_back(other, self.export())
        self.assertEqual(other.get(lunch, at=NOW).status, "active")

    def test_an_import_that_was_cut_short_ends_the_same(self):
        live(self.memory, 3)
        path, other = self.export(), self.another()
        killed = mock.patch.object(carrying.Arrivals, "link", side_effect=KeyboardInterrupt)
        with killed, self.assertRaises(KeyboardInterrupt):
            self.bring_back(other, path)
        self.bring_back(other, path)
        self.assertEqual(state(other), state(self.memory))

    def test_what_has_changed_since_is_neither_undone_nor_doubled(self):
        ids = [self.memory.remember(remark).id for remark in ("I keep bees", "我讨厌香菜", "I row")]
        path = self.export()
        self.memory.update(ids[0], content="I keep wasps")
        self.memory.delete(ids[1])
        self.memory.update(ids[2], said="2020-01-01")
        before = state(self.memory)
        self.assertEqual(self.bring_back(self.memory, path).kept, 0)
        self.assertEqual(state(self.memory), before)

    def test_erased_words_do_not_come_back_even_in_a_diary(self):
        self.memory.listen(DIARY)
        path, other = self.export(), self.another()
        other.delete(other.remember(DIARY.split("\n\n")[2]).id, hard=True)
        tally = self.bring_back(other, path)
        self.assertEqual((tally.kept, tally.skipped), (4, {"erased for good": 1}))
        self.assertIn("Biscuit", other.explain(other.list()[0].id).diary)
        self.assertNotIn("walnuts", str(self.read(self.export(other))))

    def test_only_this_profile_and_no_bookkeeping_is_exported(self):
        self.memory.remember("I keep bees")
        self.memory.consolidate()
        self.open(profile="guest").remember("I row")
        data = self.read(self.export())
        self.assertEqual([item["content"] for item in data["memories"]], ["I keep bees"])
        self.assertEqual(data["settings"], {})

    def test_the_commands_do_it(self):
        self.memory.remember("my password is hunter2-Xy9!", keep_secrets=True)
        self.assertIn("Exported 1 memory", self.cli("export", "all.json").stdout)
        self.cli("import", "all.json", "--db", "another.db")
        self.assertEqual(state(self.another()), state(self.memory))


class Edited(ExportTest):
    def test_an_editors_layout_makes_no_difference(self):
        live(self.memory, 1)
        path = self.saved(self.read(self.export()), indent=2, sort_keys=True)
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        self.assertTrue(lossless.recognises(str(path)))
        other = self.another()
        self.bring_back(other, path)
        self.assertEqual(state(other), state(self.memory))

    def test_any_value_anywhere_leaves_a_working_store(self):
        live(self.memory, 2)
        whole, chance = self.read(self.export()), random.Random(5)
        odd = [None, True, -1, 0, 3, 2**62, 10**30, 1e400, "", "#x", "\ud800", "9999-01-01"]
        odd += ["1001-01-01", "8998-12-31", [], [[]], [1, 2], ["a", "b"], {}, {"a": {}}]
        failures = 0
        for round in range(int(os.environ.get("SEEDS", "8"))):
            data = copy.deepcopy(whole)
            for holder, key in chance.sample(list(places(data)), 25):
                holder[key] = copy.deepcopy(chance.choice(odd))
            data |= {"version": 1}
            other = self.another(round)
            failures += self.bring_back(other, self.saved(data)).failed.total()
            state(other)
            other.consolidate()
            self.assertLess(other.remember("I like figs").id, 1000)
            again = self.bring_back(self.another(f"again{round}"), self.export(other))
            self.assertEqual(again.failures, [])
        self.assertGreater(failures, 0)

    def test_a_bad_line_or_a_cut_is_counted_and_the_rest_is_kept(self):
        self.memory.remember_many({"content": f"Parcel {n} came"} for n in range(5))
        path = self.folder / self.export()
        lines = path.read_text("utf-8").split("\n")
        lines[2] = lines[2].replace('"at":', '"at"')
        path.write_text("\n".join([*lines[:4], lines[1], lines[4][:30]]), "utf-8")
        tally = self.bring_back(self.another(), path)
        self.assertEqual((tally.kept, tally.failed.total()), (2, 3))
        self.assertIn("line 3", tally.failures[0])

    def test_a_changed_derived_value_is_pointed_out(self):
        self.memory.remember("I keep bees")
        data = self.read(self.export())
        data["memories"][0]["kind"] = "grudge"
        self.assertIn("set_by_hand", self.bring_back(self.another(), self.saved(data)).warnings[0])

    def test_a_memory_marked_deleted_by_hand_arrives_so(self):
        self.memory.remember("I keep bees")
        data, other = self.read(self.export()), self.another()
        data["memories"][0]["status"] = "deleted"
        self.bring_back(other, self.saved(data))
        self.assertEqual((other.list(), len(other.list(status="deleted"))), ([], 1))

    def test_one_written_by_hand_is_settled(self):
        oslo = {"id": "1", "content": "I live in Oslo", "at": "2025-01-01"}
        lyon = {"id": 2.0, "content": "I moved to Lyon", "at": "2026-01-01"}
        path = self.saved({"format": "human-memory", "version": "1", "memories": [oslo, lyon]})
        self.bring_back(self.memory, path)
        self.assertEqual(self.memory.get(1).replaced_by, [2])
        path.write_text("```json\n" + path.read_text())
        with self.assertRaisesRegex(HumanMemoryError, "line 1"):
            self.another().import_from(path)

    def test_a_newer_version_is_refused_whole(self):
        self.memory.remember("I keep bees")
        path = self.saved(self.read(self.export()) | {"version": 2}, sort_keys=True)
        with self.assertRaisesRegex(HumanMemoryError, "upgrade"):
            self.bring_back(self.another(), path)
        self.assertEqual(self.another().list(), [])


def places(value):
    """(list or dict, key) for every value inside this one."""
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


class Files(ExportTest):
    def test_nothing_is_replaced(self):
        notes = self.folder / "notes.txt"
        notes.write_text("mine")
        for format in ("json", "csv", "obsidian"):
            for path in (notes, notes / "under", self.path, f"{self.path}-journal", "", None):
                with self.assertRaises(HumanMemoryError):
                    self.memory.export(path, format)
        self.assertIn("already exists", self.cli("export", self.export(), code=2).stderr)
        self.assertEqual(notes.read_text(), "mine")
        self.assertEqual(list(self.folder.glob(".*")), [])

    @unittest.skipIf(os.name == "nt", "Windows has no such modes")
    def test_they_are_private_and_follow_no_link(self):
        self.assertEqual(stat.S_IMODE(os.stat(self.export()).st_mode), 0o600)
        (self.folder / "link").symlink_to(self.folder / "elsewhere")
        with self.assertRaises(HumanMemoryError):
            self.memory.export(self.folder / "link")

    def test_from_afar_only_the_exports_folder_is_reached(self):
        for interface in (MCP, WEB):
            export = next(each for each in offered(interface) if each.name == "export")
            call = Call(open=lambda: self.memory, interface=interface)
            outside = str(self.folder / "out.json")
            for name in ("../../.bashrc", outside, "a\\b", "C:x", "..", "~/x", "NUL.json", "", 3):
                with self.assertRaisesRegex(HumanMemoryError, "bare file name"):
                    perform(export, call, {"path": name})
            written = perform(export, call, {"path": f"记忆 {interface}.json"})
            self.assertEqual(written.path, str(self.folder / "exports" / f"记忆 {interface}.json"))
            self.assertFalse({"backup", "restore"} & {each.name for each in offered(interface)})

    def test_csv_comes_back_without_its_guards(self):
        said = ["=1+1 is my favourite sum", "'=1 is quoted", "'tis true", "我讨厌香菜\n真的"]
        self.memory.remember_many({"content": words, "tags": ["-a", "b c"]} for words in said)
        other = self.another()
        other.import_from(self.memory.export(self.folder / "all.csv", "csv").path)
        ours, theirs = ([(r.content, r.at, r.tags) for r in m.list()] for m in (self.memory, other))
        self.assertEqual(theirs, ours)

    def test_csv_keeps_text_as_text(self):
        risky = ["=1+1", "+1 for tea", "-2 outside", "@Ann hi", " =A1", "\tTab", "＝1", "'=1"]
        for words in (*risky, '我讨厌香菜，"真的"\n;=1'):
            self.memory.remember(words, speaker="=who", tags=["@a", "b"], valence=-0.5)
        self.memory.delete(self.memory.remember("I keep bees").id)
        self.cli("export", "all.csv")
        text = (self.folder / "all.csv").read_text("utf-8")
        header = "id,content,at,speaker,session,ref,project,kind,status,importance,valence,arousal"
        self.assertTrue(text.startswith(f"\ufeff{header},tags,pinned,due\n"))
        *rows, last = csv.DictReader(text[1:].splitlines(keepends=True))
        self.assertEqual([row["content"] for row in rows], ["'" + words for words in risky])
        shown = [last[name] for name in ("content", "speaker", "tags", "valence")]
        self.assertEqual(shown, ['我讨厌香菜，"真的"\n;=1', "'=who", "'@a; b", "-0.5"])
