"""The page, far down a hierarchy."""

import pytest
from playwright.sync_api import expect

from tests.keeping import SOURCE, publish_kept
from thesaurus import Thesaurus


@pytest.fixture
def served(tmp_path, database):
    (file := tmp_path / "thesaurus.toml").write_text(SOURCE)
    turtle = "".join(f':k{n} skos:prefLabel "k{n}" ; skos:narrower :k{n + 1} .' for n in range(201))
    with Thesaurus(file) as thesaurus:
        publish_kept(thesaurus, turtle, "k0")
        yield thesaurus


def test_the_tree_opens_only_the_nearest_levels(page, client):
    page.goto(f"{client.base_url}#/term/k200")
    expect(page.locator("#hierarchy [aria-current]")).to_have_text("k200", timeout=30_000)
    expect(page.locator("#hierarchy")).to_contain_text("160 levels down")
    expect(page.locator(".path a")).to_have_count(200)
