"""Stores of any size to time things on, made from the project's own invented remarks."""

from __future__ import annotations

import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, TypeVar

from human_memory import Memory
from human_memory.language import compiling, wordlists

from . import sets

ROOT = Path(__file__).resolve().parent.parent
BARE_PYTHON = [sys.executable, "-c", "import sqlite3, json, re, argparse"]
NOW = datetime(2026, 11, 2, 10).astimezone()
_HISTORY = timedelta(days=5 * 365)
_SENTENCE = re.compile(r"[^.!?。！？\n]+")
_SHORTEST_SENTENCE = 20  # bytes
_TURNS_IN_A_SESSION = 20
Item = TypeVar("Item")


class Figure(NamedTuple):
    name: str
    value: str  # with its unit, and beside what it is compared with


class Timing(NamedTuple):
    """In milliseconds."""

    median: float
    p95: float

    def __str__(self) -> str:
        return f"{self.median:.2f} ms (p95 {self.p95:.2f})"


def timing(seconds: Sequence[float]) -> Timing:
    return Timing(median(seconds) * 1e3, sorted(seconds)[int(0.95 * len(seconds))] * 1e3)


def side_by_side(items: Iterable[Item], *calls: Callable[[Item], object]) -> list[Timing]:
    """Time the calls in turn on each item, so that a busy machine slows them all alike."""
    seconds: list[list[float]] = [[] for _ in calls]
    for item in items:
        for call, taken in zip(calls, seconds, strict=True):
            start = time.perf_counter()
            call(item)
            taken.append(time.perf_counter() - start)
    return [timing(taken) for taken in seconds]


def timed(items: Iterable[Item], call: Callable[[Item], object]) -> Timing:
    return side_by_side(items, call)[0]


def run(command: Sequence[str | Path], given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, check=True, stdout=subprocess.PIPE).stdout


class Workload:
    """`keep` holds the stores between runs. `set_paths` are sets to score and draw text from."""

    def __init__(
        self, scratch: Path, keep: Path | None, set_paths: Sequence[Path], largest: int
    ) -> None:
        self._scratch, self.folder, self.largest = scratch, keep or scratch, largest
        self.folder.mkdir(parents=True, exist_ok=True)
        self.set_paths = set_paths or sorted(sets.OWN_SETS.glob("*-unseen.jsonl"))
        paths = set_paths or [
            sets.OWN_SETS / f"everyday-{part}.jsonl" for part in ("first", "tuning")
        ]
        banks = [bank for path in paths for bank in sets.read(path) if "memories" in bank]
        self._sentences = {
            chinese: [
                sentence.strip()
                for bank in banks
                if (bank["lang"] == "zh") == chinese
                for memory in bank["memories"]
                for sentence in _SENTENCE.findall(memory["text"])
                if len(sentence.encode()) >= _SHORTEST_SENTENCE
            ]
            for chinese in (False, True)
        }
        self._questions = [question["q"] for bank in banks for question in bank["questions"]]

    def sizes(self, *wanted: int) -> list[int]:
        """The sizes to run, with any above `--largest` brought down to it."""
        return sorted({min(size, self.largest) for size in wanted})

    def questions(self, count: int = 300) -> list[str]:
        return random.Random(2).sample(self._questions, min(count, len(self._questions)))

    def texts(self, count: int, seed: int = 1) -> Iterator[str]:
        """Two sentences and a word drawn by Zipf's law from the lexicon. A third are Chinese."""
        chance = random.Random(seed)
        paths = [
            Path(path) for path in wordlists.list_paths() if Path(path).parent.name == "concepts"
        ]
        known = sorted(
            {
                w
                for _, role, words in compiling.read_concepts(paths)
                if role == "kinds"
                for w in words
            }
        )
        random.Random(0).shuffle(known)
        words = {chinese: [w for w in known if w.isascii() != chinese] for chinese in (False, True)}
        odds = {c: list(accumulate(1 / (n + 10) for n in range(len(words[c])))) for c in words}
        for number in range(count):
            chinese = number % 3 == 0
            first, second = chance.sample(
                self._sentences[chinese] or self._sentences[not chinese], 2
            )
            word = chance.choices(words[chinese], cum_weights=odds[chinese])[0]
            yield f"{first}。{second}，{word}" if chinese else f"{first}. {second}, {word}"

    def items(self, count: int) -> Iterator[dict[str, Any]]:
        """Those texts, said over the five years up to NOW in short sessions."""
        for number, text in enumerate(self.texts(count)):
            said = NOW - _HISTORY * (1 - number / count)
            yield {"content": text, "at": said, "session": str(number // _TURNS_IN_A_SESSION)}

    def store(self, size: int) -> Path:
        """A store to read from. Take a `copy` to change anything."""
        path = self.folder / f"store-{size}.db"
        if not path.exists():
            draft = self.scratch(f"draft-{size}")
            with Memory(draft) as memory:
                memory.remember_many(self.items(size))
            shutil.move(draft, path)
        return path

    def copy(self, size: int) -> Path:
        return Path(shutil.copy(self.store(size), self.scratch(f"copy-{size}")))

    def scratch(self, name: str) -> Path:
        """A path for a new store, in a folder of its own."""
        return Path(tempfile.mkdtemp(prefix=name, dir=self._scratch), "memory.db")
