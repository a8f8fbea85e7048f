"""The pages, in headless Chromium."""

import importlib.util
import shutil

import pytest
from components import need
from serving import MARKUP, build, serving

TOKEN = "a-test-token"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def served(new_workspace):
    return build(new_workspace())


@pytest.fixture(scope="module")
def tab(served):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    need(chromium and importlib.util.find_spec("playwright"), "Chromium or Playwright")
    from playwright.sync_api import sync_playwright

    with serving(served, "--token", TOKEN) as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        tab = browser.new_page(base_url=str(client.base_url))
        tab.faults = []
        tab.on("pageerror", lambda error: tab.faults.append(error))
        tab.on("console", lambda message: "Content Security" in message.text and tab.faults.append(message.text))
        tab.on("request", lambda sent: str(client.base_url) in sent.url or tab.faults.append(sent.url))
        tab.goto("/")
        tab.get_by_label("needs its token").fill(TOKEN)
        tab.keyboard.press("Enter")
        tab.wait_for_selector("dl.counts")
        yield tab
        browser.close()


@pytest.fixture
def page(tab):
    yield tab
    assert tab.faults == []


def text(page, selector, holding=""):
    """Waits for the element. No markup from the data may have become elements by then."""
    found = page.locator(selector, has_text=holding).first.text_content()
    assert page.locator("main img").count() == 0
    return found


def test_from_search_to_evidence_to_concept(page):
    page.goto("/#/tagging")
    page.get_by_role("link", name="Search").click()
    page.wait_for_selector("input[name=q]:focus")
    page.keyboard.type("cold\n")
    assert text(page, ".total") == "3 hits in 3 documents"
    assert MARKUP in text(page, ".bars", "img")
    page.locator("a.sense", has_text="viral").press("Enter")
    assert text(page, ".total", "2 hits") and text(page, ".concordance mark", "Erk") == "Erkältung"
    page.locator(".concordance a").first.press("Enter")
    assert text(page, "mark[aria-pressed=true]") == "cold"
    assert text(page, "article") == f"😀 {MARKUP}😀 A cold with a cough. More. Yet more."
    assert "total for auto" in text(page, ".chosen .pieces")
    page.wait_for_selector("mark:focus")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert "unambiguous" in text(page, ".verdict", "cough")
    page.reload()
    assert text(page, "mark[aria-pressed=true]") == "cough"
    page.locator("mark.ambiguous[role]").click()
    page.locator(".candidate a", has_text="common cold").click()
    assert text(page, "h1", "common") == f"common cold {MARKUP}"
    assert text(page, ".bars a", "cough") == "cough1"
    page.get_by_label("1999: 1").click()
    page.get_by_role("link", name="Documents", exact=True).click()
    assert text(page, ".documents a") == f"😀 {MARKUP}"


def test_the_sql_console(page):
    page.goto("/#/sql")
    page.get_by_label("SQL").fill(
        "SELECT max(subdomain) FILTER (year = 2001) AS s, 9007199254740993 AS n FROM documents"
    )
    page.keyboard.press("Control+Enter")
    assert text(page, "tbody") == f"{MARKUP}9007199254740993"
    page.reload()
    with page.expect_download() as download:
        page.get_by_text("Save as CSV").click()
    assert download.value.path().read_text().startswith("s,n\n")
    assert "doc_id" in text(page, "details", "annotations")
    for example in page.locator("aside .plain a").all():
        example.click()
        assert "row" in text(page, ".total, .problem")
    page.goto("/#/sql?sql=FROM range(2000)")
    assert "cut short" in text(page, ".note")
    page.goto("/#/sql?sql=DROP VIEW documents")
    assert "one SELECT" in text(page, ".problem")


def test_pasting_text(page):
    page.goto("/#/annotate")
    page.get_by_label("Text").fill(f"😀 {MARKUP} No cough.")
    page.keyboard.press("Control+Enter")
    assert text(page, "article mark.negated") == "cough"
    assert "cough" not in page.url
    page.goto("/#/api")
    assert "max_rows" in text(page, "tr", "/api/sql")


def test_tagging_by_key_and_arbitration(page, served):
    page.goto("/#/draw")
    page.get_by_label("cold").check()
    page.get_by_text("Draw the ticked terms").click()
    for name, keys in (("Anna", ["2", "Shift+Digit2"]), ("Bo", ["1", "ArrowLeft", "2", "u", "+"])):
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        page.get_by_role("link", name="cold").click()
        assert text(page, ".total", name.lower()) == f"Item 1 of 2 · 0 judged by {name.lower()}"
        assert page.locator("[aria-pressed=true]").count() == 0
        for key in keys:
            page.keyboard.press(key)
        assert MARKUP in text(page, ".option", "viral") and text(page, ".total", "all judged")
        page.get_by_role("link", name="Tagging").click()
    page.get_by_role("link", name="Agreement").click()
    assert "anna 2, bo 2" in text(page, "tbody", "Arbitrate")
    page.get_by_role("link", name="Arbitrate").click()
    assert (text(page, ".total")[:11], text(page, ".option", "Unspecified")[-2:]) == ("Item 1 of 1", "bo")
    page.keyboard.press("2")
    text(page, ".total", "all settled")
    assert served.column("SELECT concept_id FROM gold") == ["ill", "ill"]


def test_the_first_page_names_the_command_that_is_due_once(page):
    stale = {"counts": {}, "out_of_date": ["the tuples have changed. Run `cli compounds`"]}
    page.route("**/api/info", lambda route: route.fulfill(json=stale), times=1)
    page.goto("/#/api")
    page.goto("/#/search")
    assert text(page, ".note") == "Out of date: the tuples have changed. Run `cli compounds`."
