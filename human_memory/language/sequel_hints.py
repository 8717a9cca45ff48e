"""Tell whether a remark is worth weighing as a sequel. Asked of every memory, so it is cheap."""

from __future__ import annotations

from .clauses import clauses
from .words import Text

LIST = "sequels"
CHANGES = frozenset(  # signs of changes.txt, then of sequels.txt
    {"stop", "close", "finish", "dead", "become", "change", "oust", "now", "fix", "start"}
    | {"already", "new", "gone", "over"}
    | {"ceased", "altered", "reached", "since", "learnt"}
)

# A longer remark touches on too much.
_MOST_WORDS, _MOST_TELLING_WORDS, _MOST_CLAUSES = 16, 8, 2
LONGEST_PREQUEL = 80  # in characters
_NOT_NEWS = frozenset(("quoted", "notice", "imagined", "grudge", "ago", "errand"))
_NOT_MEANT = frozenset(("ask", "suppose", "quoted"))


def hints_at_change(text: Text) -> bool:
    if len(text.words) > _MOST_WORDS or len(parts := clauses(text)) > _MOST_CLAUSES:
        return False
    if (
        sum(not word.is_stop and word.text[0].isalnum() for word in text.words)
        > _MOST_TELLING_WORDS
    ):
        return False
    signs = text.labels("changes") | text.labels(LIST)
    if not signs.isdisjoint(_NOT_NEWS) or (signs.isdisjoint(CHANGES) and "了" not in text.folded):
        return False
    return all(_NOT_MEANT.isdisjoint(clause.labels) for clause in parts)
