"""Bringing memories in. Only the command line may name a path or do what cannot be reversed."""

from __future__ import annotations

import os

from ...errors import InvalidInput
from ...records import Value
from .. import showing
from . import parameters as p
from .table import LOCAL, Call, Operation, Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...exchange.importing import Imported
    from ...store.imports import Import

_LONGEST_LINE = 300


class Upgraded(Value):
    ok: bool
    set_aside: str  # where the old database is now
    profiles: dict[str, Imported]


def _import(call: Call, path: str, **options: Any) -> Imported:
    return call.open().import_from(path, progress=call.progress, **options)


def _upgrade(call: Call) -> Upgraded:
    """Run again after an interruption, it finds the old database set aside and carries on."""
    from ...memory import Memory
    from ...store import predecessor
    from ...store.database import store_path

    path = store_path(call.db)
    old = predecessor.aside(path)
    if os.path.isfile(path) and predecessor.recognises(path):
        predecessor.set_aside(path)
    elif not os.path.isfile(old):
        raise InvalidInput(f"there is no database of human-memory 0.1 at {path}")
    reports = {}
    for profile in predecessor.profiles(old):
        with Memory(path, profile) as memory:
            reports[profile] = memory.import_from(old, progress=call.progress)
    return Upgraded(ok=all(each.ok for each in reports.values()), set_aside=old, profiles=reports)


def _headline(report: Imported) -> str:
    formats = f" from {', '.join(report.formats)}" if report.formats else ""
    if report.kept:
        verb = "Would keep" if report.dry_run else "Resumed, and kept" if report.resumed else "Kept"
        return f"{verb} {showing.counted(report.kept)}{formats}."
    return f"Nothing new{formats}." if report.ok else f"Nothing was imported{formats}."


def _show_import(report: Imported, style: showing.Style) -> str:
    lines = [showing.paint(_headline(report), "green" if report.ok else "red", style)]
    for verb, reasons in (("Skipped", report.skipped), ("Failed", report.failed)):
        if reasons:
            counts = [
                (f"{n:,}", showing.one_line(why, _LONGEST_LINE)) for why, n in reasons.items()
            ]
            lines += [f"{verb} {sum(reasons.values()):,}:", showing.columns(counts, "  ")]
    notes = [f"At {failure}" for failure in report.failures] + [
        f"Note: {w}" for w in report.warnings
    ]
    lines += [showing.one_line(note, _LONGEST_LINE) for note in notes]
    if not report.ok and not report.failed:
        lines.append("--all keeps every turn and paragraph.")
    if report.dry_run:
        lines.append("This was a dry run; nothing was stored.")
    if report.id:
        lines.append(f"To undo it: human-memory undo-import {report.id}")
    return "\n".join(lines)


def _show_upgrade(upgraded: Upgraded, style: showing.Style) -> str:
    reports = (
        f"Profile {profile!r}: {_show_import(report.but(id=None), style)}"
        for profile, report in upgraded.profiles.items()
    )
    return "\n".join([f"The old database is now {upgraded.set_aside}, unchanged.", *reports])


def _show_imports(imports: list[Import], style: showing.Style) -> str:
    rows = [
        (
            str(each.id),
            f"{each.at:%Y-%m-%d %H:%M}",
            showing.counted(each.memories) + ("" if each.finished else ", interrupted"),
            showing.one_line(each.source, _LONGEST_LINE),
        )
        for each in imports
    ]
    return showing.columns(rows) or "No imports."


OPERATIONS = (
    Operation(
        name="import_from",
        command="import",
        summary="Bring in chat history, diaries, tables or another memory store. "
        "The format is told from the content, and running it again adds only what is new.",
        parameters=(
            Parameter(name="path", help="a file, zip or folder", required=True, positional=True),
            Parameter(name="all", help="keep every turn and paragraph", type="flag"),
            Parameter(name="dry_run", help="count, and store nothing", type="flag"),
            Parameter(name="encoding", help="of the text, such as gb18030", default="utf-8"),
            Parameter(
                name="dates", help="how to read 01/02/2026", choices=("day-first", "month-first")
            ),
            Parameter(name="me", help="your own name among a chat's speakers"),
            p.AT,
        ),
        run=_import,
        show=_show_import,
        effect="adds",
        offered=LOCAL,
        examples=("chatgpt-export.zip", "~/diary --dry-run", "notes.csv --encoding gb18030"),
    ),
    Operation(
        name="imports",
        summary="List the imports that can be undone.",
        show=_show_imports,
        offered=LOCAL,
        examples=("",),
    ),
    Operation(
        name="undo_import",
        command="undo-import",
        summary="Remove everything that one import stored.",
        parameters=(p.ID.but(help="its number in `imports`"), p.AT),
        show=lambda undone, style: (
            f"Undid import {undone.id}: removed {showing.counted(undone.memories)}."
        ),
        effect="removes",
        offered=LOCAL,
        examples=("3",),
    ),
    Operation(
        name="upgrade",
        summary="Set aside a database of human-memory 0.1 and import every profile in it.",
        run=_upgrade,
        show=_show_upgrade,
        effect="adds",
        offered=LOCAL,
        examples=("",),
    ),
)
