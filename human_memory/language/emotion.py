"""Read the feeling in some words: how pleasant, how strong, what it is called and whose it is."""

from __future__ import annotations

from ..records import Feeling
from .emotion_setting import weigh
from .emotion_terms import RESTING_AROUSAL, Term, rated_terms
from .words import Text

_NEUTRAL = Feeling(valence=0.0, arousal=RESTING_AROUSAL, emotion="", own=False)
_EXCLAIMED_VALENCE, _EXCLAIMED_AROUSAL = 0.08, 0.08  # added by each exclamation mark
_EXCLAMATIONS_COUNTED = 2
_RESTING_WEIGHT = 0.02  # so that one faint word cannot set the arousal by itself
_SATURATION = 6  # valence is almost linear up to 0.8, then levels off towards 1
_FAINT = 0.2  # a weaker feeling has no name and is nobody's mood


def feel(text: Text) -> Feeling:
    """The feeling of the whole text, from the rated words in it."""
    terms = rated_terms(text)
    if not (terms and (terms := weigh(text, terms))):
        return _NEUTRAL
    if crisis := next((term for term in terms if "distress" in term.flags and term.own), None):
        return Feeling(
            valence=max(-1.0, crisis.valence),
            arousal=min(1.0, crisis.arousal),
            emotion=crisis.emotion,
            own=True,
            distress=True,
        )
    exclaimed = min(text.folded.count("!"), _EXCLAMATIONS_COUNTED)
    valence = _valence(terms, 1 + _EXCLAIMED_VALENCE * exclaimed)
    arousal = min(1.0, max(0.0, _arousal(terms) + _EXCLAIMED_AROUSAL * exclaimed))
    lead = _leading(terms, valence)
    emotion, own = (lead.emotion, lead.own) if lead else ("", False)
    return Feeling(valence=round(valence, 3), arousal=round(arousal, 3), emotion=emotion, own=own)


def _valence(terms: list[Term], emphasis: float) -> float:
    """Pleasant against unpleasant. Squares add, so one strong word outweighs many faint ones."""
    pleasant = unpleasant = 0.0
    for term in terms:
        if term.valence > 0:
            pleasant += term.valence**2
        else:
            unpleasant += term.valence**2
    size = (pleasant + unpleasant) ** 0.5
    if not size:
        return 0.0
    balance = (pleasant - unpleasant) / size
    return float(balance * emphasis / (1 + (size * emphasis) ** _SATURATION) ** (1 / _SATURATION))


def _arousal(terms: list[Term]) -> float:
    """The mean, in which a word counts for more the further it is from neutral."""
    total, weights = 0.0, _RESTING_WEIGHT
    for term in terms:
        rise = term.arousal - RESTING_AROUSAL
        weight = term.valence**2 + rise**2
        total += weight * rise
        weights += weight
    return RESTING_AROUSAL + total / weights


def _strength(term: Term) -> float:
    return max(abs(term.valence), term.arousal - RESTING_AROUSAL)


def _leading(terms: list[Term], valence: float) -> Term | None:
    """The word that names the feeling: the strongest on the winning side, a named one if any."""
    return max(
        (term for term in terms if term.valence * valence >= 0 and _strength(term) >= _FAINT),
        key=lambda term: (bool(term.emotion), _strength(term)),
        default=None,
    )
