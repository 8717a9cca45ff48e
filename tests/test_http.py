"""`serve` as a real process, on a free loopback port."""

import json
import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from .support import ROOT, StoreTest
from .test_mcp import MODERN, request, text_of, tool

PING = request("ping")


class ServerTest(StoreTest):
    def serve(self, *options):
        self.process = subprocess.Popen(
            [sys.executable, ROOT / "memcli.py", "serve", "--port=0", *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=self.environment(),
        )
        self.addCleanup(self.stop, self.process)
        self.greeting = "".join(self.process.stdout.readline() for _ in range(4))
        self.assertIn("Serving at http://127.0.0.1:", self.greeting)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.greeting)[1])
        self.token_file = Path(re.search(r"is in (.*)", self.greeting)[1])
        self.token = self.token_file.read_text().strip()

    def stop(self, process):
        """What it printed after its greeting."""
        if process.returncode is None:
            process.terminate()
            return process.communicate(timeout=60)[0]
        return ""


class Http(ServerTest):
    def connect(self):
        return closing(HTTPConnection("127.0.0.1", self.port, timeout=60))

    def send(self, message=PING, headers=None, *, path="/mcp", method="POST", over=None):
        """The status and the JSON body. A header that is None is left out."""
        sent = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        body = json.dumps(message) if isinstance(message, dict | list) else message
        with self.connect() as new:
            connection = over or new
            connection.request(method, path, body, {k: v for k, v in sent.items() if v is not None})
            response = connection.getresponse()
            return response.status, json.loads(response.read() or "null")

    def status(self, *arguments, **options):
        return self.send(*arguments, **options)[0]

    def test_everything_but_health_needs_the_token(self):
        self.serve()
        none = {"Authorization": None}
        for path in ("/mcp", "/", "/api/list", "/mcp?token=", "/mcp?token=%E9%A6%99"):
            self.assertEqual(self.status(PING, none, path=path), 401)
        for wrong in ("Bearer", "Bearer é", f"Bearer {self.token[:-1]}", f"Basic {self.token}"):
            self.assertEqual(self.status(PING, {"Authorization": wrong}), 401)
        self.assertEqual(self.status(PING, none, path=f"/mcp?token={self.token}"), 200)
        health = self.send(None, none, path="/health", method="GET")
        self.assertEqual(health, (200, {"status": "ok"}))

    def test_the_token_is_private_and_never_printed(self):
        self.serve()
        [link] = self.folder.glob("*.html")
        self.assertIn(link.as_uri(), self.greeting)
        self.assertIn(f"http://127.0.0.1:{self.port}/?token={self.token}", link.read_text())
        self.assertEqual(self.status(path=f"/nothing?token={self.token}"), 404)
        self.assertEqual(
            self.status(path=f"/mcp?token={self.token}", method="BREW", message=None), 501
        )
        if os.name == "posix":
            self.assertEqual({p.stat().st_mode & 0o777 for p in (link, self.token_file)}, {0o600})
        self.assertNotIn(self.token, self.greeting)
        self.assertEqual(self.stop(self.process), "")
        self.assertTrue(os.name != "posix" or not link.exists())

    def test_the_token_lasts_until_it_is_replaced(self):
        tokens = []
        for options in ([], [], ["--new-token"]):
            self.serve(*options)
            tokens.append(self.token)
        self.assertEqual(tokens[0], tokens[1])
        self.assertEqual(self.status(PING, {"Authorization": f"Bearer {tokens[0]}"}), 401)

    def test_an_emptied_token_file_does_not_open_the_server(self):
        Path(f"{self.path}-token").write_text("\n")
        self.assertIn("--new-token", self.cli("serve", "--port=0", code=2).stderr)

    def test_a_named_profile_has_its_own_token_and_reaches_no_other(self):
        self.serve("--profile", "guest")
        guests = self.token
        self.assertTrue(self.send(tool("list", profile="default"))[1]["result"]["isError"])
        self.serve()
        self.assertEqual(self.status(PING, {"Authorization": f"Bearer {guests}"}), 401)

    def test_host_and_origin(self):
        self.serve("--allow-host", "Memory.example.com")
        for host in ("localhost", f"[::1]:{self.port}", "memory.example.com"):
            self.assertEqual(self.status(PING, {"Host": host, "Origin": f"http://{host}"}), 200)
        for name in (
            "other.example",
            "localhost.other.example",
            "other@localhost",
            "[",
            "",
            "null",
        ):
            self.assertEqual(self.status(PING, {"Host": name}), 403, name)
            self.assertEqual(self.status(PING, {"Origin": f"http://{name}"}), 403, name)
        self.assertEqual(self.status(None, {"Origin": "null"}, path="/health", method="GET"), 403)

    def test_legacy_statuses_on_one_connection(self):
        self.serve()
        with self.connect() as one:
            notification = {"jsonrpc": "2.0", "method": "notifications/initialized"}
            self.assertEqual(self.send(notification, over=one), (202, None))
            self.assertEqual(self.status("{bad", over=one), 400)
            self.assertEqual(self.status(request("nothing"), over=one), 200)
            for method in ("GET", "DELETE", "HEAD"):
                self.assertEqual(self.status(method=method, over=one), 405)
            self.assertEqual(len(self.send([PING, PING], over=one)[1]), 2)
            self.assertEqual(self.status([PING], {"MCP-Protocol-Version": "2025-06-18"}), 400)
            self.assertEqual(self.status(PING, {"MCP-Protocol-Version": "1999-01-01"}), 400)

    def test_modern_headers_must_match_the_body(self):
        self.serve()
        message = request("resources/read", uri="香菜", _meta=MODERN)
        right = {
            "MCP-Protocol-Version": "2026-07-28",
            "Mcp-Method": "resources/read",
            "Mcp-Name": "=?base64?6aaZ6I+c?=",
        }
        self.assertEqual(self.send(message, right)[1]["error"]["code"], -32602)
        for wrong in ({name: value} for name in right for value in (None, "=?base64?x?=")):
            status, reply = self.send(message, right | wrong)
            self.assertEqual((status, reply["error"]["code"]), (400, -32020))
        ping = request("ping", _meta=MODERN)
        self.assertEqual(self.status(ping, right | {"Mcp-Method": "ping"}), 404)

    def test_bodies(self):
        self.serve()
        whole = json.dumps(tool("remember", content="今天很开心🎉"), ensure_ascii=False).encode()
        self.assertIn("#1", text_of(self.send(iter([whole[:-8], whole[-8:]]))[1]))
        self.assertEqual(self.memory.get(1).content, "今天很开心🎉")
        self.assertEqual(self.status(None, {"Content-Length": str(10**9)}), 413)
        self.assertEqual(self.status(b"FFFFFFFFF\r\n", {"Transfer-Encoding": "chunked"}), 413)
        self.assertEqual(self.status(None, {"Content-Length": "-1"}), 400)
        self.assertEqual(self.status(b" " * 5_000_000, {"Authorization": None}), 401)

    def test_a_silent_connection_is_closed(self):
        self.serve("--idle", "0.05")
        with socket.create_connection(("127.0.0.1", self.port), timeout=60) as silent:
            self.assertEqual(silent.recv(1), b"")

    def test_sixteen_clients_at_once(self):
        def client(number):
            note = f"Parcel {number} went to locker {100 + number}"
            stored = self.send(tool("remember", content=note))[1]["result"]
            found = self.send(tool("recall", query=f"locker {100 + number}"))[1]
            return not stored["isError"] and note in text_of(found)

        self.serve()
        with ThreadPoolExecutor(16) as pool:
            self.assertEqual(list(pool.map(client, range(48))), [True] * 48)

    def test_the_page_and_its_refusals_come_through(self):
        self.serve()
        with self.connect() as connection:
            connection.request("GET", f"/?token={self.token}")
            page = connection.getresponse()
            self.assertEqual((page.status, page.headers["Cache-Control"]), (200, "no-store"))
            self.assertIn(b"<html", page.read())
        self.assertEqual(self.status({"id": 99}, path="/api/get"), 404)
        self.assertEqual(self.status({"id": "many"}, path="/api/get"), 400)

    def test_bad_options_are_named(self):
        self.serve()
        self.assertIn("--port", self.cli("serve", "--port", self.port, code=1).stderr)
        self.assertIn("65,535", self.cli("serve", "--port=70000", code=2).stderr)
        self.assertIn("host name", self.cli("serve", "--port=0", "--allow-host=*", code=2).stderr)
