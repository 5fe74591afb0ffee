"""Dates, times and categories; other kinds of file; and rows to predict."""

import io
import re
import zipfile
from datetime import date

import openpyxl
import pytest

from regression import InputError, read_table
from regression.tables import repeated_ids, select_classes, select_fit
from regression.tables.new_rows import read_new_rows
from regression.tables.typed import typed_rows
from tests.files import as_csv

SHOPS = b"area,open,rent\n50,Yes,700\n62,no,640\n71,yes,910\n45,No,480\n80,Yes,990\n58,No,610\n"


def column(*cells, **reading):
    return read_table(as_csv([["n", "v"], *enumerate(cells)]).encode(), **reading).column("v")


@pytest.mark.parametrize(
    "typed",
    ["2024-03-13", "13/03/2024", "3/13/24", "13.3.2024 00:00", "13 Mar 2024", "March 13, 2024"],
)
def test_dates_are_days_since_1970(typed):
    found = column(typed, typed)
    assert (found.values[0], found.doubt) == ((date(2024, 3, 13) - date(1970, 1, 1)).days, None)


def test_the_order_of_day_and_month_is_never_a_silent_guess():
    assert column("01/02/1970", "01/03/1970").doubt.remedy.settings == {"date_order": "dmy"}
    assert column("01/02/1970", "01/03/1970", date_order="dmy").values.tolist() == [31, 59]


def test_times_are_numbers():
    assert column("1:30", "0:45").values.tolist() == [1.5, 0.75]
    assert column("59:30", "1:02:15").values.tolist() == [59.5, 62.25]


def test_a_table_of_people_opens_on_its_flag_and_its_categories():
    rows = [
        [
            k // 3,
            k % 2,
            f"Name {k}",
            "fm"[k % 5 > 1],
            k % 17 + 0.5,
            ["no", "yes"][k % 2],
            "SCQ"[k % 3],
        ]
        for k in range(90)
    ]
    table = read_table(
        as_csv([["patient", "lived", "name", "sex", "fare", "alive", "port"], *rows]).encode()
    )
    data = select_classes(table, group="patient")
    assert (data.target.name, data.names) == ("lived", ["sex", "fare", "port"])
    assert (data.inputs[2].levels, data.X[:3, 2].tolist()) == (("C", "Q", "S"), [2, 0, 1])
    assert data.unused["alive"] == "a copy of the label"
    assert (repeated_ids(table).name, data.groups[:4].tolist()) == ("patient", [0, 0, 0, 1])


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ('1.5   3.2\t"a b"\n2.5   5.1\t"c d"\n4.0   8.3\t"e"\n', "column 1", "column 2"),
        ("20,20,35,35\nload,sag,load,sag\n1.5,3,2,5\n2.5,5,3,8\n4,9,7,1\n", "20 load", "20 sag"),
        (
            "% c\n@relation r\n@attribute 'a b' real\n@attribute c real\n@data\n1,2\n2,5\n",
            "a b",
            "c",
        ),
        ("hours,score\n,absent\n1,50\n2,61\n4,70\n", "hours", "score"),
        ("hours,earlier score,final index\n1,50,3\n2,61,9\n4,70,4\n", "hours", "final index"),
        ("load,stretch,holdout\n1,3,0\n2,5,1\n3,8,0\n4,9,1\n5,12,0\n", "load", "stretch"),
        ("hours,score\nunknown,did not sit\n1,50\n2,61\n4,70\n", "hours", "score"),
        ("1,,2,\nt,v,t,v\n1,2,3,4\n2,5,4,7\n4,6,9,8\n", "1 t", "1 v"),
        ("A,,B,\nt,v,t,v\ns,m,s,m\n1,2,3,4\n2,5,4,7\n4,6,9,8\n", "A t (s)", "A v (m)"),
        ("'age' 'income'\n20 5\n31 9\n45 8\n", "age", "income"),
        ("identifier,age,pay\n4,20,5\n9,31,9\n17,45,8\n", "age", "pay"),
        ("lap,time\n1,1:30\n2,1:45\n3,2:10\n", "lap", "time"),
        ("month,sales\n1960-01,5\n1960-02,8\n1960-03,9\n", "month", "sales"),
    ],
)
def test_ordinary_files(text, x, y):
    data = select_fit(read_table(text.encode()))
    assert (data.names, data.target.name) == ([x], y)


