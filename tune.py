"""Fit recall's weights to question sets, and report on a part that the fit never saw."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from benchmarks import fitting, sets
from human_memory import Memory
from human_memory.recall import weights as weights_file

# No question set pins, rehearses or sleeps a memory, so these keep the weight they were given.
_NOT_FITTED = ("dormant", "superseded_for_past", "respelt")
# Between equal matches, what matters more and what is newer comes first, whatever a set rewards.
_FLOORS = {
    "importance": 0.1,
    "impact": 0.0,
    "recency": 0.05,
    "domain": 0.3,
    "preference_for_request": 0.5,
}
_HIDEABLE = ("direct", "paraphrase", "person", "update")  # nothing but their evidence answers
_HIDDEN_SHARE, _SMALL_TALK_SHARE = 0.1, 0.15  # each group counts about as the real ones do
_RANKING_STEPS, _ABSTENTION_STEPS = 6000, 8000


class Case(NamedTuple):
    set_name: str
    bank: sets.Row
    memory: Memory
    question: sets.Row
    held_out: bool
    share: float


def cases(paths: list[Path], hold_out: int, stack: ExitStack) -> Iterator[Case]:
    """Whole stores are held out where a set has enough of them, and otherwise questions."""
    for path in paths:
        banks = sets.read(path)
        count = sum(len(bank["questions"]) for bank in banks)
        for position, bank in enumerate(banks):
            memory = stack.enter_context(sets.loaded(bank))
            for number, question in enumerate(bank["questions"]):
                turn = position if len(banks) >= hold_out else number
                held_out = hold_out > 0 and turn % hold_out == hold_out - 1
                # A large set counts for more than a small one, but not in proportion.
                yield Case(path.stem, bank, memory, question, held_out, (400 / count) ** 0.4)


def unanswerable(training: list[Case]) -> Iterator[Case]:
    """More questions that nothing answers: real ones with their evidence hidden, and small talk."""
    everyday = [case for case in training if "stale" in case.question]
    for case in everyday:
        question = case.question
        if question["evidence"] and question["category"] in _HIDEABLE:
            hidden = {"hidden": question["evidence"] + question["stale"], "evidence": []}
            yield case._replace(question=question | hidden, share=case.share * _HIDDEN_SHARE)
    lines = (sets.OWN_SETS / "unanswerable.txt").read_text("utf-8").splitlines()[1:]
    for case in {case.memory: case for case in everyday}.values():
        for line in lines:
            if line.isascii() == (case.bank["lang"] == "en"):
                yield case._replace(
                    question={"q": line, "evidence": []}, share=case.share * _SMALL_TALK_SHARE
                )


def fit(training: list[Case], weights: fitting.Weights, caution: float) -> fitting.Weights:
    kept = {name: weights[name] for name in _NOT_FITTED}
    contests = [
        contest
        for c in training
        if (contest := fitting.contest(c.memory, c.bank, c.question, weights, c.share))
    ]
    weights = fitting.descend(weights, contests, fitting.contest_slope, _RANKING_STEPS, _FLOORS)
    weights |= kept
    verdicts = [
        verdict if verdict.should_answer else verdict._replace(share=verdict.share * caution)
        for c in (*training, *unanswerable(training))
        if (verdict := fitting.verdict(c.memory, c.bank, c.question, weights, c.share))
    ]
    if any(not verdict.should_answer for verdict in verdicts):
        weights = fitting.descend(weights, verdicts, fitting.verdict_slope, _ABSTENTION_STEPS, {})
    return {name: round(weight, 3) for name, weight in weights.items()}


def report(title: str, chosen: list[Case], weights: fitting.Weights) -> None:
    print(title)
    for memory in {case.memory for case in chosen}:
        weights_file.save(memory.store, weights)
    for name in dict.fromkeys(case.set_name for case in chosen):
        marks = [
            sets.marks(
                c.bank,
                c.question,
                sets.searcher(c.memory)(c.question["q"], sets.asked_at(c.bank, c.question)),
            )
            for c in chosen
            if c.set_name == name
        ]
        print(f"  {name:<18}{sets.summary(sets.means(marks))}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path, help="see docs/benchmarks.md for the format")
    parser.add_argument(
        "--hold-out", type=int, default=4, metavar="N", help="one part in N; 0 for none"
    )
    parser.add_argument(
        "--caution", type=float, default=1, help="cost of a wrong answer against a lost one"
    )
    parser.add_argument(
        "--write", action="store_true", help="replace the weights that the package ships"
    )
    parser.add_argument("--db", help="save the weights as this store's own settings")
    parser.add_argument("--profile", default="default")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        everything = list(cases(arguments.sets, arguments.hold_out, stack))
        training = [case for case in everything if not case.held_out]
        weights = fit(training, weights_file.fitted(), arguments.caution)
        report("fitted on", training, weights)
        if held_out := [case for case in everything if case.held_out]:
            report("held out, before", held_out, weights_file.fitted())
            report("held out, after", held_out, weights)
    if arguments.write:
        lines = "".join(f"{name} {weight:g}\n" for name, weight in weights.items())
        header = "# Written by tune.py; docs/recall.md explains them. Format: feature weight\n"
        Path(weights_file.PATH).write_text(header + lines, "utf-8")
    if arguments.db:
        with Memory(arguments.db, arguments.profile) as memory:
            weights_file.save(memory.store, weights)


if __name__ == "__main__":
    main()
