"""Fit the ranking and abstention weights to question sets, with the standard library alone."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import exp, sqrt
from typing import NamedTuple, TypeVar

from human_memory import Memory, checks
from human_memory.recall import abstention
from human_memory.recall.question import Question
from human_memory.recall.ranking import Ranking
from human_memory.recall.search import visible
from human_memory.store import entries
from human_memory.store.finding import Filter
from human_memory.store.postings import bits_of

from . import sets

Features = dict[str, float]
Weights = dict[str, float]
Example = TypeVar("Example")

_CANDIDATES = 40  # with the ranker's own margin, about sixty rivals for each question
_BATCH = 32
_PULL = 0.00015  # towards zero, so that a feature seen in few questions stays small


class Contest(NamedTuple):
    """One question's candidates, and which of them are evidence."""

    rivals: list[Features]
    winners: list[int]
    share: float  # how much it counts


class Verdict(NamedTuple):
    features: Features
    should_answer: bool
    share: float


def rank(
    memory: Memory,
    bank: sets.Row,
    question: sets.Row,
    weights: Weights,
    count: int,
    hidden: int = 0,
) -> Ranking:
    """Call it inside a read. `hidden` is a bitmap of memories to leave out."""
    now = checks.instant("at", sets.asked_at(bank, question))
    asked = Question(memory.store, question["q"], now)
    allowed = visible(memory.store, asked, Filter()) & ~hidden
    return Ranking(memory.store, asked, weights, allowed, now.timestamp(), count=count)


def contest(
    memory: Memory, bank: sets.Row, question: sets.Row, weights: Weights, share: float
) -> Contest | None:
    """None when no evidence is among the candidates."""
    evidence, stale = set(map(str, question["evidence"])), set(map(str, question.get("stale", ())))
    with memory.store.reading():
        ranking = rank(memory, bank, question, weights, _CANDIDATES)
    rivals: list[Features] = []
    winners = []
    for candidate in ranking.candidates:
        if (
            candidate.entry.ref in stale
            and candidate.entry.endings
            and "past" not in ranking.question.wants
        ):
            continue  # it passes its score on, so it is no rival
        features = defaultdict(float, {f: v for f, v in candidate.features.items() if v})
        for feature, amount, _, _ in ranking.evidence_for(candidate):
            features[feature] += amount
        if candidate.entry.ref in evidence:
            winners.append(len(rivals))
        rivals.append(dict(features))
    return Contest(rivals, winners, share) if winners else None


def verdict(
    memory: Memory, bank: sets.Row, question: sets.Row, weights: Weights, share: float
) -> Verdict | None:
    """None when abstaining is not in question, or would neither gain nor lose anything."""
    with memory.store.reading():
        refs = map(str, question.get("hidden", ()))
        hidden = bits_of(
            [e.id for ref in refs for e in entries.select(memory.store, "ref = ?", ref)]
        )
        ranking = rank(memory, bank, question, weights, sets.DEPTH, hidden)
        if not ranking.candidates:
            return None
        features = abstention.features(ranking)
    if abstention.is_certain(ranking, features):
        return None
    if not question["evidence"]:
        return Verdict(features, False, share)
    found = [str(candidate.entry.ref) for candidate in ranking.candidates]
    at_stake = next(iter(sets.marks(bank, question, found).values()))
    return Verdict(features, True, share * at_stake) if at_stake else None


def _dot(weights: Mapping[str, float], features: Features) -> float:
    return sum([weights[name] * value for name, value in features.items()])


def contest_slope(weights: Weights, example: Contest, slope: defaultdict[str, float]) -> None:
    """Listwise softmax: each piece of evidence should beat all that is not evidence."""
    scores = [_dot(weights, rival) for rival in example.rivals]
    top = max(scores)
    odds = [exp(score - top) + 1e-12 for score in scores]
    losers = sum(odds) - sum(odds[winner] for winner in example.winners)
    each = example.share / len(example.winners)
    push = sum(each / (losers + odds[winner]) for winner in example.winners)
    for position, (rival, odd) in enumerate(zip(example.rivals, odds, strict=True)):
        error = -each * losers / (losers + odd) if position in example.winners else push * odd
        if abs(error) > 1e-4:
            for name, value in rival.items():
                slope[name] += error * value


def verdict_slope(weights: Weights, example: Verdict, slope: defaultdict[str, float]) -> None:
    """Logistic regression."""
    chance = 1 / (1 + exp(min(50.0, -_dot(weights, example.features))))
    for name, value in example.features.items():
        slope[name] += example.share * (chance - example.should_answer) * value


def descend(
    start: Weights,
    examples: Sequence[Example],
    add_slope: Callable[[Weights, Example, defaultdict[str, float]], None],
    steps: int,
    floors: Weights,
) -> Weights:
    """Adam, seeded. A feature that no example has keeps the weight it came with."""
    weights, chance = dict(start), random.Random(0)
    mean: defaultdict[str, float] = defaultdict(float)
    square: defaultdict[str, float] = defaultdict(float)
    for step in range(1, steps + 1 if examples else 0):
        slope = defaultdict(float, dict.fromkeys(mean, 0.0))
        for example in chance.choices(examples, k=_BATCH):
            add_slope(weights, example, slope)
        rate = 0.12 * (1 - step / steps)
        for name in slope:
            gradient = slope[name] / _BATCH + _PULL * weights[name]
            mean[name] += 0.1 * (gradient - mean[name])
            square[name] += 0.01 * (gradient * gradient - square[name])
            spread = sqrt(square[name] / (1 - 0.99**step)) + 1e-6
            weights[name] -= rate * mean[name] / (1 - 0.9**step) / spread
        weights |= {name: max(floor, weights[name]) for name, floor in floors.items()}
    return weights
