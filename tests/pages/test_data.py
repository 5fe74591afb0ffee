"""Uploads, and the choices of rows and columns, on either page."""

import time

import pytest

from pages.ui.data import shelf, source
from pages.ui.frame import CLASSES, DESCENT
from tests.files import as_csv
from tests.pages.driving import (
    TABS,
    address,
    click,
    figures,
    put,
    reload,
    rerun_in_a_terminal,
    slide,
    slider,
    sound,
    text,
    token,
    upload,
    verdict,
    visit,
)
from tests.tables.test_reading import workbook


def test_a_corrected_file_keeps_its_columns():
    file = "a,b,y\n1,5,2\n2,3,4\n3,8,7\n4,1,{}\n".format
    app = upload(visit(DESCENT), file(8))
    app.multiselect("x").select("b").run()
    assert upload(app, file(9)).multiselect("x").value == ["a", "b"]


def test_an_upload_is_read_once_and_survives_a_page_switch(monkeypatch):
    reads, read = [], source.read_table
    monkeypatch.setattr(source, "read_table", lambda *a, **k: reads.append(1) or read(*a, **k))
    app = upload(visit(DESCENT), "score,hours\n52,1\n61,2\n70,3\n")
    slide(app, "iterations", 5)
    before = text(app)
    assert text(app.switch_page(CLASSES).run().switch_page(DESCENT).run()) == before
    assert reads == [1]
    assert "hours" not in str(address(app))
    assert click(app, "Swap").selectbox("y").value == "hours"


def test_sessions_are_apart_and_one_changed_cell_counts():
    rows = [["x", "y"], *([i, 2 * i % 7] for i in range(60_000))]
    first = upload(visit(DESCENT), as_csv(rows))
    before = figures(first)
    assert figures(visit(DESCENT)) != before
    rows[31_234][1] = 5000
    assert figures(upload(first, as_csv(rows))) != before


@pytest.mark.parametrize("page", TABS)
@pytest.mark.parametrize("content", ["", "a,b\n", "%PDF-1.4", "a\n1\n2\n", "a,b\n1,x\n"])
def test_a_refusal_leaves_the_page_usable(page, content):
    app = visit(page, rate="0.2", passes="5")
    before = verdict(app)
    assert len(upload(app, content).error) == 1
    assert verdict(click(app, "Use the sample")) == before
    assert click(app, "mine.csv").error


def test_one_click_switches_an_unclear_decimal_mark():
    app = upload(visit(DESCENT), "x;y\n1,234;1\n2,468;2\n3,702;3\n")
    assert "1,234 was read as 1.234" in text(app)
    assert "was read as" not in text(click(app, "point"))
    assert app.text_input("predict").value == "1234, 2468, 3702"


def test_sheet_picker():
    book = workbook(One=[["a", "b"], [1, 2], [2, 4]], Two=[["c", "d"], [1, 5], [2, 3]], Blank=[])
    app = upload(visit(DESCENT), book, "book.xlsx")
    for sheet, y in (("Blank", None), ("Two", "d")):
        sound(app.selectbox("sheet").set_value(sheet).run())
        assert app.selectbox("y").value == y if y else "is empty" in app.error[0].value


MARKS = "hours,score\n1,52\n2,61\n3,69\n4,{}\n5,88\n6,97\n".format


def test_an_upload_asks_what_to_predict():
    app = upload(visit(DESCENT), MARKS(80))
    question = app.main.selectbox("y")
    assert (question.label, question.value) == ("What do you want to predict?", "score")
    assert "our guess" in text(app)
    assert "our guess" not in text(question.set_value("hours").run())
    assert app.multiselect("x").value == ["score"]


def test_a_corrected_workbook_keeps_its_sheet_and_typed_values():
    def book(last):
        return workbook(One=[["a", "b"], [1, 2], [2, 4]], Two=[["c", "d"], [1, 5], [2, last]])

    app = upload(visit(DESCENT), book(3), "book.xlsx").selectbox("sheet").set_value("Two").run()
    upload(app.text_input("predict").set_value("9").run(), book(4), "book.xlsx")
    assert (app.selectbox("y").value, app.text_input("predict").value) == ("d", "9")
    assert not upload(app, MARKS(80)).error
    assert app.text_input("predict").value != "9"


def test_a_bad_file_leaves_the_good_one():
    app = slide(upload(visit(DESCENT), MARKS(80), "good.csv"), "iterations", 7)
    before = text(app)
    assert upload(upload(app, "%PDF-1.4", "bad.pdf"), "", "empty.csv").error
    assert text(click(app, "good.csv")) == before


def test_new_rows_are_counted_and_outlast_a_look_at_the_sample():
    app = upload(visit(DESCENT), MARKS(80))
    upload(app, "name,hours\na,absent\nb,5\nc,6\n", "new.csv", new_rows=True)
    assert "2 rows answered, 1 not" in text(app)
    assert "new.csv" not in text(click(app, "Back to the sample"))
    assert "2 rows answered, 1 not" in text(click(app, "mine.csv"))


def test_a_remedy_is_one_click_and_so_is_its_undoing():
    app = upload(visit(DESCENT), MARKS(80) + "21,447\n")
    before = figures(app)
    assert "Line 8 was left out" in text(app)
    assert figures(click(app, "Put line 8 back")) != before
    assert "Line 8 was left out" not in text(app)
    assert figures(click(app, "Undo")) == before


def test_any_line_can_be_left_out_and_the_command_says_so(cli, tmp_path, monkeypatch):
    (tmp_path / "mine.csv").write_text(MARKS(8))
    app = put(upload(visit(DESCENT, view="Export"), MARKS(8)), _reading=True)
    assert "score 8, hours 4" in text(app.text_input("_line").set_value("5").run())
    without = figures(upload(visit(DESCENT), MARKS(8).replace("4,8\n", "")))
    assert figures(click(app, "Leave line 5 out")) == without
    assert rerun_in_a_terminal(app, cli, tmp_path, monkeypatch)["rows_used"] == 5
    assert figures(click(app, "Put line 5 back")) != without


def test_a_line_left_out_of_a_sample_is_in_the_link_and_the_command(cli, tmp_path, monkeypatch):
    app = visit(DESCENT, view="Export", drop_lines=["2", "9"])
    assert address(app)["drop_lines"] == ["2", "9"]
    assert rerun_in_a_terminal(app, cli, tmp_path, monkeypatch)["rows_used"] == 98


def test_choices_of_lines_do_not_pass_to_the_next_file():
    app = upload(put(upload(visit(DESCENT), MARKS(8)), drop_lines=(5,)), MARKS(80))
    assert figures(app) == figures(upload(visit(DESCENT), MARKS(80)))
    assert "choices of lines were for the last file" in text(app)


def test_only_its_token_brings_an_upload_back_and_only_for_a_while(monkeypatch):
    app = slide(upload(visit(DESCENT), MARKS(80)), "iterations", 7)
    assert address(app) == {"upload": ["true"]}
    again = reload(app, DESCENT, token(app))
    assert text(again) == text(app)
    slide(again, "iterations", 9)
    assert slider(app.run(), "iterations")["value"] == 7

    for stranger in (None, "", token(app)[:-1]):
        assert "no longer here" in verdict(reload(app, DESCENT, stranger))
    monkeypatch.setattr(shelf, "MINUTES", 0)
    shelf.close(token(app))
    while shelf.find(token(app)):
        time.sleep(0.01)
    late = reload(app, DESCENT, token(app))
    assert "upload it again" in verdict(late)
    assert not figures(late)
    assert figures(click(late, "Use the sample")) == figures(visit(DESCENT))
