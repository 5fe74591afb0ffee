from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chisquare
from sklearn.linear_model import SGDRegressor

from regression import InputError, Terms, fit_gradient_descent, fit_least_squares
from regression.descent import loop
from regression.descent import run as runs
from regression.descent.rules import RULES, Rule
from regression.descent.settings import Settings
from regression.descent.surface import Surface
from tests.descent.plain import plain_loop, problem
from tests.files import sample_rows

CLASSIC = {"rule": "row", "scale": False, "learning_rate": 0.0001, "iterations": 100}


@pytest.mark.parametrize("rule", RULES)
@given(
    rows=st.integers(3, 220),
    columns=st.sampled_from([1, 2, 7, 12]),
    iterations=st.integers(1, 20),
    scale=st.booleans(),
    momentum=st.sampled_from([0, 0.6]),
    penalty=st.sampled_from([0, 3]),
    seed=st.integers(0, 99),
)
def test_the_fast_forward_and_the_loop_agree_with_a_textbook(
    rule, rows, columns, iterations, scale, momentum, penalty, seed
):
    X, y = problem(rows, columns, seed)
    start = np.random.default_rng(seed).normal(size=columns + 1)
    options = {"rule": rule, "scale": scale, "momentum": momentum, "penalty": penalty}
    run = fit_gradient_descent(
        X, y, learning_rate=0.02, iterations=iterations, start=start, seed=seed, **options
    )
    path, costs = plain_loop(X, y, run.settings, penalty=penalty)
    assert_allclose(run.path, path, rtol=1e-8, atol=1e-9)
    assert_allclose(run.costs, costs, rtol=1e-8, atol=1e-12)
    walked = loop.descend(run.surface, run.scaled_path[0], run.settings, iterations)
    assert_allclose(walked, run.scaled_path, rtol=1e-8, atol=1e-9)


def test_the_classic_recipe_on_the_students_agrees_with_a_loop_on_plain_floats():
    pairs = [tuple(map(float, row)) for row in sample_rows("students")[1:]]
    intercept = slope = 0.0
    for _ in range(100):
        for hours, score in pairs:
            step = 0.0001 / len(pairs) * (intercept + slope * hours - score)
            intercept, slope = intercept - step, slope - step * hours
    run = fit_gradient_descent(*np.transpose(pairs), **CLASSIC)
    assert_allclose(run.theta, [intercept, slope], rtol=1e-11)


def test_the_path_owes_nothing_to_the_exact_fit():
    X, y = problem(30, 2)
    honest = fit_gradient_descent(X, y, learning_rate=0.1, iterations=50)
    misled = Surface(honest.problem, scale=True)
    misled.minimum = honest.surface.minimum + 5
    assert_array_equal(runs.run(misled, honest.settings).path, honest.path)


def test_a_new_rule_runs_as_itself(monkeypatch):
    def backwards(m, size, rng):
        return np.arange(m)[::-1].reshape(1, m, 1)

    monkeypatch.setitem(RULES, "backwards", Rule("Last row first", backwards, sweeps=True))
    (X, y), options = problem(30, 2), {"learning_rate": 0.5, "iterations": 9}
    assert_allclose(
        fit_gradient_descent(X, y, rule="backwards", **options).path,
        fit_gradient_descent(X[::-1], y[::-1], rule="row", **options).path,
    )


@pytest.mark.parametrize("penalty", [0, 0.5])
@pytest.mark.parametrize("degree", [2, 7, 15])
def test_a_curve_converges_by_default(degree, penalty):
    x = np.linspace(1990, 2020, 80)
    y = np.sin(x / 4) + np.random.default_rng(0).normal(0, 0.2, 80)
    options = {"terms": Terms(degree), "penalty": penalty}
    run = fit_gradient_descent(x, y, **options)
    assert run.status == "converged"
    assert_allclose(run.predict(x), fit_least_squares(x, y, **options).predict(x), atol=1e-6)


def test_row_rule_agrees_with_scikit_learn():
    X, y = problem(500, 3)
    peer = SGDRegressor(
        penalty=None,
        shuffle=False,
        learning_rate="constant",
        eta0=0.05 / 500,
        max_iter=30,
        tol=None,
    ).fit(X, y)
    run = fit_gradient_descent(X, y, rule="row", scale=False, learning_rate=0.05, iterations=30)
    assert_allclose(run.theta, np.r_[peer.intercept_, peer.coef_], rtol=1e-10)


def test_classic_recipe(hours_and_scores):
    run = fit_gradient_descent(*hours_and_scores, **CLASSIC)
    assert_allclose(run.theta, [0.01657092158973998, 0.6586065980573903], rtol=1e-12)
    costs = [1245.480594540029, 25.234477992251364, 25.234415194299572]
    assert_allclose(run.costs[[0, 99, 100]], costs, rtol=1e-12)
    assert run.status == "unfinished"
    assert_allclose(
        run.predict([100, 88, 76, 64, 52, 40, 28]),
        [65.87723073, 57.97395155, 50.07067237, 42.1673932, 34.26411402, 26.36083484, 18.45755567],
    )


