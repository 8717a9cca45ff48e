"""How often recall is right, beside FTS5 and, when installed, embedding search."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.util import find_spec

from . import baseline, sets
from .workload import Figure, Workload


def measure(workload: Workload) -> Iterator[Figure]:
    engines: dict[str, sets.Engine] = {"human-memory": sets.product, "FTS5": baseline.fts5}
    if find_spec("sentence_transformers"):
        engines["embeddings"] = baseline.embeddings
    for path in workload.set_paths:
        banks = sets.read(path)
        for name, engine in engines.items() if "questions" in banks[0] else ():
            yield Figure(f"{path.stem}, {name}", sets.summary(sets.score(banks, engine)))
