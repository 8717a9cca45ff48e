"""Vector search at scale; and, with sentence-transformers, what an embedding model adds."""

from __future__ import annotations

import json
import os
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib import import_module
from importlib.util import find_spec
from math import hypot
from unittest import mock

from human_memory import Memory
from human_memory.store import entries, vectors

from . import baseline, sets
from .workload import Figure, Workload, timed

Encode = Callable[[list[str]], Sequence[Sequence[float]]]
_DIMENSIONS = 384  # as MiniLM has
_PARTS = 400  # a made-up vector is the sum of two out of this many random ones
_QUERIES = 40


@contextmanager
def serving(encode: Encode) -> Iterator[None]:
    """Serve a model on loopback, with the MEMORY_EMBED_ variables pointing to it."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            data = [{"embedding": list(map(float, vector))} for vector in encode(texts)]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"data": data}).encode())

        def log_message(self, *_: object) -> None:
            """Silent."""

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        values = {"BASE_URL": url, "MODEL": "bench", "API_KEY": "", "TIMEOUT": "60", "EXTRA": ""}
        try:
            with mock.patch.dict(os.environ, {"MEMORY_EMBED_" + n: v for n, v in values.items()}):
                yield
        finally:
            server.shutdown()


@contextmanager
def embedded(bank: sets.Row) -> Iterator[sets.Search]:
    with sets.loaded(bank) as memory:
        if failure := memory.embed().failure:
            raise RuntimeError(failure)
        yield sets.searcher(memory)


def _made_up_vectors() -> Iterator[list[float]]:
    chance = random.Random(3)
    parts = [[chance.gauss(0, 1) for _ in range(_DIMENSIONS)] for _ in range(_PARTS)]
    while True:
        summed = list(map(float.__add__, *chance.sample(parts, 2)))
        length = hypot(*summed)
        yield [number / length for number in summed]


def _search_speed(workload: Workload, size: int) -> Iterator[Figure]:
    made_up = _made_up_vectors()
    with Memory(workload.copy(size), models=False) as memory:
        store, last = memory.store, 0
        with store.writing():
            while batch := entries.after(store, last, 1000):
                vectors.save(store, "bench", list(zip(batch, made_up, strict=False)))
                last = batch[-1].id

        def search(signs: vectors.Signs | None, query: list[float]) -> None:
            with store.reading():
                (signs or vectors.Signs()).likeness(store, "bench", query)

        queries = [next(made_up) for _ in range(_QUERIES)]
        for name, signs in (("signs in memory", vectors.Signs()), ("a process's first", None)):
            taken = timed(queries, partial(search, signs))
            yield Figure(f"vector search at {size:,}, {name}", str(taken))


def measure(workload: Workload) -> Iterator[Figure]:
    for size in workload.sizes(10_000, 100_000):
        yield from _search_speed(workload, size)
    if not find_spec("sentence_transformers"):
        return
    model = import_module("sentence_transformers").SentenceTransformer(baseline.EMBEDDING_MODEL)
    for path in workload.set_paths:
        banks = sets.read(path)
        if "questions" in banks[0]:
            yield Figure(f"{path.stem}, no model", sets.summary(sets.score(banks)))
            with serving(model.encode):
                scores = sets.score(banks, embedded)
            yield Figure(f"{path.stem}, with embeddings", sets.summary(scores))
