"""Rank memories for a question: shortlist by bitmaps, score in lanes, finish on the rows."""

from __future__ import annotations

from functools import reduce
from itertools import compress
from math import log1p
from operator import or_

from ..mind import fading
from ..records import DAY, Entry
from ..store import entries, facets
from ..store.postings import ids_of
from . import association, evidence
from .question import Question
from .routes import LOOSE, NEAR, SAME
from .views import UNIT, Lanes, Whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from ..store.profile import Store
    from .evidence import Evidence

    Scored = tuple[int, int, int]  # fixed-point score, id and lane

_SHORTLIST = 54  # beyond those asked for
_WITH_NEIGHBOURS = 12  # the best of the shortlist bring the turns next to them
_FINALISTS = 4  # rows read beyond those asked for, since the rows' own features can reorder them
_ROWS_DECIDING = 5  # times as many, when the question is about feeling or recency
_CONTEXT = frozenset({"associated", "answers", "turn_before", "turn_after", "two_before"})
_DIRECT = (
    SAME
    | NEAR
    | {"date_word", "named", "similar", "said_then", "said_then_for_request", "about_then"}
)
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
        self.question, self.weights, self.allowed = question, weights, allowed
        self._store, self._now, self._feeling = store, now, feeling
        self.similar = similar or {}
        self._finders = _finders(question)
        self.permitted = question.index.permitting(allowed)
        # Between a sum over the terms and their mean, so priors suit any length of question.
        self.scale = max(1.0, sum(term.rarity for term in question.terms if term.routes)) ** -0.5
        ids = ids_of(allowed)[::-1] if exhaustive else self._shortlist(_SHORTLIST + count)
        scores = self._score(ids)
        if scores:
            scores = self._associate(scores)
        rows_decide = feeling != (None, None) or question.wants & {"now", "lately"}
        spare = _SHORTLIST if exhaustive else _FINALISTS * (_ROWS_DECIDING if rows_decide else 1)
        self.candidates = self._finalists(scores[-count - spare :])

    def _score(self, ids: list[int]) -> list[Scored]:
        question, scale = self.question, self.scale
        self.lanes = lanes = Lanes(ids, question.index[facets.FOLLOWS])
        self.evidence: list[Evidence] = []
        self._total = self._found = 0
        return self._add(
            [
                *evidence.own_words(question, lanes, scale),
                *evidence.agreement(question, lanes, scale),
                *evidence.context(question, lanes, scale),
                *evidence.circumstances(question, lanes),
                *evidence.manner(question, lanes),
                *(
                    ("similar", self.similar[id], lanes.only(lane), "")
                    for lane, id in enumerate(ids if self.similar else ())
                    if id in self.similar
                ),
            ]
        )

    def _add(self, found: list[Evidence]) -> list[Scored]:
        """Count this evidence in. Returns the relevant memories that may be seen, worst first."""
        lanes, weights = self.lanes, self.weights
        self.evidence += (found := [item for item in found if item[2]])
        self._total += sum(
            [round(weights[f] * amount * UNIT) * bits for f, amount, bits, _ in found]
        )
        self._found |= self._relevant(found)
        shown = lanes.each(lanes.own(self.permitted) & self._found)
        scores = zip(lanes.scores(self._total), lanes.ids, range(len(shown)), strict=True)
        return sorted(compress(scores, shown))

    def _associate(self, scores: list[Scored]) -> list[Scored]:
        """Add what shares a name or other rare word with the best match."""
        best = scores[-1][1]
        if self.question.is_keywords:
            return scores
        links = association.links(self.question, entries.get(self._store, best))
        if beyond := association.reached(links).difference(self.lanes.ids):
            self._score(sorted({*beyond, *(id for _, id, _ in scores[-_SHORTLIST:])}))
        return self._add([*association.spread(self.question, self.lanes, best, links)])

    def _relevant(self, found: Iterable[Evidence]) -> int:
        """The memories that some cue points to. Nothing else is ever returned."""
        return reduce(or_, [bits for feature, _, bits, _ in found if feature in self._finders], 0)

    def _shortlist(self, count: int) -> list[int]:
        question, allowed = self.question, self.allowed
        if self.permitted.count <= 2 * count:
            return ids_of(allowed)[::-1]
        whole = Whole(self.weights)
        found = [
            *evidence.own_words(question, whole, self.scale),
            *evidence.circumstances(question, whole),
        ]
        among = self._relevant(found) & allowed
        if among.bit_count() < count:  # matches too slight to have been scored still count
            routes = [route for term in question.terms for route in term.routes]
            among |= self._relevant((f, 0, bitmap.bits, "") for f, _, bitmap, _ in routes) & allowed
        found += evidence.surroundings(question, whole, self.scale)
        digits = whole.digits([*found, *evidence.manner(question, whole)], among)
        ids = {*whole.best(digits, among, count), *self.similar}
        if question.index[facets.FOLLOWS].count:
            best = whole.best(digits, among, _WITH_NEIGHBOURS)
            ids.update(id + step for id in best for step in (-1, 1, 2))
        return sorted(id for id in ids if id <= self._store.last_id)

    def _finalists(self, best: list[Scored]) -> list[Candidate]:
        weights = self.weights
        candidates = []
        rows = entries.many(self._store, [id for _, id, _ in best])
        for entry, (score, _, lane) in zip(rows, best, strict=True):
            candidate = Candidate(entry, lane, score / UNIT)
            candidate.features = features = self._row_features(entry)
            candidate.score += sum([weights[name] * value for name, value in features.items()])
            candidates.append(candidate)
        return in_order(candidates)

    def _row_features(self, entry: Entry) -> dict[str, float]:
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
        if "now" in wants or "lately" in wants:
            features["age_for_now"] = log1p(age / _RECENT_DAYS)
        valence, arousal = self._feeling
        if valence is not None:
            features["same_valence"] = valence * entry.valence
        if arousal is not None:
            features["same_arousal"] = 0.5 - abs(arousal - entry.arousal)
        return features

    def evidence_for(self, candidate: Candidate) -> list[Evidence]:
        only = 0 if candidate.lane is None else self.lanes.only(candidate.lane)
        return [item for item in self.evidence if item[2] & only]


def _finders(question: Question) -> frozenset[str]:
    """The features that make a memory relevant, rather than only rank it."""
    finders = _DIRECT if question.is_keywords else _DIRECT | LOOSE | _CONTEXT
    if all(term.word is None or term.word.is_common for term in question.terms):
        finders |= {"common_word"}
    if question.days:
        return finders
    return finders | (
        {"due"} if any(term.rarity for term in question.terms) else {"due", "speaker"}
    )


def in_order(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda c: (-c.score, -c.entry.at, -c.entry.id))
