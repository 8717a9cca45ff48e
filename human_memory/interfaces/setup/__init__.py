"""The `setup` command: connect a client to this installation, or disconnect it."""

from __future__ import annotations

from pathlib import Path

from ... import checks
from ...errors import InvalidInput
from ...records import Value
from ..showing import Style, paint
from . import files, launching, skill
from .clients import OTHER_NAMES, clients, skill_folders
from .files import ADD, BY_HAND, KEEP, REMOVE, UPDATE, Change
from .json_files import HOOK_SETTINGS

SKILL = "skill"
_DONE = {ADD: "Added the {} to", UPDATE: "Updated the {} in", REMOVE: "Removed the {} from"}
_PLANNED = {
    ADD: "Would add the {} to",
    UPDATE: "Would update the {} in",
    REMOVE: "Would remove the {} from",
}


class Setup(Value):
    client: str
    changes: list[Change]
    remove: bool
    dry_run: bool
    ok: bool  # nothing is left to do by hand


def set_up(
    client: str,
    db: str | None,
    profile: str,
    *,
    hooks: bool = True,
    to: str | None = None,
    remove: bool = False,
    dry_run: bool = False,
) -> Setup:
    known = clients()
    name = client.strip().lower().replace(" ", "-")
    name = checks.choice("client", OTHER_NAMES.get(name, name), [*known, SKILL])
    options = launching.store_options(db, checks.label("profile", profile))
    if name == SKILL:
        targets = [Path(to).expanduser().absolute()] if to else skill_folders()
        if targets[0].suffix.lower() == ".zip" and not db:  # it is bound for another machine
            options = [option for option in options if not option.startswith("--db=")]
        changes = [skill.place(each, options, remove=remove, dry_run=dry_run) for each in targets]
    elif to:
        raise InvalidInput("--to is only for `setup skill`")
    else:
        changes = []
        for path, format in known[name].files.items():
            is_hooks = format is HOOK_SETTINGS
            command = (launching.hook_command if is_hooks else launching.server_command)(options)
            if hooks or not is_hooks:
                changes.append(files.edit(path, format, None if remove else command, dry_run))
    return Setup(
        client=known[name].title if name in known else "your assistant",
        changes=changes,
        remove=remove,
        dry_run=dry_run,
        ok=all(change.action != BY_HAND for change in changes),
    )


def shown(setup: Setup, style: Style) -> str:
    lines = [line for change in setup.changes for line in _told(change, setup, style)]
    made = [change for change in setup.changes if change.action in _DONE]
    if setup.dry_run:
        lines.append("Nothing was changed.")
    elif made and setup.remove:
        lines.append("Your memories are untouched.")
    elif made and made[0].path.lower().endswith(".zip"):
        lines.append("Upload it where your assistant takes skills.")
    elif made:
        lines.append(f"Restart {setup.client}. `human-memory doctor` checks the result.")
    if not (setup.remove or setup.dry_run) and any(c.what == HOOK_SETTINGS.holds for c in made):
        lines.append(
            "What you tell Claude Code about yourself and your projects is now remembered. "
            "`human-memory capture` lists it, and `capture pause` stops it."
        )
    return "\n".join(lines)


def _told(change: Change, setup: Setup, style: Style) -> list[str]:
    snippet = [change.snippet.rstrip()] if change.snippet else []
    if change.action == KEEP:
        state = f"No {change.what} to remove" if setup.remove else f"Up to date: the {change.what}"
        return [f"{state} in {change.path}"]
    if change.action == BY_HAND:
        lines = [paint(f"Left {change.path} alone: {change.reason}.", "yellow", style)]
        if snippet:
            return [*lines, "Merge this into it by hand:", *snippet]
        return [*lines, "Take human-memory out of it by hand."] if setup.remove else lines
    verb = (_PLANNED if setup.dry_run else _DONE)[change.action].format(change.what)
    backup = [f"  The file as it was: {change.backup}"] if change.backup else []
    return [f"{verb} {change.path}", *backup, *(snippet if setup.dry_run else ())]
