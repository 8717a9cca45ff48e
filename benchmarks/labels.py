"""How well words are understood, on sets of utterances, changes and rated emotion."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import correlation

from human_memory import Memory, appraise

from . import sets
from .sets import Row
from .workload import Figure, Workload

_EARLIER, _SAID = "2026-10-23T10:00", "2026-11-02T10:00"
_NEUTRAL = 0.2


def _utterances(rows: list[Row]) -> dict[str, float]:
    marks: list[dict[str, float]] = []
    importance: dict[str | None, list[float]] = {"high": [], "low": [], None: []}
    for row in rows:
        guess = appraise(row["text"], at=_SAID)
        marks.append({"kept" if row["keep"] else "skipped": guess.keep == row["keep"]})
        if row["keep"]:
            marks.append({"kind": guess.kind in row["kinds"]})
        if row["feeling"]:
            sign = "positive" if guess.valence > 0 else "negative"
            felt = sign if abs(guess.valence) >= _NEUTRAL else "neutral"
            marks.append({"feeling": felt == row["feeling"]})
        if row["due"]:
            marks.append({"due": str(guess.due)[:10] == row["due"]})
        importance[row["weight"]].append(guess.importance)
    marks += ({"weight": high > low} for high in importance["high"] for low in importance["low"])
    return sets.means(marks)


def _changes(rows: list[Row], workload: Workload) -> dict[str, float]:
    marks: list[dict[str, float]] = []
    path = workload.scratch("changes")
    for number, row in enumerate(rows):
        with Memory(path, profile=str(number)) as memory:
            old = memory.remember(row["old"], at=_EARLIER)
            replaced = old.id in memory.remember(row["new"], at=_SAID).replaced
        marks.append(
            {"replaced" if row["replaces"] else "left standing": replaced == row["replaces"]}
        )
    return sets.means(marks)


def _emotion(rows: list[Row]) -> dict[str, float]:
    guesses = [appraise(row["text"]) for row in rows]
    return {
        axis: correlation([row[axis] for row in rows], [getattr(guess, axis) for guess in guesses])
        for axis in ("valence", "arousal")
    }


def measure(workload: Workload) -> Iterator[Figure]:
    for path in workload.set_paths:
        rows = sets.read(path)
        if "keep" in rows[0]:
            yield Figure(path.stem, sets.summary(_utterances(rows)))
        elif "replaces" in rows[0]:
            yield Figure(path.stem, sets.summary(_changes(rows, workload)))
        elif "valence" in rows[0]:
            yield Figure(path.stem, sets.summary(_emotion(rows)))
