"""Eight clients at once on one new file: two each of the library, the CLI, stdio MCP and HTTP MCP.

Each client is served by a process of its own.
"""

import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from human_memory import Memory

from ..support import ROOT
from .checkup import faults_in

_LIBRARY = """
import sys
from human_memory import Memory
with Memory(sys.argv[1], models=False) as memory:
    for number, line in enumerate(sys.stdin):
        call, words = line.strip().split(" ", 1)
        print(ascii(getattr(memory, call)(words)), flush=True)
        if number % 400 == 5:
            memory.consolidate()
            memory.delete(memory.remember(f"passing {words}", ref=words).id, hard=True)
"""
_ARGUMENT = {"remember": "content", "recall": "query"}


class Refused(Exception):
    """A call did not do what it was asked."""


def _command(path, *words):
    return [sys.executable, str(ROOT / "memcli.py"), *words, f"--db={path}"]


@contextmanager
def _by_lines(command, env):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, env=env, encoding="utf-8", **pipes) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            return process.stdout.readline()

        yield ask
    if process.returncode:
        raise Refused(f"it ended with status {process.returncode}")


@contextmanager
def _library(path, env):
    with _by_lines([sys.executable, "-c", _LIBRARY, str(path)], env) as ask:
        yield lambda call, words: ask(f"{call} {words}")


@contextmanager
def _cli(path, env):
    def run(call, words):
        command = _command(path, {"remember": "add"}.get(call, call), words)
        done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8")
        if done.returncode or done.stderr:
            raise Refused(done.stderr)
        return done.stdout

    yield run


def _over_mcp(send):
    def run(call, words):
        params = {"name": f"memory_{call}", "arguments": {_ARGUMENT[call]: words}}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        reply = json.loads(send(json.dumps(request)))
        if reply.get("result", {}).get("isError") is not False:
            raise Refused(reply)
        return reply["result"]["content"][0]["text"]

    return run


@contextmanager
def _stdio(path, env):
    with _by_lines(_command(path, "mcp"), env) as ask:
        yield _over_mcp(ask)


@contextmanager
def _http(path, env):
    command = _command(path, "serve", "--port=0")
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = server.stdout.readline().partition("http://")[2].split()[0]
            headers = {"Authorization": f"Bearer {Path(f'{path}-token').read_text().strip()}"}
            with closing(HTTPConnection(address, timeout=150)) as connection:

                def post(message):
                    connection.request("POST", "/mcp", message, headers)
                    return connection.getresponse().read()

                yield _over_mcp(post)
        finally:
            server.terminate()


_CLIENTS = (_library, _cli, _stdio, _http) * 2


def crowd(folder, env, *, rounds, seconds=0):
    """Each client writes and reads back at least `rounds` times, and for at least `seconds`.

    Returns the writes of each kind of client, the longest that one took, and every fault found.
    """
    path, end = Path(folder, "shared", "memory.db"), time.monotonic() + seconds
    written, waits, faults = {}, [0.0], []

    def work(number, client):
        with client(path, env) as run:
            done = 0
            while done < rounds or time.monotonic() < end:
                word, start = f"zc{number}n{done}x", time.monotonic()
                run("remember", f"I like {word}")
                waits.append(time.monotonic() - start)
                written[word], done = client.__name__.strip("_"), done + 1
                if f"I like {word}" not in run("recall", word):
                    raise Refused(f"{word} was stored, and not recalled")

    with ThreadPoolExecutor(len(_CLIENTS)) as pool:
        runs = [pool.submit(work, number, client) for number, client in enumerate(_CLIENTS)]
    faults += [repr(run.exception()) for run in runs if run.exception()]
    faults += faults_in(path)
    with Memory(path, models=False) as memory:
        stored = Counter(row.content.removeprefix("I like ") for row in memory.list())
    faults += [f"{w} is stored {stored[w]} times" for w in {*written, *stored} if stored[w] != 1]
    return Counter(written.values()), max(waits), faults
