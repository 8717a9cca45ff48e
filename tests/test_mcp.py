"""The MCP server as a client meets it: a real process, on standard input and output."""

import json
import re
import shlex
import subprocess
import sys

from human_memory.interfaces.mcp import wire
from human_memory.interfaces.mcp.dispatcher import Dispatcher
from human_memory.interfaces.mcp.stores import Stores
from human_memory.interfaces.operations.table import CLI, Call

from .support import ROOT, StoreTest

PREFIX = "io.modelcontextprotocol/"
MODERN = {PREFIX + "protocolVersion": "2026-07-28", PREFIX + "clientCapabilities": {}}
# Every tool, in an order in which each call succeeds on a new store. The names and arguments of
# the first fourteen are those of human-memory 0.1.
EVERY_TOOL = {
    "memory_remember": {
        "content": "我讨厌香菜，闻到就想吐",
        "kind": "preference",
        "importance": 0.8,
        "trigger_terms": ["cilantro"],
        "entity": "香菜",
        "profile": "default",
    },
    "memory_recall": {"query": "cilantro", "top_k": 5, "profile": "default"},
    "memory_list": {"status": "active", "limit": 30, "profile": "default"},
    "memory_pin": {"id": 1, "pinned": False},
    "memory_sleep": {"id": 1},
    "memory_resolve": {"id": 1},
    "memory_delete": {"id": 1, "hard": False},
    "memory_wake": {"id": 1},
    "memory_explain": {"id": 1},
    "memory_stats": {"profile": "default"},
    "memory_alias": {"canonical": "香菜", "alias": "芫荽"},
    "memory_mood": {"days": 14, "profile": "default"},
    "memory_update": {"id": 1, "content": "我特别讨厌香菜", "kind": "preference"},
    "memory_export": {"path": "all.json", "profile": "default"},
    "memory_listen": {"content": "I am allergic to peanuts. What can I cook?"},
    "memory_digest": {},
    "memory_reflect": {},
}


