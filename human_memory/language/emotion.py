"""Read the feeling in some words: how pleasant, how strong, what it is called and whose it is."""

from __future__ import annotations

from functools import cache
from operator import itemgetter

from ..records import Feeling
from .clauses import YOU
from .emotion_setting import weigh
from .emotion_terms import RESTING_AROUSAL, Term, rated_terms
from .words import Text

_EXCLAMATIONS_COUNTED = 2
_EXCLAIMED_VALENCE, _EXCLAIMED_AROUSAL = 0.08, 0.2  # added by each exclamation mark
# Asking, denying and addressing someone each make words a little more heated.
_HEATED_AROUSAL = 0.11
_HEATED = frozenset(("not", YOU))
_LABEL = itemgetter(2)  # of a match
_RESTING_WEIGHT = 0.05  # so that one faint word cannot set the arousal by itself
_STRONG_FIRST = 0.3  # an extra power, so that one strong word outweighs several faint ones
_OTHER_WORDS = 0.45  # how much the rest add to the strongest word
_SATURATION = 6  # valence is almost linear up to 0.8, then levels off towards 1
_NAMED_FIRST = 2  # more than any strength
_FAINT = 0.2  # a weaker feeling has no name and is nobody's mood


def feel(text: Text) -> Feeling:
    """The feeling of the whole text, from the rated words in it."""
    exclaimed = min(text.folded.count("!"), _EXCLAMATIONS_COUNTED)
    heated = len(_HEATED.intersection(map(_LABEL, text.found("grammar")))) + ("?" in text.folded)
    heat = _EXCLAIMED_AROUSAL * exclaimed + _HEATED_AROUSAL * heated
    terms = weigh(text, rated_terms(text))
    if not terms:
        return _unfelt(heat)
    crisis = [term for term in terms if "distress" in term.flags and term.own]
    terms = crisis or terms  # nothing pleasant said beside it makes up for it
    valence = _valence(terms, 1 + _EXCLAIMED_VALENCE * exclaimed)
    lead = _leading(terms, valence)
    return Feeling(
        valence=round(valence, 3),
        arousal=round(min(1.0, max(0.0, _arousal(terms) + heat)), 3),
        emotion=lead.emotion if lead else "",
        own=bool(lead and lead.own),
        distress=bool(crisis),
    )


@cache
def _unfelt(heat: float) -> Feeling:
    return Feeling(valence=0.0, arousal=round(RESTING_AROUSAL + heat, 3), emotion="", own=False)


def _valence(terms: list[Term], emphasis: float) -> float:
    """The balance of pleasant and unpleasant, at the size of the strongest word or a bit more."""
    net = total = strongest = 0.0
    for term in terms:
        size = abs(term.valence)
        weight = size**_STRONG_FIRST
        net += term.valence * weight
        total += size * weight
        if size > strongest:
            strongest = size
    if not total:
        return 0.0
    size = (strongest + _OTHER_WORDS * (total ** (1 / (1 + _STRONG_FIRST)) - strongest)) * emphasis
    return float(net / total * size / (1 + size**_SATURATION) ** (1 / _SATURATION))


def _arousal(terms: list[Term]) -> float:
    """The mean, in which a word counts for more the further it is from neutral."""
    total, weights = 0.0, _RESTING_WEIGHT
    for term in terms:
        rise = term.arousal - RESTING_AROUSAL
        weight = term.valence**2 + rise**2
        total += weight * rise
        weights += weight
    return RESTING_AROUSAL + total / weights


def _leading(terms: list[Term], valence: float) -> Term | None:
    """The word that names the feeling: the strongest on the winning side, a named one if any."""
    lead, best = None, 0.0
    for term in terms:
        strength = max(abs(term.valence), term.arousal - RESTING_AROUSAL)
        rank = strength + _NAMED_FIRST if term.emotion else strength
        if rank > best and strength >= _FAINT and term.valence * valence >= 0:
            lead, best = term, rank
    return lead
