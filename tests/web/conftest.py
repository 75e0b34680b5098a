"""Serves a hand-made thesaurus on loopback, and opens it in Chromium."""

import shutil
import threading
from contextlib import ExitStack

import httpx
import pytest

from tests.drafts import SKY, scored_draft
from tests.prerequisites import require
from tests.published import replace_draft
from thesaurus.web.access import Access
from thesaurus.web.server import address, listen, server

MARKUP = "<img src=x onerror=alert(1)> & 100%/#?"
LINKS = [*SKY, ("halo", "related", MARKUP, 0.2), ("halo", "related", "Ångström", 0.1)]


@pytest.fixture
def served(built):
    """Its terms are the less frequent the later that LINKS names them."""
    draft = scored_draft(LINKS, definitions={"car": "A road vehicle.", MARKUP: MARKUP})
    replace_draft(built, draft)
    return built


@pytest.fixture
def serve(served):
    """Starts a server and returns a client of it. Whatever `Access` is told, it is on loopback."""
    with ExitStack() as stack:

        def start(**access):
            listener = stack.enter_context(listen("127.0.0.1", 0))
            running = server(served, Access(**access))
            thread = threading.Thread(target=running.run, args=([listener],))
            client = httpx.Client(base_url=address(listener), timeout=120, trust_env=False)
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, running, "should_exit", True)
            return stack.enter_context(client)

        yield start


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    require(program, "chromium or google-chrome on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, serve):
    """Fails the test if a script throws, or if anything breaks the Content-Security-Policy."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        yield page
    assert faults == []
