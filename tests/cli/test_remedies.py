"""Concerns as an analyst meets them: in a file, with each remedy's flags added to the command."""

import numpy as np
import pandas as pd
import pytest

from regression.analysis.samples import HOME
from regression.cli.program import main


def as_file(**columns):
    return pd.DataFrame(columns).round(2).to_csv(index=False)


def kinds(result):
    return [concern["kind"] for concern in result["concerns"]]


def flags_for(kind, result):
    return result["concerns"][kinds(result).index(kind)]["remedy"]["flags"]


def two_units(rng):
    kg = rng.uniform(50, 100, 60)
    price, pounds = 3 * kg + rng.normal(0, 20, 60), (2.2046 * kg).round()
    return as_file(price=price, kg=kg, lb=pounds, age=rng.uniform(1, 9, 60))


@pytest.mark.parametrize(
    "words", [["--all"], ["--x=kg", "--x=lb"], ["--all", "--product", "kg", "age", "--log=lb"]]
)
def test_a_dropped_input_goes_whatever_flags_chose_it(cli, words):
    file, words = two_units(np.random.default_rng(0)), ["fit", "--y=price", *words]
    before = cli(*words, file=file)
    after = cli(*words, *flags_for("collinear", before), file=file)
    assert "collinear" not in kinds(after)
    assert len(set(before["x"]) - set(after["x"])) == 1


def test_without_cannot_leave_nothing(cli):
    assert "no input is left" in cli("fit", "--without=hours", refused=True)


def test_a_chosen_feature_that_leaks_can_be_dropped(cli):
    mark, age = np.random.default_rng(0).uniform(0, 100, (2, 60))
    file = as_file(mark=mark, age=age, result=np.where(mark > 50, "pass", "fail"))
    words = "classify", "--feature=mark", "--feature=age"
    assert cli(*words, *flags_for("leak", cli(*words, file=file)), file=file)["features"] == ["age"]


@pytest.mark.parametrize("write", ["M{:02d}".format, lambda k: k + 101])
def test_subjects_are_kept_together_under_any_name(cli, write):
    rng, who = np.random.default_rng(1), np.repeat(np.arange(20), 5)
    own = rng.normal(size=(20, 12))[who] + rng.normal(0, 0.1, (100, 12))
    label = rng.permutation(["ill", "well"] * 10)[who]
    measures = {f"m{j}": column for j, column in enumerate(own.T)}
    file = as_file(mouse=list(map(write, who)), **measures, outcome=label)
    usual, off = (cli("classify", "--passes=100", *w, file=file) for w in ([], ["--no-group"]))
    assert usual["accuracy"] < 0.6 < off["accuracy"]
    assert flags_for("groups", usual) == ["--group=mouse"]


def test_a_whole_number_that_gives_the_label_is_a_leak_and_no_id(cli):
    rng = np.random.default_rng(0)
    mark = rng.integers(30, 70, 200)
    file = as_file(mark=mark, age=rng.normal(size=200), result=np.where(mark < 50, "no", "yes"))
    assert kinds(cli("classify", file=file)) == ["leak"]


def test_a_column_that_is_blank_for_one_class_holds_no_ids(cli):
    rng, saved = np.random.default_rng(0), np.arange(120) % 2
    boat = np.where(saved, [f"B{k % 30}" for k in range(120)], "")
    file = as_file(boat=boat, age=rng.normal(size=120) + 2 * saved, survived=saved)
    assert kinds(cli("classify", file=file)) == []


def test_a_few_measured_rows_copied_many_times_are_copies(cli):
    rows = np.tile(np.random.default_rng(0).normal(size=(12, 5)), (25, 1))
    file = as_file(**dict(zip("abcde", rows.T, strict=True)), label=["p", "q"] * 150)
    assert "copies" in kinds(cli("classify", file=file))


@pytest.mark.parametrize(
    ("shape", "noise", "rows", "ordered"),
    [
        (np.log, 0.05, 20, False),
        (lambda x: 100 / x, 2, 100, False),
        (lambda x: 100 / (1 + np.exp(-0.3 * (x - 25))), 3, 150, True),
    ],
    ids=["no outlier at its end", "no uneven scatter", "no drift"],
)
def test_a_curve_is_not_blamed_on_something_else(cli, shape, noise, rows, ordered):
    found = []
    for seed in range(10):
        rng = np.random.default_rng([seed, rows])
        x = rng.uniform(1, 50, rows) if ordered or rows > 20 else rng.uniform(0.2, 50, rows)
        x = np.sort(x) if ordered else x
        found.append(kinds(cli("fit", file=as_file(x=x, y=shape(x) + rng.normal(0, noise, rows)))))
    assert found.count(["curve"]) >= 9


