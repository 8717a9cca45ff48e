"""Join a model's claims to the rules'.

A model only restates a fact as a plain sentence. The rules read that, so its claims end, and are
ended by, any others, and improve with the lexicon.
"""

from __future__ import annotations

from datetime import datetime

from ..language.claim_parts import SEQUEL
from ..language.claims import claims
from ..language.words import Text, fold
from ..records import Claim

_VAGUE = "fact"  # the attribute of a claim in which the rules recognised none
_WORDING = ("one", "noun")  # the labels of phrases that name an attribute, and not its value


def joined(own: list[Claim], restated: list[list[str]], said: datetime) -> list[Claim]:
    """A restated claim takes the place of a vaguer one in the same words, or else is added."""
    for sentence, quote in restated:
        text = Text(sentence)
        for claim in claims(text, said) if _rests_on(text, Text(quote)) else ():
            if _is_empty(claim):
                continue
            same_words = [old for old in own if _overlap(old.quote, quote)]
            is_sharper = claim.attribute != _VAGUE and all(
                old.attribute == _VAGUE for old in same_words
            )
            if is_sharper or not same_words:
                own = [old for old in own if old not in same_words and not _is_empty(old)]
                own.append(claim.but(quote=quote))
    return own


def _is_empty(claim: Claim) -> bool:
    """Whether it only marks a remark that claims nothing as a possible sequel."""
    return not claim.quote and SEQUEL in claim.notes


def _overlap(one: str, another: str) -> bool:
    return bool(one) and (fold(one) in fold(another) or fold(another) in fold(one))


def _rests_on(sentence: Text, quote: Text) -> bool:
    """Whether it brings no word of its own but those for the attribute and for a change."""
    free = [span for span in sentence.found("attributes") if span[2].startswith(_WORDING)]
    free += sentence.found("changes")
    stems = {word.stem for word in quote.words}
    return all(
        word.is_stop
        or not word.text[0].isalnum()
        or word.stem in stems
        or (not word.text.isascii() and word.text in quote.folded)
        or any(start <= at < end for start, end, _ in free)
        for word, at in zip(sentence.words, sentence.starts, strict=True)
    )
