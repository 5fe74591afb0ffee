import csv
import io
import re

import numpy as np
import pytest

from regression import formats, read_table
from regression.analysis import drawing, lessons
from regression.analysis.samples import FIT_SAMPLES
from regression.descent.rules import RULES
from regression.descent.run import descend
from regression.descent.settings import Recipe
from regression.explain.arithmetic import arithmetic
from regression.explain.fit import Fit
from regression.explain.sheet import Field, Sheet
from regression.explain.spreadsheet import to_csv
from regression.tables import select_fit
from tests.files import as_csv


@pytest.fixture(scope="module")
def students():
    return Fit(select_fit(FIT_SAMPLES["students"].table))


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("rule", RULES)
def test_the_arithmetic_checks_out_on_a_calculator(rule, scale):
    fit = Fit(select_fit(read_table(b"x,y\n1,2\n2,5\n4,6\n")))
    run = descend(fit.landscape(scale), Recipe(0.05, 9, rule, (1, -2), batch_size=2))
    text = "\n".join(arithmetic(fit, run, 5))
    sums = re.findall(r"= ([-\d.e() +−×]+) = (\S+)$", text, re.MULTILINE)
    assert len(sums) >= 4
    for expression, answer in sums:
        worked = eval(expression.replace("−", "-").replace("×", "*"))
        assert worked == pytest.approx(float(answer), rel=1e-6, abs=1e-7)
    last = {j: float(value) for j, value in re.findall(r"θ(\d) = .* = (\S+)$", text, re.MULTILINE)}
    assert list(last.values()) == pytest.approx(run.landscape.from_data_units(run.path[5]))


@pytest.mark.parametrize(("columns", "shared"), [(1, 0), (3, 3), (30, 2)])
def test_the_first_settings_converge(columns, shared):
    rng = np.random.default_rng(0)
    X = 2000 + rng.normal(size=(200, columns)) + shared * rng.normal(size=(200, 1))
    table = read_table(
        as_csv(np.c_[X, X @ rng.normal(size=columns) + rng.normal(size=200)]).encode()
    )
    land = Fit(select_fit(table, range(1, columns + 1))).landscape(True)
    assert descend(land, Recipe(*lessons.converging(land))).status == "converged"


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("scale", [True, False])
def test_the_rates_on_offer_reach_past_divergence(students, rule, scale):
    rates = lessons.rates(students.landscape(False), rule)
    assert {1e-6, 0.0001, 0.1} <= set(rates)
    ends = [descend(students.landscape(scale), Recipe(r, 50, rule)) for r in (rates[0], rates[-1])]
    assert [run.status for run in ends] == ["unfinished", "diverged"]


@pytest.mark.parametrize("scale", [True, False])
def test_compared_rates_live_up_to_their_names(students, scale):
    runs = lessons.compare_rates(descend(students.landscape(scale), Recipe(0.0001, 10)))
    assert runs["Slow"].iterations_to_converge() > 10 * runs["Good"].iterations_to_converge()
    assert runs["Diverging"].status == "diverged"


@pytest.mark.parametrize("scale", [True, False])
def test_contours_are_level_and_the_path_is_in_view(students, scale):
    land, data = students.landscape(scale), students.data
    run = descend(land, Recipe(0.0001, 100_000, start=(80, -1)))
    shown = drawing.frames(run)
    assert shown[:5].tolist() == [0, 1, 2, 3, 4]
    assert (shown > 50_000).sum() > 25
    path = land.from_data_units(run.path[shown])
    view = drawing.contours(land, path)
    assert ((view.low < path) & (path < view.high)).all()
    for ring in land.to_data_units(view.rings):
        costs = [((b0 + b1 * data.X[:, 0] - data.y) ** 2).mean() for b0, b1 in ring]
        assert costs == pytest.approx([costs[0]] * len(costs))


def test_a_drawn_sample_keeps_the_extremes():
    x = np.random.default_rng(0).normal(size=50_000)
    rows = drawing.sample_rows([x], len(x))
    assert len(rows) < 700
    assert {x.argmin(), x.argmax()} <= set(rows)


def test_a_percentage_never_rounds_to_perfect():
    assert [formats.percent(share) for share in (1, 0.99996, 0.965, 0)] == [
        "100%",
        ">99.9%",
        "96.5%",
        "0%",
    ]


def test_a_csv_keeps_text_as_text_and_numbers_as_numbers():
    texts = ["=1+1", " @SUM(A1)", "-2+3", "-2.5", 'é,\n"a"']
    data = to_csv(
        Sheet("", [Field("+name", texts), Field("n", np.array([-1.5, np.nan, 1 / 3, 0, 2]))])
    )
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["'+name", "n"],
        ["'=1+1", "-1.5"],
        ["' @SUM(A1)", ""],
        ["'-2+3", "0.3333333333333333"],
        ["-2.5", "0"],
        [texts[-1], "2"],
    ]
