"""The page among the other programs of a deployment."""

import json
import shutil
import socket
import subprocess
import sys
import time

import httpx
import pytest
from playwright.sync_api import expect

from tests.opensearch import opensearch_node
from tests.operating import reconfigure
from tests.postgres import free_port
from tests.prerequisites import require
from tests.published import publish_draft
from tests.web.browsing import decided, visit

TOKEN = "a-token-for-these-tests"
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; location /tools/thesaurus/ {{ proxy_pass {server}; }} }}
}}
"""
REOPEN = """
import sys, httpx
for step in ("_close", "_open"):
    httpx.post(f"{sys.argv[1]}/{step}", timeout=120, trust_env=False).raise_for_status()
"""


@pytest.fixture
def proxied(serve, tmp_path):
    """The page's address under a path of nginx's."""
    program, port = shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), free_port()
    require(program, "nginx")
    (tmp_path / "nginx.conf").write_text(
        NGINX.format(port=port, server=serve(token=TOKEN).base_url)
    )
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        while nginx.poll() is None:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}/tools/thesaurus/"
        nginx.terminate()


@pytest.mark.parametrize("host", ["separate"], indirect=True)
def test_an_editor_works_with_a_token_behind_a_proxy_on_their_own_server(page, proxied, served):
    assert httpx.get(f"{proxied}api/history", trust_env=False).status_code == 401
    page.goto(f"{proxied}#/review")
    page.get_by_label("Token").fill(TOKEN)
    page.keyboard.press("Enter")
    expect(page.locator(".question")).to_have_text("artifact is broader than vehicle")
    page.keyboard.type("axu")
    assert decided(page, served) == ["accept 'artifact' as broader than 'vehicle'"]
    page.get_by_role("link", name="History").click()
    expect(page.locator(".decisions li")).to_have_count(3)


@pytest.mark.opensearch
def test_an_accepted_synonym_changes_what_opensearch_finds(page, serve, served):
    with opensearch_node() as (url, folder), httpx.Client(timeout=120, trust_env=False) as engine:
        index, file = f"{url}/articles", folder / "synonyms.txt"

        def found():
            reply = engine.post(f"{index}/_search", json={"query": {"match": {"text": "lorries"}}})
            return reply.raise_for_status().json()["hits"]["total"]["value"]

        publish_draft(served, "lorry ? truck")
        served.export("solr", file)
        rules = {"type": "synonym_graph", "synonyms_path": file.name, "updateable": True}
        analyser = {"tokenizer": "standard", "filter": ["lowercase", "porter_stem", "thesaurus"]}
        field = {"type": "text", "analyzer": "english", "search_analyzer": "with_synonyms"}
        analysis = {"filter": {"thesaurus": rules}, "analyzer": {"with_synonyms": analyser}}
        layout = {"settings": {"analysis": analysis}, "mappings": {"properties": {"text": field}}}
        engine.put(index, json=layout).raise_for_status()
        engine.post(f"{index}/_doc?refresh=true", json={"text": "Two trucks."}).raise_for_status()
        assert found() == 0

        command = json.dumps([sys.executable, "-c", REOPEN, index])
        export = f'[[exports]]\nformat = "solr"\npath = "{file}"\nstatuses = ["accepted"]'
        reconfigure(served, f"after_export = {command}", export)
        visit(page, client := serve(), "review")
        expect(page.locator(".question")).to_have_text("truck is a synonym of lorry")
        page.keyboard.press("a")
        assert len(decided(page, served)) == 1
        while (about := client.get("/api/status").json())["undelivered"]:
            assert not about["delivery_problem"]
            time.sleep(0.1)
        assert found() == 1
