"""Nonsense gives a refusal or a result, and the limits are the ones that the manual states."""

import re

from human_memory import HumanMemoryError, checks
from human_memory.calls import living
from human_memory.exchange import detecting, files, streaming
from human_memory.interfaces.mcp import dispatcher, wire
from human_memory.interfaces.operations.table import REPLY_CHARACTERS
from human_memory.interfaces.web import routes

from .stress import targets
from .stress.growth import SHAPES
from .support import ROOT, StoreTest


class Fuzzing(StoreTest):
    def test_only_refusals_come_out(self):
        cases = {"talk": 150, "small_parsers": 500, "importers": 100, "json_rpc": 200}
        for name, count in (cases | {"arguments": 100}).items():
            with self.subTest(name):
                (self.folder / name).mkdir()
                escapes = getattr(targets, name)(self.folder / name, 1, count)
                self.assertEqual(escapes.found, {})
                self.assertGreater(escapes.outcomes["accepted"], count / 3)

    def test_repetitive_text_is_stored_whole(self):
        for name, shape in SHAPES.items():
            with self.subTest(name):
                receipt = self.memory.remember(shape(1_500), ref=name, keep_secrets=True)
                self.assertEqual(self.memory.get(receipt.id).content, shape(1_500))

    def test_a_remark_is_not_taken_for_a_long_memory_that_has_its_words(self):
        self.memory.remember("I really love green tea. " * 400)
        self.assertEqual(self.memory.listen("I love green tea").kept[0].action, "created")


class Limits(StoreTest):
    def test_the_manual_agrees_with_the_constants(self):
        page = (ROOT / "docs/limits.md").read_text("utf-8")
        rows = re.findall(r"^\| ([^|]+) \| ([\d,]+) ", page, re.MULTILINE)
        self.assertEqual(
            {name: int(figure.replace(",", "")) for name, figure in rows},
            {
                "A memory": checks.MAX_MEMORY,
                "A query": checks.MAX_QUERY,
                "A diary given to `listen`": checks.MAX_DIARY,
                "A name or key": checks.MAX_LABEL,
                "A list on one memory": checks.MAX_ITEMS,
                "`max_chars`": living._LONGEST_PROMPT,
                "`mood` and `reflect`": living._LONGEST_REPORT_DAYS,
                "`plans`": living._LONGEST_AGENDA_DAYS,
                "An MCP message": wire.MAX_MESSAGE_BYTES,
                "An MCP reply": REPLY_CHARACTERS,
                "A JSON-RPC batch": dispatcher._LARGEST_BATCH,
                "A call from the page": routes._LONGEST_CALL >> 20,
                "An upload from the page": routes._LONGEST_UPLOAD >> 30,
                "A text or Markdown file": detecting.MAX_NOTES,
                "A JSON record": streaming.MAX_ITEM,
                "An archive": files.MAX_MEMBERS,
                "Archives within archives": files.MAX_DEPTH,
                "Unpacked in one import": files.MAX_UNPACKED >> 30,
                "A large member of an archive": files.MAX_RATIO,
            },
        )

    def test_one_past_a_limit_is_refused_with_the_limit(self):
        for limit, call in (
            (checks.MAX_MEMORY, lambda size: self.memory.remember("a" * size)),
            (checks.MAX_QUERY, lambda size: self.memory.recall("a" * size)),
            (checks.MAX_DIARY, lambda size: self.memory.listen("a" * size)),
            (checks.MAX_LABEL, lambda size: self.memory.remember("a", ref="a" * size)),
            (checks.MAX_ITEMS, lambda size: self.memory.remember("a", tags=["a"] * size)),
        ):
            self.assertRaisesRegex(HumanMemoryError, f"limit is {limit:,}", call, limit + 1)
        self.assertEqual(self.memory.list(), [])
