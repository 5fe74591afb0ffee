"""The product in real Chromium, against a fresh server."""

import csv
import os
import re
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests import live
from tests.files import HOSTILE_CLASSES, HOSTILE_COLUMN, iris_with
from tests.live import settle, upload
from tests.pages.test_pages import TABS

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not live.CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Chromium is not on PATH, and CHROMIUM is not set"
        )
    with live.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def spill(tmp_path_factory):
    return tmp_path_factory.mktemp("spill")


@pytest.fixture(scope="module")
def server(browser, spill):
    with live.serve(env=os.environ | {"TMPDIR": str(spill)}) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens an address in a fresh browser profile. Afterwards: no error, and no stray request."""
    contexts, faults = [], []

    def guard(route):
        url = route.request.url
        if url.startswith(("file:", server.url)) and "x.png" not in url:
            route.continue_()
        else:
            faults.append(f"request for {url}")
            route.abort()

    def console(message):
        # On a deep link, Streamlit itself first looks for its server under the page's path.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            faults.append(message.text)

    def open_page(address, **options):
        contexts.append(browser.new_context(viewport={"width": 1366, "height": 768}, **options))
        contexts[-1].route("**/*", guard)
        page = contexts[-1].new_page()
        page.on("console", console)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address if ":/" in address else f"{server.url}/{address}")
        page.locator(".main-svg").first.wait_for()
        if not address.startswith("file:"):
            settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def slide(page, label, *keys):
    slider = page.get_by_role("slider", name=label)
    for key in keys:
        slider.press(key)


def type_in(page, label, value):
    field = page.get_by_label(label).and_(page.locator("input"))
    field.fill(value)
    field.press("Enter")


def verdict(page):
    return page.get_by_test_id("stAlert").first


def download(page, label, folder):
    with page.expect_download() as event:
        page.get_by_role("button", name=label).click()
    event.value.save_as(path := folder / event.value.suggested_filename)
    return path


def test_the_player_plays_steps_and_follows_the_sliders(visit):
    page = visit("gradient_descent")
    readout, curve = page.locator(".iteration"), page.locator(".player canvas").nth(1)
    early = curve.evaluate("canvas => canvas.toDataURL()")
    expect(readout).to_contain_text("Iteration 100 of 100")
    assert curve.evaluate("canvas => canvas.toDataURL()") != early
    assert curve.bounding_box()["y"] + curve.bounding_box()["height"] < 768

    page.get_by_label("Step back").click()
    expect(readout).to_contain_text("Iteration 99 of")
    page.get_by_label("Iteration shown").fill("7")
    page.get_by_label("Step forward").click()
    expect(readout).to_contain_text("Iteration 8 of")
    page.get_by_label("Play").click()
    page.get_by_label("Pause").click()

    slide(page, "Learning rate", "End")
    expect(verdict(page)).to_contain_text("Diverged")
    expect(readout).to_contain_text("Iteration 2 of 100")


def test_reduced_motion_shows_the_end_and_a_click_sets_the_start(visit):
    page = visit("gradient_descent", reduced_motion="reduce")
    assert "Iteration 100 of 100" in page.locator(".iteration").inner_text()
    page.locator(".pickable").click()  # its middle is the minimum
    settle(page)
    start, _, best, _ = page.locator(".figures dd").all_inner_texts()
    assert float(start) == pytest.approx(float(best), rel=0.03)
    assert "start_slope=0." in page.url


def test_uploading_and_classifying_and_switching_pages(visit):
    page = visit("gradient_descent")
    upload(page, "mine.csv", b"score;hours\n52;1\n61;2\n70;3\n")
    expect(page.locator(".exact")).to_contain_text("score = 43 + 9 × hours")
    slide(page, "Iterations", "Home")
    expect(verdict(page)).to_contain_text("Not finished")

    page.get_by_role("link", name="Classification").click()
    expect(page.locator(".answer")).to_contain_text("Iris-virginica")
    for label, value in (("sepal length", "5"), ("petal length", "1.4"), ("petal width", "0.2")):
        type_in(page, label, value)
    expect(page.locator(".answer")).to_contain_text("Iris-setosa")

    page.get_by_role("link", name="Gradient descent").click()
    expect(page.locator(".iteration")).to_contain_text("of 1,")
    expect(page.locator(".exact")).to_contain_text("score = 43 + 9 × hours")
    page.get_by_role("link", name="Classification").click()
    expect(page.locator(".answer")).to_contain_text("Iris-setosa")
    assert "hours" not in page.url


@pytest.mark.parametrize(
    ("address", "button", "slider"),
    [
        ("gradient_descent?sample=penguins&x=year&predict=2010", "Classic recipe", "Iterations"),
        (
            "classification?table=penguins&method=rounded&order=Gentoo&tab=Mistakes",
            "Reshuffle",
            "Split",
        ),
    ],
)
def test_a_link_gives_the_same_page_in_a_fresh_browser(visit, address, button, slider):
    page = visit(address, reduced_motion="reduce")
    page.get_by_role("button", name=button).first.click()
    settle(page)
    slide(page, slider, "ArrowLeft")
    settle(page)
    for switch in ("Home", "Classification" if "table" in address else "Gradient descent"):
        page.get_by_role("link", name=switch, exact=True).click()
        settle(page)
    fresh = visit(page.url, reduced_motion="reduce")
    assert fresh.get_by_test_id("stMain").inner_text() == page.get_by_test_id("stMain").inner_text()
    assert "enguins" in fresh.get_by_test_id("stMain").inner_text()


def test_the_back_button_keeps_the_settings(visit):
    page = visit("gradient_descent?sample=penguins&rate=0.2")
    page.get_by_role("link", name="Classification").click()
    expect(page.locator(".answer")).to_contain_text("Iris-virginica")
    page.go_back()
    expect(page.locator(".exact")).to_contain_text("body_mass_g")
    expect(page).to_have_url(re.compile("rate=0.2"))


def test_haste_leaves_no_stale_picture(visit):
    page = visit("gradient_descent")
    slide(page, "Learning rate", *["ArrowRight"] * 12, *["ArrowLeft"] * 14)
    slide(page, "Iterations", *["ArrowLeft"] * 3)
    page.set_viewport_size({"width": 1000, "height": 700})
    settle(page)
    for name in ("Classification", "Home", "Gradient descent"):
        page.get_by_role("link", name=name, exact=True).click()
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(page.locator(".iteration")).to_contain_text("Iteration 40 of 40")
    fresh = visit("gradient_descent?rate=0.05&iterations=40", reduced_motion="reduce")
    pictures = "all => all.map(canvas => canvas.toDataURL())"
    assert page.locator(".player canvas").evaluate_all(pictures) == fresh.locator(
        ".player canvas"
    ).evaluate_all(pictures)
    assert page.locator(".player").inner_text() == fresh.locator(".player").inner_text()


def shows_as_typed(page, names):
    everything = page.locator("body").text_content()
    assert all(name in everything for name in names)
    assert page.locator("img, b, .katex, a[href*=invalid]").count() == 0
    # Wherever a name begins, all of it follows: no part was taken for markup.
    assert everything.count("![a]") == everything.count(HOSTILE_COLUMN)


@pytest.mark.parametrize("script", TABS)
def test_hostile_names_stay_text(visit, script, tmp_path):
    page, classes = visit(Path(script).stem), "class" in script
    names = [HOSTILE_COLUMN, *HOSTILE_CLASSES * classes]
    upload(page, "[x](y) _z_.csv", iris_with(HOSTILE_CLASSES, HOSTILE_COLUMN).encode())
    page.get_by_text("150 rows").click()
    if classes:
        type_in(page, re.compile("x.png"), "900")
        expect(page.get_by_text("Far outside the data")).to_contain_text(HOSTILE_COLUMN)
        expect(page.locator(".legendtext").get_by_text(HOSTILE_CLASSES[1])).to_be_visible()
    else:
        expect(page.locator(".xtitle").first).to_have_text(HOSTILE_COLUMN)
    for tab in TABS[script][1]:
        page.get_by_role("tab", name=tab).click()
        settle(page)
        shows_as_typed(page, names)

    rows = download(page, "Per-row results" if classes else "History", tmp_path)
    cells = {cell for row in csv.reader(rows.read_text("utf-8-sig").splitlines()) for cell in row}
    assert ("'=1+1" if classes else HOSTILE_COLUMN) in cells
    report = visit(download(page, "Report", tmp_path).as_uri(), offline=True)
    report.evaluate("document.querySelectorAll('script').forEach(script => script.remove())")
    shows_as_typed(report, names)
    expect(report.locator("main")).to_contain_text("seed 0")
    assert report.locator(".js-plotly-plot").count() >= 2


def test_an_upload_never_touches_the_disk(visit, server, spill):
    page, before = visit("gradient_descent"), spill.stat().st_mtime_ns
    upload(page, "large.csv", b"x,y\n" + b"1.5,2\n2.5,7\n3.5,8\n" * 200_000)
    expect(page.get_by_text("600,000 rows")).to_be_visible()
    assert spill.stat().st_mtime_ns == before
    listening = [c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
