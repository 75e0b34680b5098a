"""The server and the page, with a kept vocabulary."""

import pytest
from playwright.sync_api import expect

from tests.keeping import FARM, SOURCE, THEIRS, publish_kept, stated
from thesaurus import Thesaurus

CYCLE = ':a skos:prefLabel "A"@en ; skos:broader :b . :b skos:prefLabel "B"@en ; skos:broader :a .'


@pytest.fixture
def served(tmp_path, database):
    (file := tmp_path / "thesaurus.toml").write_text(SOURCE)
    with Thesaurus(file) as thesaurus:
        publish_kept(thesaurus, FARM + CYCLE, "lamb < Rams, lamb < Animals, lorry = Trucks, barn")
        yield thesaurus


def test_the_queues_hold_the_proposals(client):
    (label,) = client.get("/api/review/relations").json()
    assert (label["term"], label["type"], label["related"]) == ("lorry", "synonym", "Trucks")
    lamb, barn = client.get("/api/review/terms").json()
    assert lamb["parents"] == [
        {"related": "Rams", "related_concept": THEIRS + "ram1"},
        {"related": "Animals", "related_concept": None},
    ]
    assert (barn["term"], barn["frequency"], barn["parents"]) == ("barn", 9, [])


def test_the_command_names_the_proposed_parents(served, run):
    assert "Rams, Animals" in run("review", "--kind", "terms").out
    assert "Nothing is waiting" in run("review", "--type", "related").err


def test_a_path_follows_one_concept_and_ends_in_a_cycle(client):
    def path(term):
        return client.get("/api/entry", params={"term": term}).json()["path"]

    assert path(THEIRS + "ram2") == ["Vehicles", "Trucks"]
    assert path("A") == ["B"]


def test_a_new_concept_is_placed_by_one_key(page, client, served):
    page.goto(f"{client.base_url}#/review/terms")
    expect(page.get_by_role("button", name="Under Rams")).to_be_visible()
    page.keyboard.press("1")
    expect(page.locator(".question")).to_have_text("barn")
    expect(page.locator("#saving")).to_be_empty()
    assert stated(served, THEIRS + "ram1")["lamb"] == "accepted narrower"
    page.keyboard.press("u")
    expect(page.locator(".question")).to_have_text("lamb")
    expect(page.locator("#saving")).to_be_empty()
    assert served.decisions() == []

    page.goto(f"{client.base_url}#/term/Rams")
    expect(page.locator("header", has_text="Another concept has this label")).to_be_visible()
    page.get_by_role("button", name="Why Animals").click()
    expect(page.locator(".panel")).to_contain_text("can be changed only there")
    assert page.get_by_role("button", name="Reject").count() == 0
    assert page.get_by_role("button", name="Leave this term out").count() == 0
