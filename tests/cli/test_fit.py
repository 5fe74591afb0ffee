import re

import numpy as np
import pytest

from tests.files import as_csv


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


def test_typed_values_are_predicted_and_marked_as_outside(cli):
    result = cli("fit", "--predict", "-1", "--predict", "2, 4", file="x,y\n1,3\n2,5\n3,7\n")
    assert [p["exact"] for p in result["predictions"]] == pytest.approx([-1, 5, 9])
    assert [p["outside"] for p in result["predictions"]] == [True, False, True]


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
    ("number", "kinds", "words"),
    [(1, [], ""), (2, ["curve"], "“x2”"), (3, ["outlier"], "ine 4"), (4, ["outlier"], "ine 9")],
)
def test_anscombes_sets(cli, number, kinds, words):
    result = cli("fit", "--sample", f"anscombe{number}")
    assert result["exact"]["coefficients"] == pytest.approx([0.5], abs=0.001)
    assert [concern["kind"] for concern in result["concerns"]] == kinds
    assert all(words in concern["sentence"] for concern in result["concerns"])


def test_dependent_columns_are_named(cli):
    result = cli("fit", "--x", "a", "--x", "b", file="a,b,y\n2,7,1\n4,13,2\n9,28,4.5\n")
    [concern] = result["concerns"]
    assert concern["kind"] == "collinear"
    assert all(name in concern["sentence"] for name in ("“a”", "“b”"))


@pytest.mark.parametrize(
    "words", [["--iterations", 3, "--no-scaling"], ["--learning-rate", 3], ["--rule", "minibatch"]]
)
def test_the_advice_converges_when_its_flags_are_added(cli, words):
    given = re.search("Give: (.*)", cli("fit", *words, text=True))[1].split()
    assert cli("fit", *words)["descent"]["advice"].keys() == {
        *("rule", "scale", "learning_rate", "iterations", "momentum")
    }
    followed = cli("fit", *words, *given)["descent"]
    assert (followed["status"], followed["advice"]) == ("converged", None)


def test_a_column_that_a_term_names_is_a_predictor(cli):
    words = ["fit", "data/penguins.csv", "--y", "body_mass_g", "--log", "body_mass_g"]
    assert cli(*words, "--power", "bill_depth_mm", 2)["terms"] == [
        "bill_depth_mm",
        "bill_depth_mm²",
    ]
    assert cli(*words, "--x", "sex", "--category", "year")["terms"] == [
        *("sex: male", "year: 2008", "year: 2009")
    ]


def test_a_test_file_is_scored(cli, tmp_path):
    (test := tmp_path / "test.csv").write_text("y,x\n10,4\n8,5\n,6\n")
    scores = cli("fit", "--test-file", test, file="x,y\n1,3\n2,5\n3,7\n")["test"]
    assert [scores[key] for key in ("rows", "mse", "baseline_mse")] == pytest.approx([2, 5, 17])


def test_repeated_subjects_are_kept_together_unless_that_is_switched_off(cli):
    rng = np.random.default_rng(0)
    subjects = np.repeat(rng.normal(size=(12, 9)), 8, axis=0) + rng.normal(0, 0.01, (96, 9))
    rows = ([f"s{i // 8}", *row] for i, row in enumerate(subjects.round(4)))
    file = as_csv([["subject", *"abcdefgh", "y"], *rows])
    kept, apart = (cli("fit", "--all", *more, file=file) for more in ([], ["--no-group"]))
    assert kept["validation"]["r_squared"] < 0 < 0.5 < apart["validation"]["r_squared"]
    assert "groups" in [concern["kind"] for concern in kept["concerns"]]
