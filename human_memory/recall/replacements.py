"""An outdated memory often matches better than its correction, so it passes its score on."""

from __future__ import annotations

from functools import lru_cache
from math import inf
from operator import itemgetter

from ..language.cues import meaning_cues
from ..language.words import Text
from ..mind.showing import claim_of
from ..records import DAY, OCCASIONS, Entry
from ..store import entries
from .question import Question
from .ranking import Candidate, Ranking, in_order
from .routes import word_cues

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

_LONGEST_CHAIN = 50  # of replacements of replacements
_RIVALS = 6
# The share of the best score that a later memory needs to go first, and what moves that share.
# Any lower catches few more changes, and more often displaces a right first answer.
_AS_GOOD = 0.7
_ASKED_OF_NOW, _TELLS_OF_CHANGE, _SHARES_A_NAME = -0.15, -0.15, -0.15
_BEST_IS_NEWS, _BEST_WAS_AN_OCCASION, _LACKS_AN_ANSWER = 0.15, 0.1, 0.1
_LEAST_SHARE = _AS_GOOD + _ASKED_OF_NOW + _TELLS_OF_CHANGE + _SHARES_A_NAME
_SIGNS_OF_AN_ANSWER = frozenset(
    {"subject", "stated", "place_for_where", "number_for_count", "dated_for_when"}
)
_DEMOTION = 0.01  # just below its replacement, where it shows what changed


def pass_on(store: Store, ranking: Ranking, count: int) -> list[Candidate]:
    """Put each replacement above what it replaced, unless the question is about the past."""
    question, candidates = ranking.question, ranking.candidates
    if "past" in question.wants or (question.days and "now" not in question.wants):
        return candidates
    if (
        question.is_current
        and not question.is_keywords
        and (question.about_self or not question.in_talk)
    ):
        candidates = _latest_word_first(ranking)
    by_id = {candidate.entry.id: candidate for candidate in candidates}
    for old in candidates[:count]:
        for _ in range(_LONGEST_CHAIN):
            ids = [id for id in _replacers(question, old) if ranking.permitted.has(id)]
            if not ids:
                break
            new = by_id.get(ids[-1]) or Candidate(entries.get(store, ids[-1]), None, old.score)
            by_id[ids[-1]] = new
            if new.score <= old.score:
                new.score = old.score + _DEMOTION
                new.notes.append(f"replaces #{old.entry.id}")
            old = new
    return in_order(by_id.values())


def _latest_word_first(ranking: Ranking) -> list[Candidate]:
    """Many changes end no claim, so of two like answers the later is the likelier."""
    best, *others = ranking.candidates
    rivals = [
        other
        for other in others[:_RIVALS]
        if other.score > _LEAST_SHARE * best.score > 0 and _may_follow(best.entry, other.entry)
    ]
    if not rivals:
        return ranking.candidates
    best_signs = _features(ranking, best)
    leads = [
        (other.score - _share_needed(ranking, best, best_signs, other) * best.score, other)
        for other in rivals
    ]
    lead, later = max(leads, key=itemgetter(0))
    if lead <= 0:
        return ranking.candidates
    later.score = best.score + _DEMOTION
    later.notes.append(f"said after #{best.entry.id}")
    return in_order(ranking.candidates)


def _may_follow(earlier: Entry, later: Entry) -> bool:
    is_later = later.said_at >= earlier.said_at + DAY
    return is_later and later.speaker == earlier.speaker and later.ended_at is None


def _share_needed(
    ranking: Ranking, best: Candidate, best_signs: set[str], later: Candidate
) -> float:
    signs = _features(ranking, later)
    if "someone_else" in signs:
        return inf
    return (
        _AS_GOOD
        + _ASKED_OF_NOW * ("now" in ranking.question.wants)
        + _TELLS_OF_CHANGE * ("change_for_current" in signs)
        + _SHARES_A_NAME * ("associated" in signs)
        + _BEST_IS_NEWS * ("change_for_current" in best_signs)
        + _BEST_WAS_AN_OCCASION * (best.entry.kind in OCCASIONS)
        + _LACKS_AN_ANSWER * bool((best_signs - signs) & _SIGNS_OF_AN_ANSWER)
    )


def _features(ranking: Ranking, candidate: Candidate) -> set[str]:
    return {feature for feature, _, _, _ in ranking.evidence_for(candidate)}


def _replacers(question: Question, old: Candidate) -> list[int]:
    """Of a memory that partly holds, only what ended the part that is asked about."""
    entry = old.entry
    return [
        by
        for number, by, _ in sorted(entry.endings, key=lambda ending: ending[2])
        if entry.ended_at is not None
        or not question.subject_cues.isdisjoint(
            _cues_of(claim_of(entry, number).quote or entry.content)
        )
    ]


@lru_cache(4096)
def _cues_of(quote: str) -> frozenset[str]:
    text = Text(quote)
    return frozenset((*word_cues(text), *meaning_cues(text)))
