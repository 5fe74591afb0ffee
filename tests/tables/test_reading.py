import csv
import io
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from regression import InputError, limits, read_table
from regression.explain.rows import left_out
from regression.tables import lines, select_classes, select_fit
from tests.files import as_csv, sample_rows


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def commas(rows):
    return [[cell.replace(".", ",") for cell in row] for row in rows]


def number_or_text(cell):
    with suppress(ValueError):
        return float(cell)
    return cell


RESAVED = {
    "semicolons": lambda rows: as_csv(commas(rows), delimiter=";"),
    "tabs": lambda rows: as_csv(commas(rows), delimiter="\t"),
    "bars": lambda rows: as_csv(rows, delimiter="|"),
    "spaces": lambda rows: as_csv(rows, delimiter=" "),
    "lined up": lambda rows: "\n".join(
        "".join((f'"{c}"' if " " in c else c).rjust(24) for c in row) for row in rows
    ),
    "quoted decimal commas": lambda rows: as_csv(commas(rows), quoting=csv.QUOTE_ALL),
    "space after comma": lambda rows: as_csv(rows).replace(",", ", "),
    "crlf": lambda rows: as_csv(rows, lineterminator="\r\n"),
    "cr": lambda rows: as_csv(rows, lineterminator="\r"),
    "bom": lambda rows: as_csv(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "cp1252 title": lambda rows: f"Données d'été\n\n{as_csv(rows)}".encode("cp1252"),
    "padded title": lambda rows: as_csv([["Results"] + [""] * (len(rows[0]) - 1), *rows]),
    "details": lambda rows: f"Exported,2024-01-02\nRows,100\n\n{as_csv(rows)}",
    "comments": lambda rows: f'# one, two; "three\n# four, five\n{as_csv(rows)}',
    "sep line": lambda rows: f"sep=;\n{as_csv(rows, delimiter=';')}",
    "trailing separators": lambda rows: as_csv([rows[0], *([*row, ""] for row in rows[1:])]),
    "empty rows and columns": lambda rows: as_csv(
        [["", row[0], "", *row[1:]] for row in [*rows[:9], [""] * len(rows[0]), *rows[9:]]]
    ),
    "footnote": lambda rows: f"{as_csv(rows)}\nSource: a survey\n",
    "workbook": lambda rows: workbook(
        Notes=[["See the next sheet"]],
        Data=[["Title"], [], *(list(map(number_or_text, r)) for r in rows)],
    ),
}


@pytest.mark.parametrize("form", RESAVED)
@pytest.mark.parametrize("sample", ["students", "iris", "penguins"])
def test_resaved_samples_read_like_the_clean_ones(sample, form):
    header, *rows = sample_rows(sample)
    saved = RESAVED[form]([header, *rows])
    table = read_table(saved if isinstance(saved, bytes) else saved.encode())
    assert table.names == header
    for name, column in zip(header, zip(*rows, strict=True), strict=True):
        if isinstance(number_or_text(column[0]), float):
            assert table[name].tolist() == pytest.approx(
                [float(cell.replace("NA", "nan")) for cell in column], nan_ok=True, rel=0
            )
        else:
            assert [cell.strip() for cell in table[name]] == list(column)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        (["0,435", "0,87", "1,305"], [0.435, 0.87, 1.305]),
        (["1.234,5", "2.000", "17"], [1234.5, 2000, 17]),
        (["1,234.5", "2,000", "1,23,456"], [1234.5, 2000, 123456]),
        (["1\xa0234\xa0567,5", "2 000", "3'000"], [1234567.5, 2000, 3000]),
        (["$1,200.50 ", "-$3.25", "($4.00)"], [1200.5, -3.25, -4]),
        (["12,5 €", "3,25-", "−7"], [12.5, -3.25, -7]),
        (["42.1%", "-3%", "５%"], [42.1, -3, 5]),
        (["5,1 cm", "4,9cm", "?"], [5.1, 4.9, np.nan]),
        (["7", "8", "10²"], [7, 8, np.nan]),
        (["1,62E+2", ",5", "+3"], [162, 0.5, 3]),
        (["1", "NA", "?", "***", "#DIV/0!", "", "inf", "2"], [1, *[np.nan] * 6, 2]),
        (["1.5", "absent", "2,5", "3.5", "1e999"], [1.5, np.nan, np.nan, 3.5, np.nan]),
    ],
)
def test_number_formats(typed, values):
    text = as_csv([["n", "v"], *enumerate(typed)], delimiter=";")
    assert_array_equal(read_table(text.encode())["v"], values)


