"""No row is dropped, kept or chosen on a silent guess."""

from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression import InputError, read_table
from regression.tables import select_classes, select_fit, with_choices
from tests.files import as_csv

HOURS = [1.8, 3.1, 8.2, 6.2, 1.9, 4.9, 5.3, 2.4, 7.6, 2.0, 4.5, 5.7]
SCORES = [44, 57, 78, 64, 43, 62, 60, 49, 71, 41, 55, 67]
HEADER = ["name", "hours", "score"]
CLASS = [[f"pupil {k}", *row] for k, row in enumerate(zip(HOURS, SCORES, strict=True))]


def fitted(rows, **reading):
    return select_fit(read_table(as_csv(rows).encode(), **reading))


def remedied(text, data, kind):
    [concern] = [concern for concern in data.concerns if concern.kind == kind]
    return read_table(text, **concern.remedy.settings)


def total(label, rows):
    return [label, *(round(sum(column), 1) for column in list(zip(*rows, strict=True))[1:])]


@pytest.mark.parametrize(
    ("rows", "summaries"),
    [
        ([*CLASS, ["Keskiarvo", 4.47, 57.58]], [14]),
        ([*CLASS, total("合計", CLASS), ["最大", 8.2, 78], ["late", 3, 50]], [14, 15]),
        ([total("Alle", CLASS), *CLASS], [2]),
        ([["Points Possible", 10, 100], *CLASS], [2]),
        ([*CLASS[:6], total("A", CLASS[:6]), *CLASS[6:], total("B", CLASS[6:])], [8, 15]),
        ([*CLASS, ["pupil 12", 4.5, 58]], []),
        ([*CLASS, ["Average", 7.7, 70]], []),
        ([["Max", 8.3, 79], *CLASS], []),
    ],
)
def test_a_row_goes_only_on_its_numbers_and_can_be_put_back(rows, summaries):
    data = fitted([HEADER, *rows])
    assert sorted(data.table.skipped) == sorted(data.restorable) == summaries
    if summaries:
        table = remedied(as_csv([HEADER, *rows]).encode(), data, "summary_row")
        assert (len(table), select_fit(table).concerns) == (len(rows), [])


@given(
    word=st.sampled_from(["Total", "average", "Max", "Points Possible", "NA", "score", "# x"])
    | st.text("abcdeilmnostuxAMT é合,;", max_size=12),
    row=st.integers(1, 18),
    column=st.sampled_from([0, 3]),
    seed=st.integers(0, 1000),
)
def test_no_word_in_the_body_changes_which_rows_are_fitted(word, row, column, seed):
    numbers = np.random.default_rng(seed).normal(50, 9, (20, 2)).round().tolist()
    rows = [[f"pupil {k}", *pair, "fine"] for k, pair in enumerate(numbers)]
    rows[row][column] = word
    assert fitted([[*HEADER, "comment"], *rows]).lines.tolist() == list(range(2, 22))


def test_lines_can_be_left_out_without_parsing_again():
    table = fitted([HEADER, *CLASS]).table
    fewer = with_choices(table, replace(table.reading, drop_lines=(3,)))
    assert fewer["score"].tolist() == [SCORES[0], *SCORES[2:]]
    back = with_choices(fewer, replace(fewer.reading, **fewer.reading.putting_back(3)))
    assert asdict(back.reading) == asdict(table.reading)
    with pytest.raises(InputError, match="Line 99 is not a row"):
        with_choices(table, replace(table.reading, drop_lines=(99,)))


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([*SCORES, -999], (-999,)),
        ([*range(2, 1400, 15), -200, -200], (-200,)),
        ([1, 2, 3, 4, 5, 3, 2, 99, 98, 98], (99, 98)),
        ([91, 93, 88, 95, 90, 99, 99], ()),
        ([199, 299, 349, 249, 999], ()),
        ([-150, 30, 220, -80, 400, -200, -200], ()),
    ],
)
def test_a_missing_code_lies_far_from_the_rest(values, codes):
    data = fitted([["x", "y"], *enumerate(values)])
    assert data.y.tolist() == [value for value in values if value not in codes]
    assert [concern.kind for concern in data.concerns] == ["missing_code"] * len(codes)
    assert fitted([["x", "y"], *enumerate(values)], not_missing=codes).y.tolist() == values


def test_a_class_called_na_can_be_kept():
    text = as_csv([["size", "market"], *enumerate(["NA", "EU", "AS"] * 4)]).encode()
    table = remedied(text, select_classes(read_table(text)), "missing_code")
    assert select_classes(table).labelled.classes.tolist() == ["AS", "EU", "NA"]


@pytest.mark.parametrize("length", [4, 9000])
def test_of_stacked_tables_the_first_is_used(length):
    first = [["x", "y"], *([k, k * k % 17] for k in range(length))]
    text = as_csv([*first, [], ["Later"], HEADER, *CLASS]).encode()
    data = select_fit(read_table(text))
    assert (len(data.y), data.rows_dropped) == (length, 0)
    assert remedied(text, data, "second_table")["score"].tolist() == SCORES


def test_an_assumed_encoding_is_named():
    text = as_csv([["масса образца", "длина образца"], *enumerate(SCORES)]).encode("cp1251")
    assert remedied(text, select_fit(read_table(text)), "encoding").names[0] == "масса образца"


def test_numbers_that_may_be_cut_at_their_decimal_commas():
    assert select_fit(read_table(b"44,6\n59,2\n86,2\n")).concerns[0].kind == "number_format"
    text = b"x,y,,\n8,5,17,4\n3,2,6,9\n5,0,10,1\n"
    data = select_fit(read_table(text))
    assert data.y.tolist() == [17.4, 6.9, 10.1]
    assert remedied(text, data, "number_format")["y"].tolist() == [5, 2, 0]


def test_a_column_whose_gaps_cost_many_rows_can_be_dropped():
    rows = [[k if k % 4 else "", *row[1:]] for k, row in enumerate(CLASS)]
    table = read_table(as_csv([["age", "hours", "score"], *rows]).encode())
    [concern] = select_fit(table, every=True).concerns
    assert (concern.kind, concern.remedy.settings) == ("lost_rows", {"x": ("hours",)})
