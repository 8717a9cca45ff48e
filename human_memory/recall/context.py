"""What the assistant should have in mind for one turn."""

from __future__ import annotations

from datetime import datetime

from ..mind import prompting
from ..mind.wording import language_of, say
from ..records import Entry, Hit
from ..settings import LANGUAGE
from ..store import entries, picking
from ..store.finding import Filter
from .boundaries import Boundaries
from .search import search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping

    from ..store.profile import Store

_CHARACTERS_A_MEMORY = 200  # of the budget; more room brings more memories
_FEWEST_SOUGHT, _MOST_SOUGHT = 5, 50
_LONGEST_QUOTE = 240
_WEAK_TAIL = 7.5  # scores are log odds: this far below the best is a thousand times less likely


def context(
    store: Store,
    query: str,
    now: datetime,
    *,
    budget: int,
    project: str | None,
    exclude: Collection[int],
    private: bool,
    similar: Mapping[int, float],
) -> tuple[str, list[int]]:
    """The text, and the ids in it that this use would strengthen. Call it inside a read."""
    count = min(max(_FEWEST_SOUGHT, budget // _CHARACTERS_A_MEMORY), _MOST_SOUGHT)
    wanted = Filter(project=project)
    hits, used = search(store, query, now, top_k=count + 1, wanted=wanted, similar=similar)
    withheld = 0 if private else picking.private(store)
    strong = [
        hit
        for hit in hits
        if _is_strong(hit, hits[0]) and hit.id not in exclude and not withheld >> hit.id & 1
    ]
    found = entries.many(store, [hit.id for hit in strong])
    language = language_of(store.settings.get(LANGUAGE), [entry.content for entry in found])
    lines = [
        _line(store, entry, hit, now, language, project)
        for entry, hit in zip(found, strong, strict=True)
    ]
    # A boundary must never be what the budget leaves out.
    lines.sort(key=lambda line: not (line.entry and line.entry.kind == "boundary"))
    text, shown = prompting.fitted(
        lines,
        say(language, "context"),
        {"": ""},
        budget=budget,
        longest=_LONGEST_QUOTE,
        language=language,
        most=count,
    )
    return text, [entry.id for entry in shown if entry.id in used]


def _is_strong(hit: Hit, best: Hit) -> bool:
    return hit.kind == "boundary" or hit.score >= best.score - _WEAK_TAIL


def _line(
    store: Store, entry: Entry, hit: Hit, now: datetime, language: str, project: str | None
) -> prompting.Line:
    matched = (why.partition(": ")[2].split(", ")[0] for why in hit.why if why.startswith("words"))
    line = prompting.line_of(entry, now.date(), language, focus=next(matched, ""))
    behind = [
        f"{say(language, boundary.level)} #{boundary.entry.id}"
        for boundary in store.kept(Boundaries).in_force(project).all
        if boundary.covered >> entry.id & 1
    ]
    return line.but(notes=(*line.notes, *behind))
