import re

import pytest

from regression.cli import main
from tests.tables import iris_with


def test_fit_prints_the_whole_story(cli):
    out = cli("fit", "--learning-rate", 0.1, "--iterations", 100, text=True)
    for part in (
        "start  θ = (0, 0)",
        "final  θ",
        "Converged",
        "Exact fit: score =",
        "Predicted score",
    ):
        assert part in out


def test_fit_json_has_the_documented_keys(cli):
    result = cli("fit", "--predict", "-1,4", file="x,y\n1,3\n2,5\n3,7\n")
    assert result.keys() >= {"x", "y", "rows_used", "rows_dropped", "notes"}
    assert result["exact"].keys() >= {"intercept", "coefficients", "cost", "r_squared"}
    assert result["descent"].keys() >= {"intercept", "coefficients", "cost", "iterations", "status"}
    assert [p["exact"] for p in result["predictions"]] == pytest.approx([-1, 9])
    assert all(p["outside"] for p in result["predictions"])


def test_the_classic_recipe_on_the_reference_file(cli, reference):
    words = ["--x", 2, "--y", 1, "--rule", "row", "--no-scaling", "--learning-rate", 0.0001]
    result = cli("fit", reference / "test_score_vs_hour_studied.csv", *words, "--iterations", 100)
    assert result["descent"]["coefficients"] == pytest.approx([0.6586065980573903], rel=1e-12)
    assert "34% above the best cost" in result["descent"]["verdict"]


def test_a_diverged_run_gives_its_limit_and_predicts_nothing(cli):
    words = ["--no-scaling", "--learning-rate", 0.37, "--iterations", 1000, "--predict", 2]
    result = cli("fit", *words, file="x,y\n1,2\n2,4\n3,6\n")
    assert "stable below α = 0.36058" in result["descent"]["verdict"]  # 0.360589..., rounded down
    assert result["predictions"][0]["descent"] is None


@pytest.mark.parametrize("file", ["x,y\n1,2\n2,5\n", "x,y\n1,2\n2,2\n3,2\n", "x,y\n0,0\n1,0\n"])
def test_figures_that_the_data_cannot_give_are_blank(cli, file):
    assert cli("fit", file=file)["notes"]
    assert not re.search(r"\b(nan|inf)\b", cli("fit", "--predict", 1, file=file, text=True))


def test_a_gap_to_a_perfect_fit_is_not_a_percentage(cli):
    words = ["--no-scaling", "--learning-rate", 0.0001, "--iterations", 1000]
    verdict = cli("fit", *words, file="x,y\n101,1\n102,2\n103,3\n")["descent"]["verdict"]
    assert verdict.startswith("Not finished: still 0.32 above")  # (1 - 0.0197)² · var(x) / 2


@pytest.mark.parametrize(
    ("number", "note"), [(1, None), (2, "curve"), (3, "outlier on line 4"), (4, "on line 9")]
)
def test_anscombes_sets(cli, number, note):
    result = cli("fit", "--sample", f"anscombe{number}")
    assert result["exact"]["coefficients"] == pytest.approx([0.5], abs=0.001)
    assert [note in said for said in result["notes"]] == [True] * bool(note)


def test_dependent_columns_are_named(cli):
    notes = cli("fit", "--x", "a", "--x", "b", file="a,b,y\n2,7,1\n4,13,2\n9,28,4.5\n")["notes"]
    assert "“b” follows from “a”" in notes[0]


def test_classify_opens_on_iris(cli):
    result = cli("classify", "--predict", "6.8,3.2,5.9,2.3")
    assert (result["label"], result["method"], result["rows_used"]) == ("species", "rounded", 150)
    assert [(p["train_rows"], p["test_rows"]) for p in result["passes"]] == [(108, 42)] * 2
    assert result["predictions"][0]["class"] == "Iris-virginica"
    assert result["predictions"][0]["score"] == pytest.approx(2.04756647)


def test_classify_prints_rows_for_a_few_passes_or_on_request(cli):
    def rows(*words):
        return len(
            re.findall(
                r"line \d+: Iris-\w+ \(.+\), Iris-\w+ \(\d\), ", cli("classify", *words, text=True)
            )
        )

    assert (rows(), rows("--passes", 9), rows("--passes", 9, "--rows")) == (84, 0, 378)
    assert "Average absolute error" in cli("classify", text=True)


@pytest.mark.parametrize(
    ("flower", "given"), [("7.9,4.4,1.0,0.1", "setosa"), ("59,30,42,15", "virginica")]
)
def test_a_strange_flower_is_flagged_before_its_class(cli, flower, given):
    last = cli("classify", "--predict", flower, text=True).splitlines()[-1]
    assert last.index("Far outside the data: it resembles no flower") < last.index(given)


def test_every_row_of_a_file_to_label_comes_back(cli, tmp_path):
    (new := tmp_path / "new.csv").write_text(
        "tag,Petal Width,petal length,sepal width,sepal length\n"
        "a,0.2,1.4,3.5,5.1\nb,,1.4,3.5,5.1\nc,15,42,30,59\nd,1,2,3,4,5\ne,2.3,5.9,3.2,6.8\nf,2.3,5.9,3.2,6.8\n"
    )
    rows = cli("classify", "--predict-file", new)["file_predictions"]
    assert [(row["line"], row["class"]) for row in rows[:5]] == [
        *[(2, "Iris-setosa"), (3, None), (4, None), (5, None), (6, "Iris-virginica")]
    ]
    causes = ["has no value", "far outside", "6 cells"]
    assert all(cause in row["note"] for cause, row in zip(causes, rows[1:], strict=False))


def test_a_file_to_predict_is_matched_by_name(cli, tmp_path):
    (new := tmp_path / "new.csv").write_text("B,a\n1,0\n0,1\n")
    words, file = (
        ["fit", "--x", "a", "--x", "b", "--predict-file", new],
        "a,b,y\n0,0,1\n1,0,3\n0,1,11\n1,1,13\n",
    )
    assert [row["exact"] for row in cli(*words, file=file)["file_predictions"]] == pytest.approx(
        [11, 3]
    )
    new.write_text("a,c\n1,0\n0,1\n")
    assert "no column “b”" in cli(*words, file=file, refused=True)


def test_a_file_to_predict_may_have_one_column(cli, tmp_path):
    (new := tmp_path / "new.csv").write_text("x\n1,5\n2,5\n")
    result = cli("fit", "--predict-file", new, file="x,y\n1,3\n2,5\n3,7\n")
    assert [row["exact"] for row in result["file_predictions"]] == pytest.approx([4, 6])


def test_control_codes_never_reach_the_terminal(cli):
    assert "\x1b" not in cli("classify", file=iris_with(["\x1b[2Ja", "b", "c"]), text=True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["fit", "nowhere.csv"], "Cannot open"),
        (["fit", "--iterations", "many"], "many"),
        (["fit", "--rule", "adam"], "adam"),
        (["fit", "--sample", "cars"], "students"),
        (["classify", "--predict", "1,2"], "give 4"),
        (["classify", "--split", "1"], "rows to test"),
        (["plot"], "plot"),
        (["fit", "--header-row", "2"], "name the file"),
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, words, cause):
    assert cause in cli(*words, refused=True)


def test_a_classroom_needs_a_real_address(capsys):
    assert main(["--classroom", "0.0.0.0"]) == 2
    assert "address that students will type" in capsys.readouterr().err
