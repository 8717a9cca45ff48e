"""What each group of cues contributes: the score with its weights set to zero."""

from __future__ import annotations

from collections.abc import Iterator

from human_memory.recall import routes, weights

from . import sets
from .workload import Figure, Workload

_AGREEMENT = ("also_member", "also_sibling", "also_cousin")
_GROUPS = {
    "nothing": (),
    "synonyms": ("synonym",),
    "concepts": (*routes.NEAR, "sibling", "cousin", "domain", "asked", *_AGREEMENT),
    "agreement of topic": _AGREEMENT,
    "breadth": ("broad", "sprawling"),
    "what a request calls to mind": (*routes.EVOKED, "preference_for_request"),
    "names and aliases": ("alias", "subject", "subject_name", "someone_else"),
    "turns around": ("answers", "turn_before", "turn_after", "two_before", "two_after"),
    "the session": ("nearby", "session"),
    "the speaker": ("speaker", "other_speaker"),
    "dates": ("said_then", "about_then", "about_just_then", "said_soon_after", "dated_for_when"),
    "association": ("associated", "associated_loosely", "associated_change"),
}


def measure(workload: Workload) -> Iterator[Figure]:
    for path in workload.set_paths:
        marks: dict[str, list[dict[str, float]]] = {group: [] for group in _GROUPS}
        for bank in (bank for bank in sets.read(path) if "questions" in bank):
            with sets.loaded(bank) as memory:
                for group, features in _GROUPS.items():
                    weights.save(memory.store, weights.fitted() | dict.fromkeys(features, 0.0))
                    marks[group] += sets.marked(bank, sets.searcher(memory))
        for group, found in marks.items():
            for name, value in list(sets.means(found).items())[:1]:
                yield Figure(f"{path.stem} without {group}", f"{name} {value:.3f}")
