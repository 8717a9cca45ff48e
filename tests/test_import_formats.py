"""Each foreign format gives the memories it holds, and nothing else."""

import json
import sqlite3
from contextlib import closing
from datetime import timezone

from human_memory import HumanMemoryError, Memory

from .support import NOW, ROOT, StoreTest

SAMPLES = ROOT / "tests" / "data" / "samples"


class ImportTest(StoreTest):
    def write(self, name, text, encoding="utf-8"):
        path = self.folder / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return path

    def bring(self, name, text, **options):
        return self.memory.import_from(self.write(name, text), **{"at": NOW, **options})

    def stored(self, **filters):
        return sorted(self.memory.list(limit=5000, at=NOW, **filters), key=lambda each: each.id)

    def contents(self):
        return [each.content for each in self.stored()]

    def days(self):
        return {each.content: each.at.date().isoformat() for each in self.stored()}

    def afresh(self):
        self.profiles = getattr(self, "profiles", 0) + 1
        self.memory = self.open(profile=f"afresh {self.profiles}")


class Samples(ImportTest):
    def sample(self, name):
        report = self.memory.import_from(SAMPLES / name, all=True, at=NOW)
        self.assertNotIn("DROPME", repr(self.stored()))
        return report

    def said_by(self, speaker):
        return [each.content for each in self.stored() if each.speaker == speaker]

    def test_chat_histories(self):
        split = (
            ["I prefer 绿茶 to coffee.", "不加糖，no sugar.", "我的编辑器是 Vim。"],
            ["好的。"],
        )
        expected = {
            "chatgpt-conversations.json": (
                [
                    "我住在杭州，and I am allergic to peanuts.",
                    "这是我的猫汤圆。",
                    "I swim every 周六 morning.",
                ],
                ["Noted. Try 西湖 on foot.", "很可爱！"],
            ),
            "chatgpt-split.zip": split,
            "chatgpt-nested.zip": split,
            "claude-conversations.json": (
                ["我们团队用 PostgreSQL 16。", "I am learning 日语."],
                ["Good choice.\n\n记得备份。", "加油！"],
            ),
            "deepseek-conversations.json": (
                ["我每周跑三次，about 5 km each.", "My bike is 蓝色的."],
                ["注意休息。"],
            ),
            "deepseek-v3.zip": (
                [
                    "我吃素，but eggs are fine.",
                    "I have no oven，只有电饭锅。",
                    "我的时区是 UTC+8。",
                ],
                ["试试番茄炒蛋。", "Got it."],
            ),
        }
        for name, turns in expected.items():
            with self.subTest(name):
                self.afresh()
                self.assertEqual(self.sample(name).failed, {})
                self.assertEqual((self.said_by("user"), self.said_by("assistant")), turns)

    def test_turns_keep_their_dates(self):
        self.sample("deepseek-conversations.json")
        first = self.stored()[0].at.astimezone(timezone.utc)
        self.assertEqual(f"{first:%Y-%m-%d %H:%M}", "2026-01-31 16:30")

    def test_claude_code(self):
        report = self.sample("claude-code.jsonl")
        self.assertEqual(
            self.said_by("user"),
            [
                "这个项目用 pnpm，\u2028never npm.",
                "Also, 提交信息用中文。",
                "Tests run with `make check`，<b>必须</b>先跑。",
            ],
        )
        self.assertEqual(len(self.said_by("assistant")), 1)
        places = {(each.session, each.project) for each in self.stored()}
        self.assertEqual(places, {("Lantern 约定 (demo-1)", "/example/lantern")})
        self.assertEqual(sum(report.failed.values()), 1)

    def test_claude_memories(self):
        self.assertEqual(self.sample("claude-memories.json").kept, 4)
        self.assertIn("不吃香菜", self.contents())

    def test_mcp_memory_server(self):
        report = self.sample("mcp-memory.jsonl")
        self.assertEqual((report.kept, sum(report.failed.values())), (4 + 3 + 1, 1))
        self.assertIn("汤圆: 怕吸尘器", self.contents())
        self.assertIn("Project_Lantern depends on SQLite", self.contents())

    def test_mem0_keeps_users_apart(self):
        report = self.sample("mem0.json")
        self.assertCountEqual(self.said_by("demo-a"), ["喜欢 hiking", "Lives in 南京"])
        self.assertEqual(self.said_by("demo-b"), ["Dislikes hiking，怕晒"])
        self.assertEqual(report.skipped, {"replaced at its source": 1, "expired": 1, "empty": 1})
        self.assertIn("further pages", report.warnings[0])
        self.assertEqual(str(self.stored()[0].at.astimezone(timezone.utc).date()), "2025-07-01")

    def test_without_all_only_the_persons_words_are_kept(self):
        report = self.memory.import_from(SAMPLES, at=NOW)
        self.assertEqual(self.said_by("assistant"), [])
        self.assertIn("我吃素，but eggs are fine.", self.said_by("user"))
        self.assertGreater(report.skipped["the assistant's turn"], 5)
        self.assertNotIn("DROPME", repr(self.stored()))

    def test_a_bad_conversation_is_counted_and_the_rest_goes_on(self):
        good = json.loads((SAMPLES / "claude-conversations.json").read_bytes())[1]
        text = f'[{{"chat_messages": 7}}, 5, {{"uuid": oops}},\n{json.dumps(good)}, {{"uuid": "cut'
        report = self.bring("conversations.json", text)
        self.assertEqual(self.contents(), ["I am learning 日语."])
        self.assertEqual(sum(report.failed.values()), 4)

    def test_a_claude_manifest_says_what_to_download(self):
        with self.assertRaisesRegex(HumanMemoryError, "Download the zips"):
            self.bring("manifest-1.json", '{"data_files": [{"export_url": "x"}]}')


