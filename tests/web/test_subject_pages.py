"""Subjects on the page and through the API."""

from dataclasses import asdict, replace

import pytest
from playwright.sync_api import expect

from tests.drafts import grouped
from tests.keeping import FARM, SOURCE, publish_kept
from tests.published import publish_draft
from thesaurus import Thesaurus
from thesaurus.model.draft import TermFacts

BREEDS = [f"breed{number}" for number in range(200)]
MARKUP = "<b>Pets</b> 100%/#?"


@pytest.fixture
def served(config):
    """The first breed is an instance, and the last fifty are in another subject."""
    links = ", ".join(["Rex < dog", *(f"{each} < dog" for each in BREEDS), "car ~ van, lone"])
    animals, vehicles = ["rex", "dog", *BREEDS[:150]], ["car", "van", *BREEDS[150:]]
    draft = grouped(links, f"Animals: {' '.join(animals)}", f"Vehicles: {' '.join(vehicles)}")
    with Thesaurus(config) as thesaurus:
        facts = [TermFacts(is_instance=label == "Rex") for label in draft.labels]
        publish_draft(thesaurus, replace(draft, facts=facts))
        yield thesaurus


def test_the_tree_leads_from_the_subjects_to_every_concept(page, client):
    page.goto(str(client.base_url))
    tree = page.locator("#hierarchy")
    expect(tree.get_by_role("link")).to_have_text(["Animals", "Miscellaneous", "Vehicles"])
    expect(page.locator(".overview")).to_contain_text("dog, Rex, breed0")
    tree.get_by_role("button", name="Concepts of Animals").click()
    tree.get_by_role("button", name="Narrower than dog").click()
    below = tree.locator("li li li a")
    for shown in (30, 90):
        expect(below).to_have_count(shown)
        tree.get_by_role("button", name="Show more").click()
    expect(below).to_have_text([*BREEDS[:150], "Rex", "Vehicles", *BREEDS[150:]])
    expect(tree.get_by_role("button", name="Show more")).to_have_count(0)

    page.goto(f"{client.base_url}#/term/breed199")
    vehicles = tree.locator(".subjects > li").last
    expect(vehicles.locator("[aria-current]")).to_have_text("breed199")
    vehicles.get_by_role("button", name="Show more").click()
    expect(vehicles.locator("li a")).to_have_count(52)
    page.goto(f"{client.base_url}#/term/lone")
    expect(tree.locator("[aria-current]")).to_have_text("lone")


def test_a_subject_is_renamed_on_its_page(page, client, served):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{client.base_url}#/term/breed7")
    page.locator("main").get_by_role("link", name="Animals").click()
    expect(page.locator(".members a")).to_have_text(["dog"])
    page.get_by_text("Rename this subject").click()
    page.get_by_label("Name", exact=True).fill("vehicles")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Another subject is named 'Vehicles'")
    page.get_by_label("Name", exact=True).fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("#hierarchy [aria-current]")).to_have_text(MARKUP)
    page.reload()
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    page.get_by_text("Rename this subject").click()
    page.get_by_role("button", name="Withdraw the name").click()
    expect(page.locator("h1")).to_have_text("Animals")

    publish_draft(served, "dog < animal, lone")  # with no subjects
    page.reload()
    expect(page.locator("main")).to_contain_text("There is no subject 'Animals'")
    page.goto(f"{client.base_url}#/")
    expect(page.locator("#hierarchy a")).to_have_text(["animal", "lone"])


def test_python_gives_what_the_routes_do(client, serve, served):
    for route, found in {
        "subjects": served.subjects(),
        "members?subject=vehicles&limit=3&offset=1": served.members("Vehicles", None, 3, 1),
        "members?subject=Vehicles&under=dog": served.members("Vehicles", "dog", 50),
        "tree?childless=true": served.tree(childless=True),
    }.items():
        assert client.get(f"/api/{route}").json() == [*map(asdict, found)] != [], route
    assert served.tree("dog", 1, 200)[0].term == "Rex"
    entry = client.get("/api/entry?term=breed1").json()
    assert (entry["subject"], entry["subject_path"]) == ("Animals", ["dog"])
    assert client.get("/api/members?subject=Plants").status_code == 404
    renaming = {"subject": "Animals", "name": "Pets"}
    assert serve(read_only=True).post("/api/subjects/rename", json=renaming).status_code == 403
    assert client.post("/api/subjects/rename", json=renaming).json()["name"] == "Pets"


class TestKeptVocabulary:
    @pytest.fixture
    def served(self, tmp_path, database):
        (file := tmp_path / "thesaurus.toml").write_text(SOURCE)
        with Thesaurus(file) as thesaurus:
            publish_kept(
                thesaurus, FARM, grouped("puppy ~ Dogs, Cars", "Pets: dog puppy", "Roads: car")
            )
            yield thesaurus

    def test_its_own_hierarchy_comes_first(self, page, client):
        page.goto(f"{client.base_url}#/term/Cats")
        expect(page.locator("#hierarchy h2")).to_have_text(["Hierarchy", "Subjects"])
        expect(page.locator("#hierarchy > div [aria-current]")).to_have_text("Cats")
        page.goto(f"{client.base_url}#/term/puppy")
        expect(page.locator(".subjects [aria-current]")).to_have_text("puppy")
