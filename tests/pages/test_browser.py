"""The product in real Chromium, against a fresh server."""

import csv
import re
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests import live
from tests.files import HOSTILE_CLASSES, HOSTILE_COLUMN, iris_with
from tests.live import drag, settle, upload
from tests.pages.driving import TABS


def slide(page, label, *keys):
    slider = page.get_by_role("slider", name=label)
    for key in keys:
        slider.press(key)


def type_in(page, label, value):
    field = page.get_by_role("textbox", name=label)
    field.fill(value)
    field.press("Enter")


def verdict(page):
    ending = page.locator("[data-testid=stAlert], .verdict").first
    return page.locator(".answer").first if "classification" in page.url else ending


def download(page, label, folder):
    with page.expect_download() as event:
        page.get_by_role("button", name=label).click()
    event.value.save_as(path := folder / event.value.suggested_filename)
    return path


def test_the_player_plays_steps_and_follows_the_sliders(browse):
    page = browse("gradient_descent")
    readout, curve = page.locator(".iteration"), page.locator(".player canvas").nth(1)
    expect(readout).to_contain_text("Iteration 100 of 100")
    at_the_end = curve.evaluate("canvas => canvas.toDataURL()")
    assert curve.bounding_box()["y"] + curve.bounding_box()["height"] < 768

    page.get_by_label("Step back").click()
    expect(readout).to_contain_text("Iteration 99 of")
    page.get_by_label("Iteration shown").fill("7")
    page.get_by_label("Step forward").click()
    expect(readout).to_contain_text("Iteration 8 of")
    assert curve.evaluate("canvas => canvas.toDataURL()") != at_the_end
    page.get_by_label("Play").click()
    page.get_by_label("Pause").click()

    slide(page, "Learning rate", "End")
    expect(verdict(page)).to_contain_text("Diverged")
    expect(readout).to_contain_text("Iteration 2 of 100")


def test_reduced_motion_shows_the_end_and_a_click_sets_the_start(browse):
    page = browse("gradient_descent", reduced_motion="reduce")
    assert "Iteration 100 of 100" in page.locator(".iteration").inner_text()
    page.locator(".pickable").click()  # its middle is the minimum
    settle(page)
    page.get_by_label("Iteration shown").fill("0")
    start = page.locator(".iteration").inner_text().split("cost ")[1]
    assert float(start) == pytest.approx(23.908, rel=0.03)  # the best cost
    assert "start_slope=0." in page.url


def test_uploading_and_classifying_and_switching_pages(browse):
    page = browse("gradient_descent")
    upload(page, "mine.csv", b"score;hours\n52;1\n61;2\n70;3\n")
    expect(page.locator(".exact")).to_contain_text("score = 43 + 9 × hours")
    slide(page, "Iterations", "Home")
    expect(verdict(page)).to_contain_text("Not finished")

    page.get_by_role("link", name="Classification").click()
    expect(page.locator(".answer").last).to_contain_text("Iris-virginica")
    for label, value in (("sepal length", "5"), ("petal length", "1.4"), ("petal width", "0.2")):
        type_in(page, label, value)
    expect(page.locator(".answer").last).to_contain_text("Iris-setosa")

    page.get_by_role("link", name="Gradient descent").click()
    expect(page.locator(".iteration")).to_contain_text("of 1,")
    expect(page.locator(".exact")).to_contain_text("score = 43 + 9 × hours")
    page.get_by_role("link", name="Classification").click()
    expect(page.locator(".answer").last).to_contain_text("Iris-setosa")
    assert "hours" not in page.url


@pytest.mark.parametrize(
    ("address", "button", "slider"),
    [
        ("gradient_descent?sample=penguins&x=year&predict=2010", "Textbook settings", "Iterations"),
        (
            "classification?table=penguins&method=rounded&order=Gentoo&tab=Mistakes",
            "Reshuffle",
            "Training share",
        ),
    ],
)
def test_a_link_gives_the_same_page_in_a_fresh_browser(browse, address, button, slider):
    page = browse(address, reduced_motion="reduce")
    page.get_by_role("button", name=button).first.click()
    settle(page)
    slide(page, slider, "ArrowLeft")
    settle(page)
    for switch in ("Home", "Classification" if "table" in address else "Gradient descent"):
        page.get_by_role("link", name=switch, exact=True).click()
        settle(page)
    fresh = browse(page.url, reduced_motion="reduce")
    assert fresh.get_by_test_id("stMain").inner_text() == page.get_by_test_id("stMain").inner_text()
    assert "enguins" in fresh.get_by_test_id("stMain").inner_text()