@pytest.mark.parametrize(
    ("text", "first", "other", "switched"),
    [
        ("a;b\n1,234;1\n2,500;2\n", 1.234, "point", 1234),
        ("a\tb\n1,234\t1\n2,500\t2\n", 1234, "comma", 1.234),
        ("a;b\n1.234;1\n2.500;2\n", 1234, "point", 1.234),
        ("a\tb\n1.234\t1\n2.500\t2\n", 1.234, "comma", 1234),
        ('a,b\n1.125,1\n"2,5",2\n3.375,4\n', 1125, "point", 1.125),
        ("a;b\n1.234;1,5\n2.500;2,5\n", 1234, "point", 1.234),
    ],
)
def test_two_readings_are_told_and_can_be_switched(text, first, other, switched):
    data = select_fit(read_table(text.encode()))
    assert data.X[0, 0] == first
    [concern] = data.concerns
    assert f"read as {first}," in concern.sentence
    assert (concern.kind, concern.remedy.settings) == ("number_format", {"decimal": other})
    again = select_fit(read_table(text.encode(), decimal=other))
    assert (again.X[0, 0], again.y[0]) == (switched, data.y[0])
    assert "number_format" not in [concern.kind for concern in again.concerns]


@pytest.mark.parametrize(
    ("text", "names", "lines"),
    [
        ("1,2\n2,4\n3,6\n", ["column 1", "column 2"], [1, 2, 3]),
        ("0,1\n1,3\n2,5\n", ["column 1", "column 2"], [1, 2, 3]),
        ("NA,2\n2,4\n3,6\n", ["column 1", "column 2"], [1, 2, 3]),
        ("1,5;2\n2,5;4\n3,5;6\n", ["column 1", "column 2"], [1, 2, 3]),
        ("1,5 2,5\n2,5 4,5\n3,5 6,5\n", ["column 1", "column 2"], [1, 2, 3]),
        ("0,1\n1.5,2.5\n2.5,3.5\n", ["0", "1"], [2, 3]),
        ("land,1990,2000\nA,5,6\nB,7,9\n", ["land", "1990", "2000"], [2, 3]),
        ("t,v\n(s),(m/s)\n1,2\n2,3\n", ["t (s)", "v (m/s)"], [3, 4]),
        ("t,v\ns,m/s\n1,2\n2,3\n", ["t (s)", "v (m/s)"], [3, 4]),
        (
            ",A,,B,\nn,lo,hi,lo,hi\n1,2,3,4,5\n2,3,4,5,7\n",
            ["n", "A lo", "A hi", "B lo", "B hi"],
            [3, 4],
        ),
        ("a,a,\n1,2,3\n2,3,5\n", ["a", "a #2", "column 3"], [2, 3]),
        ("h,s\nabsent,2\n2,3\n3,5\n4,6\n", ["h", "s"], [2, 3, 4, 5]),
        ("h,s\nNA,NA\n2,3\n3,5\n", ["h", "s"], [2, 3, 4]),
        ("A long title here\n# x y\n1 2\n2 3\n3 5\n", ["x", "y"], [3, 4, 5]),
        ('"a" "b"\n"1" 5 6\n"2" 7 9\n', ["column 1", "a", "b"], [2, 3]),
        ('n,h,s\n"two\nlines",1,2\nb,2,3\n', ["n", "h", "s"], [2, 4]),
        ("h,s\n1,2\n2,3,9\n3,5\n4,6\n", ["h", "s"], [2, 4, 5]),
        ("h s t\n1 2 3\n2 3\n3 5 6\n4 6 7\n", ["h", "s", "t"], [2, 4, 5]),
        ("h,s\n1,2\n2,3\n3,5\nTotal,10\nMean,3.3\n", ["h", "s"], [2, 3, 4]),
        ("h,s\n1,2\n2,3\n3,5\n4,6\n10,16\n", ["h", "s"], [2, 3, 4, 5]),
        ("n,s\nAnn,2\nBo,3\nDi,7\nClass average,4\n", ["n", "s"], [2, 3, 4]),
        ("n,s\nAnn,2\nBo,9\nDi,7\nMax,4\nTotal Recall,5\n", ["n", "s"], [2, 3, 4, 5, 6]),
        ("n,s\nA,2\nB,9\nC,7\nStd dev,3.6\nTotal,18\nBy J. Smith,\n", ["n", "s"], [2, 3, 4, 7]),
        ("n,s\nA,2\nB,9\nTotal,11\nC,7\nD,1\nTotal,8\n", ["n", "s"], [2, 3, 5, 6]),
        (
            "n,s\nA,2\nB,9\nEast total,11\nC,7\nWest total,7\nGrand total,18\n",
            ["n", "s"],
            [2, 3, 5],
        ),
        ("x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n", ["x", "y"], [2, 3, 4, 5, 6]),
        (
            "h,s,c\n1,5,\n2,6,\nabsent,absent,ill\n5,8,\n6,9,\n7,9,\n8,9,\n",
            ["h", "s", "c"],
            [2, 3, 4, 5, 6, 7, 8],
        ),
        (
            "n,h,s\nA,1,5\nB,2,7\nC,4,9\n\nSummary,H,S\nMean,2.3,7\nSD,1.5,2\n",
            ["n", "h", "s"],
            [2, 3, 4],
        ),
        ("Exported,today\nRows,3\n\nn,s\nA,2\nB,9\nC,7\n", ["n", "s"], [5, 6, 7]),
        ("n,h,s\nAnn,sick,ill\nBo,2,6\nCy,3,7\nDi,4,9\n", ["n", "h", "s"], [2, 3, 4, 5]),
        ("s,h\nout of 100,per week\n52,1\n61,2\n", ["s (out of 100)", "h (per week)"], [3, 4]),
        ("land,2000,2010,2015\nA,1.5,2,3\nB,2.5,3,4\n", ["land", "2000", "2010", "2015"], [2, 3]),
        ("dose,10,20,50\n1,1.5,2.5,3.5\n2,2.5,3.1,4\n", ["dose", "10", "20", "50"], [2, 3]),
        ("Δt,θ\n0,0.0\n1,2.5\n2,5.0\n3,7.5\n", ["Δt", "θ"], [2, 3, 4, 5]),
        ("w,h\n5 kg,1\n7 kg,2\n", ["w (kg)", "h"], [2, 3]),
        ("g,s\nAverage,2\nGood,3\nAverage,5\n", ["g", "s"], [2, 3, 4]),
        ("año,niño\n1,2\n2,3\n".encode("cp1252"), ["año", "niño"], [2, 3]),
    ],
)
def test_layouts(text, names, lines):
    table = read_table(text if isinstance(text, bytes) else text.encode())
    assert (table.names, table.lines.tolist()) == (names, lines)


