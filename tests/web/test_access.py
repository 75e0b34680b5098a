import signal
import subprocess
import sys

import httpx
import pytest

from tests.operating import command
from thesaurus import UserError
from thesaurus.web.access import Access

TOKEN = "a-token-for-these-tests"
KEEP = {"action": "keep", "term": "car"}


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.7", "localhost.example.org"])
def test_other_addresses_need_a_token(host):
    with pytest.raises(UserError, match="THESAURUS_TOKEN"):
        Access(host)
    assert TOKEN not in repr(Access(host, TOKEN))


def test_a_short_token_is_refused():
    with pytest.raises(UserError, match="16 or more"):
        Access(token="secret")


def test_the_token_guards_all_data(serve, served):
    client = serve(host="192.0.2.7", token=TOKEN)
    assert client.get("/").status_code == 200
    for wrong in ("", f"Bearer {TOKEN}x", f"Basic {TOKEN}", "Bearer é".encode()):
        assert client.get("/api/status", headers={"Authorization": wrong}).status_code == 401
    assert client.post("/api/decisions", json=KEEP).status_code == 401
    assert served.decisions() == []
    headers = {"Authorization": f"Bearer {TOKEN}", "Host": "terms.example.org"}
    assert client.post("/api/decisions", json=KEEP, headers=headers).status_code == 200


def test_other_sites_and_names_are_refused(client, served):
    for headers in (
        {"Host": "rebound.example.org"},
        {"Host": "127.0.0.1.example.org:8000"},
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert client.post("/api/decisions", json=KEEP, headers=headers).status_code == 403
        assert client.get("/api/status", headers=headers).status_code == 403
    assert client.post("/api/decisions", json=KEEP | {"note": "x" * 70_000}).status_code == 413
    assert served.decisions() == []
    own = {"Host": "[::1]:8000", "Origin": "http://[::1]:8000"}
    assert client.post("/api/decisions", json=KEEP, headers=own).status_code == 200
    assert "default-src 'none'" in client.get("/").headers["Content-Security-Policy"]


def test_the_command_serves_read_only_until_interrupted(served):
    served.keep("truck")
    line = [sys.executable, "-m", "thesaurus", "serve", "--port", "0", "--read-only"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(line, cwd=served.project.folder, **pipes) as process:
        try:
            address = process.stdout.readline().split()[1]
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                assert client.get("/api/status").json()["read_only"]
                assert client.post("/api/decisions", json=KEEP).status_code == 403
                assert client.delete("/api/decisions?term=truck").status_code == 403
                second = command(served, "serve", "--port", str(client.base_url.port))
            assert "Choose another --port" in second.stderr
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Traceback" not in process.stderr.read()
    assert [str(decision) for decision in served.decisions()] == ["keep 'truck'"]
