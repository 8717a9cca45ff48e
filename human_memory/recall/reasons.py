"""Why a memory came up, in words."""

from __future__ import annotations

from .ranking import Candidate, Ranking
from .routes import EVOKED, NEAR

_MOST_DETAILS = 5
# Features with the same phrase are told together. Those not listed are priors, too weak to tell.
_PHRASES = {
    **dict.fromkeys(
        ("word", "topic_word", "asking_word", "common_word", "character", "pair"), "words: {}"
    ),
    **dict.fromkeys(("date_word", "named", "part"), "words: {}"),
    "alias": "other name: {}",
    "synonym": "means: {}",
    "respelt": "spelled like: {}",
    **dict.fromkeys((*NEAR, "sibling", "asked"), "topic: {}"),
    **dict.fromkeys(("cousin", "domain"), "near the topic: {}"),
    **dict.fromkeys(EVOKED, "called to mind by: {}"),
    "answers": "answers a question about: {}",
    **dict.fromkeys(("turn_before", "turn_after", "two_before"), "said next to: {}"),
    **dict.fromkeys(("said_then", "said_then_for_request"), "said on {}"),
    "about_then": "about {}",
    **dict.fromkeys(("speaker", "other_speaker"), "said by {}"),
    "due": "has a due date",
    "preference_for_request": "something to keep in mind here",
    "pinned": "pinned",
    "superseded_for_past": "was true before",
    "protective_for_request": "matters for their safety",
    **dict.fromkeys(("associated", "associated_loosely"), "linked to the best match by: {}"),
    "similar": "close in meaning",
}


def why(ranking: Ranking, candidate: Candidate) -> list[str]:
    """The strongest reasons first."""
    details: dict[str, list[str]] = {}
    weight: dict[str, float] = {}
    for feature, amount, _, detail in ranking.evidence_for(candidate):
        if phrase := _PHRASES.get(feature):
            details.setdefault(phrase, []).append(detail)
            weight[phrase] = weight.get(phrase, 0) + ranking.weights[feature] * amount
    reasons = [
        phrase.format(", ".join(list(dict.fromkeys(details[phrase]))[:_MOST_DETAILS]))
        for phrase in sorted(details, key=lambda phrase: -weight[phrase])
    ]
    entry = candidate.entry
    if candidate.features.get("same_valence", 0) > 0.1:
        reasons.append("same feeling")
    if entry.endings:
        by = ", ".join(sorted({f"#{by}" for _, by, _ in entry.endings}))
        reasons.append(f"{'replaced' if entry.ended_at is not None else 'partly replaced'} by {by}")
    return candidate.notes + reasons
