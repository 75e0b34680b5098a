"""A stand-in for a chat-completions server, and the farm project with it as a source."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from tests.language_model.answering import answer, asked_in, completion


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        questions = asked_in(body)
        request = SimpleNamespace(body=body, headers=self.headers, questions=questions)
        server.asked.append(request)
        usual = 200, {}, completion([server.answer(each) for each in questions])
        status, headers, reply = server.trouble(request) or usual
        if self.path != "/v1/chat/completions":
            status, reply = 404, {"error": {"message": "Unknown request URL"}}
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def model():
    """`asked` lists its requests. `trouble` may give a status, headers and a reply of its own."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answer, server.trouble = [], answer, lambda request: None
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
