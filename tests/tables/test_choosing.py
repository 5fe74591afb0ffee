import pytest

from regression import InputError, read_table
from regression.explain.rows import left_out
from regression.tables import select_classes, select_fit
from regression.tables.typed import typed_rows
from tests.files import as_csv, iris_with, sample_rows


@pytest.mark.parametrize(
    ("file", "theta"),
    [
        ("hours,score\n1,10,\n2,20,\n3,30,\n", [0, 10]),
        ("h;s\n0,435;1\n0,87;2\n1,305;3\n", [0, 2.29885]),
        ("score,hours\n52,1\n61,2\n70,3\n", [43, 9]),
    ],
)
def test_small_files_give_the_right_line(cli, file, theta):
    exact = cli("fit", file=file)["exact"]
    assert [exact["intercept"], *exact["coefficients"]] == pytest.approx(theta, abs=1e-5)


@pytest.mark.parametrize(
    ("header", "x", "y"),
    [
        ("a,b,c", "a", "c"),
        ("id,b,c", "b", "c"),
        ("Student,b,c", "b", "c"),
        (",b,c", "b", "c"),
        ("week,b,c", "week", "c"),
        ("a,Final Grade,StudyHours", "StudyHours", "Final Grade"),
        ("y,b,x", "x", "y"),
        ("id,age,reaction time", "age", "reaction time"),
        ("id,income,spending", "income", "spending"),
        ("price,area,rooms", "area", "price"),
    ],
)
def test_first_choice_of_x_and_y(header, x, y):
    data = select_fit(read_table(f"{header}\n1,5,9\n2,3,4\n3,8,6\n".encode()))
    assert (data.names, data.target.name) == ([x], y)


def test_only_a_gap_in_a_column_in_use_costs_a_row():
    text = "x,y,other\n1,2,\n2,,5\n\nthree,4,5\n4,5,NA\n5,7,1\n6,1,2,3\n7,9,1\n"
    data = select_fit(read_table(text.encode()))
    assert (data.summary, data.lines.tolist()) == ("4 of 7 rows", [2, 6, 7, 9])
    assert left_out(data).rows() == [
        ("3", "“y” has no value"),
        ("5", "“x” holds “three”, which is not a number"),
        ("8", "it has 4 cells, not 3"),
    ]


@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [
        ("Id", lambda i: i + 1, "a row number or id"),
        ("specimen", lambda i: 100 + i + (i > 70), "a row number or id"),
        ("site", lambda i: 7, "the same in every row"),
        ("kind", lambda i: 10 * (i // 50), "a copy of the label"),
        ("size", lambda i: f"{i} {'cm' if i % 2 else 'in'}", "not all numbers"),
        ("date", lambda i: 20240101 + i % 9, "a date"),
    ],
)
def test_columns_that_are_no_measurement_are_left_out(cli, name, cell, reason):
    header, *rows = sample_rows("iris")
    result = cli(
        "classify", file=as_csv([[name, *header], *([cell(i), *r] for i, r in enumerate(rows))])
    )
    assert result["features"] == header[:4]
    assert f"Not used: “{name}” ({reason})." in result["notes"]


def test_an_uploaded_iris_does_not_depend_on_its_class_order(cli):
    result = cli("classify", "--passes", 200, file=iris_with("bac"))
    assert (result["method"], result["accuracy"]) == ("lda", pytest.approx(0.98, abs=0.01))


def test_spellings_of_a_class_are_merged():
    labels = ["sétosa", "Sétosa", " sétosa ", "se\u0301tosa", "None", "None", "NA"]
    data = select_classes(read_table(as_csv([["v", "class"], *enumerate(labels)]).encode()))
    assert (data.labelled.classes.tolist(), data.rows_dropped) == (["None", "sétosa"], 1)
    assert data.notes == ["“Sétosa” counted as the class “sétosa”."]


def test_a_class_with_one_row_runs_and_is_named(cli):
    result = cli("classify", file=iris_with("abc") + "5,3,2,1,rare\n")
    assert result["classes"] == ["a", "b", "c", "rare"]
    assert any("cannot be validated" in note and "“rare”" in note for note in result["notes"])


@pytest.mark.parametrize(
    ("words", "file", "cause"),
    [
        (["fit"], "x,y\n1,2\n", "a single row"),
        (["fit"], "hours,1,2,3,5\nscore,50,55,61,70\n", "sideways"),
        (["fit"], "x,y\n4,2\n4,3\n", "“x” is the same in every row"),
        (["fit"], "day,y\n2024-01-02,a\n2024-01-03,b\n", "“day” holds dates"),
        (["fit", "--y", "n"], "n,x,y\na,1,2\nb,2,3\n", "“n” holds text"),
        (["fit", "--x", "z"], "x,y\n1,2\n2,3\n", "no column “z”; choose from “x” and “y”"),
        (["fit", "--x", "1", "--y", "X"], "x,y\n1,2\n2,3\n", "itself"),
        (["classify"], iris_with("aaa"), "single class"),
        (
            ["classify"],
            as_csv([i % 7 / 2, f"n{i}"] for i in range(6000)),
            "No column holds classes",
        ),
        (["classify"], "v,c\n1,a\n2,b\n", "Too few rows"),
        (["classify"], as_csv(sample_rows("students")), "No column holds classes"),
        (["classify", "--label", "hours"], as_csv(sample_rows("students")), "limit is 50"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_refusals(cli, words, file, cause):
    assert cause in cli(*words, file=file, refused=True)


@pytest.mark.parametrize(
    "typed", ["900, 1,500", "1,400", "5,1", "1,400, 2,100", "2,5 3,5", "ten", "nan", "1e999"]
)
def test_unclear_typed_values_are_refused(typed):
    with pytest.raises(InputError):
        typed_rows(typed, ["x"])
