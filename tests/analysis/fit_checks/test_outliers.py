import numpy as np
import pytest

from regression.analysis.samples import HOME
from tests.analysis.fit_checks.analyst import Study
from tests.analysis.fit_checks.calibration import fan, line, with_category


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def lines(study):
    return study["outlier"].remedy.settings["drop_lines"]


@pytest.mark.parametrize("row", [0, 30, 59])
def test_a_slip_is_named_wherever_its_x_lies(rng, row):
    table = line(rng, 60, np.linspace(1, 10, 60))
    table["y"][row] = 630
    study = Study(table)
    assert study.kinds == ["outlier"]
    start, guess = study["outlier"].sentence.rsplit(" ", 1)
    assert start == f"Line {row + 2} is an outlier: “y” is 630, where the other rows suggest"
    others = np.polyfit(np.delete(table["x"], row), np.delete(table["y"], row), 1)
    assert float(guess[:-1]) == pytest.approx(np.polyval(others, table["x"][row]), abs=0.05)
    assert study.following("outlier").kinds == []


def test_slips_of_any_size_do_not_hide_each_other(rng):
    table = line(rng, 30)
    table["y"][[3, 4, 9]] *= [10, 1e6, 10]
    table["x"][[20, 21]] = 80, 81
    assert lines(Study(table)) == (5, 6, 11, 22, 23)


def test_a_slip_in_x_names_that_column(rng):
    table = line(rng, 40)
    table["x"][7] = 555
    assert "Line 9 is an outlier: “x” is 555, where the" in Study(table)["outlier"].sentence


def test_the_remedy_keeps_the_lines_already_left_out(rng):
    table = line(rng, 40)
    table["y"][7] *= 10
    assert lines(Study(table, drop_lines=(3,))) == (3, 9)


@pytest.mark.parametrize("settings", [{"penalty": 50}, {"logs": ("y",)}, {"degree": 5}])
def test_a_slip_is_found_in_any_model(rng, settings):
    table = line(rng, 60)
    table["y"][7] *= 10
    assert lines(Study(table, **settings)) == (9,)


def test_every_row_of_a_large_table_is_looked_at(rng):
    table = with_category(rng, 100_000)
    table["kind"][500:506] = "z"
    table["y"][500:506] += 300  # a rare level, with its own height
    table["y"][[502, 77_777]] *= 10
    table["x"][4] *= 10
    assert lines(Study(table)) == (6, 504, 77_779)


def test_an_outlier_hides_neither_a_fan_nor_a_curve(rng):
    wide, bent = fan(rng, 200), line(rng, 200, shape=np.square)
    wide["y"][5] = bent["y"][5] = 900
    assert Study(wide).kinds == ["outlier", "scatter"]
    assert Study(bent).kinds == ["outlier", "curve"]


def test_a_long_tail_or_a_rare_answer_is_no_slip(rng):
    x = rng.random(2000)
    assert Study({"x": x, "y": x + rng.exponential(size=2000)}).kinds == []
    assert "outlier" not in Study({"x": x, "y": (rng.random(2000) < 0.01) * 1}).kinds


def test_one_row_that_decides_a_slope(rng):
    table = {"x": np.append(rng.normal(8, 0.01, 19), 19), "y": np.append(rng.normal(size=19), 9)}
    study = Study(table)
    assert study["outlier"].sentence.startswith("Line 21 alone decides the slope of “x”")
    assert study.following("outlier").kinds == []

    study = Study({**line(rng, 20), "once": np.arange(20) // 19})
    assert study["outlier"].sentence.endswith("“once”: every other row has 0.")
    assert study.following("outlier").kinds == []


def test_a_far_row_that_the_others_confirm_is_fine(rng):
    assert Study(line(rng, 30, np.append(rng.uniform(1, 10, 29), 400))).kinds == []


def test_a_tenfold_slip_in_any_row_of_the_students_is_named():
    hours, score = np.loadtxt(HOME / "data" / "students.csv", delimiter=",", skiprows=1).T
    for row in range(len(score)):
        study = Study({"x": hours, "y": np.where(np.arange(100) == row, 10 * score, score)})
        assert (study.kinds, lines(study)) == (["outlier"], (row + 2,))
