"""Where each client keeps its settings, and in what form."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import NamedTuple

from .formats import Format
from .json_files import HOOK_SETTINGS, servers
from .toml_files import SERVER_TABLES
from .yaml_files import PATCH_LIST


class Client(NamedTuple):
    title: str
    files: dict[Path, Format]


def _folder(variable: str, in_home: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / in_home).expanduser()


def _applications() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support"
    if sys.platform == "win32":
        return _folder("APPDATA", "AppData/Roaming")
    return _folder("XDG_CONFIG_HOME", ".config")


def _claude_desktop() -> Path:
    """Installed from the Microsoft Store, it reads a private folder and ignores the usual one."""
    packages = _folder("LOCALAPPDATA", "AppData/Local") / "Packages"
    return min(
        packages.glob("Claude_*/LocalCache/Roaming/Claude"), default=_applications() / "Claude"
    )


def clients() -> dict[str, Client]:
    home, usual, typed = Path.home(), servers("mcpServers"), servers("mcpServers", type="stdio")
    return {
        "claude-desktop": Client(
            "Claude Desktop", {_claude_desktop() / "claude_desktop_config.json": usual}
        ),
        "claude-code": Client(
            "Claude Code",
            {
                _folder("CLAUDE_CONFIG_DIR", "") / ".claude.json": typed,
                _folder("CLAUDE_CONFIG_DIR", ".claude") / "settings.json": HOOK_SETTINGS,
            },
        ),
        "cursor": Client("Cursor", {home / ".cursor/mcp.json": usual}),
        "codex": Client("Codex", {_folder("CODEX_HOME", ".codex") / "config.toml": SERVER_TABLES}),
        "gemini": Client("Gemini CLI", {home / ".gemini/settings.json": usual}),
        "vscode": Client(
            "VS Code", {_applications() / "Code/User/mcp.json": servers("servers", type="stdio")}
        ),
        "dsh": Client(
            "DeepSeek Harness", {_folder("DSH_HOME", ".dsh") / "cordis.patch.yml": PATCH_LIST}
        ),
    }


OTHER_NAMES = {"gemini-cli": "gemini", "vs-code": "vscode", "deepseek-harness": "dsh"}


def skill_folders() -> list[Path]:
    """Between them, these reach every client that reads skills from the disk."""
    return [_folder("CLAUDE_CONFIG_DIR", ".claude") / "skills", Path.home() / ".agents/skills"]
