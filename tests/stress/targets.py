"""What is fuzzed. Each takes a folder, a seed and a number of cases, and returns Escapes."""

import inspect
import io
import json
import os
import random
from contextlib import closing, contextmanager, redirect_stderr

from human_memory import Memory, appraise, checks
from human_memory.exchange import front_matter, written_dates
from human_memory.interfaces.mcp import tools, wire
from human_memory.interfaces.mcp.dispatcher import Dispatcher
from human_memory.interfaces.mcp.stores import Stores
from human_memory.interfaces.operations.table import Call
from human_memory.interfaces.setup import json_files, toml_files, yaml_files

from ..support import ROOT
from . import fuzzing
from .fuzzing import ODD_VALUES, TIMES, Escapes, seeded

_REMARKS = ("I live in Oslo", "我讨厌香菜", "I must pay the rent tomorrow", "我恨老王，他骗了我")
_NOTE = """---
title: "A \\u00e9 day"
tags: [a, 'b c']
created: 2026-03-01T09:30
importance: 7
aliases:
  - one
---
# 2026-03-01
I moved to Lima. 我喜欢吃辣。
## 3/4/2026
- I must call Ann on Friday
"""
_TEXTS = {
    "note.md": _NOTE,
    "talk.txt": "[2026-03-01 09:30] Ann: I love jam\nUser: 我住在北京\nAssistant: Noted\n" * 2,
    "table.csv": 'content,date,tags\n"I like, tea",01/02/2026,a;b\n我是护士,2026-03-01,\n',
}
_CLIENT_FILES = (
    (json_files.servers("mcpServers"), '{"mcpServers": {"other": {"command": "x"}}}'),
    (json_files.HOOK_SETTINGS, '{"hooks": {"Stop": [{"hooks": [{"command": "x"}]}]}}'),
    (toml_files.SERVER_TABLES, 'a = """b"""\n[mcp_servers.other]\nargs = ["x", \'y\'] # z\n'),
    (yaml_files.PATCH_LIST, "# patches\n- insert: [{id: other}]\n"),
)
_USUAL = {
    "id": 1,
    "ids": [1],
    "content": "I like tea",
    "query": "where do I live",
    "path": "out",
    "items": [{"content": "I like jam"}],
    "canonical": "Ann",
    "alias": "Annie",
}
_COMPANIONS = {
    "config": {"name": "half_life.event"},
    "reflect": {"thought": "They seem settled", "sources": [1]},
    "import_from": {"path": "seed.json"},
}


def _filled(folder, profile="default"):
    memory = Memory(folder / "memory.db", profile, models=False)
    memory.remember_many({"content": remark, "at": TIMES[0]} for remark in _REMARKS)
    return memory


def _look_at(memory, at):
    """Whatever got in must be readable by everything that reads."""
    for read in (memory.digest, memory.mood, memory.plans, memory.reflect, memory.stats):
        read(at=at)
    for record in memory.list(limit=5, at=at):
        memory.explain(record.id, at=at)


def talk(folder, seed, count):
    """Dates, words, claims and secrets, through the calls that read them."""
    escapes = Escapes()
    with _filled(folder) as memory:
        for number, chance in enumerate(seeded(seed, count)):
            words, at = fuzzing.text(chance), chance.choice(TIMES)
            for call in (memory.remember, memory.listen, memory.recall, memory.context):
                with escapes.watching((call.__name__, words, at)):
                    call(words, at=at)
            if number % 25 == 0:
                with escapes.watching(("reading after", words, at)):
                    _look_at(memory, at)
                    memory.consolidate(dry_run=True, at=at)
    return escapes


def small_parsers(_, seed, count):
    escapes = Escapes()
    for chance in seeded(seed, count):
        words = fuzzing.text(chance, 6)
        note = fuzzing.mutated_bytes(chance, _NOTE.encode()).decode(errors="replace")
        time = fuzzing.mutated_bytes(chance, chance.choice(TIMES).encode()).decode(errors="replace")
        with escapes.watching(("front matter", note)):
            front_matter.split(note)
        for written in (words, time):
            with escapes.watching(("time", written)):
                checks.instant("at", written).timestamp()
            with escapes.watching(("written date", written)):
                written_dates.read(written)
            with escapes.watching(("date in a line", written)):
                written_dates.leading(written, lambda: None)
                written_dates.within(written, lambda: None)
        format, sample = chance.choice(_CLIENT_FILES)
        sample = format.write(sample, ["python", "mcp"]).encode()
        name = "settings.json" if sample.startswith(b"{") else "settings"
        settings = fuzzing.mutated_file(chance, name, sample).decode(errors="replace")
        with escapes.watching(("client settings", settings)):
            format.read(settings)
            format.write(format.write(settings, ["python", "mcp"]), None)
    return escapes


