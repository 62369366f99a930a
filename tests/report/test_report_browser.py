"""The web page, in headless Chromium."""

import os

import pytest
from report_cases import AWKWARD, CASES, lacking, tool

from exact_lda.report.solution import report_text

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("playwright")
    program, is_root = tool("chromium"), os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS + ["--no-sandbox"] * is_root)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a case's page. Afterwards, the page must have loaded no other file and raised no error."""
    page, path, requests, errors = browser.new_page(), tmp_path / "a.html", [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))

    def opened(name):
        path.write_text(report_text(CASES[name], "html"), "utf-8")
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert requests == [path.as_uri()] and not errors


def readings(page, name):
    return page.locator(f'output[name="{name}"]').all_text_contents()


def test_turning_the_line_changes_the_scores(visit):
    page = visit("ten-points")
    assert "live approximation" in page.inner_text(".dial")
    assert (readings(page, "score"), readings(page, "mean")) == (["3.131"], ["4.173", "10.71"])
    drawn = page.inner_html(".dial .plot")
    page.fill("input", "90")
    assert (readings(page, "score"), readings(page, "mean")) == (["0.6061"], ["3.600", "7.600"])
    assert readings(page, "spread") == ["26.40"] and page.inner_html(".dial .plot") != drawn
    page.click("button")
    assert readings(page, "score") == ["3.131"]


def test_the_line_starts_with_the_sign_that_the_tables_use(visit):
    assert readings(visit("three"), "mean") == ["0.6381", "1.157", "-4.041"]


def test_a_direction_without_spread(visit):
    page = visit("zero-pivot")
    page.fill("input", "0")
    assert readings(page, "score") == ["undefined"]


def test_labels_are_text(visit):
    page = visit("awkward")
    assert set(AWKWARD) <= set(page.locator("td").all_inner_texts())
    assert page.locator("b").count() == 0


def test_formulas_are_set_and_a_phone_does_not_scroll_sideways(visit):
    page = visit("four-features")
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.locator("math mtable").first.bounding_box()["height"] > 50
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
