"""Changing and removing."""

from __future__ import annotations

from ...errors import InvalidInput
from ...records import Deletion, Record
from .. import showing
from . import parameters as p
from .table import CLI, LOCAL, MCP, NOT_MCP, WEB, Call, Operation, Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PREVIEWED = 20


class Softened(Deletion):
    """A hard delete that was asked for from afar, where nothing may be irreversible."""

    erase_with: str


def _delete(
    call: Call,
    id: int | None = None,
    hard: bool = False,
    all: bool = False,
    yes: bool = False,
    at: str | None = None,
    **filters: Any,
) -> Deletion:
    memory = call.open()
    if (id is not None) == bool(filters or all) or (filters and all):
        raise InvalidInput("delete needs one of: an id, filters such as --tags, or --all")
    if call.interface != CLI and hard is True and id is not None:
        return Softened(**vars(memory.delete(id, at=at)), erase_with=_erase_command(call, id))
    if id is not None:
        return memory.delete(id, hard, at=at)
    doomed = memory.list(**filters) + (memory.list(status="deleted", **filters) if hard else [])
    if filters.get("project"):  # a project also sees the memories of none, which are not its own
        doomed = [record for record in doomed if record.project == filters["project"]]
    if doomed and not yes:
        _ask_first(call, doomed, hard)
    if all and hard:
        memory.erase_profile()
        return Deletion(ids=[record.id for record in doomed], hard=True, derived=[])
    return memory.delete_many([record.id for record in doomed], hard, at=at)


def _erase_command(call: Call, id: int) -> str:
    from shlex import join

    profile = [] if call.profile == "default" else [f"--profile={call.profile}"]
    db = ["--db", call.open().path]  # always: in another store the id is another memory
    return join(["human-memory", "delete", str(id), "--hard", *profile, *db])


def _ask_first(call: Call, doomed: list[Record], hard: bool) -> None:
    rest = f"\n... and {len(doomed) - _PREVIEWED:,} more" if len(doomed) > _PREVIEWED else ""
    shown = showing.records(doomed[:_PREVIEWED], showing.Style())
    preview = (
        f"This would {'erase for good' if hard else 'delete'} {showing.counted(len(doomed))} "
        f"in profile {call.profile!r}:\n{shown}{rest}"
    )
    if call.confirm is None:
        raise InvalidInput(f"{preview}\nNothing was deleted. Add --yes to go ahead.")
    if not call.confirm(preview):
        raise InvalidInput("nothing was deleted")


def _show_deletion(deletion: Deletion, style: showing.Style) -> str:
    what = f"#{deletion.ids[0]}" if len(deletion.ids) == 1 else showing.counted(len(deletion.ids))
    lines = [f"Erased {what} for good." if deletion.hard else f"Deleted {what}; wake undoes it."]
    if deletion.derived:
        lines.append(f"Drawn from it, and still stored: {showing.ids(deletion.derived)}.")
    if isinstance(deletion, Softened):
        lines.append(f"To erase it for good, its owner runs: {deletion.erase_with}")
    return "\n".join(lines)


def _show_aliases(pairs: list[tuple[str, str]], style: showing.Style) -> str:
    return "\n".join(showing.one_line(f"{a} = {b}") for a, b in pairs) or "No aliases."


def _on_one(name: str, summary: str, *parameters: Parameter, example: str = "12") -> Operation:
    return Operation(
        name=name,
        summary=summary,
        parameters=(p.ID, *parameters, p.AT),
        show=showing.record,
        effect="changes",
        examples=(example,),
    )


OPERATIONS = (
    _on_one(
        "update",
        "Correct a memory that is wrong. For a fact that changed, remember the new one instead.",
        Parameter(name="content", help="new words", positional=True),
        *(p.KIND, p.TAGS, p.IMPORTANCE, p.DUE, *p.unlisted(p.CUE_WORDS, p.VALENCE, p.AROUSAL)),
        *p.only(NOT_MCP, p.ENTITY, p.LEVEL, p.PROJECT),
        Parameter(name="said", help="ISO time it was said", offered=NOT_MCP),
        p.KEEP_SECRETS,
        example="12 Optician on Friday",
    ).but(effect="rewrites"),
    _on_one(
        "pin",
        "Keep a memory from fading.",
        Parameter(name="pinned", help="false unpins", type="flag", default=True),
    ),
    Operation(
        name="unpin",
        summary="Let a pinned memory fade again.",
        parameters=(p.ID, p.AT),
        run=lambda call, id, at=None: call.open().pin(id, False, at=at),
        show=showing.record,
        effect="changes",
        offered=LOCAL,
        examples=("12",),
    ),
    _on_one("sleep", "Stop a memory from coming up unasked."),
    _on_one("wake", "Bring back a dormant, resolved, replaced or deleted memory."),
    _on_one("resolve", "Mark a grudge as let go, or a plan as done."),
    Operation(
        name="alias",
        summary="Make two names find each other's memories.",
        parameters=(
            Parameter(name="canonical", help="usual name", required=True, positional=True),
            Parameter(name="alias", help="other name", required=True, positional=True),
            Parameter(name="remove", help="take it away again", type="flag", offered=NOT_MCP),
        ),
        show=_show_aliases,
        effect="adds",
        examples=("Robert Bobby", "pet axolotl"),
    ),
    Operation(
        name="delete",
        summary="Forget a memory at its owner's request; wake undoes it.",
        parameters=(
            p.ID.but(required=False, offered=LOCAL),
            p.ID.but(offered=(MCP, WEB)),
            Parameter(name="hard", help="erase for good", type="flag"),
            *p.only(LOCAL, *p.FILTERS),
            Parameter(name="all", help="the whole profile", type="flag", offered=LOCAL),
            Parameter(name="yes", help="do not ask first", type="flag", offered=LOCAL),
            p.AT,
        ),
        run=_delete,
        show=_show_deletion,
        effect="removes",
        examples=("12", "12 --hard", "--tags old-job", "--all --hard --profile guest"),
    ),
)
