"""What the tests in Chromium share."""

from playwright.sync_api import expect


def visit(page, client, place=""):
    page.goto(f"{client.base_url}#/{place}")


def decided(page, served):
    expect(page.locator("#saving")).to_be_empty()
    return [str(decision) for decision in served.decisions()]
