"""Tables, JSON, diaries and transcripts, as people, Windows and spreadsheets save them."""

import io
import json
import unittest

from human_memory import HumanMemoryError
from human_memory.exchange import front_matter
from human_memory.exchange.streaming import JsonStream

from .support import NOW
from .test_import_formats import ImportTest

LYON, NUTS = "I live in Lyon, by the river", "我对花生过敏"
BOTH = {LYON: "2026-03-01", NUTS: "2026-03-14"}


class Records(ImportTest):
    def assert_all_read(self, name, texts):
        for text in texts:
            with self.subTest(text):
                self.afresh()
                self.assertEqual(self.bring(name, text).failed, {})
                self.assertEqual(self.days(), BOTH)

    def test_shapes_of_csv(self):
        rows = f'"{LYON}",2026-03-01\n{NUTS},2026-03-14\n'
        self.assert_all_read(
            "a.CSV",
            (
                "\ufeffContent ,Created At\r\n" + rows.replace("\n", "\r\n"),
                ("内容,日期\n" + rows).replace("\n", "\r"),
                f"Notes,\nExported,today\n\ntext,date\n{rows},\n \nTotal,2\n",
                f"sep=;\nat;content;\n2026-03-01;{LYON};\n2026-03-14;{NUTS};",
                f"```csv\ncontent\tat\n{LYON}\t2026-03-01\n{NUTS}\0\t2026-03-14\n```\n",
            ),
        )

    def test_ways_to_write_a_date(self):
        pairs = (
            ("01/03/2026", "14/03/2026"),
            ("3/1/26", "3/14/26 9:30 PM"),
            ("01.03.2026", "14.03.2026"),
            ("2026/3/1 下午3:05", "2026年3月14日"),
            ("1 Mar 2026", "Saturday, March 14th, 2026"),
            ("46082", "46095.5"),
            ("20260301", "２０２６-０３-１４"),
        )
        self.assert_all_read("a.csv", (f"content;at\n{LYON};{a}\n{NUTS};{b}" for a, b in pairs))

    def test_an_ambiguous_date_is_never_guessed(self):
        text = f"content,at\n{NUTS},01/03/2026\n"
        with self.assertRaisesRegex(HumanMemoryError, "line 2.*01/03/2026.*--dates"):
            self.bring("a.csv", text)
        self.bring("a.csv", text, dates="month-first")
        self.assertEqual(self.days(), {NUTS: "2026-01-03"})

    def test_a_stray_quote_swallows_no_rows(self):
        self.bring("a.csv", 'content,tags\n"Tall is my size,a\nI swim,b\n"Two\nlines",c\n')
        self.assertEqual(self.contents(), ['"Tall is my size', "I swim", "Two\nlines"])

    def test_a_bad_value_warns_and_a_bad_row_fails(self):
        report = self.bring(
            "a.csv",
            'content,importance,at\nI swim,#REF!,\nI ski,"0,5",n/a\nI, too, row,1,\nI run,,soon\n',
        )
        self.assertEqual(self.contents(), ["I swim", "I ski"])
        self.assertEqual(self.stored()[1].importance, 0.5)
        self.assertIn("line 2", report.warnings[0])
        self.assertEqual(
            [each[:13] for each in report.failures], ["a.csv, line 4", "a.csv, line 5"]
        )

    def test_a_lone_column_keeps_its_commas(self):
        self.bring("a.csv", f"content\n{LYON}\n")
        self.assertEqual(self.contents(), [LYON])

    def test_our_own_csv_reads_back(self):
        for words in ("=1+1 is my favourite", "'-quoted", '我讨厌香菜，\n"闻到"就想吐'):
            self.memory.remember(
                words, at="2026-03-01T09:30+08:00", tags=["a, b", "c"], pinned=True
            )
        self.memory.export(self.folder / "out.csv", format="csv")
        fields = ("content", "at", "tags", "pinned", "kind")
        before = [[getattr(each, name) for name in fields] for each in self.stored()]
        self.assertEqual(self.memory.import_from(self.folder / "out.csv").kept, 0)
        self.afresh()
        self.memory.import_from(self.folder / "out.csv")
        self.assertEqual([[getattr(each, n) for n in fields] for each in self.stored()], before)

    def test_shapes_of_json(self):
        a, b = (json.dumps({"content": words, "at": day}) for words, day in BOTH.items())
        self.assert_all_read(
            "upload",
            (
                f"\ufeff{a}\r\n \r\n{b}",
                f"// mine\n[\n{a},\n{b[:-1]},}},\n]",
                f"```json\n{a},\n{b[:-1]}, }}\n```",
                f'{{"count": 2, "memories": [\n{a},\n{b}\n]}}',
                json.dumps(json.loads(a), indent=2) + "\n" + json.dumps(json.loads(b), indent=2),
            ),
        )

    def test_another_encoding_is_named_and_never_guessed(self):
        for encoding, words in (("gb18030", NUTS), ("utf-16", NUTS), ("utf-16-le", "I swim")):
            self.afresh()
            text = f"content\n{words}\n".encode(encoding)
            with self.assertRaisesRegex(HumanMemoryError, "--encoding gb18030"):
                self.bring("a.csv", text)
            self.bring("a.csv", text, encoding=encoding)
            self.assertEqual(self.contents(), [words])
        with self.assertRaisesRegex(HumanMemoryError, "encoding 'hex'"):
            self.bring("a.csv", "content", encoding="hex")

    def test_what_no_reader_takes_is_named_with_a_way_out(self):
        for name, data, advice in (
            ("a.xlsx", b"PK\x03\x04", "Save it as CSV"),
            ("a.docx", b"PK\x03\x04", "Save it as plain text"),
            ("a.tar.gz", b"\x1f\x8b\x08", "Unpack it"),
            ("scan", b"%PDF-1.7\n%\xe2\xe3\xcf\xd3", "Save it as plain text"),
            ("page.txt", "<html>".encode("utf-16"), "Save it as plain text"),
        ):
            self.assertRaisesRegex(HumanMemoryError, advice, self.bring, name, data)


