import numpy as np
import pytest
from numpy.testing import assert_allclose

from regression.linear.problem import Problem
from regression.linear.terms import Terms
from regression.validation.curves import degree_curve, penalty_curve
from regression.validation.fits import splits_for
from tests.validation.test_fits import PLANS, peer_errors, pipeline, table

pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories")


@pytest.mark.parametrize(("penalty", "log"), [(0, False), (0, True), (2, False)])
@pytest.mark.parametrize("plan", PLANS[::2])
def test_each_degree_agrees_with_scikit_learn(plan, penalty, log):
    (X, y), splits = table(0), splits_for(60, **plan)
    curve = degree_curve(Problem.of(X, y, Terms(2, logs=["y"] * log), penalty), splits)
    expected = [peer_errors(pipeline(degree, penalty, log), X, y, splits) for degree in (1, 2, 3)]
    assert_allclose(np.c_[curve.train_mse, curve.mse][:3], expected, rtol=1e-6)
    assert curve.best == curve.values[np.nanargmin(curve.mse)]
    assert not curve.sampled


@pytest.mark.parametrize("plan", PLANS[::2])
def test_each_penalty_agrees_with_scikit_learn(plan):
    (X, y), splits = table(1), splits_for(60, **plan)
    curve = penalty_curve(Problem.of(X, y, Terms(3), 0.7), splits, ladder=[0.001, 100])
    assert curve.values == (0, 0.001, 0.7, 100)
    expected = [peer_errors(pipeline(3, penalty), X, y, splits) for penalty in curve.values]
    assert_allclose(np.c_[curve.train_mse, curve.mse], expected, rtol=1e-6)


def test_the_degrees_end_where_the_rows_do():
    y = np.random.default_rng(0).normal(size=100)

    def degrees(x, penalty=0):
        return degree_curve(Problem.of(x, y[: len(x)], penalty=penalty), splits_for(len(x))).values

    assert degrees(np.arange(100))[-1] == 15
    assert degrees(np.arange(100) % 4) == (1, 2, 3)
    assert degrees(np.arange(6)) == (1, 2, 3, 4)
    assert degrees(np.arange(6), penalty=1)[-1] == 15
    assert degrees(table(0)[0][["kind"]]) == (1,)


def test_a_degree_that_needs_a_penalty_has_no_error_without_one():
    curve = penalty_curve(Problem.of(range(6), [1, 3, 2, 5, 4, 6], Terms(9), 1), splits_for(6))
    assert np.isnan(curve.mse[0])
    assert np.isfinite(curve.mse[1:]).all()


def test_the_lowest_exact_degree_is_the_best():
    x = np.linspace(-1, 2, 50)
    assert degree_curve(Problem.of(x, x**3 - x), splits_for(50)).best == 3


@pytest.mark.parametrize("plan", [{}, {"folds": 300_000}, {"passes": 3}])
def test_a_large_table_is_sampled(plan):
    rng = np.random.default_rng(7)
    x = rng.uniform(-1, 1, 300_000)
    problem = Problem.of(x, x**2 + rng.normal(0, 0.1, len(x)))
    curve = degree_curve(problem, splits_for(len(x), **plan))
    assert curve.sampled
    assert curve.rows < len(x)
    assert_allclose(curve.mse[:3], [0.01 + 4 / 45, 0.01, 0.01], rtol=0.05)
