"""The classification page under a real hand."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from tests import live
from tests.pages.test_classifying import patients


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return Path(started.value.path()).read_text(encoding="utf-8-sig")


def test_the_threshold_is_followed_during_a_drag(browse):
    page = browse("classification?table=loans")
    matrix = page.locator(".sheet", has_text="Confusion matrix")
    expect(matrix).to_be_in_viewport()
    live.drag(page, page.get_by_role("slider", name="Threshold"), 0.5, 0.2, 0)
    expect(page.locator(".answer").first).to_contain_text("and 100% of the rare “yes”")
    expect(matrix.locator("tbody tr").last).to_have_text(re.compile("yes048.*100%"))
    page.mouse.up()
    expect(page.locator(".sheet", has_text="Test rows of pass 1")).to_be_attached()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_a_slow_long_run_arrives_after_the_drag(browse):
    page = browse("classification?table=kiln&degree=2")
    finding, share = (
        page.locator(".answer").first,
        page.get_by_role("slider", name="Training share"),
    )
    share.scroll_into_view_if_needed()
    live.drag(page, share, 0.7, 0.3)
    expect(finding).to_contain_text("Checking how much")
    page.mouse.up()
    expect(finding).to_contain_text(re.compile(r"Over [\d,]+ splits"))


def test_from_an_upload_to_a_labelled_file_and_the_report(browse):
    page = browse("classification?tab=Label a file")
    live.upload(page, "patients.csv", patients().encode())
    page.get_by_role("combobox", name="Method").click()
    page.get_by_role("option", name="Logistic regression").click()
    expect(page.locator(".verdict")).to_contain_text("Converged")

    new = b'dose,"ward, wing",seen\n8.5,west,2024-03-01\n1.5,north,2024-03-01\n5,roof,2024-03-01'
    field = page.get_by_test_id("stMain").locator("input[type=file]")
    field.set_input_files({"name": "new.csv", "mimeType": "text/csv", "buffer": new})
    expect(page.get_by_text("2 rows answered, 1 not")).to_be_visible()
    live.settle(page)
    rows = csv.DictReader(download(page, "Download these rows").splitlines())
    assert [row["Predicted class"] for row in rows] == ["ill", "well", ""]

    page.get_by_role("tab", name="Export").click()
    live.settle(page)
    report = download(page, "Report (HTML)")
    for words in ("multiplies the odds", "split by “patient_id”", "The ROC curve", "Not used"):
        assert words in report
    assert "dose" in download(page, "Per-row results").splitlines()[0]


def test_a_tab_out_of_sight_waits_for_the_slider_and_one_in_sight_follows_it(browse):
    page = browse("classification")
    passes, table = page.get_by_role("slider", name="Passes"), page.locator(".sheet.short")
    live.drag(page, passes, 0.3)
    expect(table).to_have_count(0)
    page.mouse.up()
    expect(table.locator("tbody tr")).to_have_count(int(passes.get_attribute("aria-valuetext")))

    table.scroll_into_view_if_needed()
    live.drag(page, passes, 0)
    expect(table.locator("tbody tr")).to_have_count(1)
    live.drag(page, passes, 1)
    page.mouse.up()
    expect(table.locator("tbody tr").nth(100)).to_be_attached()
    table.get_by_role("group").focus()
    expect(table.locator("tbody tr")).to_have_count(1000)


def test_sliders_of_two_parts_that_move_at_once_are_both_answered(browse):
    page = browse("classification?table=loans&method=logistic&passes=20")
    sliders = [page.get_by_role("slider", name=name) for name in ("Iterations", "Training share")]
    page.evaluate(
        """(both) => both.forEach((slider) => {
          slider.stepDown();
          slider.dispatchEvent(new Event("input"));
        })""",
        [slider.element_handle() for slider in sliders],
    )
    expect(page.locator(".iteration")).to_contain_text("of 70,")
    expect(page.locator(".sheet.short tbody tr").first).to_have_text(re.compile("^1426174"))

    sliders[1].press("ArrowLeft")  # its long run is to follow, while the other part is kept busy
    for key in ["ArrowLeft", "ArrowRight"] * 20:
        sliders[0].press(key, delay=25)
    expect(page.locator(".answer").first).to_contain_text(re.compile(r"Over [\d,]+ splits"))


def test_a_lost_request_for_the_long_run_is_made_again(browse):
    page = browse("classification?table=loans&method=logistic&passes=20")
    answer, long_run = page.locator(".answer").first, re.compile(r"Over [\d,]+ splits")
    expect(answer).to_contain_text(long_run)
    page.evaluate(
        """() => {
          const send = WebSocket.prototype.send;
          WebSocket.prototype.send = function (bytes) {
            if (!window.lost && new TextDecoder().decode(bytes).includes('"again"')) lost = true;
            else send.call(this, bytes);
          };
          window.lost = false;
        }"""
    )
    page.get_by_role("slider", name="Training share").press("ArrowLeft")
    page.wait_for_function("lost")
    expect(answer).to_contain_text(long_run)