def test_back_and_forward_show_each_page_as_it_was_left(browse):
    page = browse("gradient_descent?sample=penguins&rate=0.2", reduced_motion="reduce")
    entries, main = page.evaluate("history.length"), page.get_by_test_id("stMain")
    page.get_by_role("button", name="Textbook settings").first.click()
    page.get_by_role("tab", name="Rates").click()
    settle(page)
    first = page.url, main.inner_text()
    page.get_by_role("link", name="Classification").click()
    type_in(page, "Type a value: Passes", "37")
    expect(verdict(page)).to_contain_text("37 shuffled passes")
    settle(page)
    second = page.url, main.inner_text()
    assert page.evaluate("history.length") == entries + 1
    for go, left in ((page.go_back, first), (page.go_forward, second), (page.go_back, first)):
        go()
        settle(page)
        assert (page.url, main.inner_text()) == left
    assert page.evaluate("history.length") == entries + 1


def test_the_page_follows_a_drag_and_plays_on_release(browse):
    page = browse("gradient_descent")
    readout = page.locator(".iteration")
    handle = page.get_by_role("slider", name="Iterations")
    for share in (0.3, 0.6):
        drag(page, handle, share)
        count = f"{int(handle.get_attribute('aria-valuetext')):,}"
        expect(readout).to_contain_text(f"Iteration {count} of {count},")
    expect(page.get_by_label("Play")).to_be_visible()
    expect(page.locator(".player .sketch")).to_have_count(1)  # only the cost's axes have changed
    drag(page, handle, 0.9, 0.1, 1)
    page.mouse.up()
    expect(page.locator(".sketch")).to_have_count(0)
    expect(page.get_by_label("Pause")).to_be_visible()
    expect(readout).to_contain_text("of 100,000,")
    expect(page).to_have_url(re.compile(r"\?iterations=100000$"))

    page.get_by_label("Iteration shown").fill("0")
    page.get_by_label("Step forward").click()
    expect(readout).to_have_text(re.compile(r"Iteration 1 of [^(]+$"))
    page.get_by_label("Iteration shown").fill("100")
    page.get_by_label("Step forward").click()
    expect(readout).to_contain_text("skipped")


def test_a_reload_keeps_an_upload_and_another_browser_never_gets_it(browse):
    page = browse("gradient_descent")
    upload(page, "mine.csv", b"score;hours\n52;1\n61;2\n70;3\n")
    type_in(page, "Type a value: Iterations", "7")
    expect(page.locator(".iteration")).to_contain_text("of 7,")
    for _ in range(2):
        page.reload()
        expect(page.locator(".exact")).to_contain_text("score = 43 + 9 × hours")
        expect(page.locator(".iteration")).to_contain_text("of 7,")
    assert page.url.endswith("/gradient_descent?upload=true")

    new_tab = page.context.new_page()
    new_tab.goto(page.url)
    for other in (browse(page.url), new_tab):
        expect(verdict(other)).to_contain_text("upload it again")
        assert "mine.csv" not in other.locator("body").text_content()
        assert other.locator(".answer").count() == 0


def test_a_session_that_ends_in_the_tabs_sleep_comes_back(browser):
    command = [*live.DASHBOARD, "--server.disconnectedSessionTTL=0"]
    with live.serve(command) as server, browser.new_context() as context:
        page, sockets = context.new_page(), []
        page.route_web_socket("**/stream", lambda own: sockets.append(own.connect_to_server()))
        page.goto(f"{server.url}/gradient_descent?rate=0.2")
        page.locator(".exact").wait_for()
        upload(page, "mine.csv", b"score;hours\n52;1\n61;2\n70;3\n")
        held = page.evaluate("Object.values(sessionStorage).join()")
        sockets[-1].close()
        page.wait_for_function("old => Object.values(sessionStorage).join() !== old", arg=held)
        expect(page.locator(".exact")).to_contain_text("score = 43 + 9 × hours")
        expect(page).to_have_url(re.compile(r"\?upload=true$"))


