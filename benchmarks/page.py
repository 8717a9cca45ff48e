"""How long the map takes to write and to open, and whether search reaches beyond what it draws."""

from __future__ import annotations

import io
import json
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from human_memory import Memory
from human_memory.interfaces.http.messages import Request
from human_memory.interfaces.operations.table import WEB, Call
from human_memory.interfaces.web import routes

from .workload import NOW, ROOT, Figure, Workload, run, timed

_RUNS = range(3)
_PROBES = 100


def measure(workload: Workload) -> Iterator[Figure]:
    for size in workload.sizes(10_000, 100_000):
        yield from _at_size(workload, size)


def _at_size(workload: Workload, size: int) -> Iterator[Figure]:
    store, page = workload.store(size), workload.scratch("map").with_name("map.html")
    words = ["map", str(page), "--db", str(store), "--at", NOW.isoformat(), "--json"]
    command = [sys.executable, str(ROOT / "memcli.py"), *words]
    drawn = json.loads(run(command))["drawn"]
    seconds = timed(_RUNS, lambda _: run(command)).median / 1e3
    megabytes = page.stat().st_size / 1e6
    written = f"{seconds:.2f} s, {drawn:,} stars, {megabytes:.1f} MB"
    yield Figure(f"map written, {size:,} memories", written)
    yield from _in_a_browser(page, size)
    if drawn < size:
        yield Figure(f"live search finds undrawn, {size:,}", _reach(store))


def _in_a_browser(page: Path, size: int) -> Iterator[Figure]:
    driver = import_module("tests.browser")  # by name, because the tests carry no types
    if not driver.CHROMIUM:
        yield Figure(f"map opened, {size:,}", "not measured: Chromium is not on PATH")
        return
    with driver.Browser() as browser:
        start = time.perf_counter()
        browser.open(page.as_uri(), 1440, 860)
        browser.drawn()
        yield Figure(f"map opened and drawn, {size:,}", f"{time.perf_counter() - start:.2f} s")
        drag = timed(range(10), lambda _: browser.drag((700, 400), (720, 410)))
        yield Figure(f"one drag redrawn, no GPU, {size:,}", str(drag))


def _reach(store: Path) -> str:
    """Ask for memories that are not drawn, each by its own words, as the page's search does."""
    with Memory(store, models=False) as memory:
        call = Call(open=lambda: memory, interface=WEB)

        def ask(name: str, **arguments: object) -> bytes:
            body = json.dumps(arguments | {"at": NOW.isoformat()}).encode()
            request = Request("POST", f"/api/{name}", {}, {}, len(body), io.BytesIO(body))
            response = routes.respond(request, call)
            assert response is not None and isinstance(response.body, bytes)
            return response.body

        sky = json.loads(ask("snapshot"))["sky"]
        undrawn = sorted(set(range(1, sky["total"] + 1)) - {star["id"] for star in sky["stars"]})
        probes = undrawn[:: max(1, len(undrawn) // _PROBES)][:_PROBES]
        found = 0
        for id in probes:
            hits = json.loads(ask("recall", query=memory.get(id).content, top_k=50, touch=False))
            found += id in [hit["id"] for hit in hits]
    return f"{found} of {len(probes)}"
