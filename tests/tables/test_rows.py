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


PAIRS = [list(pair) for pair in zip(HOURS, SCORES, strict=True)]
DOSES = [[10 * k, 500 + k * k % 7] for k in range(1, 7)]


@pytest.mark.parametrize(
    ("rows", "summaries"),
    [
        ([*CLASS, ["Durchschnitt", 4.5, 58]], [14]),
        ([*CLASS, ["", 4.5, 58]], [14]),
        ([["Points Possible", 10, 100], *CLASS, ["Average", 4.47, 57.58]], [2, 15]),
        ([*CLASS, ["typical", 4.5, 58], total("Total", [*CLASS, ["", 4.5, 58]])], [15]),
        (
            [*CLASS, ["kleinste", 1.8, 41], ["größte", 8.2, 78], ["Schnitt", 4.47, 57.58]],
            [14, 15, 16],
        ),
        (
            [
                [name, *pair]
                for name, pair in zip("ABCD", [[3, 3], [1, 2], [3, 1], [5, 1]], strict=True)
            ]
            + [["Max", 3, 3]],
            [],
        ),
        ([[f"t{k}", 1_700_000_000_000_000 + k, score] for k, score in enumerate(SCORES)], []),
    ],
)
def test_a_summary_takes_no_other_row_along(rows, summaries):
    assert sorted(fitted([HEADER, *rows]).table.skipped) == summaries


@pytest.mark.parametrize("seed", range(20))
def test_subtotals_are_found_among_small_counts_that_add_up_by_chance(seed):
    rows = [["a", *pair] for pair in np.random.default_rng(seed).integers(1, 6, (40, 2)).tolist()]
    assert not fitted([HEADER, *rows]).table.skipped
    rows = [*rows[:20], total("x", rows[:20]), *rows[20:], total("y", rows[20:]), total("z", rows)]
    assert sorted(fitted([HEADER, *rows]).table.skipped) == [22, 43, 44]


@pytest.mark.parametrize(
    ("values", "gaps"),
    [
        ([3, 5, 8, 12, 9, 14, -200], 1),
        ([*SCORES, -1], 1),
        ([3, 2, -1, -1, 0, 4], 0),
        ([1, 2, 2, 3, 5, 8, 14, 30, 44, 99], 0),
        ([1, 2, 3, 2, -10, -10], 0),
        ([5, 6, 7, 6, "-0", "-0"], 0),
    ],
)
def test_codes_that_come_once_and_values_that_only_look_like_codes(values, gaps):
    assert fitted([["x", "y"], *enumerate(values)]).rows_dropped == gaps


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([["hours", "score"], *PAIRS], [["hours", "score"], *PAIRS[:5]]),
        ([["hours", "score"], *PAIRS * 40], [["hours", "score"], *PAIRS[:5]]),
        ([["hours", "score"], *PAIRS], [["dose", "yield"], *DOSES]),
        ([HEADER, *CLASS], [["dose", "yield"], *DOSES]),
    ],
)
def test_tables_may_be_stacked_with_no_gap(first, second):
    data = fitted(first + second)
    assert data.y.tolist() == [row[-1] for row in first[1:]]
    table = remedied(as_csv(first + second).encode(), data, "second_table")
    assert table[second[0][-1]].tolist() == [row[-1] for row in second[1:]]


@pytest.mark.parametrize("rows", [PAIRS, [[k, 2 * k + k % 2] for k in range(12)]])
def test_a_row_of_words_starts_no_table(rows):
    data = fitted([["hours", "score"], *rows[:6], ["absent", "ill"], *rows[6:]])
    assert (len(data.y), data.concerns) == (12, [])


def test_a_cover_full_of_numbers_is_passed_over():
    details = list(zip(["Gain", "Rate", "Heat", "Run", "Size", "Volts"], range(6), strict=True))
    assert fitted([["Meter", "Acme"], *details, [], HEADER, *CLASS]).y.tolist() == SCORES


@pytest.mark.parametrize(("name", "encoding"), [("długość", "cp1250"), ("時間と点数", "shift_jis")])
def test_the_remedy_for_an_assumed_encoding_restores_the_names(name, encoding):
    text = as_csv([[name, "y"], *PAIRS]).encode(encoding)
    assert remedied(text, select_fit(read_table(text)), "encoding").names[0] == name


@pytest.mark.parametrize("text", [b"44,6\n59\n86,2\n71,9\n", b"44,625\n59,212\n86,250\n71,901\n"])
def test_one_column_of_decimal_commas_in_other_forms(text):
    assert "number_format" in [concern.kind for concern in select_fit(read_table(text)).concerns]


def test_a_header_row_chooses_its_table_and_the_remedy_still_leads_to_the_other():
    text = as_csv([["hours", "score"], *PAIRS, [], ["dose", "yield"], *DOSES]).encode()
    data = select_fit(read_table(text, header_row=15))
    assert data.names == ["dose"]
    other = read_table(text, header_row=15, **data.concerns[0].remedy.settings)
    assert other["score"].tolist() == SCORES


def test_lines_inside_a_quoted_cell_start_no_table():
    rows = [[*pair, "see\n\nfoo,bar\n5,6"] for pair in PAIRS]
    assert fitted([["hours", "score", "note"], *rows]).y.tolist() == SCORES
