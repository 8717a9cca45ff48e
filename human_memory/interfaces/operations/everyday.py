"""Storing, finding and reading."""

from __future__ import annotations

from ... import checks
from ...records import STATUSES, Explanation, Hit, Record, Value
from .. import showing
from . import parameters as p
from .table import MCP, NOT_MCP, REPLY_CHARACTERS, Call, Operation, Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WORDS = Parameter(name="content", help="the person's own words", required=True, positional=True)
_SAID = Parameter(name="at", help="ISO time it was said, if not now")
_SOURCES = Parameter(name="sources", help="ids that a thought is drawn from", type="integers")
_PINNED = Parameter(name="pinned", help="never fade", type="flag")

_MOST_OVER_MCP = 100  # memories in one reply; no more than this would fit
_LISTED_CHARACTERS = REPLY_CHARACTERS - 100  # leaves room for the line on how to go on
_EXPLAINED_CHARACTERS = REPLY_CHARACTERS // 2  # of the words; the rest is for their history


class Page(Value):
    memories: list[Record]
    next_offset: int | None  # None on the last page


def _how_many(call: Call, name: str, asked: int) -> int:
    asked = checks.whole(name, asked)
    return min(asked, _MOST_OVER_MCP) if call.interface == MCP else asked


def _recall(call: Call, query: str, top_k: int, **options: Any) -> list[Hit]:
    return call.open().recall(query, top_k=_how_many(call, "top_k", top_k), **options)


def _explain(call: Call, id: int, offset: int = 0, at: str | None = None) -> Explanation:
    """Over MCP, a long memory is read a part at a time."""
    memory = call.open().explain(id, at=at)
    if call.interface != MCP:
        return memory
    end = checks.whole("offset", offset, 0, len(memory.content)) + _EXPLAINED_CHARACTERS
    more = f"… (continue with offset {end})" if end < len(memory.content) else ""
    return memory.but(content=memory.content[offset:end] + more)


def _page(call: Call, limit: int, offset: int = 0, **filters: Any) -> Page:
    limit = _how_many(call, "limit", limit)
    records = call.open().list(limit=limit + 1, offset=offset, **filters)
    if call.interface == MCP:
        shown = showing.records(records[:limit], showing.Style()) + "\n"
        limit = max(1, shown.count("\n", 0, _LISTED_CHARACTERS))
    more = len(records) > limit
    return Page(memories=records[:limit], next_offset=offset + limit if more else None)


def _show_page(page: Page, style: showing.Style) -> str:
    more = f"\nThere are more: continue with offset {page.next_offset}." if page.next_offset else ""
    return showing.records(page.memories, style) + more


OPERATIONS = (
    Operation(
        name="remember",
        command="add",
        summary=(
            "Store one memory. Use it for what is worth knowing later: facts, tastes, people, "
            "plans, feelings."
        ),
        parameters=(
            *(_WORDS, _SAID, p.KIND, p.IMPORTANCE, p.VALENCE, p.AROUSAL, p.TAGS, p.CUE_WORDS),
            *(p.DUE, p.LEVEL, p.SPEAKER, p.SESSION, p.PROJECT, p.KEEP_SECRETS),
            *(p.ENTITY, *p.unlisted(_SOURCES, _PINNED)),
            Parameter(name="replaces", help="ids that this makes wholly outdated", type="integers"),
            Parameter(name="ref", help="your own key for it", offered=NOT_MCP),
        ),
        show=showing.receipt,
        effect="adds",
        examples=(
            "我讨厌香菜，闻到就想吐",
            "--tags health I am allergic to peanuts",
            "- < note.txt",
        ),
    ),
    Operation(
        name="recall",
        summary=(
            "Find the memories that a question or message brings to mind. Use it before an "
            "answer that depends on the person."
        ),
        parameters=(
            Parameter(name="query", help="a question or message", required=True, positional=True),
            Parameter(name="top_k", help="how many", type="integer", default=5),
            *(p.TAGS, p.TOPIC, p.SINCE, p.UNTIL, p.PROJECT, *p.unlisted(p.KIND, p.SPEAKER)),
            *p.only(NOT_MCP, p.VALENCE, p.AROUSAL),
            Parameter(
                name="touch",
                help="strengthen what is found",
                type="flag",
                default=True,
                offered=NOT_MCP,
            ),
            p.AT,
        ),
        run=_recall,
        show=showing.hits,
        examples=("我讨厌什么", "where do I live", "--topic health --since 2026-01-01 doctor"),
    ),
    Operation(
        name="listen",
        summary="Keep what is worth keeping of raw talk or a diary, split by topic.",
        parameters=(
            *(_WORDS, _SAID, p.SESSION, p.KEEP_SECRETS),
            *(p.SPEAKER, p.PROJECT, *p.unlisted(p.TAGS)),
        ),
        show=showing.listened,
        effect="adds",
        examples=("I'm pregnant, can you suggest a safe workout?", "--at 2026-03-01 - < diary.txt"),
    ),
    Operation(
        name="list",
        summary="List memories, newest first.",
        parameters=(
            Parameter(name="status", help="default: all but deleted", choices=STATUSES),
            *(p.KIND, p.TAGS, p.TOPIC, p.SINCE, p.UNTIL, *p.unlisted(p.PROJECT, p.SPEAKER)),
            Parameter(name="limit", help="page size", type="integer", default=30),
            Parameter(name="offset", help="how many to skip", type="integer"),
            p.AT,
        ),
        run=_page,
        show=_show_page,
        examples=("--kind preference", "--status dormant --limit 10"),
    ),
    Operation(
        name="get",
        summary="Show one memory in full.",
        parameters=(p.ID, p.AT),
        show=showing.whole_record,
        offered=NOT_MCP,
        examples=("12",),
    ),
    Operation(
        name="explain",
        summary="Show a memory in full, with its importance, fading and history.",
        parameters=(
            p.ID,
            Parameter(name="offset", help="characters to skip", type="integer", offered=(MCP,)),
            p.AT,
        ),
        run=_explain,
        show=showing.explanation,
        examples=("12",),
    ),
    Operation(
        name="stats",
        summary="Count memories by status and kind.",
        parameters=(p.AT,),
        show=showing.stats,
        examples=("--json",),
    ),
)
