"""A search engine on loopback that answers as OpenSearch, MediaWiki and Solr do."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.projects import documents


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        engine, address = self.server, urlsplit(self.path)
        parameters = dict(parse_qsl(address.query))
        if self.command == "POST":
            query = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["query"]
            terms = [
                each["match_phrase"]["text"] for each in query.get("bool", {}).get("filter", [])
            ]
        else:
            terms = re.findall(r'"([^"]*)"', parameters.get("srsearch") or parameters.get("q", ""))
        engine.asked.append(SimpleNamespace(terms=terms, headers=self.headers, **parameters))
        hits = sum(words.issuperset(terms) for words in engine.documents)
        replies = {
            "/farm/_count": {"count": hits, "_shards": {"total": 1, "successful": 1, "failed": 0}},
            "/api.php": {
                "query": {"searchinfo": {"totalhits": hits}}
                if terms
                else {"statistics": {"articles": hits}}
            },
            "/select": {"response": {"numFound": hits, "numFoundExact": True}},
        }
        status, headers, reply = engine.trouble(terms) or (200, {}, replies[address.path])
        body = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def engine():
    """`asked` lists its requests. `trouble` may give a status, headers and a reply of its own."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        server.documents = [set(re.findall(r"\w+", each["text"])) for each in documents()]
        server.trouble = lambda terms: None
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
