import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.outliers_influence import variance_inflation_factor

from regression import InputError, fit_gradient_descent, fit_least_squares, fit_normal_equation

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
    assert_allclose(fit.leverages, peer.get_influence().hat_matrix_diag)
    assert_allclose(fit.t_values, peer.tvalues)
    assert_allclose([fit.f_statistic, fit.f_p_value], [peer.fvalue, peer.f_pvalue], atol=1e-300)


@pytest.mark.parametrize(("rows", "columns"), [(12, 1), (200, 4), (30_000, 6)])
def test_robust_errors_and_variance_inflation_agree_with_statsmodels(rows, columns):
    rng = np.random.default_rng(rows)
    X = rng.lognormal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    y, A = 0.1 * X[:, 0] * rng.normal(1, 3, rows), sm.add_constant(X)
    fit, peer = fit_least_squares(X, y, robust=True), sm.OLS(y, A).fit(cov_type="HC3", use_t=True)
    assert_allclose(fit.standard_errors, peer.bse)
    assert_allclose(fit.intervals(), peer.conf_int())
    assert_allclose(fit.f_statistic, peer.fvalue)
    assert_allclose(fit.confidence_intervals(X[:3]), peer.get_prediction(A[:3]).conf_int())
    assert_allclose(fit.vif, [variance_inflation_factor(A, j + 1) for j in range(columns)])


@pytest.mark.parametrize(("rows", "columns"), [(50, 3), (8, 20), (40_000, 4)])
def test_ridge_agrees_with_scikit_learn_and_claims_no_intervals(rows, columns):
    rng = np.random.default_rng(rows)
    X, y = rng.normal(5, 1, (rows, columns)) * rng.uniform(0.1, 99, columns), rng.normal(size=rows)
    fit = fit_least_squares(X, y, penalty=7)
    peer = make_pipeline(StandardScaler(), Ridge(alpha=7)).fit(X, y)
    assert_allclose(fit.coefficients, peer[1].coef_ / peer[0].scale_)
    assert_allclose(fit.predict(X), peer.predict(X), atol=1e-12)
    assert fit.r_squared == pytest.approx(peer.score(X, y))
    assert np.isnan(
        [*fit.p_values, *fit.intervals().flat, *fit.prediction_intervals(X[0])[0]]
    ).all()


@pytest.mark.parametrize("offset", [1.7e15, -9e14, 1e12 + 0.5])
def test_a_huge_offset_hides_no_residuals(offset):
    steps = np.arange(60.0)
    y = steps + np.random.default_rng(0).normal(0, 0.5, 60)
    fit, peer = fit_least_squares(offset + steps, y), sm.OLS(y, sm.add_constant(steps)).fit()
    assert_allclose([fit.r_squared, fit.standard_errors[1]], [peer.rsquared, peer.bse[1]])
    assert_allclose(fit.predict(offset + steps), peer.fittedvalues, atol=1e-9)


@pytest.mark.parametrize(("offset", "span"), [(1.7e9, 3e7), (1.7e12, 3e10), (1.7e15, 3e13)])
def test_start_and_end_times_are_not_dependent(offset, span):
    rng = np.random.default_rng(0)
    start, length = offset + rng.integers(span, size=50), rng.integers(1, 100, 50)
    y = 2 * length + rng.normal(size=50)
    fit = fit_least_squares(np.c_[start, start + length], y)
    peer = sm.OLS(y, sm.add_constant(np.c_[(start - offset) / span, length])).fit()
    assert not fit.dependent
    assert fit.r_squared == pytest.approx(peer.rsquared, abs=1e-5)


@pytest.mark.parametrize("fitter", [fit_least_squares, fit_gradient_descent, fit_normal_equation])
def test_a_dataframe_is_matched_by_name(fitter):
    frame = pd.DataFrame({"a": [0, 1, 0, 1], "b": [0, 0, 1, 1], "cost": [1, 3, 11, 13]})
    fit = fitter(frame[["a", "b"]], frame["cost"])
    assert_allclose(fit.predict(frame[["cost", "b", "a"]]), frame["cost"])
    assert_allclose(fit.predict(frame.iloc[1][::-1]), [3])
    assert_allclose(fit.predict([[1, 0]]), [3])
    with pytest.raises(InputError, match="no column “b”"):
        fit.predict(frame[["a", "cost"]])
    assert "cost = 1 + 2 × a + 10 × b" in repr(fit)
    assert len(repr(fit)) < 100


def test_dependent_columns_are_named_and_the_fitted_values_are_right():
    X = [[2, 7], [4, 13], [9, 28]]
    fit = fit_least_squares(X, [1, 2, 4.5])
    assert_allclose(fit.predict(X), [1, 2, 4.5])
    assert fit.dependent == {1: (0,)}
    assert fit.breaks_dependence(np.array([[3, 10], [3, 20]])).tolist() == [False, True]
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