def importers(folder, seed, count):
    escapes = Escapes()
    samples = {name: text.encode() for name, text in _TEXTS.items()}
    samples |= {p.name: p.read_bytes() for p in sorted((ROOT / "tests/data/samples").iterdir())}
    with _filled(folder) as memory:
        memory.update(1, content="I live in Lima", tags=["home"], sources=[2])
        memory.alias("Ann", "Annie")
        for name in ("json", "csv"):
            memory.export(folder / f"own.{name}", name)
            samples[f"own.{name}"] = (folder / f"own.{name}").read_bytes()
    for number, chance in enumerate(seeded(seed, count)):
        name = chance.choice([*samples, *["own.json"] * 4])
        (folder / name).write_bytes(fuzzing.mutated_file(chance, name, samples[name]))
        memory = Memory(folder / "memory.db", f"p{number}", models=False)
        with memory, escapes.watching((name, seed, number)):
            memory.import_from(folder / name, all=chance.random() < 0.5)
            _look_at(memory, TIMES[0])
    return escapes


def _requests(chance):
    tool = chance.choice(tools.listed())
    offered = tool["inputSchema"].get("properties", {})
    names = [*tool["inputSchema"].get("required", ()), *chance.sample(list(offered), bool(offered))]
    arguments = {name: _USUAL.get(name, 1) for name in names}
    method = chance.choice(("initialize", "resources/read", "prompts/get", *["tools/call"] * 9))
    params = {"name": tool["name"], "arguments": arguments, "protocolVersion": "2025-03-26"}
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params | {"uri": "a"}}
    yield fuzzing.mutated_bytes(chance, json.dumps(request).encode())
    yield json.dumps(fuzzing.mutated_json(chance, chance.choice((request, [request])))).encode()
    request["params"]["arguments"] = fuzzing.mutated_json(chance, arguments)
    yield json.dumps(request).encode()


def json_rpc(folder, seed, count):
    """The dispatcher outlives any bug, but prints it; so nothing may be printed."""
    escapes = Escapes()
    _filled(folder).close()
    call = Call(open=None, interface="mcp", db=str(folder / "memory.db"), profile="default")
    with closing(Stores(call)) as stores:
        dispatcher = Dispatcher(stores)
        for message in (m for chance in seeded(seed, count) for m in _requests(chance)):
            with escapes.watching(message[:400]), redirect_stderr(io.StringIO()) as printed:
                if reply := dispatcher.handle(message):
                    json.loads(wire.encode(reply.message))
            if printed.getvalue():
                escapes.found.setdefault(printed.getvalue()[-300:], message[:400])
    return escapes


@contextmanager
def _inside(folder):
    """Odd values are used as file names too."""
    before = os.getcwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


def _slots():
    """(call, argument, the usual arguments) for every argument of every public call."""
    calls = {n: f for n, f in inspect.getmembers(Memory, inspect.isfunction) if n[0] != "_"}
    for call, function in calls.items():
        parameters = list(inspect.signature(function).parameters.values())[1:]
        named = [p for p in parameters if p.kind != p.VAR_KEYWORD]
        usual = {p.name: _USUAL[p.name] for p in named if p.default is p.empty}
        fields = [*checks.FIELDS, "said"] if named != parameters else []
        for name in dict.fromkeys([*(p.name for p in named), *fields]):
            yield call, name, usual | _COMPANIONS.get(call, {})


def arguments(folder, seed, count):
    """Each argument in turn gets `count` of the odd values."""
    escapes, chance = Escapes(), random.Random(seed)
    values = list(enumerate(ODD_VALUES))
    with _inside(folder), _filled(folder) as memory:
        memory.export("seed.json")
        for call, name, usual in _slots():
            for number, value in chance.sample(values, min(count, len(values))):
                with escapes.watching(f"{call}({name}=ODD_VALUES[{number}])"):
                    getattr(memory, call)(**usual | {name: value})
                if call.startswith("delete") and not memory.list():
                    memory.remember("I like figs")
            with escapes.watching(f"reading after {call}({name})"):
                _look_at(memory, TIMES[0])
            with escapes.watching("waking"):
                memory.wake(1)
        for number, value in values:
            with escapes.watching(f"appraise(ODD_VALUES[{number}])"):
                appraise("I fly home tomorrow", value)
                appraise(value)
            for given in ({"path": value or "other.db"}, {"path": "other.db", "profile": value}):
                with escapes.watching(f"Memory({list(given)[-1]}=ODD_VALUES[{number}])"):
                    Memory(**given).close()
    return escapes
