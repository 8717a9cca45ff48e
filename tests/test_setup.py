"""`setup CLIENT`, in a scratch home."""

import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

from .support import StoreTest

CLIENTS = ("claude-desktop", "claude-code", "cursor", "codex", "gemini", "vscode", "dsh")
CODEX = '''# my settings
model = "big"  # [not a table]
notes = """
[mcp_servers.human-memory]
"""

[mcp_servers.other]
command = 'C:\\x'
args = [
  ["nested"],
]
'''


class ClientTest(StoreTest):
    """No variable leads to a real client's settings."""

    def environment(self, **more):
        moved = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "DSH_HOME", "XDG_CONFIG_HOME", "APPDATA")
        unset = dict.fromkeys((*moved, "LOCALAPPDATA", "CLAUDE_PROJECT_DIR"), "")
        return super().environment(**unset | more)


class Setup(ClientTest):
    def changes(self, *words, **options):
        return self.cli_json("setup", *words, **options)["changes"]

    def file(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def test_every_client_is_previewed_added_kept_and_removed(self):
        for client in CLIENTS:
            planned = self.changes(client, "--dry-run")
            paths = [Path(change["path"]) for change in planned]
            self.assertTrue(all(p.is_relative_to(self.folder) and not p.exists() for p in paths))
            self.changes(client)
            for path, change in zip(paths, planned, strict=True):
                self.assertEqual(path.read_text("utf-8"), change["snippet"])
            self.assertEqual({change["action"] for change in self.changes(client)}, {"keep"})
            self.changes(client, "--remove")
            for path in paths:
                self.assertIn(path.read_text("utf-8").strip(), ("{}", "[]", ""))

    def test_the_written_commands_run(self):
        self.open(profile="it's $me").remember("I live in Oslo")
        server, hooks = self.changes("claude-code", "--profile", "it's $me")
        entry = json.loads(server["snippet"])["mcpServers"]["human-memory"]
        hook = json.loads(hooks["snippet"])["hooks"]["SessionStart"][0]["hooks"][0]
        recall = {"name": "memory_recall", "arguments": {"query": "where do I live"}}
        messages = [
            {"id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18"}},
            {"id": 2, "method": "tools/call", "params": recall},
        ]
        requests = "".join(json.dumps({"jsonrpc": "2.0"} | m) + "\n" for m in messages)
        for run, given in ((entry, requests), (hook, "{}")):
            done = subprocess.run(
                [run["command"], *run["args"]] if "args" in run else run["command"],
                shell="args" not in run,
                input=given,
                capture_output=True,
                encoding="utf-8",
                cwd=self.folder,
                env=self.environment(MEMORY_DB=""),
            )
            self.assertIn("Oslo", done.stdout, done.stderr)

    def test_other_settings_hooks_and_layout_stay(self):
        theirs = {"hooks": [{"type": "command", "command": "say hi"}]}
        settings = {"name": "小美", "hooks": {"UserPromptSubmit": [theirs]}}
        text = "\ufeff" + json.dumps(settings, ensure_ascii=False, indent=4) + "\n"
        path = self.file(".claude/settings.json", text.replace("\n", "\r\n"))
        before = path.read_bytes()
        self.assertEqual(Path(self.changes("claude-code")[1]["backup"]).read_bytes(), before)
        self.changes("claude-code", "--profile", "work")
        groups = json.loads(path.read_bytes())["hooks"]["UserPromptSubmit"]
        self.assertEqual((groups[0], len(groups)), (theirs, 2))
        self.changes("claude-code", "--remove")
        self.assertEqual(path.read_bytes(), before)

    def test_what_was_added_to_our_entry_stays(self):
        entry = {"command": "old", "env": {"MEMORY_LLM_MODEL": "small"}}
        path = self.file(".cursor/mcp.json", json.dumps({"mcpServers": {"human-memory": entry}}))
        self.assertEqual(self.changes("cursor")[0]["action"], "update")
        now = json.loads(path.read_bytes())["mcpServers"]["human-memory"]
        self.assertEqual((now["command"], now["env"]), (sys.executable, entry["env"]))

    def test_toml_keeps_its_comments_and_later_tables(self):
        path = self.file("codex/config.toml", CODEX)
        home = {"CODEX_HOME": str(path.parent)}
        self.changes("codex", env=home)
        later = '# trusted\n[projects."/a"]\ntrust_level = "trusted"\n'
        added = "[mcp_servers.human-memory.env]\nA = 'b'\n"
        path.write_text(path.read_text("utf-8") + added + later, "utf-8")
        self.changes("codex", "--profile", "工作", env=home)
        self.assertIn('"--profile=工作"]\n' + added + later, path.read_text("utf-8"))
        self.changes("codex", "--remove", env=home)
        self.assertEqual(path.read_text("utf-8"), f"{CODEX}\n{later}")

    def test_yaml_keeps_other_patches(self):
        text = "# mine\n- insert:\n    - id: other\n"
        path = self.file(".dsh/cordis.patch.yml", text)
        self.changes("dsh")
        self.assertTrue(path.read_text("utf-8").startswith(text + "- insert: [{"))
        self.changes("dsh", "--remove")
        self.assertEqual(path.read_text("utf-8"), text)

    def test_a_file_that_cannot_be_edited_safely_gets_a_snippet(self):
        for client, name, text in (
            ("gemini", ".gemini/settings.json", '{ // dark\n"theme": "dark"}'),
            ("gemini", ".gemini/settings.json", '{"a": 1, "a": 2}'),
            ("gemini", ".gemini/settings.json", '{"mcpServers": []}'),
            ("codex", ".codex/config.toml", "mcp_servers = { other = { command = 'x' } }"),
            ("codex", ".codex/config.toml", "args = [\n"),
            ("codex", ".codex/config.toml", "[mcp_servers.human-memory]\nurl = 'x'"),
            ("dsh", ".dsh/cordis.patch.yml", "plugins:\n  - a\n"),
            ("dsh", ".dsh/cordis.patch.yml", "- insert:\n  - id: human-memory\n"),
        ):
            path = self.file(name, text)
            self.assertRegex(self.cli("setup", client, code=1).stdout, '(?s)by hand.*"mcp"')
            self.assertEqual(path.read_bytes(), text.encode())

    @unittest.skipIf(os.name == "nt", "links need privileges on Windows")
    def test_a_linked_file_stays_linked_with_its_mode(self):
        real = self.file("dotfiles/claude.json", "{}")
        real.chmod(0o640)
        (self.folder / ".claude.json").symlink_to(real)
        self.assertEqual(len(self.changes("claude-code", "--no-hooks")), 1)
        self.assertIn("human-memory", real.read_text("utf-8"))
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)

    def test_an_unknown_client_is_refused_with_the_known_ones(self):
        self.assertIn(", ".join(CLIENTS), self.cli("setup", "emacs", code=2).stderr)
