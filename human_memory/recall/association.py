"""One step on from the best match: to what shares a name or a topic with it."""

from __future__ import annotations

from ..language import cues
from ..language.words import Text
from ..records import Entry
from ..store import facets
from .question import Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .evidence import Evidence
    from .views import Lanes

_MOST_LINKS = 8


def _particulars(text: Text) -> list[str]:
    found = []
    previous_end = -1
    for word, start, end in zip(text.words, text.starts, text.ends, strict=True):
        if word.is_stop or not word.text[0].isalpha():
            continue
        if text.shape[start] != "H":
            found += [] if word.is_common else [word.stem]
        elif end - start > 1:
            found += [] if word.is_common else [word.text[:2]]
        else:
            if start == previous_end:
                found.append(text.folded[start - 1 : end])
            if not word.is_common:
                found.append(word.text)
            previous_end = end
    return list(dict.fromkeys(found))


def spread(question: Question, lanes: Lanes, best: Entry, lane: int) -> Iterator[Evidence]:
    index = question.index
    asked = question.text.folded + " " + " ".join(t.word.stem for t in question.terms if t.word)
    others = lanes.everyone ^ lanes.only(lane)
    later = sum(lanes.only(n) for n, id in enumerate(lanes.ids) if id > best.id)
    current = not ("past" in question.wants or question.days or "request" in question.wants)
    change = lanes.own(index[facets.mark("change")]) & later if current else 0
    yield "best_so_far", 1.0, lanes.only(lane), ""
    words = [w for w in _particulars(Text(best.content)) if w not in asked]
    topics = [cue for cue in best.cues.split() if cue[0] == cues.CONCEPT]
    for feature, links in (("associated", words), ("same_topic", topics)):
        shared = sorted(((index[cue].count, cue) for cue in links if index[cue].count > 1))
        seen = 0
        for _, cue in shared[:_MOST_LINKS]:
            bits = lanes.own(index[cue]) & others & ~seen
            seen |= bits
            amount = question.rarity(index[cue]) ** 2
            yield feature, amount, bits, cue
            if current:
                yield feature + "_later", amount, bits & later, ""
            yield feature + "_change", amount, bits & change, ""
        if feature == "associated" and seen & change:
            yield "outdated", 1.0, lanes.only(lane), ""