def test_a_slip_at_the_end_of_a_curve_is_still_a_slip(cli):
    x = np.arange(1.0, 41)
    y = np.log(x) + np.random.default_rng(0).normal(0, 0.05, 40)
    y[-1] *= 10
    result = cli("fit", file=as_file(x=x, y=y))
    assert kinds(result) == ["outlier", "curve"]
    assert flags_for("outlier", result) == ["--drop-line=41"]


def test_the_rare_class_concern_says_which_splits_it_is_from(cli):
    [concern] = cli("classify", "--sample=loans")["concerns"]
    assert concern["sentence"].startswith("Over the long run of 1,000 splits, only ")


def test_a_class_too_small_to_judge_is_not_vouched_for(cli):
    rng, label = np.random.default_rng(0), np.repeat(["a", "b", "c"], [40, 40, 4])
    file = as_file(u=rng.normal(size=84) + 2 * (label == "b"), v=rng.normal(size=84), label=label)
    assert "a rare class that is missed" not in cli("classify", file=file)["checked"]
    assert "but none of the rare “c” are found" in cli("classify", file=file, text=True)


def test_grouped_rows_warn_of_narrow_intervals(cli):
    rng = np.random.default_rng(0)
    file = as_file(patient=np.arange(60) // 6, x=rng.normal(size=60), y=rng.normal(size=60))
    assert "those of one “patient”" in " ".join(cli("fit", file=file)["notes"])


def test_answers_as_csv_keep_the_concerns_and_the_sample_note(capsys, tmp_path):
    (new := tmp_path / "new.csv").write_text("x2\n9\n")
    assert main(["fit", "--sample=anscombe2", f"--predict-file={new}", "--csv"]) == 0
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == 2
    assert "bundled sample" in err
    assert "follows a curve" in err


def test_a_test_score_counts_the_rows_that_it_left_out(cli, tmp_path):
    (test := tmp_path / "test.csv").write_text("hours,score\n50,55\n60,58\nabsent,70\n")
    said = cli("fit", "--test-file", test, text=True)
    assert "On the 2 of the test file's 3 rows that could be scored" in said


def test_an_effect_is_given_for_a_change_that_the_data_hold(cli):
    said = cli("fit", file="x,y\n0.01,3\n0.02,5\n0.03,7\n0.05,11\n")["finding"]
    assert said.startswith("Each extra 0.01 of “x” goes with 2 more “y”.")


def test_overfitting_is_blamed_on_the_model(cli):
    wild, tame = (cli("fit", "--sample=crop", "--degree", n)["finding"] for n in (12, 3))
    assert wild.startswith("This model overfits: it explains 9")
    assert tame.startswith("On unseen rows, “fertiliser” explains")


def test_a_closed_output_is_reported(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    assert main(["fit"]) == 1
    assert "standard output is closed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "sample", "rows"), [("fit", "students", 100), ("classify", "iris", 150)]
)
def test_a_test_file_of_training_rows_is_said_to_flatter(cli, tmp_path, command, sample, rows):
    whole = HOME / "data" / f"{sample}.csv"
    said = cli(command, whole, "--test-file", whole, text=True)
    assert f"{rows} of those rows equal a training row" in said
    header, *lines = whole.read_text().splitlines()
    (test := tmp_path / "test.csv").write_text("\n".join([header, *lines[::2]]))
    others = "\n".join([header, *lines[1::2]])
    assert "flatter the model" not in cli(command, "--test-file", test, file=others, text=True)


@pytest.mark.parametrize("seed", range(8))
def test_rows_that_are_equal_by_chance_are_not_said_to_flatter(cli, tmp_path, seed):
    rng = np.random.default_rng(seed)
    hours = rng.integers(1, 11, 150)
    lines = [f"{x},{5 * x + round(rng.normal(40, 5))}" for x in hours]
    (test := tmp_path / "test.csv").write_text("\n".join(["hours,score", *lines[100:]]))
    assert set(lines[100:]) & set(lines[:100])
    training = "\n".join(["hours,score", *lines[:100]])
    assert "flatter the model" not in cli("fit", "--test-file", test, file=training, text=True)