class OtherStores(ImportTest):
    def test_ombre_brain(self):
        note = (
            "---\nid: {0}\nname: 'Tom''s vet'\ntags:\n- pets\ndomain:\n- 日常\nvalence: 0.1\n"
            "arousal: 0.8\nimportance: 9\ncreated: '2026-03-01T09:30:00'\nactivation_count: 2\n"
            "{1}\n---\n\n{2}\n"
        )
        self.write("dynamic/日常/a.md", note.format("a", "pinned: true", "带[[汤圆]]去看病了"))
        self.write("feel/b.md", note.format("b", "type: feel", "She seemed worried"))
        self.write("dynamic/日常/c.md", note.format("c", "deleted_at: '2026-04-01'", "Gone"))
        self.write("archive/日常/d.md", note.format("d", "resolved: true", "An old quarrel"))
        report = self.memory.import_from(self.folder / "in", at=NOW)
        old, vet, thought = self.stored()
        self.assertEqual((report.formats, report.kept), (["Ombre Brain"], 3))
        self.assertEqual((vet.content, vet.tags), ("带汤圆去看病了", ["pets", "日常"]))
        self.assertEqual((vet.valence, vet.importance, vet.pinned), (-0.8, 0.9, True))
        self.assertEqual(
            (thought.speaker, old.status, old.resolved), ("assistant", "dormant", True)
        )

    def test_nebula_mind(self):
        ledgers = {
            "notes": '{"text":"喜欢喝乌龙茶","ts":"2026-11-01 09:00","imp":0.7}\n'
            '{"text":"住在苏州","at":"2025-01-01T09:00:00","valid_to":"2026-01-01"}',
            "thoughts": '{"text":"She likes quiet mornings","at":"2026-11-01T09:00:00"}',
            "promises": '{"text":"Book the dentist","type":"todo","due":"2026-12-01"}',
            "tacts": '{"topic":"前任","level":"wait","why":"还没放下"}',
        }
        for name, lines in ledgers.items():
            self.write(f"{name}.jsonl", lines)
        self.memory.import_from(self.folder / "in", at=NOW)
        tea, promise, tact, thought = self.stored()
        self.assertEqual((tea.importance, tea.at.hour, thought.speaker), (0.7, 9, "assistant"))
        self.assertEqual((promise.kind, str(promise.due)), ("goal", "2026-12-01"))
        self.assertEqual((tact.kind, tact.level), ("boundary", "wait"))


