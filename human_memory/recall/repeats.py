"""Find the memory that a new remark only says again in other words."""

from __future__ import annotations

from ..language.listening import restates
from ..language.words import Text
from ..records import moment
from ..store import entries, facets, finding
from ..store.writing import Draft, can_repeat
from . import evidence, weights
from .question import Question
from .views import Whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..store.profile import Store

_COMPARED = 4
_LONGEST_RATIO = 20  # a memory this many times longer says more, and is slow to read again


def restated(store: Store, draft: Draft) -> int | None:
    """Its id. Call it inside a read."""
    new = draft.entry
    question = Question(store, new.content, moment(new.at, new.offset))
    among = finding.allowed(store, finding.Filter())
    for cue in (facets.speaker(new.speaker), facets.project(new.project)):
        among &= question.index[cue].bits
    whole = Whole(store.kept(weights.for_profile))
    closest = whole.best(
        whole.digits(evidence.own_words(question, whole, 1.0), among), among, _COMPARED
    )
    for known in entries.many(store, closest):
        if len(known.content) > _LONGEST_RATIO * len(new.content):
            continue
        if can_repeat(known, new) and restates(question.text, Text(known.content)):
            return known.id
    return None
