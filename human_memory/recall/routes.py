"""The ways from a word of a question to the cues of the memories that may answer it."""

from __future__ import annotations

from functools import cache, lru_cache

from ..language import cues
from ..language.words import Text

# Closest first: a memory counts once for a term, by the first route that it matches.
LADDER = (
    *(
        "stated",
        "word",
        "topic_word",
        "character",
        "pair",
        "date_word",
        "named",
        "alias",
        "synonym",
    ),
    *("respelt", "member_stressed", "member", "related", "sibling", "asked"),
    "asking_word",
    *("common_word", "part", "evoked_stressed", "evoked", "evoker", "cousin", "domain"),
)
RUNG = {feature: rung for rung, feature in enumerate(LADDER)}
# Routes by which a memory says the same thing as the question, is on its topic, or is only near it.
SAME = frozenset(
    {"word", "topic_word", "asking_word", "character", "pair", "alias", "synonym", "respelt"}
)
NEAR = frozenset({"stated", "member", "member_stressed", "related"})
EVOKED = frozenset({"evoked", "evoked_stressed", "evoked_by_request", "evoker"})
LOOSE = EVOKED | {"sibling", "cousin", "domain", "part", "asked"}
FARTHEST = EVOKED | {"domain"}
_BY_ROLE = {"names": "member", "asks": "member", "kinds": "sibling", "hints": "related"}


@cache
def meaning_routes(label: str) -> list[tuple[str, str | tuple[str, ...], str]]:
    """For a match in the lexicon: (feature, a cue or any of several, the concept to name)."""
    role, concept, sense = cues.meaning(label)
    routes: list[tuple[str, str | tuple[str, ...], str]] = []
    if sense and role != "asks":
        routes.append(("synonym", cues.SENSE + sense, ""))
    if not concept:
        return routes
    routes.append((_BY_ROLE[role], cues.CONCEPT + concept, concept))
    if role in cues.NAMING:
        routes.append(("member_stressed", cues.STRESSED + concept, concept))
        routes.append(("stated", cues.STATED + concept, concept))
    for feature, opener, others in (
        ("evoked_stressed", cues.STRESSED, cues.evoked(concept)),
        ("evoked", cues.CONCEPT, cues.evoked(concept)),
        ("evoker", cues.CONCEPT, cues.evokers(concept)),
        ("cousin", cues.CONCEPT, cues.parents(concept)),
        (
            "domain",
            cues.CONCEPT,
            [c for c in cues.lineage(concept)[1:] if c not in cues.parents(concept)],
        ),
    ):
        if others:
            routes.append((feature, tuple(opener + other for other in others), concept))
    return routes


def pairs(run: str) -> list[str]:
    """The cues that a run of unspaced script is found by."""
    return [run[index : index + 2] for index in range(max(1, len(run) - 1))]


def word_cues(text: Text) -> list[str]:
    stems, runs = cues.words_and_runs(text)
    return stems + [pair for run in runs for pair in pairs(run)]


@lru_cache(4096)
def name_cues(name: str) -> tuple[list[str], tuple[str, ...]]:
    """The cues that together spell a name, and those of which any one means the same."""
    senses = sorted(cue for cue in cues.covering(name) if cue[0] == cues.SENSE)
    return word_cues(Text(name)), tuple(senses)
