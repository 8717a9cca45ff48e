"""Decide whether anything in the store answers a question, from how much of it is accounted for."""

from __future__ import annotations

from math import log

from .evidence import NEAR, SAME
from .ranking import Ranking

_JUDGED = 3  # the best of this many candidates decides
PREFIX = "answered_"  # of these features' weights


def features(ranking: Ranking) -> dict[str, float]:
    """Must have a candidate."""
    question, lanes = ranking.question, ranking.lanes
    subjects = [term for term in question.terms if term.rarity]
    total = sum(term.rarity for term in subjects) or 1.0
    views = []
    for candidate in ranking.candidates[:_JUDGED]:
        only = lanes.only(candidate.lane or 0)
        shares = dict.fromkeys(("same", "near", "loose", "person", "missed_person", "missed"), 0.0)
        for term in subjects:
            feature, amount = next(
                ((f, amount) for f, amount, bitmap, _ in term.routes if lanes.own(bitmap) & only),
                ("", 0.0),
            )
            if term.is_person:
                shares["person" if feature in SAME else "missed_person"] = 1.0
            elif feature in SAME:
                shares["same"] += term.rarity / total
            elif feature:
                shares["near" if feature in NEAR else "loose"] += min(amount, term.rarity) / total
            else:
                shares["missed"] = max(shares["missed"], term.rarity)
        views.append(shares)
    best = max(views, key=lambda shares: shares["same"] + shares["near"] - shares["missed_person"])
    unknown = [t for t in subjects if not any(r[0] in SAME or r[0] in NEAR for r in t.routes)]
    scores = [candidate.score for candidate in ranking.candidates[: _JUDGED + 2]]
    found = best | {
        "bias": 1.0,
        "unknown": sum(term.rarity for term in unknown) / total,
        "unknown_topic": float(any(term.has_concept for term in unknown)),
        "score": scores[0] / 5,
        "lead": (scores[0] - scores[-1]) / 5,
        "length": log(1 + len(subjects)),
        "request": float("request" in question.wants),
        "dated": float(bool(question.days)),
        "speaker": float(bool(question.speakers)),
        "personal": float(question.about_self),
    }
    return {PREFIX + name: value for name, value in found.items()}


def is_certain(ranking: Ranking, found: dict[str, float]) -> bool:
    """Keywords that matched, and a question with nothing left unmatched, need no judging."""
    left_over = found[PREFIX + "missed"] + found[PREFIX + "missed_person"] + found[PREFIX + "loose"]
    return ranking.question.is_keywords or not left_over


def is_answered(ranking: Ranking) -> bool:
    if not ranking.candidates:
        return False
    found = features(ranking)
    odds = sum(ranking.weights[name] * value for name, value in found.items())
    return is_certain(ranking, found) or odds > 0