def saved(book, edit=lambda xml: xml):
    book.save(before := io.BytesIO())
    with zipfile.ZipFile(before) as old, zipfile.ZipFile(after := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if "worksheets" in name else old.read(name))
    return after.getvalue()


def test_merged_cells_and_dates_that_overflow():
    book = openpyxl.Workbook()
    for row in [["dose", "y", "z"], [5, 9, 1.7e12], [None, 8, -1e20], [10, 21, 1]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.active["C2"].number_format, book.active["C3"].number_format = "[h]:mm:ss", "yyyy-mm-dd"
    table = read_table(saved(book))
    assert (table["dose"].tolist(), table["z"].tolist()) == ([5, 5, 10], [1.7e12, -1e20, 1])


@pytest.mark.parametrize("cell", [rb'<c s="0" r=', rb"<x:c r="])
def test_a_far_cell_is_found_however_it_is_written(cell):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["Z500000"] = 1
    with pytest.raises(InputError, match="stray far cells"):
        read_table(saved(book, lambda xml: re.sub(rb"<c r=", cell, xml)))


def test_a_far_cell_in_an_open_document():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(
            "content.xml",
            '<t:table><t:table-row t:number-rows-repeated="500000">'
            '<t:table-cell o:value="1" t:number-columns-repeated="26"/></t:table-row></t:table>',
        )
    with pytest.raises(InputError, match="stray far cells"):
        read_table(file.getvalue())


def test_every_new_row_has_an_answer_or_a_reason():
    data = select_fit(read_table(SHOPS), every=True)
    text = b"name,open,area,rent\na,yes,unknown,1\nb,YES,50,2\nc,soon,60,3\nd,no,70,4\n"
    text += b"Average,no,60,5\n"
    new = read_new_rows(text, data, outcome=True).refusing({1: "too large"})
    assert (new.X.tolist(), new.y.tolist()) == ([[50, 1], [60, 0]], [2, 5])
    assert new.summary == "2 rows answered, 3 not"
    for row, cause in {0: "not a number", 2: "no training row", 3: "too large"}.items():
        assert cause in new.why_unanswered(row)


def test_a_file_of_new_rows_is_read_by_the_training_columns():
    data = select_fit(read_table(b"hours,score\n1,50\n2,61\n4,70\n"))
    new = read_new_rows(b"name,hours\na,absent\nb,50\nc,60\nd,70\ne,\n", data)
    assert (new.X.ravel().tolist(), new.unanswered) == ([50, 60, 70], 2)


@pytest.mark.parametrize("typed", ["50,Yes", "50 yes", "50,Yes,700", "50\tYes\t700"])
def test_a_typed_row_may_hold_levels_and_every_column(typed):
    assert typed_rows(typed, select_fit(read_table(SHOPS), every=True)).tolist() == [[50, 1]]


def test_new_rows_with_no_header_may_leave_the_outcome_empty():
    data = select_fit(read_table(b"name,hours,score\na,1,50\nb,2,61\nc,4,70\n"))
    assert read_new_rows(b"d,3,\ne,5,\n", data).X.tolist() == [[3], [5]]


def test_a_sheet_keeps_its_row_numbers_whatever_its_cells_hold():
    book = openpyxl.Workbook()
    for row in [["note", "x", "y"], ['two\nlines, "quoted"', 1, 5], [], ['# "', 2, 9]]:
        book.active.append(row)
    table = read_table(saved(book))
    assert (table.lines.tolist(), table["y"].tolist()) == ([2, 4], [5, 9])
