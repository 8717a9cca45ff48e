"""Connecting assistants, and checking that all is well. Each loads its own code when it runs."""

from __future__ import annotations

from ... import checks
from .table import LOCAL, Call, Operation, Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..showing import Style

_CLIENTS = "claude-desktop, claude-code, cursor, codex, gemini, vscode, dsh, or skill"
_ACTIONS = ("list", "undo", "pause", "resume", "off", "on", "show-private", "hide-private")


def _setup(call: Call, client: str, **options: Any) -> object:
    from ..setup import set_up

    return set_up(client, call.db, call.profile, **options)


def _show_setup(result: Any, style: Style) -> str:
    from ..setup import shown

    return shown(result, style)


def _hook(call: Call, event: str) -> None:
    from ..hooks import main

    main([event, f"--db={call.db or ''}", f"--profile={call.profile}"])


def _capture(call: Call, action: str, limit: int, target: str | None = None) -> object:
    from ..hooks.control import control

    action = checks.choice("action", action, _ACTIONS)
    return control(call.open(), action, target, limit)


def _show_capture(result: Any, style: Style) -> str:
    from ..hooks.control import shown

    return shown(result, style)


def _doctor(call: Call) -> object:
    from ..doctor import check_up

    if call.progress:
        call.progress("Reading every memory to check the index...")
    return check_up(call.db, checks.label("profile", call.profile))


def _show_doctor(result: Any, style: Style) -> str:
    from ..doctor import shown

    return shown(result, style)


OPERATIONS = (
    Operation(
        name="setup",
        summary="Connect an assistant to this memory. Other settings stay, and a backup is kept.",
        parameters=(
            Parameter(name="client", help=_CLIENTS, required=True, positional=True),
            Parameter(name="dry_run", help="only show what would change", type="flag"),
            Parameter(name="remove", help="disconnect it; the memories stay", type="flag"),
            Parameter(
                name="hooks", help="for claude-code: the hooks too", type="flag", default=True
            ),
            Parameter(name="to", help="for skill: a folder of skills, or a .zip file"),
        ),
        run=_setup,
        show=_show_setup,
        effect="changes",
        offered=LOCAL,
        examples=("claude-code --dry-run", "cursor --profile work", "skill --to memory.zip"),
    ),
    Operation(
        name="hook",
        summary="Answer a Claude Code hook. It reads the event's JSON and always exits with 0.",
        parameters=(
            Parameter(name="event", help="start or prompt", required=True, positional=True),
        ),
        run=_hook,
        show=lambda result, style: "",
        effect="adds",
        offered=LOCAL,
        examples=("prompt < event.json",),
    ),
    Operation(
        name="capture",
        summary="Review, undo or pause what the hooks remember.",
        parameters=(
            Parameter(
                name="action", help="what to do", choices=_ACTIONS, default="list", positional=True
            ),
            Parameter(
                name="target",
                help="for undo an id (default the newest); for off and on a folder (default this)",
                positional=True,
            ),
            Parameter(name="limit", help="how many to list", type="integer", default=20),
        ),
        run=_capture,
        show=_show_capture,
        effect="changes",
        offered=LOCAL,
        examples=("list", "undo 12", "pause", "off ~/work/client-site", "show-private"),
    ),
    Operation(
        name="doctor",
        summary="Check the installation, the store and the clients. Rebuilds a damaged index.",
        run=_doctor,
        show=_show_doctor,
        effect="changes",
        offered=LOCAL,
        examples=("--json",),
    ),
)