class Predecessor(ImportTest):
    ROWS = (
        (1, "default", "I hate coriander", "active", 1, 0),
        (2, "default", "我喜欢喝奶茶", "superseded", 0, 0),
        (3, "default", "我住在南京", "dormant", 0, 0),
        (4, "default", "I own a kayak", "deleted", 0, 0),
        (5, "default", "I own a kayak", "active", 0, 0),
        (6, "guest", "I play the oboe", "active", 0, 0),
    )

    def old_database(self, path):
        """As a program that was killed leaves it: everything is still in the log."""
        live = self.folder / "live.db"
        with closing(sqlite3.connect(live, isolation_level=None)) as sql:
            sql.executescript(
                "PRAGMA journal_mode = WAL; CREATE TABLE aliases (canonical, alias);"
                "INSERT INTO aliases VALUES ('Robert', 'Bobby');"
                "CREATE TABLE memories (id, profile, content, status, pinned, recall_count,"
                "kind DEFAULT 'fact', trigger_terms DEFAULT 'herb,香菜',"
                "created_at DEFAULT '2026-10-30T09:30:00');"
            )
            columns = "id, profile, content, status, pinned, recall_count"
            sql.executemany(f"INSERT INTO memories ({columns}) VALUES (?,?,?,?,?,?)", self.ROWS)
            for suffix in ("", "-wal"):
                self.write(path + suffix, live.with_name(live.name + suffix).read_bytes())
        return self.folder / "in" / path

    def files(self):
        return {path.name: path.read_bytes() for path in (self.folder / "in").iterdir()}

    def test_meaning_is_derived_afresh_and_the_owners_choices_are_kept(self):
        old = self.old_database("old.db")
        before = self.files()
        report = self.memory.import_from(old, at=NOW)
        herb, tea, home, kayak = self.stored()
        self.assertEqual((herb.kind, herb.pinned), ("preference", True))
        self.assertEqual(herb.at.isoformat(), "2026-10-30T09:30:00+08:00")
        self.assertEqual(
            [each.status for each in (tea, home, kayak)], ["active", "dormant", "active"]
        )
        self.assertIn("guest", str(report.skipped))
        self.assertIn(("Robert", "Bobby"), self.memory.alias("a", "b"))
        self.assertEqual(self.files(), before)
        self.memory.undo_import(report.id)
        self.assertEqual(self.memory.alias("a", "b"), [("a", "b")])

    def test_its_export_and_its_database_are_the_same_records(self):
        item = {"id": 1, "content": "I hate coriander", "created_at": "2026-10-30T09:30:00"}
        export = {"version": 3, "memories": [item | {"recall_count": 0, "trigger_terms": ["herb"]}]}
        self.assertEqual(self.bring("old.json", json.dumps(export)).formats, ["human-memory 0.1"])
        report = self.memory.import_from(self.old_database("old.db"), at=NOW)
        self.assertEqual(report.skipped["imported already"], 1)

    def test_at_our_own_path_it_is_untouched_and_one_command_moves_over(self):
        old = self.old_database("memory.db")
        before = self.files()
        with self.assertRaisesRegex(HumanMemoryError, "0.1.*human-memory upgrade --db .*memory.db"):
            Memory(old)
        self.assertEqual(self.files(), before)
        self.assertIn("Kept 5 memories", self.cli("upgrade", "--db", old).stdout)
        for suffix in ("", "-wal"):
            self.assertEqual(self.files()["memory-0.1.db" + suffix], before["memory.db" + suffix])
        self.assertEqual(
            [each.content for each in self.open(old, "guest").list()], ["I play the oboe"]
        )
        self.assertIn("Nothing new", self.cli("upgrade", "--db", old).stdout)
