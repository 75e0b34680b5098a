"""Search, the tree, Back and the builds, in Chromium."""

from playwright.sync_api import expect

from tests.drafts import draft_of
from tests.operating import paused_build
from tests.projects import write_documents
from tests.published import publish_draft
from tests.web.browsing import visit


def test_suggestions_know_plurals_and_slips(served):
    publish_draft(served, "SNejecta, SN, quasar, galaxy, galaxy-cluster")
    served.sql("INSERT INTO thesaurus_store.spelling VALUES (2, 'galaxies', 'galaxy')")
    firsts = [served.suggest(typed)[0].term for typed in ("SNe", "galaxie", "quaser")]
    assert firsts == ["SN", "galaxy", "quasar"]


def test_enter_waits_for_the_suggestions(page, client):
    held = []
    page.route("**/api/suggest?q=dis*", lambda route: held.append(route))
    visit(page, client)
    page.get_by_role("combobox").fill("dispers")
    with page.expect_request("**/api/suggest?q=dispers"):
        page.keyboard.press("Enter")
    page.unroute_all()
    expect(page.locator("h1")).to_have_text("dispersion measure")


def test_a_failed_request_can_be_tried_again_in_the_tree(page, client):
    tree = page.locator("#hierarchy")
    page.route("**/api/subjects*", lambda route: route.abort())
    page.route("**/api/tree?term=*", lambda route: route.abort(), times=1)
    visit(page, client)
    expect(tree).to_contain_text("does not answer")
    page.unroute("**/api/subjects*")
    tree.get_by_role("button", name="Try again").click()
    expect(tree.get_by_role("link", name="artifact")).to_be_visible()
    tree.get_by_role("button", name="Narrower than artifact").click()
    tree.get_by_role("button", name="Try again").click()
    expect(tree.get_by_role("link", name="vehicle")).to_be_visible()


def test_back_keeps_the_place_in_a_queue_and_in_a_list(page, client, served):
    visit(page, client, "review")
    expect(page.locator(".question")).to_have_text("artifact is broader than vehicle")
    page.keyboard.press("j")
    page.locator(".question").get_by_role("link", name="truck").click()
    expect(page.locator("h1")).to_have_text("truck")
    page.keyboard.press("x")  # which no longer reaches the queue
    page.go_back()
    expect(page.locator(".question")).to_have_text("vehicle is broader than truck")
    assert served.decisions() == []

    publish_draft(served, ", ".join(f"breed{number:02} < dog" for number in range(60)))
    visit(page, client, "term/dog")
    page.get_by_role("button", name="Show all 60").click()
    (last := page.locator(".group").get_by_role("link", name="breed59")).click()
    expect(page.locator("h1")).to_have_text("breed59")
    page.go_back()
    expect(last).to_be_in_viewport()


def test_evidence_marks_any_inflection_and_gives_a_reason(page, client, served):
    text = {"text": "All the geese ran from the mice in the yard."}
    write_documents(served.project.folder / "farm-more.jsonl", [text])
    served.add("goose", "mouse")
    served.build(full=True, force=True)
    visit(page, client, "term/goose")
    page.get_by_role("button", name="Why mouse").click()
    expect(page.locator(".evidence mark")).to_have_text(["geese", "mice"])
    assert "among the nearest" in served.explain("dog", "cat").reason


def test_a_build_is_compared_with_what_readers_had_and_no_change_is_out_of_reach(
    page, client, served
):
    many = ", ".join(f"term{number}" for number in range(1100))
    publish_draft(served, "dog, cat")
    publish_draft(served, draft_of(many))
    served.rollback()
    publish_draft(served, draft_of(f"dog, cat, {many}"))
    served.sql(
        """UPDATE thesaurus_store.build SET figures = figures || '{"terms": 1, "relations": 0}'"""
    )
    visit(page, client, "builds")
    newest = page.locator(".build").first
    newest.get_by_text("Changes since build 2").click()
    expect(newest.locator("h3")).to_have_text("terms added: 1,100")
    for shown in (30, 150, 630, 1000):
        expect(newest.locator(".chips li")).to_have_count(shown)
        newest.get_by_role("button", name="Show more").click()
    expect(newest.locator(".chips li").last).to_have_text("term1099")


def test_a_running_build_is_seen_to_end(page, built, serve):
    client = serve()
    with paused_build(built):
        visit(page, client, "builds")
        expect(page.locator(".build .badge").first).to_have_text("running")
    expect(page.locator(".build .badge").first).not_to_have_text("running")