class Notes(ImportTest):
    def test_where_a_diary_keeps_its_dates(self):
        for text in (
            f"# Diary\r\n## 2026-03-01\r\n{LYON}\r\n## 2026年3月14日 周六\r\n### 午饭\r\n{NUTS}",
            f"March 1, 2026\n{LYON}\n\nSaturday 14 March 2026\n---\n{NUTS}\n",
            f"- 2026-03-01: {LYON}\n- [2026-03-14] {NUTS}\n",
            f"---\ndate: 2026-03-01\n---\n{LYON}\n\n**2026/3/14**\n\n{NUTS}\n",
            f"2026-03-01 {LYON}\n2026-03-14 {NUTS}\n",
            f"# 2026\n## December 2\n## March 1\n{LYON}\n## Sat 14 Mar\n{NUTS}\n",
            f"二〇二六年三月一日\n{LYON}\n\n三月十四日 星期六\n{NUTS}\n",
            f"# 日记 二零二六年三月一日\n{LYON}\n\n14\xa0March\xa02026\n{NUTS}\n",
            f"2025年12月30日\n\n3月1日 星期日\n{LYON}\n\n3月14日\n{NUTS}\n",
        ):
            with self.subTest(text):
                self.afresh()
                self.bring("diary.txt", text)
                self.assertEqual(self.days(), BOTH)

    def test_a_diary_that_names_no_year_says_which_was_taken(self):
        report = self.bring("a.md", f"## December 24\n{LYON}\n")
        self.assertEqual(self.days(), {LYON: "2025-12-24"})
        self.assertIn("2025", report.warnings[0])

    def test_one_speaker_is_still_not_the_owner(self):
        self.bring("a.txt", f"Ann: {LYON}\nAnn: {NUTS}\n")
        self.assertEqual([each.speaker for each in self.stored()], ["Ann", "Ann"])

    def test_dates_in_file_names(self):
        self.write("2026/03/01.md", LYON)
        self.write("日记 2026-03-14.txt", NUTS)
        self.write(".obsidian/hidden.md", "I am a setting")
        self.memory.import_from(self.folder / "in")
        self.assertEqual(self.days(), BOTH)

    def test_a_date_that_begins_a_sentence_stays_in_it(self):
        self.bring("a.md", "- 3 May 2027 is our wedding\n- 2027年5月3日是我们的婚礼\n")
        self.assertEqual(set(self.days().values()), {NOW[:10]})
        self.assertEqual(self.contents(), ["3 May 2027 is our wedding", "2027年5月3日是我们的婚礼"])

    def test_a_memory_file(self):
        self.bring(
            "MEMORY.md",
            "# Memory\n<!-- - hidden -->\n## Food\n- Allergies:\n  - peanuts\n  - 虾\n"
            "* Prefers [[green tea]]\n  in the morning\n1. Name: Ann\n- [x] Renew passport\n"
            "```\n- not a bullet\n```\n| Who | Birthday |\n|---|---|\n| Bo | 3 May |\n",
        )
        self.assertEqual(
            self.contents(),
            [
                *("Allergies: peanuts", "Allergies: 虾", "Prefers green tea\nin the morning"),
                *("Name: Ann", "Renew passport", "Who: Bo; Birthday: 3 May"),
            ],
        )
        self.assertTrue(self.stored()[4].resolved)

    def test_transcripts(self):
        for text in (
            f"2026-03-01\nMe: {LYON}\nAnn：{NUTS}\n",
            f"[2026-03-01 09:30] 我: {LYON}\n[2026-03-01 09:31] \x1b[1mAnn\x1b[0m: {NUTS}\n",
            f"3/1/26, 9:30 AM - Me: {LYON}\n3/1/26, 9:31 AM - Ann: {NUTS}\n"
            "3/14/26, 9:00 AM - Bo left the group for good",
        ):
            with self.subTest(text):
                self.afresh()
                self.bring("chat.txt", text)
                turns = [(each.speaker, each.content) for each in self.stored()]
                self.assertEqual(turns, [("user", LYON), ("Ann", NUTS)])
                self.assertEqual(set(self.days().values()), {"2026-03-01"})

    def test_messengers(self):
        pairs = (
            ("14/03/2026, 09:30 - {}: ", "14/03/2026, 09:31 - {}: "),
            ("[3/14/26, 9:30:12\u202fAM] {}: ", "\u200e[3/14/26, 9:31:00\u202fAM] {}: "),
            ("2026-03-14\xa009:30\xa0{}:\xa0", "2026-03-14\xa009:31\xa0{}:\xa0"),
            ("2026-03-14 09:30:12 {}\n", "\n2026-03-14 09:31:12 {}\n"),
            ("消息分组:好友\n\n2026-03-14 9:30:12 {}(123456)\n", "2026-03-14 9:31:12 {}<a@b.cn>\n"),
            ("{} 2026/3/14 9:30:12\n", "{} 2026年3月14日 上午9:31\n"),
            ("{}, [14.03.2026 09:30]\n", "{}, [14.03.2026 09:31]\n"),
            ("{} — 03/14/2026 9:30 AM\n", "{} — 03/14/2026 9:31 AM\n"),
        )
        long = f"{NUTS}\nand\nso\non\nand on"
        for first, second in pairs:
            for other in ("张三", "mum work 🌸", "+44 7700 900123"):
                text = f"{first.format('Ann Lee')}{LYON}\n{second.format(other)}{long}\n"
                with self.subTest(text):
                    self.afresh()
                    report = self.bring("chat.txt", text, me="ann lee", all=True)
                    turns = [(e.speaker, f"{e.at:%F %R}", e.content) for e in self.stored()]
                    self.assertEqual(
                        turns,
                        [("user", "2026-03-14 09:30", LYON), (other, "2026-03-14 09:31", long)],
                    )
                    self.assertEqual(report.warnings, [])

    def test_a_picture_is_not_a_memory(self):
        self.bring(
            "a.txt",
            f"14/03/2026, 09:30 - Ann: {LYON}\n14/03/2026, 09:31 - Bo: <Media omitted>\n"
            "\u200e[14/03/2026, 09:32:10] Bo: \u200eimage omitted\n",
            all=True,
        )
        self.assertEqual(self.contents(), [LYON])

    def test_a_chat_with_no_owner_says_how_to_name_one(self):
        report = self.bring("a.txt", f"Ann: {LYON}\nBo: {NUTS}\n")
        self.assertRegex(report.warnings[0], "Ann, Bo.*--me")
        self.memory.undo_import(report.id)
        self.bring("a.txt", f"Ann: {LYON}\nBo: {NUTS}\n", me="Bo")
        self.assertEqual([each.speaker for each in self.stored()], ["Ann", "user"])

    def test_a_message_from_someone_is_theirs(self):
        messages = [{"from": "Ann", "text": LYON}, {"from": "Bo", "text": NUTS}]
        self.bring("result.json", json.dumps({"messages": messages}), me="Bo")
        self.assertEqual([each.speaker for each in self.stored()], ["Ann", "user"])

    def test_diaries_and_memory_files_that_look_like_chats(self):
        for text in (
            f"2026-03-01 21:30:05 晴\n{LYON}\n\n2026-03-14 21:10:44 小雨\n{NUTS}\n",
            f"Created 2026-03-01 09:30\n{LYON}\nUpdated 2026-03-01 09:32\n{NUTS}\n",
            f"{LYON}.\n\n{NUTS}。\n\nShe wrote.\n[14/03/2026, 09:30] Ann: hi\n"
            "[14/03/2026, 09:31] Bo: hello\n",
            f"## User\n- {LYON}\n## Assistant\n- Answer briefly\n",
        ):
            with self.subTest(text):
                self.assertEqual(self.bring("a.md", text).formats, ["notes"])

    def test_roles_as_titles(self):
        for user, assistant in (
            ("## User", "## Assistant"),
            ("### 🧑 You", "### 🤖 ChatGPT"),
            ("**用户**", "**助手**"),
        ):
            answer = "I live in Paris.\n\n##### User\n- I hate olives"
            self.afresh()
            self.bring("a.md", f"# Chat\n{user}\n{LYON}\n{assistant}\n{answer}\n{user}\n{NUTS}\n")
            self.assertEqual(self.contents(), [LYON, NUTS])

    def test_an_assistants_long_reply_is_not_the_persons(self):
        self.bring(
            "a.md", f"**User:** {NUTS}\n\n**Assistant:** Noted.\nTip: read labels\n- I am an AI\n"
        )
        self.assertEqual(self.contents(), [NUTS])

    def test_all_keeps_every_turn(self):
        self.bring("a.txt", "Ann: Tea?\nMe: yes\nAnn: Milk?\nMe: yes\n", all=True)
        self.assertEqual(self.contents(), ["Tea?", "yes", "Milk?", "yes"])

    def test_labels_in_a_diary_are_not_speakers(self):
        report = self.bring("a.txt", f"Mood: fine\nWeather: rain\n{LYON}\nMood: good\n")
        self.assertEqual(report.formats, ["notes"])


class Parts(unittest.TestCase):
    def test_front_matter(self):
        text = '---\na: "x: \\"y\\""\nb: [1, "p, q"]\nc:\n  - true\nd: 2026-03-01 # e\n---\nBody'
        expected = {"a": 'x: "y"', "b": [1, "p, q"], "c": [True], "d": "2026-03-01"}
        self.assertEqual(front_matter.split(text), (expected, "Body"))
        self.assertEqual(front_matter.split("---\nJust prose\n---\nx")[0], {})

    def test_json_is_read_alike_wherever_a_read_ends(self):
        class Trickle(io.StringIO):
            def read(self, size):
                return super().read(3)

        items = [{"a": "汤圆😀\\", "b": [-1.5e10, True, None]}, 1234567890, "]", {}]
        self.assertEqual(list(JsonStream(Trickle(json.dumps(items))).items()), items)
