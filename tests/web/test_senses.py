from playwright.sync_api import expect

from tests.drafts import MERCURY, TLS, sensed
from tests.published import entry, publish_draft


def test_a_word_leads_to_each_sense_and_an_edit_is_of_that_sense(page, client, served):
    publish_draft(served, sensed(f"{MERCURY}; {TLS}"))
    found = client.get("/api/entry", params={"term": "mercury"}).json()
    assert [each["sense"] for each in found["other_senses"]] == ["mercury (metal)"]

    page.goto(f"{client.base_url}#/term/mercury")
    expect(page.get_by_role("heading", level=1)).to_have_text("mercury (planet)")
    page.get_by_role("link", name="mercury (metal)").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("mercury (metal)")
    page.get_by_label("Another term").fill("Venus")
    page.get_by_label("Relation").select_option("related")
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_role("button", name="Why Venus")).to_be_visible()
    assert entry(served, "mercury (metal)")["Venus"] == "related!"

    page.goto(f"{client.base_url}#/term/TLS")
    page.get_by_role("link", name="TLS (thread-local storage)").click()
    page.get_by_role("button", name="Why thread-local storage").click()
    page.get_by_role("button", name="Accept", exact=True).click()
    expect(page.locator(".badge")).to_have_text("accepted")
    assert entry(served, "thread-local storage")["TLS"] == "synonym!"
