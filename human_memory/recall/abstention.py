"""Decide whether anything in the store answers a question, from how much of it is accounted for."""

from __future__ import annotations

from collections import defaultdict
from math import log

from ..language.cues import CONCEPT
from ..store import facets
from .question import SOFTWARE, Term
from .ranking import Candidate, Ranking
from .routes import NEAR, SAME

_JUDGED = 3  # the best of this many candidates decides
_SHORT_QUESTION = 6  # terms; a longer message is seldom all accounted for by one memory
_DOUBTS = ("no_date", "no_number", "no_name", "no_identifier", "software")
# Fitted with MiniLM: how much a model's likeness, above or below an ordinary one, moves the odds.
_LIKENESS_WEIGHT, _ORDINARY_LIKENESS = 4.0, 0.4
_CALLED = NEAR | {"evoked_stressed", "evoked"}
PREFIX = "answered_"  # of these features' weights


def _account(ranking: Ranking, candidate: Candidate) -> dict[str, float]:
    """How much of the question this candidate accounts for."""
    lanes = ranking.lanes
    only = lanes.only(candidate.lane or 0)
    shares: defaultdict[str, float] = defaultdict(float)
    subjects = [term for term in ranking.question.terms if term.rarity]
    whole: dict[int, bool] = {}  # by sentence
    in_its_words = True
    total = sum(term.rarity for term in subjects if not term.is_person) or 1.0
    for term in subjects:
        feature, amount = next(
            ((f, amount) for f, amount, bitmap, _ in term.routes if lanes.own(bitmap) & only),
            ("", 0.0),
        )
        same = feature in SAME or feature == "common_word"
        is_light = bool(term.word and term.word.is_common)
        if not is_light or len(subjects) == 1:
            sentence = ranking.question.sentence_of(term)
            whole[sentence] = whole.get(sentence, True) and (same or feature in NEAR)
            in_its_words &= same or feature == "stated"
        if term.is_person:
            shares["person" if same or feature in NEAR else "missed_person"] = 1.0
            continue
        if same or feature in NEAR:
            shares["strongest"] = max(shares["strongest"], amount)
        if feature in _CALLED and "request" in ranking.question.wants:
            shares["called_to_mind"] = 1.0
        if term.is_name:
            shares["name" if same else "name_missed"] = 1.0
        if not term.has_concept:
            shares["plain_same" if same else "plain_missed"] += term.rarity / total
        elif same:
            shares["topic_same"] += term.rarity / total
        elif feature in NEAR:
            shares["topic_near"] += term.rarity / total
            shares["meant"] = max(shares["meant"], amount)
        else:
            shares["topic_loose" if feature else "topic_missed"] += term.rarity / total
    if "protective" in candidate.entry.marks and not shares["missed_person"]:
        on_topic = shares["topic_same"] + shares["topic_near"] + shares["topic_loose"]
        shares["protective"] = float(shares["person"] + shares["name"] > 0 and on_topic > 0)
    missed = shares["topic_loose"] + shares["topic_missed"]
    shares["whole"] = float(any(whole.values()) or not subjects)
    shares["request_on_topic"] = float(
        "request" in ranking.question.wants
        and shares["topic_same"] + shares["topic_near"] + shares["topic_loose"] > 0
    )
    shares["all_topics"] = float(not missed and shares["topic_same"] + shares["topic_near"] > 0)
    shares["nothing_but_person"] = float(shares["person"] and shares["strongest"] < 0.3)
    shares["wrong_person"] = shares["person"] * shares["missed_person"]
    if not in_its_words:
        shares.update(dict.fromkeys(_details_lacking(ranking, candidate, shares), 1.0))
    return shares


def _details_lacking(ranking: Ranking, candidate: Candidate, shares: dict[str, float]) -> list[str]:
    """A memory on the topic is no answer without the date, number or name that is asked for."""
    question, id = ranking.question, candidate.entry.id

    def is_marked(name: str) -> bool:
        return question.index[facets.mark(name)].has(id)

    wants = question.wants if "request" not in question.wants else ()
    lacking = {
        "no_date": "when" in wants and not question.speakers and not is_marked("dated"),
        "no_number": "count" in wants and not is_marked("number"),
        "no_name": "name" in wants and (shares["missed_person"] or not candidate.entry.names),
        "no_identifier": "identifier" in wants and (is_marked("dated") or not is_marked("number")),
    }
    return [name for name, applies in lacking.items() if applies]


def _is_known(ranking: Ranking, term: Term) -> bool:
    close = (bitmap for feature, _, bitmap, _ in term.routes if feature in SAME or feature in NEAR)
    return any(bitmap.bits & ranking.allowed for bitmap in close)


def _fullness(shares: dict[str, float]) -> float:
    found = (
        shares["topic_same"] + shares["topic_near"] + 0.5 * shares["plain_same"] + shares["whole"]
    )
    return found - 0.5 * shares["missed_person"]


def _strays_from_software(ranking: Ranking) -> bool:
    question = ranking.question
    if not (question.on_software or "code" in question.text.labels("kinds")):
        return False
    about_it = question.index[CONCEPT + SOFTWARE]
    return not any(
        about_it.has(c.entry.id) or c.entry.project for c in ranking.candidates[:_JUDGED]
    )


def _is_standing(candidate: Candidate) -> bool:
    return candidate.entry.kind == "preference" or "protective" in candidate.entry.marks


def features(ranking: Ranking) -> dict[str, float]:
    """Must have a candidate."""
    question = ranking.question
    best = max((_account(ranking, c) for c in ranking.candidates[:_JUDGED]), key=_fullness)
    topics = [term for term in question.terms if term.has_concept]
    scores = [candidate.score for candidate in ranking.candidates[: _JUDGED + 2]]
    found = best | {
        "bias": 1.0,
        "topic_unknown": float(not all(_is_known(ranking, term) for term in topics)),
        "score": scores[0] / 5,
        "lead": (scores[0] - scores[-1]) / 5,
        "length": max(0.0, log(len(question.terms) / _SHORT_QUESTION or 1)),
        "request": float("request" in question.wants),
        "dated": float(bool(question.days)),
        "speaker": float(bool(question.speakers)),
        "personal": float(question.about_self),
        "software": float(_strays_from_software(ranking)),
        "advice": float("request" in question.wants and _is_standing(ranking.candidates[0])),
        "detail": float("question" in question.wants),
        "now": float("now" in question.wants),
        "score_of_person": scores[0] / 5 * best["person"],
    }
    return {PREFIX + name: value for name, value in found.items() if value}


def is_certain(ranking: Ranking, found: dict[str, float]) -> bool:
    """These need no judging: keywords, talk of someone known, a sentence that one memory matches
    in full, what a request is sure to call to mind, and the safety of a person named."""
    question = ranking.question
    signs = {name.removeprefix(PREFIX) for name in found}
    if question.is_keywords:
        return True
    if not signs.isdisjoint(_DOUBTS):
        return False
    names_someone = "question" not in question.wants and not signs.isdisjoint(("name", "person"))
    return names_someone or not signs.isdisjoint(("whole", "called_to_mind", "protective"))


def is_answered(ranking: Ranking) -> bool:
    if not ranking.candidates:
        return False
    found = features(ranking)
    if is_certain(ranking, found):
        return True
    odds = sum(ranking.weights[name] * value for name, value in found.items())
    if ranking.similar:
        likeness = max(ranking.similar.get(c.entry.id, 0) for c in ranking.candidates[:_JUDGED])
        odds += _LIKENESS_WEIGHT * (likeness - _ORDINARY_LIKENESS)
    return odds > 0
