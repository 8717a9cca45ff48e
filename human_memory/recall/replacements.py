"""An outdated memory often matches better than its correction, so it passes its score on."""

from __future__ import annotations

from ..language.cues import meaning_cues, words_and_runs
from ..language.words import Text
from ..mind.showing import claim_of
from ..store import entries
from .question import Question
from .ranking import Candidate, in_order

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

_LONGEST_CHAIN = 50  # of replacements of replacements
_DEMOTION = 0.01  # just below its replacement, where it shows what changed


def pass_on(
    store: Store, question: Question, candidates: list[Candidate], allowed: int, count: int
) -> list[Candidate]:
    """Put each replacement above what it replaced, unless the question is about the past."""
    if "past" in question.wants or (question.days and "now" not in question.wants):
        return candidates
    by_id = {candidate.entry.id: candidate for candidate in candidates}
    for old in candidates[:count]:
        for _ in range(_LONGEST_CHAIN):
            ids = [id for id in _replacers(question, old) if allowed >> id & 1]
            if not ids:
                break
            new = by_id.get(ids[-1]) or Candidate(entries.get(store, ids[-1]), None, old.score)
            by_id[ids[-1]] = new
            if new.score <= old.score:
                new.score = old.score + _DEMOTION
                new.notes.append(f"replaces #{old.entry.id}")
            old = new
    return in_order(by_id.values())


def _replacers(question: Question, old: Candidate) -> list[int]:
    """Of a memory that partly holds, only what ended the part that is asked about."""
    entry = old.entry
    return [
        by
        for number, by, _ in sorted(entry.endings, key=lambda ending: ending[2])
        if entry.ended_at is not None or _is_asked(question, claim_of(entry, number).quote)
    ]


def _is_asked(question: Question, quote: str) -> bool:
    text = Text(quote)
    words = set(words_and_runs(text)[0])
    bitmaps = {question.index[cue] for cue in meaning_cues(text)}
    return not quote or any(
        (term.word and (term.word.stem in words or term.text in text.folded))
        or any(bitmap in bitmaps for f, _, bitmap, _ in term.routes if f in ("synonym", "member"))
        for term in question.terms
    )
