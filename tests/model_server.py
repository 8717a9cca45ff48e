"""An OpenAI-compatible server on loopback that answers as a test scripts it."""

import json
import os
import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

from .support import StoreTest

KEY = "k3y-Of-The-Test"
LABELS = {"kind": "habit", "valence": 0.5, "arousal": 0.5}
# The words of one line mean the same to this model, and to no lexicon.
_SAME = ("zorblat quindle", "蒹葭 flumox")


def chat(content, finish="stop", **message):
    text = json.dumps(content) if isinstance(content, dict) else content
    return {"choices": [{"message": {"content": text, **message}, "finish_reason": finish}]}


def vector(text, size=64):
    seed = next((line for line in _SAME if any(word in text for word in line.split())), text)
    chance = random.Random(seed)
    return [chance.gauss(0, 1) for _ in range(size)]


def embeddings(texts, size=64):
    return {"data": [{"index": n, "embedding": vector(t, size)} for n, t in enumerate(texts)]}


def error(status, message="no", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return status, {"error": {"message": message}}, named or {"Retry-After-Ms": "0"}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(self)
        reply = self.server.script.pop(0) if self.server.script else self.server.usual
        reply = reply(self) if callable(reply) else reply
        if reply is not None:
            status, body, headers = reply if isinstance(reply, tuple) else (200, reply, {})
            sent = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in ({"Content-Length": len(sent)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(sent)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """Each reply is a body, a (status, body, headers), None to hang up, or a function to one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.script, self.closing = [], [], threading.Event()
        self.usual = lambda r: embeddings(r.body["input"]) if "input" in r.body else chat(LABELS)

    def handle_error(self, *_):
        """A client that gives up breaks the pipe."""


class ModelTest(StoreTest):
    """Gives each test a `server`, which the variables that begin with `prefix` point to."""

    prefix = ""

    def setUp(self):
        super().setUp()
        self.server = self.serve()
        clean = {n: v for n, v in os.environ.items() if not n.upper().endswith("_PROXY")}
        clean = {n: v for n, v in clean.items() if not n.startswith("MEMORY_")}
        variables = mock.patch.dict(os.environ, clean, clear=True)
        variables.start()
        self.addCleanup(variables.stop)
        self.configure(BASE_URL=self.server.url, MODEL="small", API_KEY=KEY)

    def serve(self):
        server = Server()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for step in (server.server_close, server.shutdown, server.closing.set):
            self.addCleanup(step)
        return server

    def configure(self, **values):
        os.environ.update({self.prefix + name: value for name, value in values.items()})

    def command(self, *words, **options):
        own = {name: value for name, value in os.environ.items() if name.startswith(self.prefix)}
        return self.cli(*words, env=own, **options)

    def sent(self):
        return json.dumps([request.body for request in self.server.requests], ensure_ascii=False)