def test_a_touch_phone(browse):
    page = browse(
        "gradient_descent", viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True
    )
    page.locator(".player").evaluate("player => player.scrollIntoView()")
    expect(page.get_by_label("Step back")).to_be_in_viewport(ratio=1)
    expect(page.locator(".player canvas").nth(1)).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390

    page.get_by_test_id("stExpandSidebarButton").tap()
    handle = page.get_by_role("slider", name="Learning rate")
    handle.tap(trial=True)  # waits until the sidebar has slid in
    box, finger = handle.bounding_box(), page.context.new_cdp_session(page)
    for kind, share in (("Start", 0.7), ("Move", 0.8), ("Move", 0.9), ("Move", 1)):
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]})
    expect(verdict(page)).to_contain_text("Diverged")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page).to_have_url(re.compile("rate=10$"))


def test_a_click_on_a_point_offers_to_leave_its_line_out(browse):
    page = browse("gradient_descent?sample=anscombe3")
    box = page.locator(".player .point").nth(2).bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 2)
    expect(page.locator(".hovertext")).to_contain_text("line 4")
    page.mouse.click(box["x"] + 2, box["y"] + 2)
    expect(page.get_by_text("Line 4: y3 12.74, x3 13.")).to_be_visible()
    page.get_by_role("button", name="Leave line 4 out").last.click()
    expect(page.locator(".exact")).to_contain_text("4.006 + 0.3454")
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator(".exact")).to_contain_text("3.002 + 0.4997")


def test_a_tab_click_does_not_scroll_and_an_override_does_not_shut_its_panel(browse):
    page = browse("gradient_descent")
    page.get_by_role("tablist").evaluate("tabs => tabs.scrollIntoView({block: 'center'})")
    top = page.get_by_role("tablist").bounding_box()["y"]
    for name in ("Analysis", "Arithmetic", "Export"):
        page.get_by_role("tab", name=name).click()
        settle(page)
        assert page.get_by_role("tablist").bounding_box()["y"] == top

    upload(page, "mine.csv", b"a,b\n9,1\n1,52\n2,61\n3,70\n")
    page.get_by_text("4 rows").click()
    header = page.get_by_role("spinbutton", name="Header on line")
    header.fill("2")
    header.press("Enter")
    expect(page.get_by_text("mine.csv · 3 rows")).to_be_visible()
    expect(header).to_be_visible()


def test_haste_leaves_no_stale_picture(browse):
    page = browse("gradient_descent")
    slide(page, "Learning rate", *["ArrowRight"] * 12, *["ArrowLeft"] * 14)
    slide(page, "Iterations", *["ArrowLeft"] * 3)
    page.set_viewport_size({"width": 1000, "height": 700})
    settle(page)
    for name in ("Classification", "Home", "Gradient descent"):
        page.get_by_role("link", name=name, exact=True).click()
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(page.locator(".iteration")).to_contain_text("Iteration 40 of 40")
    fresh = browse("gradient_descent?rate=0.05&iterations=40", reduced_motion="reduce")
    pictures = "all => all.map(canvas => canvas.toDataURL())"
    assert page.locator(".player canvas").evaluate_all(pictures) == fresh.locator(
        ".player canvas"
    ).evaluate_all(pictures)
    assert page.locator(".player").inner_text() == fresh.locator(".player").inner_text()