def test_overrides():
    data = "時間|点\n1|2\n2|4\n3|7\n".encode("shift_jis")
    assert read_table(data, encoding="shift_jis", separator="|").names == ["時間", "点"]
    assert read_table(b"5,7\n1,2\n2,4\n", header_row=1).names == ["5", "7"]
    assert read_table(b"0,1\n1.5,2.5\n2.5,3.5\n", header_row=0).lines.tolist() == [1, 2, 3]
    book = workbook(One=[["a", "b"], [1, 2]], Two=[["c", "d"], [1.234, "1,5"]])
    assert read_table(book).sheets == ["One", "Two"]
    assert read_table(book, sheet="Two").to_frame().loc[2].tolist() == [1.234, 1.5]


@pytest.mark.parametrize("oddity", ["", "\n", "1,2\n", "1,2,3,4\n", '1,2,"a\nb"\n', '1,2, "a,b"\n'])
def test_a_large_file_is_cut_like_a_small_one(monkeypatch, oddity):
    rows = "".join(f'{i},{i / 7},"c,{i % 3}"\n' for i in range(2000))
    data = f"Title\nx,y,c\n{rows}{oddity}{rows}".encode()
    fast = read_table(data)
    monkeypatch.setattr(lines, "LARGE", len(data))
    slow = read_table(data)
    assert fast.to_frame().equals(slow.to_frame())
    assert fast.skipped == slow.skipped


