"""Prompts, mood, plans, housekeeping, settings and the playground."""

from __future__ import annotations

from .. import reports
from . import parameters as p
from .table import LOCAL, NOT_MCP, Call, Operation, Parameter

_PRIVATE = Parameter(
    name="private",
    help="include health, mood and grudges",
    type="flag",
    default=True,
    offered=NOT_MCP,
)


def _budget(default: int) -> Parameter:
    return Parameter(
        name="max_chars", help="longest text", type="integer", default=default, offered=NOT_MCP
    )


def _chat(call: Call, at: str | None = None) -> None:
    from ..chat import run

    run(call, at)


OPERATIONS = (
    Operation(
        name="context",
        summary="Show the memories that one message calls for, as text for a prompt.",
        parameters=(
            Parameter(name="query", help="the message", required=True, positional=True),
            *(_budget(1000), p.PROJECT, _PRIVATE, p.AT),
            Parameter(name="exclude", help="ids to leave out", type="integers"),
            Parameter(name="touch", help="strengthen what is shown", type="flag", default=True),
        ),
        show=lambda text, _: str(text),
        offered=NOT_MCP,
        examples=("what should I cook tonight", "--max-chars 400 今晚吃什么"),
    ),
    Operation(
        name="digest",
        summary="What to know as a conversation opens.",
        parameters=(_budget(1500), p.PROJECT, _PRIVATE, p.AT),
        show=lambda text, _: text or "Nothing to tell yet.",
        examples=("--max-chars 800", "--project shop --no-private"),
    ),
    Operation(
        name="mood",
        summary="How the person has felt lately.",
        parameters=(Parameter(name="days", help="days back", type="integer", default=14), p.AT),
        show=reports.mood,
        examples=("--days 30",),
    ),
    Operation(
        name="reflect",
        summary="Get memories to think over, or store your thought on them.",
        parameters=(
            Parameter(name="thought", help="your own words", positional=True),
            Parameter(name="sources", help="ids it draws on", type="integers"),
            Parameter(name="form", help="its sort", choices=("thought", "feeling", "summary")),
            Parameter(name="days", help="days back", type="integer", default=7, offered=NOT_MCP),
            *p.only(NOT_MCP, p.PROJECT),
            p.AT,
        ),
        show=reports.reflection,
        effect="adds",
        examples=("--days 30", "--sources 12,14 Deadlines are costing her sleep"),
    ),
    Operation(
        name="plans",
        summary="List promises, plans and birthdays, the most urgent first.",
        parameters=(
            Parameter(name="days", help="how far ahead", type="integer", default=366),
            Parameter(name="all", help="also what is done or lapsed", type="flag"),
            Parameter(name="limit", help="page size", type="integer", default=30),
            Parameter(name="offset", help="how many to skip", type="integer"),
            *(p.PROJECT, p.AT),
        ),
        show=reports.agenda,
        offered=NOT_MCP,
        examples=("--days 7", "--all"),
    ),
    Operation(
        name="consolidate",
        summary="Back up, close what has lapsed, and pick an old memory to resurface.",
        parameters=(
            Parameter(name="dry_run", help="only show what would happen", type="flag"),
            p.AT,
        ),
        show=reports.consolidation,
        effect="changes",
        offered=LOCAL,
        examples=("--dry-run",),
    ),
    Operation(
        name="config",
        summary="Show or set half-lives, thresholds, weights and the language of reports.",
        parameters=(
            Parameter(name="name", help="a setting, or a group such as half_life", positional=True),
            Parameter(name="value", help="its new value", positional=True),
            Parameter(name="reset", help="back to the default; with no name, all", type="flag"),
        ),
        show=reports.settings,
        effect="changes",
        offered=NOT_MCP,
        examples=("half_life.event 20", "language zh", "half_life --reset"),
    ),
    Operation(
        name="chat",
        summary="Try it out: type, and see what is kept. Uses a scratch store unless given --db.",
        parameters=(p.AT,),
        run=_chat,
        show=lambda *_: "",
        effect="adds",
        offered=LOCAL,
        examples=("--db play.db",),
    ),
)
