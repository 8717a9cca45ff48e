"""The rivals: a bare FTS5 table, and embedding search where sentence-transformers is installed."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from importlib import import_module
from typing import Any

from human_memory.language.wordlists import entry

from .sets import DEPTH, Row, Search

EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_TOKEN = re.compile(r"([\u3400-\u9fff]+)|([^\W\u3400-\u9fff]+)")


def _tokens(text: str) -> Iterator[str]:
    """Words, and Chinese as pairs of characters."""
    for chinese, word in _TOKEN.findall(text.lower()):
        yield from [word] if word else (chinese[i : i + 2] for i in range(len(chinese) - 1 or 1))


class Fts5:
    """Porter stems, the question's words less stop words joined by OR, ordered by BM25."""

    def __init__(self, path: str = ":memory:") -> None:
        self.sql = sqlite3.connect(path)
        self.sql.execute("CREATE VIRTUAL TABLE IF NOT EXISTS f USING fts5(t, tokenize=porter)")
        self._stop = entry(" stop")

    def add(self, texts: Iterable[str]) -> None:
        with self.sql:
            self.sql.executemany(
                "INSERT INTO f VALUES (?)", ((" ".join(_tokens(text)),) for text in texts)
            )

    def search(self, query: str) -> list[int]:
        """Positions among the texts added, from 0."""
        words = dict.fromkeys(f'"{word}"' for word in _tokens(query) if word not in self._stop)
        rows = self.sql.execute(
            f"SELECT rowid - 1 FROM f WHERE f MATCH ? ORDER BY rank LIMIT {DEPTH}",
            (" OR ".join(words) or '""',),
        )
        return [position for (position,) in rows]

    def close(self) -> None:
        self.sql.close()


def _texts(bank: Row) -> list[str]:
    several = len({m.get("speaker") for m in bank["memories"]}) > 1
    return [f"{m.get('speaker')}: {m['text']}" if several else m["text"] for m in bank["memories"]]


@contextmanager
def fts5(bank: Row) -> Iterator[Search]:
    with closing(Fts5()) as table:
        table.add(_texts(bank))
        yield lambda query, _: [str(bank["memories"][n]["id"]) for n in table.search(query)]


@cache
def _model() -> Any:
    return import_module("sentence_transformers").SentenceTransformer(EMBEDDING_MODEL)


@contextmanager
def embeddings(bank: Row) -> Iterator[Search]:
    vectors = _model().encode(_texts(bank), normalize_embeddings=True)

    def search(query: str, _: str) -> list[str]:
        closest = (-(vectors @ _model().encode(query))).argsort()[:DEPTH]
        return [str(bank["memories"][n]["id"]) for n in closest]

    yield search