def zipped(**parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def far_cell():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file := io.BytesIO())
    return file.getvalue()


REFUSED = {
    "is empty": lambda: b"",
    "empty; choose": lambda: b" \n,,\n",
    "header but no rows": lambda: b"hours,score\n",
    "only one column": lambda: b"hours\n1\n2\n3\n",
    "one column, and": lambda: b"hours\n1,5\n2,5\n3,5\n",
    "a PDF": lambda: b"%PDF-1.7\n1,2\n",
    "a picture": lambda: b"\x89PNG\r\n",
    "not readable text": lambda: bytes(range(32)) * 9,
    "JSON": lambda: b'[{"a": 1, "b": 2},\n{"a": 2, "b": 3}]',
    "damaged workbook": lambda: zipped(essay="words"),
    "workbook is empty": lambda: workbook(Sheet=[]),
    "Unpacked": lambda: zipped(big=bytes(limits.FILE_BYTES + 1)),
    "stray far cells": far_cell,
    "Line 3 opens a quotation mark": lambda: b'a,b\n1,2\n2,"3\n3,4\n4,5\n',
    "header names 2 columns": lambda: b"h,s\n1,5,20\n2,5,30\n3,5,35\n",
    "header names 3 columns": lambda: b"name,area,price\nElm,50,1,200\nOak,60,1,500\n",
    "100 MB": lambda: bytes(limits.FILE_BYTES + 1),
    "2,000,000 rows": lambda: b"1,2\n" * 2_001_000,
    "limit is 500": lambda: (b"1," * 501 + b"\n") * 3,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(cause):
    with pytest.raises(InputError, match=cause):
        select_fit(read_table(REFUSED[cause]()))


@settings(max_examples=300)
@given(
    shape=st.tuples(st.integers(3, 25), st.integers(2, 6)),
    seed=st.integers(0, 10**6),
    places=st.sampled_from([0, 1, 2, 3, 5]),
    separator=st.sampled_from(",;\t| "),
    decimal=st.sampled_from(".,"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    top=st.sampled_from(["nothing", "header", "title"]),
)
def test_random_tables_come_back(
    shape, seed, places, separator, decimal, quoting, newline, encoding, top
):
    values = np.random.default_rng(seed).normal(0, 900, shape).round(places)
    rows = [[f"{value:.{places}f}".replace(".", decimal) for value in row] for row in values]
    names = [f"größe {j}" for j in range(shape[1])]
    text = as_csv([names] * (top != "nothing") + rows, delimiter=separator, quoting=quoting)
    text = "Mesures_été\n" * (top == "title") + text
    table = read_table(text.replace("\n", newline).encode(encoding))
    if not any(column.doubt for column in table.columns):
        assert_array_equal(table.to_frame().to_numpy(), values)
    assert top == "nothing" or table.names == names


PIECES = [
    *'\n\n\n,,;\t |"#-.%(\r\0é',
    "1",
    "2",
    "0",
    "1,5",
    "1.234",
    "a",
    "NA",
    "Total",
    "e9",
    "\xa0",
]


@settings(max_examples=1500)
@given(
    st.binary(max_size=80)
    | st.lists(st.sampled_from(PIECES), max_size=60).map("".join).map(str.encode)
)
def test_any_bytes_give_a_table_or_a_refusal(data):
    with suppress(InputError):
        table = read_table(data)
        assert {len(column.cells) for column in table.columns} == {len(table)}
        for select in (select_fit, select_classes):
            with suppress(InputError):
                chosen = select(table)
                assert np.isfinite(chosen.X).all()
                assert len(left_out(chosen)) == chosen.rows_dropped