def test_reference_runs_with_momentum(hours_and_scores):
    def run(momentum):
        return fit_gradient_descent(
            *hours_and_scores, **CLASSIC | {"rule": "batch"}, momentum=momentum
        )

    assert_allclose(run(0.9).theta, [0.0805333538059695, 0.6647094130487549], rtol=1e-12)
    assert run(0.9).stable_below == pytest.approx(0.00068271, rel=1e-5)
    needed = [run(beta).iterations_to_cost(1.01 * 18.8716041023) for beta in (0, 0.9, 0.99, 0.999)]
    assert needed == [355_972, 35_590, 3483, 8919]


def test_reference_batch_runs(hours_and_scores):
    hours, score = hours_and_scores
    run = fit_gradient_descent(hours, score, **CLASSIC | {"rule": "batch"})
    assert_allclose(run.theta, [0.016560229779936726, 0.6620100487397912], rtol=1e-12)
    assert run.stable_below == pytest.approx(0.00035932, rel=1e-5)
    swapped = fit_gradient_descent(score, hours, scale=False, learning_rate=0.0002, iterations=1000)
    assert_allclose(swapped.theta, [0.0889365199374, 1.47774408519], rtol=1e-10)


@pytest.mark.parametrize(
    ("x", "y", "options", "status", "theta"),
    [
        ([1000, 2000, 3000], [200, 300, 400], {}, "converged", [100, 0.1]),
        (
            [1000, 2000, 3000],
            [200, 300, 400],
            {"learning_rate": 0.01, "scale": False},
            "diverged",
            None,
        ),
        (
            [1, 2, 3],
            [2, 4, 6],
            {"learning_rate": 0.35, "iterations": 1000, "scale": False},
            "converged",
            [0, 2],
        ),
        (
            [1, 2, 3],
            [2, 4, 6],
            {"learning_rate": 0.37, "iterations": 1000, "scale": False},
            "diverged",
            None,
        ),
        (
            [1, 2, 3],
            [2, 4, 6],
            {"learning_rate": 0.3606, "iterations": 2, "scale": False},
            "diverged",
            None,
        ),
        ([1, 2, 3], [3, 5, 7], {}, "converged", [1, 2]),
        ([1, 2, 3], [[3], [5], [7]], {}, "converged", [1, 2]),
        ([1, 2, 3], [3, 5, 7], {"learning_rate": 2}, "diverged", None),
        ([1, 2, 3], [3, 5, 7], {"learning_rate": 1e300, "rule": "row"}, "diverged", None),
        ([1, 2, 3], [5, 5, 5], {}, "converged", [5, 0]),
        (
            [101, 102, 103],
            [1, 2, 3],
            {"learning_rate": 1e-4, "iterations": 1000, "scale": False},
            "unfinished",
            [-0.00045, 0.0197],
        ),
        (1.7e9 + np.arange(4), [0, 2, 4, 6], {}, "converged", [-3.4e9, 2]),
    ],
)
def test_status(x, y, options, status, theta):
    run = fit_gradient_descent(x, y, **options)
    assert run.status == status
    assert np.isfinite(run.path).all()
    assert np.isfinite(run.costs).all()
    if theta:
        assert_allclose(run.theta, theta, atol=3e-5)


def test_stability_limit_of_batch():
    run = fit_gradient_descent([1, 2, 3], [2, 4, 6], learning_rate=0.37, scale=False)
    assert run.stable_below == pytest.approx(0.36059, abs=1e-5)


@pytest.mark.parametrize("momentum", [0, 0.5, 0.9])
@pytest.mark.parametrize("rule", ["batch", "row"])
def test_a_rule_is_stable_up_to_its_limit(rule, momentum):
    X, y = problem(40, 1)
    limit = fit_gradient_descent(X, y, rule=rule, momentum=momentum).stable_below
    for share, grows in ((0.98, False), (1.02, True)):
        run = fit_gradient_descent(
            X, y, rule=rule, momentum=momentum, learning_rate=share * limit, iterations=3
        )
        _, costs = plain_loop(X, y, run.settings, 400)
        assert (costs[300:].max() < 100 * costs[100:200].max()) != grows
        assert (run.status == "diverged") == grows


