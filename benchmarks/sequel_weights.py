"""Fit `language/sequel_weights.txt`: python -m benchmarks.sequel_weights [FILE...]

It learns from labelled pairs, and from histories, in which nearly every pair of remarks must stand.
"""

from __future__ import annotations

import json
import math
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from human_memory.language import sequels
from human_memory.language.changes import overturns
from human_memory.language.claims import claims
from human_memory.language.gists import gist
from human_memory.language.sequel_hints import LONGEST_PREQUEL, hints_at_change
from human_memory.language.words import Text
from human_memory.store import entries, facets

from . import sets

_SETS = ("changes-tuning*.jsonl", "changes-standing.txt", "everyday-first*", "everyday-tuning*")
_SAID = datetime(2026, 11, 2).astimezone()
_CAUTION = 1.5  # in log odds, taken off the base: retiring a true fact is worse than a miss
_HISTORY_COUNTS = 2.0  # a pair in a history that must stand, against a labelled pair
_RULED_COUNTS = 0.4  # a change that the rules find anyway
_SHRINKING = 4.0  # of the weights towards zero
_ROUNDS = 300
_SMALLEST = 0.05  # a smaller weight is left out


class Example(NamedTuple):
    evidence: sequels.Evidence
    ends: bool
    counts: float


def _example(old: str, new: str, sole: set[str], ends: bool, counts: float) -> Iterator[Example]:
    said, earlier = claims(Text(new), _SAID), claims(Text(old), _SAID)
    if not earlier or len(old) > LONGEST_PREQUEL or not hints_at_change(Text(new)):
        return
    found = sequels.evidence(new, said, sequels.Earlier(claim=earlier[0], words=old, sole=sole))
    is_ruled = any(overturns(one, claim) for one in said for claim in earlier)
    if found and (ends or not is_ruled):
        yield Example(found, ends, _RULED_COUNTS if is_ruled else 1 if ends else counts)


def _history(bank: sets.Row) -> Iterator[Example]:
    changes = {(s, e) for q in bank["questions"] for s in q["stale"] for e in q["evidence"]}
    with sets.loaded(bank) as memory:
        cues = {entry.ref: facets.word_cues(entry) for entry in entries.after(memory.store, 0)}
    having: defaultdict[str, list[int]] = defaultdict(list)
    for place, new in enumerate(bank["memories"]):
        sole: defaultdict[int, set[str]] = defaultdict(set)
        for cue in gist(new["text"]).cues:
            if len(having[cue]) == 1:
                sole[having[cue][0]].add(cue)
        for earlier, shared in sorted(sole.items()):
            old = bank["memories"][earlier]
            ends = (old["id"], new["id"]) in changes
            yield from _example(old["text"], new["text"], shared, ends, _HISTORY_COUNTS)
        for cue in cues[new["id"]]:
            having[cue].append(place)


def _examples(path: Path) -> Iterator[Example]:
    for line in path.read_text("utf-8").splitlines():
        if path.suffix == ".jsonl":
            row = json.loads(line)
        elif not line.startswith("#"):
            row = dict(zip(("old", "new"), line.split(" => "), strict=True), replaces=False)
        else:
            continue
        if "memories" in row:
            yield from _history(row)
        else:
            yield from _example(row["old"], row["new"], gist(row["new"]).cues, row["replaces"], 1)


def _fit(examples: list[Example]) -> dict[str, float]:
    """Logistic regression, by Newton's method on one weight at a time."""
    columns: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
    for place, example in enumerate(examples):
        for name, value in example.evidence.items():
            columns[name].append((place, value))
    weights = dict.fromkeys(sorted(columns), 0.0)
    sums = [0.0] * len(examples)
    for _ in range(_ROUNDS):
        for name, weight in weights.items():
            bend = 0.0 if name == "base" else _SHRINKING
            slope = bend * weight
            for place, value in columns[name]:
                _, ends, counts = examples[place]
                chance = 1 / (1 + math.exp(-sums[place]))
                slope += counts * (chance - ends) * value
                bend += counts * chance * (1 - chance) * value * value
            weights[name] -= slope / bend
            for place, value in columns[name]:
                sums[place] -= slope / bend * value
    return weights


def main() -> None:
    paths = [*map(Path, sys.argv[1:])] or [
        path for name in _SETS for path in sets.OWN_SETS.glob(name)
    ]
    weights = _fit([example for path in sorted(paths) for example in _examples(path)])
    weights["base"] -= _CAUTION
    lines = [f"{name} {weight:.2f}" for name, weight in weights.items() if abs(weight) >= _SMALLEST]
    header = (
        "# Written by benchmarks/sequel_weights.py; see docs/changes.md. Format: evidence weight"
    )
    Path(sequels.WEIGHTS_PATH).write_text("\n".join([header, *lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
