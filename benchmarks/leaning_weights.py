"""Fit `lexicon/literal/leanings.txt`: python -m benchmarks.leaning_weights

Keeping is a logistic regression and the kind a softmax, over the same clues. Every second row of
utterances-tuning-3.jsonl is left out, so that the tests can check the fit on it.
"""

from __future__ import annotations

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timezone
from pathlib import Path

from human_memory.language import asides, leanings
from human_memory.language.dates import read_dates
from human_memory.language.emotion import feel
from human_memory.language.signs import signs
from human_memory.language.words import Text

from . import sets

Labelled = tuple[str, bool, list[str]]  # words, whether to keep them, the kinds that are right
Weights = dict[str, list[float]]

SAID = datetime(2026, 11, 2, 10, tzinfo=timezone.utc)
KINDS = leanings.OUTCOMES[1:]
PASSES = 30
FIRST_STEP = 0.08
SHRINKING = 0.8  # the penalty on each squared weight, against the summed loss
RAREST = 2  # messages that a clue must occur in
FAINTEST = 2  # tenths: smaller weights are left out
HEADER = """\
# Written by benchmarks/leaning_weights.py. Format: clue | outcome weight, ...
# Weights are tenths of a logit. Rows are sorted, and language/leanings.py names the clues.
"""


def read(name: str) -> list[sets.Row]:
    return sets.read(sets.OWN_SETS / name)


def listed_messages() -> Iterator[Labelled]:
    kinds: list[str] = []
    for line in (sets.OWN_SETS / "messages.txt").read_text("utf-8").splitlines():
        if line.startswith("= "):
            kinds = [kind for kind in line[2:].split() if kind != "skip"]
        elif line and not line.startswith("# "):
            yield line, bool(kinds), kinds


def messages() -> Iterator[Labelled]:
    rows = read("utterances-tuning.jsonl") + read("utterances-tuning-2.jsonl")
    rows += read("utterances-tuning-3.jsonl")[::2]
    yield from ((row["text"], row["keep"], row["kinds"]) for row in rows)
    yield from listed_messages()
    for store in read("everyday-tuning.jsonl"):
        yield from ((memory["text"], True, []) for memory in store["memories"])
    for pair in read("changes-tuning-2.jsonl"):
        yield from ((pair[side], True, []) for side in ("old", "new"))


def clues_of(words: str) -> list[str]:
    text = Text(words)
    feeling, dates = feel(text), read_dates(text, SAID)
    if len(text.words) > leanings.LONGEST or _is_set_apart(text):
        return []
    return sorted(leanings.clues(text, feeling, dates))


def _is_set_apart(text: Text) -> bool:
    """Code, pastes and role-play never reach the weights, so they must not shape them."""
    opens = (asides.opens_paste(text, each) or asides.opens_play(each) for each in signs(text))
    return asides.is_code(text) or any(opens)


def errors(totals: list[float], keep: bool, kinds: list[str]) -> list[float]:
    """How far each outcome's chance falls short. Kinds that are all right share the truth."""
    kept = keep - 1 / (1 + math.exp(-totals[0]))
    if not kinds:
        return [kept]
    odds = [math.exp(total) for total in totals[1:]]
    chances = (each / sum(odds) for each in odds)
    truths = ((kind in kinds) / len(kinds) for kind in KINDS)
    return [kept, *(truth - chance for truth, chance in zip(truths, chances, strict=True))]


def fit(labelled: Iterable[Labelled]) -> Weights:
    seen = [(clues_of(words), keep, kinds) for words, keep, kinds in labelled]
    counts = Counter(clue for clues, _, _ in seen for clue in set(clues))
    weights: Weights = defaultdict(lambda: [0.0] * len(leanings.OUTCOMES))
    examples = [
        ([weights[clue] for clue in clues if counts[clue] >= RAREST], keep, kinds)
        for clues, keep, kinds in seen
        if clues
    ]
    chance = random.Random(0)
    for done in range(PASSES):
        step = FIRST_STEP * (1 - done / PASSES) ** 2
        chance.shuffle(examples)
        for rows, keep, kinds in examples:
            totals = [sum(column) for column in zip(*rows, strict=True)]
            for place, error in enumerate(errors(totals, keep, kinds)):
                for row in rows:
                    row[place] += step * error
        for row in weights.values():
            row[:] = [weight * (1 - step * SHRINKING) for weight in row]
    return weights


def write(weights: Weights) -> None:
    rows = []
    for clue, row in weights.items():
        tenths = zip(leanings.OUTCOMES, (round(w * leanings.TENTHS) for w in row), strict=True)
        if listed := [f"{outcome} {size}" for outcome, size in tenths if abs(size) >= FAINTEST]:
            rows.append(f"{clue} | {', '.join(listed)}\n".encode())
    Path(leanings.PATH).write_bytes(HEADER.encode() + b"".join(sorted(rows)))


if __name__ == "__main__":
    write(fit(messages()))
