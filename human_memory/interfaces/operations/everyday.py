"""Storing, finding and reading."""

from __future__ import annotations

from ... import checks
from ...records import STATUSES, Record, Value
from .. import showing
from . import parameters as p
from .table import CLI, WEB, Call, Operation, Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WORDS = Parameter(name="content", help="the person's own words", required=True, positional=True)
_SAID = Parameter(name="at", help="ISO time it was said, if not now")


class Page(Value):
    memories: list[Record]
    next_offset: int | None  # None on the last page


def _page(call: Call, limit: int, offset: int = 0, **filters: Any) -> Page:
    records = call.open().list(limit=checks.whole("limit", limit) + 1, offset=offset, **filters)
    more = len(records) > limit
    return Page(memories=records[:limit], next_offset=offset + limit if more else None)


def _show_page(page: Page, style: showing.Style) -> str:
    more = f"\nThere are more: continue with offset {page.next_offset}." if page.next_offset else ""
    return showing.records(page.memories, style) + more


OPERATIONS = (
    Operation(
        name="remember",
        command="add",
        summary="Store one memory. Saying it again strengthens it.",
        parameters=(
            *(_WORDS, _SAID, p.KIND, p.IMPORTANCE, p.VALENCE, p.AROUSAL, p.TAGS, p.CUE_WORDS),
            *(p.ENTITY, p.DUE, p.LEVEL, p.SPEAKER, p.SESSION, p.PROJECT, p.KEEP_SECRETS),
            Parameter(name="replaces", help="ids that this makes outdated", type="integers"),
            Parameter(name="sources", help="ids that a thought is drawn from", type="integers"),
            Parameter(name="pinned", help="never fade", type="flag"),
            Parameter(name="ref", help="your own key for it", offered=(CLI, WEB)),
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
        summary="Find the memories that a question or message brings to mind.",
        parameters=(
            Parameter(name="query", help="a question or message", required=True, positional=True),
            Parameter(name="top_k", help="how many", type="integer", default=5),
            *p.FILTERS,
            *p.only((CLI, WEB), p.VALENCE, p.AROUSAL),
            Parameter(
                name="touch",
                help="strengthen what is found",
                type="flag",
                default=True,
                offered=(CLI, WEB),
            ),
            p.AT,
        ),
        show=showing.hits,
        examples=("我讨厌什么", "where do I live", "--topic health --since 2026-01-01 doctor"),
    ),
    Operation(
        name="listen",
        summary="Keep what is worth keeping of raw talk or a diary, split by topic.",
        parameters=(_WORDS, _SAID, p.SPEAKER, p.SESSION, p.PROJECT, p.TAGS, p.KEEP_SECRETS),
        show=showing.listened,
        effect="adds",
        examples=("I'm pregnant, can you suggest a safe workout?", "--at 2026-03-01 - < diary.txt"),
    ),
    Operation(
        name="list",
        summary="List memories, newest first.",
        parameters=(
            Parameter(name="status", help="default: all but deleted", choices=STATUSES),
            *p.FILTERS,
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
        offered=(CLI, WEB),
        examples=("12",),
    ),
    Operation(
        name="explain",
        summary="Show a memory in full, with its importance, fading and history.",
        parameters=(p.ID, p.AT),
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