@pytest.mark.parametrize(
    "address", ["gradient_descent?sample=anscombe1", "classification?method=logistic"]
)
def test_a_refused_model_takes_all_that_was_drawn_from_it_away(browse, address):
    page = browse(address, viewport={"width": 1366, "height": 2000})
    drawn = page.locator(".answer, .plot, .sheet, [role=tab]")
    slide(page, "Iterations", "ArrowLeft")  # the inner part has now run by itself
    settle(page)
    count = drawn.count()
    slide(page, "Degree", "End")
    expect(page.get_by_test_id("stAlert")).to_contain_text("degree")
    expect(drawn).to_have_count(0)
    expect(page.get_by_role("slider", name="Iterations")).to_have_count(0)
    slide(page, "Degree", "Home")
    expect(drawn).to_have_count(count)


@pytest.mark.parametrize(
    ("address", "slider", "value"),
    [
        ("gradient_descent?sample=anscombe4&degree=9", "Degree", "1"),
        ("classification?method=logistic&degree=10", "Degree", "1"),
        ("classification?table=loans&split=0.001", "Training share", "0.5"),
    ],
)
def test_a_page_that_opens_on_a_refusal_is_mended_by_its_slider(browse, address, slider, value):
    page = browse(address)
    field = page.get_by_role("textbox", name=f"Type a value: {slider}")
    type_in(page, f"Type a value: {slider}", "abc")
    settle(page)
    expect(field).to_have_attribute("aria-invalid", "true")
    type_in(page, f"Type a value: {slider}", value)
    expect(page.locator("[data-testid=stTabs] .sheet").first).to_be_attached()
    expect(page.get_by_test_id("stAlert")).to_have_count(0)


def test_a_control_in_a_tab_changes_the_finding_above_it(browse):
    page = browse("gradient_descent?sample=crop&degree=6&view=Validation")
    finding, before = page.locator(".answer"), page.locator(".answer").inner_text()
    page.get_by_text("Leave one out").click()
    expect(finding).not_to_have_text(before)
    expect(page).to_have_url(re.compile("leave_one_out=true"))
    expect(finding).to_have_text(browse(page.url).locator(".answer").inner_text())


def shows_as_typed(page, names):
    everything = page.locator("body").text_content()
    assert all(name in everything for name in names)
    assert page.locator("img, b, .katex, a[href*=invalid]").count() == 0
    # Wherever a name begins, all of it follows: no part was taken for markup.
    assert everything.count("![a]") == everything.count(HOSTILE_COLUMN)


@pytest.mark.parametrize("script", TABS)
def test_hostile_names_stay_text(browse, script, tmp_path):
    page, classes = browse(Path(script).stem), "class" in script
    names = [HOSTILE_COLUMN, *HOSTILE_CLASSES * classes]
    upload(page, "[x](y) _z_.csv", iris_with(HOSTILE_CLASSES, HOSTILE_COLUMN).encode())
    page.get_by_text("150 rows").click()
    if classes:
        type_in(page, re.compile("x.png"), "900")
        expect(page.get_by_text("Far outside the data")).to_contain_text(HOSTILE_COLUMN)
        expect(page.locator(".key").get_by_text(HOSTILE_CLASSES[1])).to_be_visible()
    else:
        expect(page.locator(".xtitle").first).to_have_text(HOSTILE_COLUMN)
    for tab in page.get_by_role("tab").all():
        tab.click()
        settle(page)
        shows_as_typed(page, names)

    rows = download(page, "Per-row results" if classes else "History", tmp_path)
    cells = {cell for row in csv.reader(rows.read_text("utf-8-sig").splitlines()) for cell in row}
    assert ("'=1+1" if classes else HOSTILE_COLUMN) in cells
    report = browse(download(page, "Report", tmp_path).as_uri(), offline=True)
    report.evaluate("document.querySelectorAll('script').forEach(script => script.remove())")
    shows_as_typed(report, names)
    expect(report.locator("main")).to_contain_text("seed 0")
    assert report.locator(".js-plotly-plot").count() >= 2


def test_an_upload_never_touches_the_disk(browse, server, spill):
    page, before = browse("gradient_descent"), spill.stat().st_mtime_ns
    upload(page, "large.csv", b"x,y\n" + b"1.5,2\n2.5,7\n3.5,8\n" * 200_000)
    expect(page.get_by_text("600,000 rows")).to_be_visible()
    assert spill.stat().st_mtime_ns == before
    listening = [c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]