def request(method, id=1, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def tool(name, **arguments):
    return request("tools/call", name=f"memory_{name}", arguments=arguments)


def text_of(reply):
    return reply["result"]["content"][0]["text"]


class Stdio(StoreTest):
    def talk(self, *messages, options=(), env=None):
        """Every line that the server wrote before it exited at the end of its input."""
        lines = [m if isinstance(m, bytes) else json.dumps(m).encode() for m in messages]
        self.done = subprocess.run(
            [sys.executable, ROOT / "mcp_server.py", *options],
            input=b"\n".join(lines),
            capture_output=True,
            env=self.environment(**env or {}),
            cwd=self.folder,
            timeout=120,
        )
        self.assertEqual((self.done.returncode, self.done.stderr), (0, b""))
        return [json.loads(line) for line in self.done.stdout.splitlines()]

    def test_each_bad_line_gets_an_error_and_the_server_lives(self):
        bad = {
            b"{bad": -32700,
            b"null": -32600,
            b"[]": -32600,
            b"\xff\xfe": -32700,
            b"[" * 200_000: -32700,
            b'{"jsonrpc":"2.0","id":NaN,"method":"ping"}': -32700,
            b'{"jsonrpc":"2.0","id":null,"method":"ping"}': -32600,
            b'{"jsonrpc":"2.0","id":true,"method":"ping"}': -32600,
            b'{"jsonrpc":"2.0","id":1,"method":7}': -32600,
            b'{"id":1,"method":"ping"}': -32600,
            b'{"jsonrpc":"2.0","id":1,"method":"ping","params":[1]}': -32602,
            b"x" * (wire.MAX_MESSAGE_BYTES + 10): -32600,
        }
        *errors, last = self.talk(*bad, b" \r", request("ping", 0), options=["--json"])
        self.assertEqual([reply["error"]["code"] for reply in errors], list(bad.values()))
        self.assertEqual(last, {"jsonrpc": "2.0", "id": 0, "result": {}})

    def test_text_reads_back_the_same_in_any_locale(self):
        said = "今天很开心🎉 Đà Nẵng"
        line = json.dumps(tool("remember", content=said), ensure_ascii=False)
        for encoding in ("gbk", "cp1252"):
            sent = f"\ufeff{line}\r".encode()
            replies = self.talk(sent, tool("list"), env={"PYTHONIOENCODING": encoding})
            self.assertIn(said, text_of(replies[1]))
            self.assertNotIn(b"\\u", self.done.stdout)

    def test_half_an_emoji_is_stored_and_echoed_without_harm(self):
        [reply] = self.talk(tool("remember", content="I love skiing \ud83d") | {"id": "\ud83d"})
        self.assertEqual((reply["id"], reply["result"]["isError"]), ("\ud83d", False))

    def test_a_named_profile_seals_the_server(self):
        self.open(profile="work").remember("The launch is in March")
        other = tool("list", profile="work")
        self.assertIn("launch", text_of(self.talk(other)[0]))
        for sealed in ("default", "guest"):
            refused, own = self.talk(
                other, tool("list", profile=sealed), options=["--profile", sealed]
            )
            self.assertTrue(refused["result"]["isError"])
            self.assertNotIn("launch", text_of(refused))
            self.assertEqual(text_of(own), "No memories.")

    def test_a_handshake_creates_nothing(self):
        new = self.folder / "new"
        self.talk(request("initialize"), request("tools/list"), options=["--db", new / "m.db"])
        self.assertFalse(new.exists())

    def test_a_store_that_cannot_be_opened_is_told_to_the_model(self):
        replies = self.talk(tool("stats"), request("ping"), options=["--db", self.folder])
        self.assertIn("is a folder", text_of(replies[0]))
        self.assertEqual(replies[1]["result"], {})

    def test_hard_delete_is_soft_and_names_a_command_that_erases_from_any_shell(self):
        self.memory.remember("My old address was Elm Street")
        [reply] = self.talk(tool("delete", id=1, hard=True))
        self.assertEqual(len(self.memory.list(status="deleted")), 1)
        words = shlex.split(text_of(reply).partition("human-memory ")[2])
        self.cli(*words, env={"MEMORY_DB": str(self.folder / "other.db")})
        self.assertEqual(self.memory.list(status="deleted"), [])

    def test_a_server_that_was_used_has_done_the_daily_consolidation(self):
        self.memory.remember("I live in Oslo")
        self.talk(tool("stats"))
        self.assertIsNone(self.memory.consolidate_daily())


class InProcess(StoreTest):
    def setUp(self):
        super().setUp()
        stores = Stores(Call(open=None, interface=CLI, db=str(self.path)))
        self.addCleanup(stores.close)
        self.dispatcher = Dispatcher(stores)

    def send(self, message):
        reply = self.dispatcher.handle(json.dumps(message).encode())
        return reply and json.loads(wire.encode(reply.message))

    def result(self, method, **params):
        return self.send(request(method, **params))["result"]

    def code(self, method, **params):
        return self.send(request(method, **params))["error"]["code"]

    def use(self, name, *, fails=False, **arguments):
        reply = self.send(tool(name, **arguments))
        self.assertEqual(reply["result"]["isError"], fails, reply)
        return text_of(reply)


class Protocol(InProcess):
    def test_the_handshake_echoes_a_legacy_revision_and_never_offers_the_modern_one(self):
        for asked in ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"):
            self.assertEqual(
                self.result("initialize", protocolVersion=asked)["protocolVersion"], asked
            )
        for asked in ("2026-07-28", "1.0", None, {}):
            result = self.result("initialize", protocolVersion=asked)
            self.assertEqual(result["protocolVersion"], "2025-11-25")

    def test_the_instructions_fit_what_clients_show_and_name_real_tools(self):
        instructions = self.result("server/discover", _meta=MODERN)["instructions"]
        self.assertLess(len(instructions.encode()), 2_000)
        self.assertLessEqual(set(re.findall(r"memory_\w+", instructions)), EVERY_TOOL.keys())

    def test_only_modern_results_have_modern_fields(self):
        for method in ("tools/list", "prompts/list", "resources/list", "resources/templates/list"):
            self.assertEqual(len(self.result(method, _meta={"progressToken": 1})), 1)
            modern = self.result(method, _meta=MODERN)
            fields = modern["resultType"], modern["ttlMs"], modern["cacheScope"]
            self.assertEqual(fields, ("complete", 0, "private"))

    def test_modern_requests_are_checked(self):
        self.assertEqual(self.code("server/discover"), -32602)
        self.assertEqual(self.code("ping", _meta=MODERN), -32601)
        later = MODERN | {PREFIX + "protocolVersion": "2099-01-01"}
        error = self.send(request("tools/list", _meta=later))["error"]
        self.assertEqual((error["code"], error["data"]["requested"]), (-32022, "2099-01-01"))

    def test_what_does_not_exist(self):
        self.assertEqual(self.code("nothing"), -32601)
        self.assertEqual(self.code("resources/read", uri="memory://nothing"), -32002)
        self.assertEqual(self.code("resources/read", uri="memory://nothing", _meta=MODERN), -32602)
        self.assertEqual(self.code("tools/list", cursor=""), -32602)
        self.assertEqual(self.code("tools/call", name="memory_stats", arguments=[]), -32602)
        for name in ("memory_import", "memory_serve", None, []):
            self.assertEqual(self.code("tools/call", name=name), -32602)
            self.assertEqual(self.code("prompts/get", name=name), -32602)

    def test_notifications_and_responses_get_no_answer(self):
        notification = {"jsonrpc": "2.0", "method": "notifications/unheard-of"}
        for message in (notification, [notification], {"jsonrpc": "2.0", "id": 1, "result": {}}):
            self.assertIsNone(self.send(message))

    def test_a_batch(self):
        pong, *refused = self.send([request("ping", "a"), request("initialize"), 5])
        self.assertEqual(pong["id"], "a")
        self.assertEqual([reply["error"]["code"] for reply in refused], [-32600, -32600])

    def test_the_digest_is_a_tool_a_resource_and_a_prompt(self):
        self.use("remember", content="My name is Ingrid")
        digest = self.use("digest")
        self.assertIn("Ingrid", digest)
        [resource] = self.result("resources/list")["resources"]
        read = self.result("resources/read", uri=resource["uri"])
        self.assertEqual(read["contents"][0]["text"], digest)
        prompt = self.result("prompts/get", name="digest")
        self.assertEqual(prompt["messages"][0]["content"]["text"], digest)


class Tools(InProcess):
    def test_the_list_is_the_seventeen_tools_in_ten_thousand_characters(self):
        reply = self.send(request("tools/list", _meta=MODERN))
        self.assertCountEqual([each["name"] for each in reply["result"]["tools"]], EVERY_TOOL)
        self.assertLessEqual(len(json.dumps(reply)), 10_000)

    def test_schemas_keep_to_what_every_client_accepts(self):
        for each in self.result("tools/list")["tools"]:
            schema = each["inputSchema"]
            self.assertLessEqual(schema.keys(), {"type", "properties", "required"})
            self.assertLessEqual(set(schema.get("required", ())), schema["properties"].keys())
            for field in schema["properties"].values():
                self.assertEqual(field.keys() - {"enum", "items"}, {"type", "description"})
                self.assertEqual(field["type"] == "array", "items" in field)

    def test_every_tool_works_and_those_marked_read_only_write_nothing(self):
        hints = {each["name"]: each["annotations"] for each in self.result("tools/list")["tools"]}
        self.use("stats")
        for name, arguments in EVERY_TOOL.items():
            before = self.memory.store.sql.execute("PRAGMA data_version").fetchone()
            self.assertTrue(self.use(name.removeprefix("memory_"), **arguments))
            if hints[name]["readOnlyHint"]:
                after = self.memory.store.sql.execute("PRAGMA data_version").fetchone()
                self.assertEqual(after, before, name)
        destructive = [name for name in hints if hints[name]["destructiveHint"]]
        self.assertCountEqual(destructive, ["memory_update", "memory_delete"])

    def test_loosely_typed_arguments_work(self):
        self.use("remember", content="I have asthma", tags='["health"]', due="", entity=None)
        self.use("pin", id="1", pinned="true")
        self.assertEqual(self.memory.get(1).tags, ["health"])
        self.assertIn("pinned", self.use("recall", query="asthma", top_k=3.0, tags="health"))

    def test_errors_say_how_to_fix_the_call(self):
        self.assertIn("preference", self.use("remember", content="x", kind="banana", fails=True))
        self.assertIn("content", self.use("remember", text="x", fails=True))
        self.assertIn("id", self.use("delete", fails=True))
        self.assertIn("99", self.use("explain", id=99, fails=True))

    def test_no_value_of_any_argument_is_an_internal_error(self):
        self.use("remember", content="I live in Oslo")
        odd = (-1, 10**30, 1e300, True, "\0", "9" * 5_000, [[]], {"a": 1}, "0001-01-01")
        for each in self.result("tools/list")["tools"]:
            name = each["name"]
            for field in [*each["inputSchema"]["properties"], "profile"]:
                for value in odd:
                    arguments = EVERY_TOOL[name] | {field: value}
                    reply = self.send(request("tools/call", name=name, arguments=arguments))
                    self.assertIn("result", reply, (name, field, value))

    def test_what_is_for_the_owner_alone_is_refused(self):
        self.use("remember", content="I live in Oslo")
        self.use("delete", all=True, yes=True, fails=True)
        self.use("remember", content="password: hunter2", keep_secrets=True, fails=True)
        self.assertEqual(len(self.memory.list()), 1)

    def test_exports_land_only_in_the_exports_folder(self):
        for path in ("../../.bashrc", "../out.json", str(self.folder / "out.json")):
            self.use("export", path=path, fails=True)
        self.use("export", path="out.json")
        self.use("export", path="out.json", fails=True)
        self.assertEqual(list(self.folder.rglob("out.json")), [self.folder / "exports/out.json"])

    def test_replies_are_bounded_and_pages_miss_nothing(self):
        self.memory.remember_many(
            {"content": f"Garden note {n}: " + "tomatoes and beans, " * 30, "ref": n}
            for n in range(60)
        )
        self.assertLessEqual(len(self.use("recall", query="tomatoes", top_k=10**6)), 10_000)
        seen, offset = [], ["0"]
        while offset:
            page = self.use("list", limit=10**6, offset=offset[0])
            self.assertLessEqual(len(page), 10_000)
            seen += re.findall(r"^#(\d+)", page, re.MULTILINE)
            offset = re.findall(r"continue with offset (\d+)", page)
        self.assertCountEqual(map(int, seen), range(1, 61))

    def test_a_long_memory_is_read_in_parts(self):
        self.use("remember", content="长长的日记。" * 1_500 + "结尾")
        first = self.use("explain", id=1)
        self.assertIn("history", first)
        self.assertNotIn("结尾", first)
        self.assertIn(
            "结尾", self.use("explain", id=1, offset=re.findall(r"offset (\d+)", first)[0])
        )

    def test_many_profiles_stay_apart(self):
        for number in range(40):
            self.use("remember", content=f"My locker is number {number}", profile=f"p{number}")
        self.assertRegex(self.use("list", profile="p0"), r"\A#1 .* number 0\Z")
