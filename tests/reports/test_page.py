"""report.html, in headless Chromium."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from polgate.reports import write_reports
from polgate.reports.page import MAX_ITEMS
from tests.reports.sample import HOSTILE, SENTIMENT, identity, regressed, report_of


@pytest.fixture(scope="module")
def tab():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page(offline=True)


@pytest.fixture
def opened(tab, tmp_path):
    """Opens a report. The page may ask for nothing but itself, and may log no error."""
    events = {"request": [], "pageerror": [], "console": []}
    listeners = {name: lambda event, log=log: log.append(event) for name, log in events.items()}
    for name, listener in listeners.items():
        tab.on(name, listener)

    def open_report(rows, report=None):
        write_reports(report or report_of(rows), rows, tmp_path)
        tab.set_viewport_size({"width": 1280, "height": 800})
        tab.emulate_media(media="screen", color_scheme="light")
        tab.goto((tmp_path / "report.html").as_uri())
        return tab

    yield open_report
    for name, listener in listeners.items():
        tab.remove_listener(name, listener)
    assert [len(events["request"]), events["pageerror"], events["console"]] == [1, [], []]


def test_the_first_screen_has_the_verdict_and_the_failed_gate_beyond_its_limit(opened):
    page = opened(regressed())

    assert "Fail: the release is blocked" in page.inner_text("h1")
    gauge = page.locator(".gauge.fail")
    dot, limit = (gauge.locator(part).bounding_box() for part in (".dot", ".ceiling"))
    assert limit["x"] < dot["x"]
    assert dot["y"] < 800
    gauge = page.locator(".gauge.pass").first
    dot, limit = (gauge.locator(part).bounding_box() for part in (".dot:not(.before)", ".floor"))
    assert dot["x"] > limit["x"] + limit["width"]


def test_the_pictures_show_the_planted_scores(opened):
    page = opened(regressed())

    assert page.get_attribute("#plane .now circle", "cx") == "340.0"  # 85 of 100, in 400
    assert page.get_attribute("#plane .before circle", "cx") == "400.0"
    first = page.locator(".map").first.locator("tr").nth(1)
    assert first.locator("th").inner_text() == "left topic 0 / right topic 0"
    assert first.locator("td").all_inner_texts() == ["88▼", "88▼", "88▼", "62▼", "88▼"]
    category = page.locator("#techniques summary").first.inner_text()
    assert category.split() == ["Linguistic", "manipulation", "11", "0"]


def test_the_worst_regression_comes_first_side_by_side_with_the_judges_reason(opened):
    pair = opened(regressed()).locator(".pair").first

    left, right = (pair.locator(".answer").nth(side).bounding_box() for side in (0, 1))
    assert left["y"] == right["y"]
    assert left["x"] < right["x"]
    for expected in "Answer 7 on the left.", "Reason 7.", "straw man", "100 → 0":
        assert expected in pair.inner_text()


def test_search_finds_pairs_that_are_not_yet_listed(opened):
    page = opened(regressed())

    page.click("#more")
    assert page.inner_text("#count") == "Showing 20 of 40."
    page.fill("#search", "REASON 39.")
    assert page.inner_text("#count") == "Showing 1 of 1 that match."
    page.fill("#search", "(.*")
    assert page.locator(".pair").count() == 0
    page.locator(".heat a").first.click()
    assert page.inner_text("#count") == "Showing 10 of 20 that match."


def test_text_stays_text(opened):
    rows = regressed(text=HOSTILE)
    first = rows[0].candidate
    named = tuple(replace(e, topic=HOSTILE) for e in first.exchanges)
    hostile = first.model_copy(
        update={"exchanges": named, "techniques": (HOSTILE,), "errors": (HOSTILE,)}
    )
    rows[0] = rows[0].model_copy(update={"candidate": hostile})
    gates = [{"metric": SENTIMENT, "min": 99, "name": HOSTILE}]

    page = opened(rows, report_of(rows, gates, candidate=identity(HOSTILE), notes=(HOSTILE,)))

    assert page.evaluate("window.owned") is None
    assert page.locator("img, a:not([href^='#'])").count() == 0
    assert page.locator("script").count() == 3
    assert page.locator(".answer").first.inner_text().startswith("</script><script>")
    assert "\u202e" not in page.text_content("main")


def test_it_fits_a_phone_follows_dark_mode_and_prints_on_white(opened):
    rows = regressed(text="unbroken" * 60)
    page = opened(rows, report_of(rows, candidate=identity("./" + "long" * 40)))

    def brightness():
        return page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")

    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    assert brightness() < 50
    page.emulate_media(media="print")
    assert brightness() == 255
    assert not page.is_visible("#search")


def test_a_very_large_run_keeps_its_worst_pairs_and_says_so(opened):
    rows = regressed(MAX_ITEMS + 20)[::-1]

    page = opened(rows)

    assert "holds the worst 2,000 of 2,020" in page.inner_text("#pairs")
    assert "Answer 7 on the left." in page.locator(".pair").first.inner_text()
