import re

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from regression import InputError, fit_least_squares
from regression.analysis.diagnostics import diagnose

NIST_DIGITS = {
    **{"Norris": 12, "Pontius": 12, "NoInt1": 14, "NoInt2": 14, "Longley": 11, "Filip": 7},
    **{"Wampler1": 9, "Wampler2": 12, "Wampler3": 9, "Wampler4": 7, "Wampler5": 5},
}


@pytest.mark.parametrize(("name", "digits"), NIST_DIGITS.items())
def test_nist_certified_values(reference, name, digits):
    lines = (reference / "nist" / f"{name}.dat").read_text().splitlines()
    rows = [line.split()[1:] for line in lines[30:60] if re.match(r"\s*B\d", line)]
    estimates, errors = np.array(rows, float).T
    data, intercept = np.loadtxt(lines[60:]), "NoInt" not in name
    X = data[:, 1:]
    if intercept and X.shape[1] == 1:
        X = X ** np.arange(1, len(estimates))
    fit = fit_least_squares(X, data[:, 0], intercept=intercept)
    assert not fit.dependent
    assert_allclose(fit.estimates, estimates, rtol=10.0**-digits)
    assert_allclose(fit.standard_errors, errors, rtol=10.0**-digits)


def test_reference_fit(hours_and_scores):
    fit = fit_least_squares(*hours_and_scores)
    assert_allclose(fit.theta, [16.03166437023, 0.452693396659], rtol=1e-11)
    assert_allclose([fit.cost, fit.r_squared], [18.8716041023, 0.5986557915], rtol=1e-9)
    assert_allclose(fit.intervals()[1], [0.37839063, 0.52699617], rtol=1e-7)
    assert_allclose(fit.predict([76]), [50.436363], rtol=1e-7)
    assert_allclose(fit.prediction_intervals([76]), [[38.057109, 62.815616]], rtol=1e-7)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("rows", "columns"), [(5, 1), (60, 3), (30_011, 1), (9000, 25)])
def test_every_figure_agrees_with_statsmodels(rows, columns, intercept):
    rng = np.random.default_rng(rows)
    X = rng.normal(3, 1, (rows, columns)) * rng.uniform(0.1, 100, columns)
    y = X @ rng.normal(0, 0.01, columns) + rng.normal(2, 1, rows)
    design = (lambda X: sm.add_constant(X, has_constant="add")) if intercept else np.asarray
    peer, fit = sm.OLS(y, design(X)).fit(), fit_least_squares(X, y, intercept=intercept)
    assert_allclose(fit.estimates, peer.params)
    assert_allclose(fit.standard_errors, peer.bse)
    assert_allclose(fit.intervals(0.9), peer.conf_int(0.1))
    assert_allclose(fit.p_values, peer.pvalues, rtol=1e-6, atol=1e-300)
    assert_allclose([fit.r_squared, fit.adjusted_r_squared], [peer.rsquared, peer.rsquared_adj])
    assert_allclose(fit.residual_standard_error**2, peer.scale)
    prediction = peer.get_prediction(design(2 * X[:3]))
    assert_allclose(fit.confidence_intervals(2 * X[:3]), prediction.conf_int())
    assert_allclose(fit.prediction_intervals(2 * X[:3]), prediction.conf_int(obs=True))
    if intercept:
        found, influence = diagnose(fit, X, y), peer.get_influence()
        assert_allclose(found.leverage, influence.hat_matrix_diag)
        assert_allclose(found.influence, influence.cooks_distance[0], atol=1e-12)
        assert found.most_influential[0] == influence.cooks_distance[0].argmax()


def test_dependent_columns_are_named_and_the_fitted_values_are_right():
    X = [[2, 7], [4, 13], [9, 28]]
    fit = fit_least_squares(X, [1, 2, 4.5])
    assert_allclose(fit.predict(X), [1, 2, 4.5])
    assert fit.dependent == {1: (0,)}
    assert fit.outside([[3, 10], [3, 20]]).tolist() == [False, True]
    assert np.isnan(fit.prediction_intervals([[3, 10], [3, 20]])[:, 0]).tolist() == [False, True]


def test_a_sum_a_constant_and_a_later_free_column():
    a, b, c, y = np.random.default_rng(0).normal(size=(4, 50))
    X = np.column_stack([a, np.full(50, 0.1), b, a + b + 1e6, c])
    fit, peer = fit_least_squares(X, y), sm.OLS(y, sm.add_constant(np.c_[a, b, c])).fit()
    assert fit.dependent == {1: (), 3: (0, 2)}
    assert_allclose(fit.predict(X), peer.fittedvalues)
    assert_allclose(fit.standard_errors[[0, 1, 3, 5]], peer.bse)


def test_more_columns_than_rows():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(6, 20)), rng.normal(size=6)
    fit = fit_least_squares(X, y)
    assert_allclose(fit.predict(X), y)
    assert (len(fit.dependent), fit.degrees_of_freedom) == (15, 0)


@pytest.mark.parametrize("unit", [1e-80, 1e-9, 1e9, 1e80])
def test_units_do_not_matter(unit):
    x, y = np.array([1.0, 2, 3, 4]), [2, 3, 5, 6]
    assert_allclose(fit_least_squares(x * unit, y).theta, [0.5, 1.4 / unit])


def test_a_column_y_is_a_flat_y_and_inputs_are_not_changed():
    X, y = np.array([[1.0], [2], [4]]), np.array([[3.0], [5], [9]])
    X.flags.writeable = y.flags.writeable = False
    assert_allclose(fit_least_squares(X, y).theta, [1, 2])


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([0.1, 0.1, 0.1], [1, 2, 3], "same in every row"),
        ([1], [2], "single row"),
        ([], [], "empty"),
        ([1, np.nan, 3], [1, 2, 3], "nan in row 2"),
        ([1, 2, 3], [1, 2, np.inf], "inf in row 3"),
        ([1, 2, 1e200], [1, 2, 3], "no larger than"),
        ([1e-200, 2e-200], [1, 2], "smaller units"),
        ([1, 2, 3], [1, 2], "one value for each row"),
        (["a", "b"], [1, 2], "real numbers"),
        ([[1, 2], [3]], [1, 2], "equal rows"),
        ([1j, 2], [1, 2], "complex"),
        (np.ma.masked_equal([1, -9, 3], -9), [1, 2, 3], "row 2"),
        (np.ones((2, 2, 2)), [1, 2], "shape"),
        (np.eye(501), np.ones(501), "limit is 500"),
    ],
)
def test_refusals(X, y, cause):
    with pytest.raises(InputError, match=cause):
        fit_least_squares(X, y)


def faults(x, y):
    found = diagnose(fit_least_squares(x, y), x[:, None], y)
    flags = {"curved": found.curved, "fanned": found.fanned, "outlier": found.outlier is not None}
    return [name for name, raised in flags.items() if raised]


def test_diagnosis_finds_real_faults_and_leaves_sound_data_alone():
    rng = np.random.default_rng(0)
    x, noise = np.linspace(-1, 1, 201), rng.normal(0, 0.1, 201)
    assert faults(x, x + x**2 + noise) == ["curved"]
    assert faults(x, x**2) == ["curved"]
    assert faults(x, x + noise * (x + 1.1)) == ["fanned"]
    assert faults(x, np.r_[x[:-1] + noise[:-1], 50]) == ["outlier"]
    assert faults(x, 3 * x + 0.1) == []
    alarms = [faults(x[::7], x[::7] + rng.normal(size=29)) for _ in range(200)]
    assert sum(map(bool, alarms)) <= 4
