"""The page, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.drafts import described, with_instances
from tests.published import publish_draft
from tests.web.browsing import decided, visit
from thesaurus.store.advisory import Lock, holding
from thesaurus.store.database import connect


def test_search_leads_to_an_entry_in_its_place(page, client):
    visit(page, client)
    page.keyboard.press("/")
    page.keyboard.type("AUTO")
    expect(page.get_by_role("option")).to_contain_text(["automobile → car"])
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("automobile")
    expect(page.locator(".path a")).to_have_text(["artifact", "vehicle"])
    expect(page.locator("#hierarchy [aria-current]")).to_have_text("car")
    page.locator(".graph text", has_text="car").click()
    expect(page.locator(".definition")).to_have_text("A road vehicle.")
    page.get_by_role("button", name="Why truck").click()
    expect(page.locator(".measures")).to_contain_text("Words around them")
    expect(page.locator(".evidence mark").first).to_have_text(re.compile("car|truck", re.I))
    expect(page.locator(".evidence")).not_to_contain_text("PPMI-SVD")
    page.get_by_text("Every measure's score").click()
    expect(page.locator(".evidence")).to_contain_text("PPMI-SVD")
    visit(page, client, "term/trukc")
    expect(page.locator("main")).to_contain_text("Did you mean 'truck'?")
    page.locator("main").get_by_role("link", name="truck").click()
    expect(page.locator("h1")).to_have_text("truck")


def test_why_shows_what_a_language_model_said(page, client, served):
    served.sql(
        "INSERT INTO thesaurus_store.answer VALUES ('<b>M</b>', '', false, 'car', true,"
        " '{truck}', '{}', '{}', '{truck}', '{}', '{}', '{}', '')"
    )
    visit(page, client, "term/car")
    page.get_by_role("button", name="Why truck").click()
    expect(page.locator(".evidence")).to_contain_text("<b>M</b> says that “truck” is broader")


def test_an_entry_lists_instances_apart_from_kinds(page, client, served):
    publish_draft(served, with_instances("Sirius < star, dwarf < star", "Sirius"))
    visit(page, client, "term/star")
    expect(page.locator(".group h2")).to_have_text(["Narrower", "Instances"])
    expect(page.locator(".group a")).to_have_text(["dwarf", "Sirius"])
    page.locator(".group").get_by_role("link", name="Sirius").click()
    expect(page.locator(".group h2")).to_have_text(["Instance of"])


def test_a_likely_parent_is_accepted_from_the_queue(page, client, served):
    publish_draft(served, "van <? car")
    visit(page, client, "review/")
    expect(page.locator(".question")).to_have_text("car is broader than van")
    expect(page.locator("main")).to_contain_text("seems to come under car")
    page.keyboard.press("a")
    assert decided(page, served) == ["accept 'car' as broader than 'van'"]


def test_a_definition_is_accepted_rewritten_and_removed(page, client, served):
    visit(page, client, "term/automobile")
    expect(page.locator(".origin")).to_have_text("From a dictionary")
    page.get_by_role("button", name="Accept definition").click()
    expect(page.locator(".origin .badge")).to_have_text("accepted")
    page.get_by_role("textbox", name="Definition").fill("A car and/or a cab.")
    page.get_by_role("button", name="Save definition").click()
    expect(page.locator(".origin")).to_have_text("Written by an editor")
    assert served.similar("car").definition == "A car and/or a cab."
    page.get_by_role("button", name="Remove definition").click()
    expect(page.locator(".definition")).to_have_count(0)
    served.keep("automobile")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".definition")).to_have_text("A car and/or a cab.")
    assert decided(page, served) == ["define 'automobile'", "keep 'automobile'"]


def test_a_likely_synonym_is_accepted_in_the_queue_but_not_as_a_related_term(page, client, served):
    facts = {"cab": (0.8, 3, "acronym")}
    publish_draft(served, described("van ~ car, van ? car, cab ? car", 1, facts))
    visit(page, client, "term/van")
    page.get_by_role("button", name="Why car").click()
    page.get_by_role("button", name="Accept", exact=True).click()
    expect(page.locator(".relation .badge")).to_have_text("accepted")
    visit(page, client, "review")
    expect(page.locator(".desk")).to_contain_text("May name the same thing as car.")
    page.keyboard.press("a")
    expected = ["accept 'car' as related to 'van'", "accept 'car' as a synonym of 'cab'"]
    assert decided(page, served) == expected
    visit(page, client, "term/cab")
    expect(page.locator("main")).to_contain_text("An acronym · Used 9 times in 3 documents · 80%")


def test_markup_stays_text_and_fits_a_phone(page, client, served):
    markup = served.similar("halo").relations[0].related
    page.set_viewport_size({"width": 360, "height": 700})
    visit(page, client, "term/halo")
    page.locator(".relation a").first.click()
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator(".definition")).to_have_text(markup)
    assert page.locator("main img").count() == 0
    visit(page, client, "term/car")
    assert page.locator(".graph text", has_text="truck").bounding_box()["height"] >= 13
    for place, last in {"term/car": ".graph", "review": ".queue", "builds": ".downloads"}.items():
        visit(page, client, place)
        page.wait_for_selector(last)
        assert page.evaluate("() => document.documentElement.scrollWidth") == 360


def test_no_key_is_lost_while_the_server_is_busy(page, client, served):
    visit(page, client, "review")
    expect(page.locator(".question")).to_have_text("artifact is broader than vehicle")
    with connect(served.project) as engine, holding(engine, Lock.PUBLICATION):
        page.keyboard.type("axurja")
        expect(page.locator(".question")).to_have_text("dark matter is one meaning of DM")
        expect(page.locator("#saving")).to_have_text("Saving 5 decisions…")
    assert decided(page, served) == [
        "accept 'artifact' as broader than 'vehicle'",
        "accept 'vehicle' as related to 'truck'",
        "accept 'dispersion measure' as an expansion of 'DM'",
    ]
    page.keyboard.type("uu")
    expect(page.locator(".question")).to_have_text("vehicle is broader than truck")
    assert len(decided(page, served)) == 1


def test_a_refused_decision_is_shown_and_taken_back(page, client, served):
    visit(page, client, "review/terms")
    expect(page.locator(".question")).to_have_text("car")
    served.accept("car", "vehicle")
    page.keyboard.type("xa")
    expect(page.get_by_role("alert")).to_contain_text("Cannot block 'car'")
    assert decided(page, served)[1:] == ["keep 'automobile'"]
    expect(page.locator(".queue .badge")).to_have_text([re.compile("broader by"), "kept"])
    page.get_by_role("link", name="Decisions").click()
    page.locator(".decisions button").first.click()
    expect(page.locator(".decisions li")).to_have_count(1)


@pytest.mark.parametrize(("keys", "singles"), [("aaaa", 1), ("axaa", 4)])
def test_waiting_decisions_go_together_unless_one_is_refused(page, client, served, keys, singles):
    visit(page, client, "review/terms")
    expect(page.locator(".question")).to_have_text("car")
    served.add("automobile", "halo")
    posted = []
    page.on("request", lambda sent: posted.append(sent.url) if sent.method == "POST" else None)
    with connect(served.project) as engine, holding(engine, Lock.PUBLICATION):
        page.keyboard.type(keys)
        expect(page.locator("#saving")).to_have_text("Saving 4 decisions…")
    assert len(decided(page, served)) == 1 + keys.count("a")
    assert sorted("batch" in url for url in posted) == [False] * singles + [True]


def test_an_entry_can_be_edited(page, client):
    visit(page, client, "term/truck")
    page.get_by_label("Another term").fill("lorry")
    page.keyboard.press("Enter")
    expect(page.locator(".group.synonym")).to_contain_text("lorryaccepted")
    page.get_by_role("button", name="Why vehicle").click()
    page.get_by_role("button", name="Reject").click()
    expect(page.locator(".group.broader")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".group.broader")).to_contain_text("vehicle")


def test_a_reader_signs_in_and_downloads(page, serve):
    visit(page, serve(token="a-token-for-these-tests", read_only=True), "builds")
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("not the right one")
    page.get_by_label("Token").fill("a-token-for-these-tests")
    page.keyboard.press("Enter")
    expect(page.locator(".build h2")).to_have_text("Build 1published")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download SKOS").click()
    assert "automobile" in download.value.path().read_text("utf-8")
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".controls button")).to_contain_text(["Previous", "Next"])
    expect(page.get_by_role("button", name="Accept")).to_have_count(0)
