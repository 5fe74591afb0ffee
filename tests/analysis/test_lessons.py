import numpy as np
import pytest

from regression import read_table
from regression.analysis import drawing, lessons
from regression.analysis.fit import Fit
from regression.analysis.samples import FIT_SAMPLES
from regression.descent import advice
from regression.descent.rules import RULES
from regression.descent.run import run
from regression.descent.settings import Settings
from regression.tables import select_fit
from tests.files import as_csv

STUDENTS = Fit(select_fit(FIT_SAMPLES["students"].table))


@pytest.mark.parametrize(("columns", "shared"), [(1, 0), (3, 3), (30, 2), (3, 300)])
def test_the_first_settings_converge(columns, shared):
    rng = np.random.default_rng(0)
    X = 2000 + rng.normal(size=(200, columns)) + shared * rng.normal(size=(200, 1))
    y = X @ rng.normal(size=columns) + rng.normal(size=200)
    table = read_table(as_csv(np.c_[X, y]).encode())
    surface = Fit(select_fit(table, range(1, columns + 1))).surface
    assert run(surface, lessons.converging(surface)).status == "converged"


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("scale", [True, False])
def test_the_rates_on_offer_reach_past_divergence(rule, scale):
    rates = advice.rates(STUDENTS.surface.rescaled(scale), rule)
    assert {1e-6, 0.0001, 0.1} <= set(rates)
    ends = [run(STUDENTS.surface, Settings(r, 50, rule, scale)) for r in (rates[0], rates[-1])]
    assert [end.status for end in ends] == ["unfinished", "diverged"]


@pytest.mark.parametrize("momentum", [0, 0.5])
@pytest.mark.parametrize("scale", [True, False])
def test_compared_rates_live_up_to_their_names(scale, momentum):
    runs = lessons.compare_rates(run(STUDENTS.surface, Settings(1e-4, 10, "row", scale, momentum)))
    assert runs["Slow"].iterations_to_converge() > 2 * runs["Good"].iterations_to_converge()
    assert runs["Diverging"].status == "diverged"


@pytest.mark.parametrize("scale", [True, False])
def test_contours_are_level_and_the_path_is_in_view(scale):
    data = STUDENTS.data
    descent = run(STUDENTS.surface, Settings(0.0001, 100_000, scale=scale, start=(80, -1)))
    shown = drawing.frames(descent.costs, diverged=False)
    assert shown[:11].tolist() == list(range(11))
    assert (shown > 50_000).sum() > 25
    path = descent.scaled_path[shown]
    view = drawing.contours(descent.surface, path)
    assert ((view.low < path) & (path < view.high)).all()
    for ring in view.rings @ descent.surface.to_data_units.T:
        costs = [((b0 + b1 * data.X[:, 0] - data.y) ** 2).mean() for b0, b1 in ring]
        assert costs == pytest.approx([costs[0]] * len(costs))


def test_a_drawn_sample_keeps_the_extremes():
    x = np.random.default_rng(0).normal(size=50_000)
    rows = drawing.sample_rows([x], len(x))
    assert len(rows) < 700
    assert {x.argmin(), x.argmax()} <= set(rows)


def test_a_diverging_run_is_shown_until_its_cost_has_grown_a_thousandfold():
    assert drawing.frames(4.0 ** np.arange(101), diverged=True).tolist() == [0, 1, 2, 3, 4, 5]
