"""Editors lose no work in Chromium: to each other, to Undo, or to a failing server."""

import re

import pytest
from playwright.sync_api import expect

from tests.operating import reconfigure
from tests.published import entry
from tests.web.browsing import decided, visit

FIRST, SECOND = "artifact is broader than vehicle", "vehicle is broader than truck"


@pytest.fixture
def windows(browser, page, client):
    """Two editors, each at the first item of a queue."""
    with browser.new_context() as context:
        both = page, context.new_page()
        for window, name in zip(both, "AB", strict=True):
            visit(window, client, "review")
            window.get_by_label("Deciding as").fill(name)
            window.keyboard.press("Enter")
            expect(window.locator(".question")).to_have_text(FIRST)
        yield both


def test_the_second_editor_is_told_and_each_undoes_only_their_own(windows, served):
    a, b = windows
    a.keyboard.press("x")
    assert decided(a, served) == ["reject 'vehicle' with 'artifact'"]
    b.keyboard.press("a")
    expect(b.get_by_role("alert")).to_contain_text("A has since decided to reject 'vehicle'")
    b.keyboard.press("u")
    assert decided(b, served) == ["reject 'vehicle' with 'artifact'"]
    expect(b.locator(".queue .badge")).to_have_text(["rejected by A"])

    b.keyboard.press("a")  # now knowingly
    assert decided(b, served) == ["accept 'artifact' as broader than 'vehicle'"]
    a.keyboard.press("u")
    expect(a.get_by_role("alert")).to_contain_text("B has since decided to accept")
    b.keyboard.press("u")
    assert decided(b, served) == ["reject 'vehicle' with 'artifact'"]
    assert served.decisions()[0].author == "A"


def test_a_queue_skips_what_another_has_settled(windows):
    a, b = windows
    a.keyboard.type("ja")
    expect(b.locator(".queue .badge")).to_have_text(["broader by A"])
    expect(b.locator(".question")).to_have_text(FIRST)
    b.keyboard.press("j")
    expect(b.locator(".question")).to_have_text(a.locator(".question").inner_text())


def test_undo_restores_what_was_there_and_the_history_shows_it(page, client, served):
    first = served.add("truck", "lorry", "synonym", note="British.")
    visit(page, client, "term/truck")
    for change in ("Reject", "Make it related", "Withdraw"):
        page.get_by_role("button", name="Why lorry").click()
        page.get_by_role("button", name=change).click()
        expect(page.locator(".group.synonym")).to_have_count(0)
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".group.synonym")).to_contain_text("lorryaccepted")
        assert served.decisions() == [first]
    page.get_by_text("History").click()
    expect(page.locator("header .decisions li")).to_have_count(7)
    expect(page.locator("header .decisions li").last).to_contain_text("British.")


def test_a_synonyms_entry_withdraws_its_concepts_link(page, client, served):
    served.accept("car", "vehicle")
    visit(page, client, "term/automobile")
    page.get_by_role("button", name="Why vehicle").click()
    page.get_by_role("button", name="Withdraw").click()
    assert decided(page, served) == []


def test_undo_after_a_refusal_spares_the_decision_before_it(page, client, served):
    visit(page, client, "review/terms")
    expect(page.locator(".question")).to_have_text("car")
    served.add("automobile", "halo")
    page.keyboard.type("ax")
    expect(page.get_by_role("alert")).to_contain_text("Cannot block 'automobile'")
    expect(page.get_by_role("alert")).not_to_contain_text("thesaurus decide")
    page.keyboard.press("u")
    expect(page.locator(".question")).to_have_text("automobile")
    assert decided(page, served)[1:] == ["keep 'car'"]


def test_a_failing_after_export_refuses_no_decision(page, serve, served):
    reconfigure(served, 'after_export = "exit 3"')
    visit(page, serve(), "review")
    expect(page.locator(".question")).to_have_text(FIRST)
    page.keyboard.type("aa")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("all decisions, but.*code 3"))
    expect(page.locator(".queue .badge")).to_have_count(2)
    page.keyboard.press("u")
    assert decided(page, served) == ["accept 'artifact' as broader than 'vehicle'"]


@pytest.mark.parametrize("is_heard", [False, True], ids=["server down", "answer lost"])
def test_decisions_wait_for_the_server_and_count_once(page, client, served, is_heard):
    def fail(route):
        if is_heard:
            route.fetch()
        route.abort()

    page.route("**/api/decisions**", fail)
    visit(page, client, "review")
    expect(page.locator(".question")).to_have_text(FIRST)
    page.keyboard.type("ax")
    expect(page.locator("#saving")).to_contain_text(re.compile("does not answer.*2 decisions"))
    page.unroute_all(behavior="wait")
    assert len(decided(page, served)) == len(served.history()) == 2
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_double_click_decides_one_item(page, client, served):
    visit(page, client, "review")
    page.get_by_role("button", name="Reject").dblclick()
    expect(page.locator(".question")).to_have_text(SECOND)
    assert len(decided(page, served)) == 1 and "vehicle" in entry(served, "truck")


def test_the_server_writes_the_exports_after_a_decision(serve, served):
    reconfigure(served, tables='[[exports]]\nformat = "solr"\npath = "out.txt"')
    verdict = {"action": "add", "term": "truck", "related": "lorry", "type": "synonym"}
    (client := serve()).post("/api/decisions", json=verdict).raise_for_status()
    while (about := client.get("/api/status").json())["undelivered"]:
        assert not about["delivery_problem"]
    assert "lorry" in (served.project.folder / "out.txt").read_text("utf-8")
