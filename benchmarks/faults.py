"""Kills, eight processes at once, random operations and fuzzing, at length."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from importlib import import_module

from .workload import Figure, Workload

_KILLS, _CROWDED_SECONDS, _WALKS, _STEPS = 200, 60, 10, 150
_KILLS_A_STORE = 10  # on a larger one, few jobs would finish before the kill
_CASES = {
    "talk": 1_500,
    "small_parsers": 4_000,
    "importers": 600,
    "json_rpc": 800,
    "arguments": 100,
}


def _verdict(faults: Sequence[str]) -> str:
    return f"{len(faults)} faults" + "".join(f"\n    {fault}" for fault in faults[:5])


def measure(workload: Workload) -> Iterator[Figure]:
    killing, crowding, modelling, targets = (  # the tests' own drivers, which carry no types
        import_module(f"tests.stress.{name}")
        for name in ("killing", "crowding", "modelling", "targets")
    )
    env = {name: value for name, value in os.environ.items() if "MEMORY_" not in name}
    folder = workload.scratch("crowd").parent
    writes, longest, faults = crowding.crowd(folder, env, rounds=1, seconds=_CROWDED_SECONDS)
    yield Figure(
        f"8 processes for {_CROWDED_SECONDS} s",
        f"writes {dict(writes)}, the slowest {longest:.1f} s; {_verdict(faults)}",
    )
    runs = [
        killing.kill_repeatedly(workload.scratch("kills").parent, _KILLS_A_STORE, seed)
        for seed in range(_KILLS // _KILLS_A_STORE)
    ]
    acknowledged, faults = sum(n for n, _ in runs), [fault for _, found in runs for fault in found]
    yield Figure(f"{_KILLS} kills", f"{acknowledged:,} acknowledged writes; {_verdict(faults)}")
    for seed in range(_WALKS):
        modelling.Walk(workload.scratch("walk"), seed).run(_STEPS)  # raises if they disagree
    yield Figure("random operations", f"{_WALKS * _STEPS:,} agree with the model")
    for name, cases in _CASES.items():
        escapes = getattr(targets, name)(workload.scratch(name).parent, 1, cases)
        calls = sum(escapes.outcomes.values())
        yield Figure(f"fuzzing {name}", f"{calls:,} calls; {_verdict(list(escapes.found))}")
