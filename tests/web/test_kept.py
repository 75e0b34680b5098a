"""The server and the page, with a kept vocabulary."""

import pytest
from playwright.sync_api import expect

from tests.keeping import FARM, SOURCE, THEIRS, publish_kept, stated
from tests.web.browsing import decided, visit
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


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("sk2", ["accept 'Animals' as broader than 'lamb'"]),
        ("1k2", ["accept 'Animals' as broader than 'lamb'"]),
        ("1k2u", ["accept 'Rams' as broader than 'lamb'"]),
        ("1k2ktuuu", []),
    ],
)
def test_a_corrected_choice_replaces_the_first(page, client, served, keys, expected):
    visit(page, client, "review/terms")
    expect(page.locator(".question")).to_have_text("lamb")
    page.keyboard.type(keys)
    assert decided(page, served) == expected
    expect(page.locator(".queue .badge")).to_have_count(len(expected))
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_second_editor_is_told_that_a_new_concept_has_a_place(page, client, served):
    page.set_viewport_size({"width": 320, "height": 700})
    visit(page, client, "review/terms")
    expect(page.locator(".question")).to_have_text("lamb")
    assert page.evaluate("() => document.documentElement.scrollWidth") == 320
    with served.editing(author="A") as editor:
        editor.add("lamb", "Cats", "broader")
    page.keyboard.press("1")
    expect(page.get_by_role("alert")).to_contain_text("A has since decided to accept 'Cats'")
    assert len(decided(page, served)) == 1


def test_a_mistyped_parent_is_questioned(page, client, served):
    visit(page, client, "term/barn")
    page.get_by_label("Another term").fill("Animlas")
    page.get_by_label("Relation").select_option("broader")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean 'Animals'?")
    assert served.decisions() == []
    page.get_by_role("button", name="Add it as a top concept").click()
    expect(page.locator(".group.broader")).to_contain_text("Animlas")


def test_two_concepts_with_one_label_keep_their_own_places(page, client, served):
    for parent, path in {"Trucks": ["Vehicles", "Trucks"], "Animals": ["Animals"]}.items():
        visit(page, client, f"term/{parent}")
        page.locator(".group.narrower").get_by_role("link", name="Rams").click()
        expect(page.locator(".path a")).to_have_text(path)
        expect(page.locator("h1")).to_have_text("Rams")
        expect(page.locator(".graph a.broader text")).to_have_text([parent])
        above = page.locator("#hierarchy li:has(> div > ul > li > .branch [aria-current])")
        expect(above.get_by_role("link").first).to_have_text(parent)
    visit(page, client, "term/Trucks")
    page.locator("#hierarchy [aria-current]", has_text="Trucks").wait_for()
    page.locator("#hierarchy li:has(> .branch [aria-current])").get_by_text("Rams").click()
    expect(page.locator(".path a")).to_have_text(["Vehicles", "Trucks"])
