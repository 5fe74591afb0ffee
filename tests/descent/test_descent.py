import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import SGDRegressor

from regression import InputError, fit_gradient_descent
from regression.descent import rules

CLASSIC = {"rule": "row", "scale": False, "learning_rate": 0.0001, "iterations": 100}


def problem(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(1, 1, (rows, columns)) * rng.uniform(0.5, 2, columns)
    return X, X @ rng.normal(size=columns) + rng.normal(3, 1, rows)


def plain_loop(X, y, rule, rate, iterations, scale, start):
    """The rules just as they are defined. Returns the path in the data's units, and its costs."""
    shift, unit = (X.mean(axis=0), X.std(axis=0)) if scale else (0 * X[0], 1)
    A, m = np.column_stack([np.ones(len(y)), (X - shift) / unit]), len(y)
    theta = np.r_[start[0] + start[1:] @ shift, start[1:] * unit]
    batches = np.concatenate(list(rules.minibatches(m, min(8, m), iterations, 0, 7)))
    path = [theta]
    for k in range(iterations):
        if rule == "row":
            for a, target in zip(A, y, strict=True):
                theta = theta - rate / m * (a @ theta - target) * a
        else:
            rows = batches[k] if rule == "minibatch" else np.arange(m)
            theta = theta - rate * A[rows].T @ (A[rows] @ theta - y[rows]) / len(rows)
        path.append(theta)
    costs = [((A @ theta - y) ** 2).sum() / (2 * m) for theta in path]
    return [np.r_[t[0] - t[1:] / unit @ shift, t[1:] / unit] for t in path], costs


@pytest.mark.parametrize("rule", rules.RULES)
@given(
    rows=st.integers(3, 220),
    columns=st.sampled_from([1, 2, 7, 12]),
    iterations=st.integers(1, 20),
    scale=st.booleans(),
    seed=st.integers(0, 99),
)
def test_fast_paths_agree_with_plain_loops(rule, rows, columns, iterations, scale, seed):
    X, y = problem(rows, columns, seed)
    start = np.random.default_rng(seed).normal(size=columns + 1)
    run = fit_gradient_descent(
        X, y, rule=rule, learning_rate=0.02, iterations=iterations, scale=scale, start=start
    )
    path, costs = plain_loop(X, y, rule, 0.02, iterations, scale, start)
    assert_allclose(run.path, path, rtol=1e-8, atol=1e-9)
    assert_allclose(run.costs, costs, rtol=1e-8, atol=1e-12)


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


def test_reference_batch_runs(hours_and_scores):
    hours, score = hours_and_scores
    run = fit_gradient_descent(hours, score, **CLASSIC | {"rule": "batch"})
    assert_allclose(run.theta, [0.016560229779936726, 0.6620100487397912], rtol=1e-12)
    assert run.iterations_to_cost(1.01 * 18.8716041023) == pytest.approx(358_000, rel=0.01)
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


def test_row_is_stable_far_past_batch_and_up_to_its_own_limit():
    X, y = problem(40, 1)
    limit = fit_gradient_descent(X, y, rule="row").stable_below
    assert limit > 10
    for share, grows in ((0.98, False), (1.02, True)):
        _, costs = plain_loop(X, y, "row", share * limit, 200, True, np.zeros(2))
        run = fit_gradient_descent(X, y, rule="row", learning_rate=share * limit, iterations=3)
        assert (costs[-1] > 100 * costs[100]) == grows == (run.status == "diverged")


def test_nearly_equal_predictors_are_unfinished_but_dependent_ones_converge():
    rng = np.random.default_rng(0)
    x = rng.normal(size=50)
    near = np.column_stack([x, x + rng.normal(0, 0.0005, 50)])
    run = fit_gradient_descent(near, near @ [3, -1], iterations=100)
    assert run.status == "unfinished"
    assert_allclose(run.landscape.exact.coefficients, [3, -1])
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
        ("minibatch", 1.9, 500, "diverged"),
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


@given(seed=st.integers(0, 999), rule=st.sampled_from(rules.RULES), scale=st.booleans())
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
