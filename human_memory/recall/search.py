"""Recall: a question in, hits out."""

from __future__ import annotations

from datetime import datetime
from functools import reduce
from operator import or_

from ..language.cues import CONCEPT
from ..mind import fading, mood, showing
from ..records import Hit
from ..store import facets, feelings, finding
from ..store.finding import Filter
from . import abstention, reasons, replacements, weights
from .boundaries import Boundaries
from .question import SOFTWARE, Question
from .ranking import Candidate, Ranking
from .routes import SAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from ..store.profile import Store

_STRONG_CUE = 0.6  # the rarity of a word that only a few memories hold


def visible(store: Store, question: Question, wanted: Filter) -> int:
    """The memories that pass the filter, less those behind a boundary that the question does not
    cross, and what others said of themselves when asked of "me"."""
    allowed = finding.allowed(store, wanted)
    if hidden := store.kept(Boundaries).hidden(question.text, wanted.project):
        allowed ^= allowed & hidden
    if question.about_self and question.names.others:
        index = question.index
        theirs = index.any_of(map(facets.speaker, question.names.others))
        allowed &= ~(theirs & index[facets.mark("me")].bits & ~index[facets.mark("you")].bits)
    if question.is_software_request:
        allowed &= _bearing_on_software(question)
    return allowed


def _bearing_on_software(question: Question) -> int:
    """What is about software or a project, or shares a name or two words with the request."""
    index = question.index
    bearing = index[facets.LIVE].bits ^ index[facets.project(None)].bits
    bearing |= index[CONCEPT + SOFTWARE, facets.mark("convention"), facets.mark("instruction")].bits
    sharing = 0
    for term in question.terms:
        if not term.rarity or term.start in question.on_software:
            continue
        bits = reduce(or_, (bitmap.bits for _, _, bitmap, _ in term.same_routes()), 0)
        bearing |= bits if term.is_name else bits & sharing
        sharing |= bits
    return bearing


def search(
    store: Store,
    query: str,
    now: datetime,
    *,
    top_k: int,
    wanted: Filter,
    feeling: tuple[float | None, float | None] = (None, None),
    similar: Mapping[int, float] | None = None,
    exhaustive: bool = False,
) -> tuple[list[Hit], list[int]]:
    """The hits, and the ids of those that this use would strengthen. Call it inside a read."""
    question = Question(store, query, now)
    allowed = visible(store, question, wanted)
    seconds = now.timestamp()
    ranking = Ranking(
        store,
        question,
        store.kept(weights.for_profile),
        allowed,
        seconds,
        count=top_k,
        similar=similar,
        feeling=_favoured(store, question, feeling, seconds),
        exhaustive=exhaustive,
    )
    if not abstention.is_answered(ranking):
        return [], []
    best = replacements.pass_on(store, ranking, top_k)[:top_k]
    best = store.kept(Boundaries).accompany(store, best, ranking.permitted, top_k, wanted.project)
    hits = [
        Hit(
            **showing.record_fields(candidate.entry, seconds, store.settings),
            score=round(candidate.score, 4),
            why=reasons.why(ranking, candidate),
        )
        for candidate in best
    ]
    for hit in hits:
        if hit.valence:
            hit.valence = mood.tinted(hit.valence, feelings.present(store, seconds))
    return hits, [c.entry.id for c in best if _is_strengthened(ranking, c, seconds)]


def _favoured(
    store: Store, question: Question, given: tuple[float | None, float | None], now: float
) -> tuple[float | None, float | None]:
    """A question about feelings leans towards the present mood, unless it asks for the opposite."""
    text = question.text
    is_emotional = text.found("emotion") or "feelings" in text.labels("settling")
    if given[0] is not None or not is_emotional:
        return given
    present = feelings.present(store, now)
    if abs(present) < -mood.LOW:
        return given
    from ..language.emotion import feel

    asked = feel(text)
    is_named = asked.emotion or "feelings" in text.labels("settling")
    return (present, given[1]) if is_named and asked.valence * present >= 0 else given


def _is_strengthened(ranking: Ranking, candidate: Candidate, now: float) -> bool:
    status = fading.status(candidate.entry, now)
    if status != "dormant":
        return status == "active" and fading.is_later_day(candidate.entry, now)
    # Only a strong cue wakes: the best match, or a rare word of its own.
    shared = [amount for f, amount, _, _ in ranking.evidence_for(candidate) if f in SAME]
    is_best = candidate is ranking.candidates[0]
    return bool(shared) and (is_best or sum(shared) >= _STRONG_CUE)
