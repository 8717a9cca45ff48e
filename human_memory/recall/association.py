"""One step on from the best match: to what shares a name or another rare word with it."""

from __future__ import annotations

from ..language.cues import SENSE, meaning
from ..language.words import Text
from ..records import Entry
from ..store import facets
from ..store.index import Bitmap
from ..store.postings import ids_of
from .question import Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .evidence import Evidence
    from .views import Lanes

_MOST_READ = 160  # bytes of the best match: about 30 words in either language
_MOST_LOOKED_UP, _FEWEST_LOOKED_UP = 6, 2
_LOOKING_UP_BYTES = 40_000  # of bitmaps, which is three at 100,000 memories
_MOST_LINKS = 4
_FEW = 5  # a word in no more memories than this brings them all in, however little else they match


def _particulars(text: Text, asked: set[str]) -> dict[str, str]:
    """Its telling words by their index cues, those that the lexicon does not know first. "Dad" is
    not telling when its sense is among the cues `asked`, as it is in a question about my father."""
    meant = {
        start
        for start, _, label in (*text.found("concepts"), *text.found("synonyms"))
        if SENSE + meaning(label)[2] in asked
    }
    unknown: dict[str, str] = {}
    known: dict[str, str] = {}
    previous_end = -1
    for word, start, end in zip(text.words, text.starts, text.ends, strict=True):
        if word.is_stop or start in meant or not word.text[0].isalpha():
            continue
        if text.shape[start] != "H":
            cue = word.stem
        elif end - start > 1:
            cue = word.text[:2]
        else:  # a Chinese name falls apart into lone characters
            cue = text.folded[start - 1 : end] if start == previous_end else word.text
            previous_end = end
        if len(cue) > end - start or not word.is_common:
            (known if word.tags else unknown)[cue] = word.text if cue == word.stem else cue
    return unknown | known


def links(question: Question, best: Entry) -> list[tuple[str, Bitmap]]:
    """Its rarest words that other memories have and the question has not, rarest first."""
    asked = {term.word.stem if term.word else term.text for term in question.terms}
    opening = best.content[:_MOST_READ].encode()[:_MOST_READ].decode(errors="ignore")
    words = _particulars(Text(opening), question.subject_cues)
    cues = [cue for cue in words if cue not in asked]
    affordable = max(_FEWEST_LOOKED_UP, _LOOKING_UP_BYTES // question.index.size)
    found = [(words[cue], question.index[cue]) for cue in cues[: min(_MOST_LOOKED_UP, affordable)]]
    shared = sorted((link for link in found if link[1].count > 1), key=lambda link: link[1].count)
    return shared[:_MOST_LINKS]


def reached(found: list[tuple[str, Bitmap]]) -> set[int]:
    return {id for _, bitmap in found if bitmap.count <= _FEW for id in ids_of(bitmap.bits)}


def spread(
    question: Question, lanes: Lanes, best: int, found: list[tuple[str, Bitmap]]
) -> Iterator[Evidence]:
    """`lanes` must be in the order of their ids."""
    only = lanes.only(lanes.ids.index(best))
    later = lanes.everyone & -(only << 1)
    changed = lanes.own(question.index[facets.mark("change")]) & later * question.is_current
    yield "best_match", 1.0, only, ""
    seen = only
    for word, bitmap in found:
        bits = lanes.own(bitmap) & ~seen
        seen |= bits
        amount = question.rarity(bitmap) ** 2
        yield "associated" if bitmap.count <= _FEW else "associated_loosely", amount, bits, word
        yield "associated_change", amount, bits & changed, ""
