"""What the MCP servers add to a recall, and how they take many clients at once."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import median

from human_memory import Memory
from human_memory.interfaces.mcp import tools

from .workload import ROOT, Figure, Workload, timing

_CLIENTS, _CALLS_EACH, _WRITE_EVERY = 16, 100, 5


def measure(workload: Workload) -> Iterator[Figure]:
    size = min(100_000, workload.largest)
    listed = tools.listed()
    yield Figure("tool list", f"{len(listed)} tools, {len(json.dumps(listed)):,} characters")
    yield _stdio(workload, size)
    yield _http(workload, size)


def message(tool: str, **arguments: object) -> bytes:
    params = {"name": f"memory_{tool}", "arguments": arguments}
    return json.dumps(
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    ).encode()


def _succeeded(reply: bytes) -> bool:
    return json.loads(reply).get("result", {}).get("isError") is False


def launch(path: Path, *words: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, str(ROOT / "memcli.py"), *words, f"--db={path}"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def ask(server: subprocess.Popen[bytes], tool: str, **arguments: object) -> None:
    assert server.stdin and server.stdout
    server.stdin.write(message(tool, **arguments) + b"\n")
    server.stdin.flush()
    reply = server.stdout.readline()
    assert _succeeded(reply), reply


def _stdio(workload: Workload, size: int) -> Figure:
    """Each question goes once to the server and once to the library, on twin stores."""
    served: list[float] = []
    direct: list[float] = []
    with launch(workload.copy(size), "mcp") as server, Memory(workload.copy(size)) as memory:
        sides: list[tuple[Callable[[str], object], list[float]]] = [
            (lambda query: ask(server, "recall", query=query), served),
            (memory.recall, direct),
        ]
        for query in workload.questions():
            sides.reverse()  # whichever goes second finds the processor's caches warm
            for recall, seconds in sides:
                began = time.perf_counter()
                recall(query)
                seconds.append(time.perf_counter() - began)
    added = median(a - b for a, b in zip(served, direct, strict=True)) * 1e3
    return Figure(
        f"recall over stdio, {size:,}",
        f"{timing(served)}; library {timing(direct)}; adds {added:.2f} ms",
    )


def _http(workload: Workload, size: int) -> Figure:
    path, questions, count = workload.copy(size), workload.questions(), _CLIENTS * _CALLS_EACH
    messages = [
        message("recall", query=questions[n % len(questions)])
        if n % _WRITE_EVERY
        else message("remember", content=text)
        for n, text in enumerate(workload.texts(count, seed=3))
    ]
    with launch(path, "serve", "--port=0") as server, ThreadPoolExecutor(_CLIENTS) as pool:
        assert server.stdout
        try:
            address = server.stdout.readline().decode().partition("http://")[2].split()[0]
            token = Path(f"{path}-token").read_text().strip()
            start = time.perf_counter()
            runs = pool.map(
                lambda n: _client(address, token, messages[n::_CLIENTS]), range(_CLIENTS)
            )
            seconds = [taken for run in runs for taken in run]
            rate = count / (time.perf_counter() - start)
        finally:
            server.terminate()
    return Figure(
        f"{_CLIENTS} HTTP clients, 1 call in {_WRITE_EVERY} a write, {size:,}",
        f"{count - len(seconds)} errors in {count:,}; {rate:,.0f} a second; {timing(seconds)}",
    )


def _client(address: str, token: str, messages: Sequence[bytes]) -> list[float]:
    """The seconds taken by each call that succeeded."""
    seconds = []
    with closing(HTTPConnection(address, timeout=60)) as connection:
        for message in messages:
            start = time.perf_counter()
            try:
                connection.request("POST", "/mcp", message, {"Authorization": f"Bearer {token}"})
                if _succeeded(connection.getresponse().read()):
                    seconds.append(time.perf_counter() - start)
            except (OSError, HTTPException):
                connection.close()
    return seconds
