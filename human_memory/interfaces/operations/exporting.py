"""Taking memories away, and keeping them safe."""

from __future__ import annotations

import os

from ...calls import exchanging
from ...errors import InvalidInput
from ...records import Value
from ...store.side_files import EXPORTS_FOLDER
from .. import showing
from . import parameters as p
from .table import CLI, LOCAL, NOT_MCP, Call, Operation, Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...store.restoring import Restoration

_LISTED = 20
_NOT_WRITTEN = (
    ".md",
    ".html",
    ".pdf",
    ".docx",
    ".xlsx",
    ".tsv",
    ".jsonl",
    ".zip",
    ".db",
    "/",
    os.sep,
)


class Backup(Value):
    path: str
    managed: bool  # a hard delete reaches it


def _export(
    call: Call, path: str, format: str | None = None, at: str | None = None
) -> exchanging.Export:
    memory = call.open()
    if call.interface != CLI:
        path = os.path.join(os.path.dirname(memory.path), EXPORTS_FOLDER, _bare_name(path))
    return memory.export(path, format or _format_by_name(str(path), call), at=at)


def _format_by_name(path: str, call: Call) -> str:
    """A name that promises something else never gets JSON without a word."""
    if path.lower().endswith(_NOT_WRITTEN) or os.path.isdir(path):
        others = ", add --format obsidian for a folder of notes, or use `backup` for a database"
        raise InvalidInput(
            f"export cannot write {path}. End the name in .json or .csv"
            + others * (call.interface == CLI)
        )
    return "csv" if path.lower().endswith(".csv") else "json"


def _bare_name(name: object) -> str:
    from ...exchange.naming import is_safe

    if not isinstance(name, str) or not is_safe(name):
        raise InvalidInput(
            f"path must be a bare file name such as memories.json, not {name!r:.80}. "
            "It is written to the exports folder beside the store"
        )
    return name


def _show_export(export: exchanging.Export, style: showing.Style) -> str:
    lines = [f"Exported {showing.counted(export.memories)} as {export.format} to {export.path}"]
    lines += [f"Left alone: {showing.one_line(note)}" for note in export.left_alone[:_LISTED]]
    if len(export.left_alone) > _LISTED:
        lines.append(f"... and {len(export.left_alone) - _LISTED:,} more; --json lists them all.")
    return "\n".join(lines)


def _backup(call: Call, path: str | None = None, at: str | None = None) -> Backup:
    return Backup(path=call.open().backup(path, at=at), managed=path is None)


def _show_backup(backup: Backup, style: showing.Style) -> str:
    caveat = "" if backup.managed else "\nThis copy is yours: a hard delete does not reach it."
    return f"Backed up every profile to {backup.path}{caveat}"


def _show_restoration(restored: Restoration, style: showing.Style) -> str:
    lines = [f"Restored {showing.counted(restored.memories)} from {restored.source}"]
    if restored.was_damaged:
        lines += [
            f"The damaged store is now {restored.set_aside}",
            "The next hard delete removes that file. Restart any server that had the store open.",
        ]
    elif restored.set_aside:
        lines.append(f"To undo this, restore {restored.set_aside}")
    return "\n".join(lines)


OPERATIONS = (
    Operation(
        name="export",
        summary="Write all memories to a new file.",
        parameters=(
            Parameter(name="path", help="file name", required=True, positional=True),
            Parameter(
                name="format",
                help="by default json, or csv for a .csv file",
                choices=exchanging.FORMATS,
                offered=NOT_MCP,
            ),
            p.AT,
        ),
        run=_export,
        show=_show_export,
        effect="adds",
        examples=("memories.json", "memories.csv", "vault --format obsidian"),
    ),
    Operation(
        name="backup",
        summary="Copy the whole store, even while it is in use.",
        parameters=(
            Parameter(
                name="path", help="new file; by default one beside the store", positional=True
            ),
            p.AT,
        ),
        run=_backup,
        show=_show_backup,
        effect="adds",
        offered=LOCAL,
        examples=("", "memory-copy.db"),
    ),
    Operation(
        name="restore",
        summary="Put a backup in the store's place. What it held, in every profile, is set aside.",
        parameters=(
            Parameter(name="path", help="backup; by default the newest", positional=True),
            p.AT,
        ),
        run=lambda call, path=None, at=None: exchanging.restore(call.db, path, at=at),
        show=_show_restoration,
        effect="removes",
        offered=LOCAL,
        examples=("", "memory-copy.db"),
    ),
)
