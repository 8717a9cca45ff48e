"""Rank memories for a question: shortlist by bitmaps, score in lanes, finish on the rows."""

from __future__ import annotations

from itertools import pairwise
from math import log1p

from ..mind import fading
from ..records import DAY, Entry
from ..store import entries, facets
from ..store.postings import ids_of
from . import association, evidence
from .question import Question
from .views import Lanes, Whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from ..store.profile import Store
    from .evidence import Evidence

_SHORTLIST = 64  # with their neighbours, about three times as many lanes
_FINALISTS = 20  # rows read beyond those asked for, since the rows' own features can reorder them
# Matches that are only near the question. They help to rank, but for keywords they find nothing.
_LOOSE = frozenset(
    {
        "sibling",
        "cousin",
        "part",
        "evoked",
        "evoked_by_request",
        "evoked_stressed",
        "evoked_stressed_by_request",
        "evoker",
        "common_part",
        "asked",
    }
)
_CONTEXT = frozenset(
    {"associated", "answers", "turn_before", "turn_after", "two_before", "two_after"}
)
_TIMELY = frozenset({"said_then", "about_then"})
_RECENT_DAYS = 30


class Candidate:
    __slots__ = ("entry", "features", "lane", "notes", "score")

    def __init__(self, entry: Entry, lane: int | None, score: float) -> None:
        self.entry, self.lane, self.score = entry, lane, score
        self.features: dict[str, float] = {}  # those of its row
        self.notes: list[str] = []  # reasons that are not features


class Ranking:
    """The candidates, best first, and the evidence that put them so."""

    def __init__(
        self,
        store: Store,
        question: Question,
        weights: Mapping[str, float],
        allowed: int,
        now: float,
        *,
        count: int,
        similar: Mapping[int, float] | None = None,
        feeling: tuple[float | None, float | None] = (None, None),
        exhaustive: bool = False,
    ) -> None:
        """`similar` is a model's likeness by id; `feeling` the valence and arousal to favour."""
        self.question, self.weights = question, weights
        self._store, self._now, self._feeling = store, now, feeling
        self.similar = similar or {}
        # Between a sum over the terms and their mean, so priors suit any length of question.
        self.scale = max(1.0, sum(term.rarity for term in question.terms if term.routes)) ** -0.5
        ids = ids_of(allowed) if exhaustive else self._shortlist(allowed, _SHORTLIST + 2 * count)
        self.lanes = lanes = Lanes(ids, question.index[facets.FOLLOWS])
        self.evidence: list[Evidence] = [
            *evidence.own_words(question, lanes, self.scale),
            *evidence.context(question, lanes, self.scale),
            *evidence.circumstances(question, lanes),
            *evidence.manner(question, lanes),
        ]
        self._associate(allowed)
        self.candidates = self._finalists(allowed, len(ids) if exhaustive else count + _FINALISTS)

    def _associate(self, allowed: int) -> None:
        lanes, weights = self.lanes, self.weights
        scores = lanes.sums((weights[f] * amount, bits) for f, amount, bits, _ in self.evidence)
        permitted = lanes.each(
            lanes.own(self.question.index.bitmap(allowed)) & self._relevant(self.evidence)
        )
        best = sorted(
            ((s, lane) for lane, s in enumerate(scores) if permitted[lane]), reverse=True
        )[:2]
        if best:
            lane = best[0][1]
            entry = entries.get(self._store, lanes.ids[lane])
            self.evidence += association.spread(self.question, lanes, entry, lane)

    def _relevant(self, found: Iterable[Evidence]) -> int:
        """The memories that some cue points to. Nothing else is ever returned."""
        question = self.question
        finders = {*evidence.SAME, *evidence.NEAR, "common_word", "date_word", "named", *_TIMELY}
        if not question.is_keywords:
            finders |= _LOOSE | _CONTEXT
        if not any(term.rarity for term in question.terms) and not question.days:
            finders |= {"speaker", "due"}
        elif not question.days:
            finders.add("due")
        bits = 0
        for feature, _, matching, _ in found:
            if feature in finders:
                bits |= matching
        return bits

    def _shortlist(self, allowed: int, count: int) -> list[int]:
        question = self.question
        if allowed.bit_count() <= 2 * count:
            return ids_of(allowed)
        whole = Whole(self.weights)
        found = [
            *evidence.own_words(question, whole, self.scale),
            *evidence.circumstances(question, whole),
        ]
        among = self._relevant(found) & allowed
        best = whole.best([*found, *evidence.manner(question, whole)], among, count)
        ids = {*best, *self.similar}
        if question.index[facets.FOLLOWS].count:
            ids.update(id + step for id in best for step in (-1, 1, 2))
        return sorted(id for id in ids if id <= self._store.last_id)

    def _finalists(self, allowed: int, count: int) -> list[Candidate]:
        lanes, weights, similar = self.lanes, self.weights, self.similar
        scores = lanes.sums((weights[f] * amount, bits) for f, amount, bits, _ in self.evidence)
        for lane, id in enumerate(lanes.ids if similar else ()):
            scores[lane] += weights["similar"] * similar.get(id, 0)
        permitted = lanes.each(lanes.own(self.question.index.bitmap(allowed)))
        relevant = lanes.each(self._relevant(self.evidence))
        best = sorted(
            (scores[lane], id, lane)
            for lane, id in enumerate(lanes.ids)
            if permitted[lane] and (relevant[lane] or id in similar)
        )[-count:]
        rows = entries.many(self._store, [id for _, id, _ in best])
        candidates = [
            Candidate(entry, lane, score)
            for entry, (score, _, lane) in zip(rows, best, strict=True)
        ]
        phrases = _phrases(self.question)
        for candidate in candidates:
            candidate.features = features = self._row_features(candidate.entry, phrases)
            candidate.score += sum([weights[name] * value for name, value in features.items()])
        return in_order(candidates)

    def _row_features(self, entry: Entry, phrases: Sequence[str]) -> dict[str, float]:
        wants = self.question.wants
        age = max(0.0, self._now - entry.said_at) / DAY
        recency = _RECENT_DAYS / (_RECENT_DAYS + age)
        features = {
            "importance": entry.importance,
            "impact": fading.impact(entry.valence, entry.arousal),
            "recency": recency,
            "use": min(1.0, log1p(entry.uses) / 3),
            "dormant": float(entry.dormant_at is not None and entry.dormant_at < self._now),
        }
        if phrases:
            features["phrase"] = self.scale * sum([phrase in entry.cues for phrase in phrases])
        for want in ("now", "past", "lately"):
            if want in wants:
                features["age_for_" + want] = log1p(age / _RECENT_DAYS)
        valence, arousal = self._feeling
        if valence is not None:
            features["same_valence"] = valence * entry.valence
        if arousal is not None:
            features["same_arousal"] = 0.5 - abs(arousal - entry.arousal)
        return features

    def evidence_for(self, candidate: Candidate) -> list[Evidence]:
        only = 0 if candidate.lane is None else self.lanes.only(candidate.lane)
        return [item for item in self.evidence if item[2] & only]


def in_order(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda c: (-c.score, -c.entry.at, -c.entry.id))


def _phrases(question: Question) -> list[str]:
    """Pairs of the question's stems, as they would stand in a memory's stored cues."""
    stems = [term.word.stem for term in question.terms if term.word and term.word.stem.isascii()]
    return [f"{first} {second}" for first, second in pairwise(stems)]
