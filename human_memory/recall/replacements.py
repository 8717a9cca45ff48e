"""An outdated memory often matches better than its correction, so it passes its score on."""

from __future__ import annotations

from functools import lru_cache

from ..language.cues import meaning_cues
from ..language.words import Text
from ..mind.showing import claim_of
from ..records import DAY
from ..store import entries
from .question import Question
from .ranking import Candidate, Ranking, in_order
from .routes import word_cues

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

_LONGEST_CHAIN = 50  # of replacements of replacements
_RIVALS = 2
# The share of the best score that a later one needs: less if it tells of change or shares a name.
_AS_GOOD, _GOOD_ENOUGH_NEWS = 0.72, 0.4
_SIGNS_OF_NEWS = frozenset({"change_for_current", "associated"})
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
            ids = [id for id in _replacers(question, old) if ranking.permits(id)]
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
    said, best_signs = best.entry, _features(ranking, best)
    for other in others[:_RIVALS]:
        entry = other.entry
        if entry.said_at < said.said_at + DAY or entry.speaker != said.speaker:
            continue
        signs = _features(ranking, other)
        if "someone_else" in signs or entry.ended_at is not None:
            continue
        if (best_signs - signs) & _SIGNS_OF_AN_ANSWER and "associated" not in signs:
            continue
        is_news = signs & _SIGNS_OF_NEWS and "change_for_current" not in best_signs
        needed = _GOOD_ENOUGH_NEWS if is_news else _AS_GOOD
        if other.score > needed * best.score > 0:
            other.score = best.score + _DEMOTION
            other.notes.append(f"said after #{said.id}")
            return in_order(ranking.candidates)
    return ranking.candidates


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