def test_nearly_equal_predictors_are_unfinished_but_dependent_ones_converge():
    rng = np.random.default_rng(0)
    x = rng.normal(size=50)
    near = np.column_stack([x, x + rng.normal(0, 0.0005, 50)])
    run = fit_gradient_descent(near, near @ [3, -1], iterations=100)
    assert run.status == "unfinished"
    assert_allclose(run.surface.exact.coefficients, [3, -1])
    X = [[2, 7], [4, 13], [9, 28]]
    for rule in ("batch", "row"):
        run = fit_gradient_descent(X, [1, 2, 4.5], rule=rule)
        assert run.status == "converged"
        assert_allclose(run.predict(X), [1, 2, 4.5], atol=1e-6)


@pytest.mark.parametrize(
    ("rule", "rate", "iterations", "status"),
    [
        ("row", 1, 200, "settled"),
        ("row", 1, 2, "unfinished"),
        ("row", 0.001, 30_000, "converged"),
        ("minibatch", 0.1, 500, "settled"),
        ("minibatch", 0.001, 100, "unfinished"),
        ("minibatch", 1.9, 500, "settled"),  # wildly, but it keeps coming back
        ("minibatch", 2.5, 500, "diverged"),
    ],
)
def test_noisy_rules(rule, rate, iterations, status):
    run = fit_gradient_descent(
        *problem(60, 1), rule=rule, learning_rate=rate, iterations=iterations
    )
    assert run.status == status


def test_a_slow_minibatch_is_not_called_diverged():
    x = np.arange(101, 111.0)
    options = {"rule": "minibatch", "scale": False, "learning_rate": 1e-5, "iterations": 100}
    assert fit_gradient_descent(x, x - 105.5, **options).status == "unfinished"


@given(seed=st.integers(0, 999), rule=st.sampled_from(list(RULES)), scale=st.booleans())
def test_converged_means_the_right_line(seed, rule, scale):
    X, y = problem(30, 1 + seed % 3, seed)
    run = fit_gradient_descent(X, y, rule=rule, scale=scale)
    A = np.column_stack([np.ones(30), X])
    right = np.abs(run.predict(X) - A @ np.linalg.lstsq(A, y)[0]).max() <= 1e-3 * y.std()
    assert right or run.status != "converged"
    assert run.status == "converged" or rule != "batch"
    assert run.status != "diverged"


def test_the_forecast_is_the_first_iteration_that_converges():
    X, y = problem(50, 2)
    needed = fit_gradient_descent(X, y, learning_rate=0.01, iterations=1).iterations_to_converge()
    runs = [
        fit_gradient_descent(X, y, learning_rate=0.01, iterations=k) for k in (needed - 1, needed)
    ]
    assert [run.status for run in runs] == ["unfinished", "converged"]


def test_minibatch_deals_every_row_once_an_epoch_and_all_equally_often():
    epochs = list(islice(loop.epochs(10, Settings(rule="minibatch", batch_size=3)), 3000))
    assert {(epoch.shape, len(np.unique(epoch))) for epoch in epochs} == {((3, 1, 3), 9)}
    firsts = np.bincount(np.ravel([epoch[0] for epoch in epochs]))
    assert chisquare(firsts).pvalue > 0.001


def test_minibatch_is_seeded_and_a_full_batch_is_the_batch_rule():
    def path(**options):
        return fit_gradient_descent(*problem(20, 1), learning_rate=0.1, **options).path

    short = path(rule="minibatch", iterations=9)
    assert_allclose(short, path(rule="minibatch", iterations=50)[:10])
    assert not np.allclose(short, path(rule="minibatch", iterations=9, seed=1))
    assert_allclose(path(rule="minibatch", iterations=9, batch_size=99), path(iterations=9))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"learning_rate": 0}, "above 0"),
        ({"learning_rate": np.nan}, "not nan"),
        ({"learning_rate": "fast"}, "not fast"),
        ({"iterations": 100_001}, "100,000"),
        ({"iterations": 2.5}, "whole number"),
        ({"rule": "adam"}, "batch, row, minibatch"),
        ({"start": [1]}, "give 2"),
        ({"momentum": 1}, "Momentum must be from 0 to below 1"),
        ({"penalty": -1}, "penalty"),
        ({"batch_size": 0}, "batch size"),
        ({"seed": -1}, "seed"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        fit_gradient_descent([1, 2, 3], [1, 2, 4], **options)


def test_limits_that_multiply_are_refused_together():
    with pytest.raises(InputError, match=r"MB.*lower the iterations"):
        fit_gradient_descent(np.eye(500), np.arange(500), iterations=100_000)


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize(("rows", "columns"), [(5, 30), (100, 24), (203, 60)])
def test_a_wide_sweep_is_the_plain_loop(rows, columns, scale):
    X, y = problem(rows, columns)
    run = fit_gradient_descent(X, y, rule="row", learning_rate=0.01, iterations=5, scale=scale)
    assert_allclose(run.path, plain_loop(X, y, run.settings)[0], atol=1e-12)
