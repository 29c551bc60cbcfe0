"""The page at / and the OpenAPI page, in a browser that reaches nothing but the endpoint."""

import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

KEY = "a-key-for-the-tests"
MIXED = "The food is great but the service is awful."

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def url(make_app, listen):
    return listen(make_app())


@pytest.fixture(scope="module")
def url_with_key(make_app, listen):
    """Under a prefix too, as a Serve config's `route_prefix` puts it."""
    return listen(Starlette(routes=[Mount("/absa", make_app(api_key=KEY))])) + "/absa/"


@pytest.fixture
def page(browser):
    """A phone's page. Its test fails if it asks another host for anything, or a script fails."""
    page, faults = browser.new_page(viewport={"width": 390, "height": 800}), []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith("http://127.0.0.1:"), block)
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    assert not faults


def submit(page, text=None):
    """Return the error that the page shows when it has finished."""
    if text is not None:
        page.fill("#text", text)
    page.click("button")
    expect(page.locator("button")).to_be_enabled()
    return page.inner_text("#error")


def test_terms_phrases_and_a_visitors_categories_are_shown(page, url):
    page.goto(url)
    text = f"<img src=x> 😀.\n{MIXED}"
    assert submit(page, text) == ""
    assert page.inner_text("#review") == text and page.locator("img").count() == 0
    assert "food" in page.locator("mark.positive").all_inner_texts()
    assert "service" in page.locator("mark.negative").all_inner_texts()
    assert "awful" in page.locator(".phrase.negative").all_inner_texts()
    expect(page.locator("#term tr", has_text="“awful”")).to_contain_text(["negative"])

    for typed, used in [
        ("meal, staff", "meal, staff."),
        ("meal: food, dishes\nstaff: waiters, service", "meal, staff."),
        ("staff", "staff."),
        ("hotel", "cleanliness"),
    ]:
        page.fill("#categories", typed)
        assert submit(page, MIXED) == "" and used in page.inner_text("#used")
        if "waiters" in typed:
            row = page.locator("#category tr", has_text="staff").inner_text()
            assert "negative" in row and "%" in row

    page.fill("#categories", "W" * 150 + ", fit")
    assert submit(page, f"{MIXED} The {'w' * 90} was extraordinarily disappointing.") == ""
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_fault_is_told_in_plain_words_and_clears_the_last_result(page, url):
    page.goto(url)

    def fault_after_a_result(text, reply=None):
        page.fill("#categories", "")
        assert submit(page, MIXED) == "" and page.is_visible("mark")
        if reply:
            page.route("**/v1/analyze", reply, times=1)
        message = submit(page, text)
        assert not page.is_visible("#result") and not page.inner_text("#status")
        return message

    assert fault_after_a_result("") == "Paste a review first."
    assert "20,001 characters, and the limit is 20,000" in fault_after_a_result("a" * 20_001)
    assert "Italian" in fault_after_a_result("Il cibo era freddo e il cameriere era scortese.")
    assert "did not answer" in fault_after_a_result(MIXED, lambda route: route.abort())
    for status, words in [(429, "busy"), (502, "status 502"), (200, "could not be read")]:
        assert words in fault_after_a_result(
            MIXED, lambda route, _, status=status: route.fulfill(status=status, body="<html>")
        )
    page.fill("#categories", "fit, !!")
    assert submit(page) == "In the categories, a category's name has no letter or digit."


def test_the_page_shows_that_it_waits_and_tells_a_wrong_key_from_none(page, url_with_key):
    page.goto(url_with_key)
    assert not page.is_visible("#key") and "needs an API key" in submit(page)
    for wrong in ("not-the-key", "ключ"):
        page.fill("#key input", wrong)
        assert "key is wrong" in submit(page)

    page.fill("#key input", KEY)
    held = []
    page.route("**/v1/analyze", lambda route: held.append(route))
    page.click("button")
    while not held:
        page.wait_for_timeout(20)
    assert page.inner_text("#status") == "Analysing…" and page.is_disabled("button")
    held[0].continue_()
    expect(page.locator("mark.positive")).to_have_text("food")
    assert page.inner_text("#status") == page.inner_text("#error") == ""


def test_the_openapi_page_works_without_the_internet(page, url_with_key):
    page.goto(url_with_key)
    page.click("text=API reference")
    page.click("button.authorize")
    page.fill(".auth-container input", KEY)
    page.click(".auth-btn-wrapper button.authorize")
    page.click("button.btn-done")
    page.click("[data-path='/v1/analyze']")
    page.click("text=Try it out")
    page.click("button.execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"aspect": "service"')
