"""What callers hand to the public functions, above all from pandas."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from regression import (
    InputError,
    Terms,
    cross_validate,
    fit_classifier,
    fit_gradient_descent,
    fit_least_squares,
    validate_fit,
)
from regression.inputs import in_order

ROWS = 24
X = pd.DataFrame(np.random.default_rng(0).uniform(1, 2, (ROWS, 2)), columns=["a", "b"])
Y = (1 + 2 * X.a - X.b).rename("t")
CODES = np.arange(ROWS) % 3
FUNCTIONS = [fit_least_squares, fit_gradient_descent, validate_fit, fit_classifier, cross_validate]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_an_index_in_another_order_is_refused(function):
    with pytest.raises(InputError, match="different order"):
        function(X.sort_values("a"), pd.Series(CODES))


@pytest.mark.parametrize("function", [validate_fit, cross_validate])
def test_groups_in_another_order_are_refused(function):
    with pytest.raises(InputError, match="X and groups"):
        function(X, CODES, groups=pd.Series(np.arange(ROWS) // 2)[::-1])


def test_an_unrelated_index_goes_by_position():
    assert_allclose(fit_least_squares(X, Y.set_axis(X.index + 5)).theta, [1, 2, -1])


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("option", [{"terms": {"degree": 2}}, {"penalty": -1}, {"penalty": "1"}])
def test_bad_options_are_refused_alike(function, option):
    with pytest.raises(InputError, match=f"{next(iter(option))} must be"):
        function(X, CODES, **option)


def test_an_outcome_in_a_frame_keeps_its_name():
    fit = fit_least_squares(X, np.exp(Y).to_frame(), terms=Terms(logs=["t"]))
    assert_allclose(fit.theta, [1, 2, -1])


def test_a_log_that_could_be_of_an_input_or_the_outcome_is_refused():
    with pytest.raises(InputError, match="both an input and the outcome"):
        fit_least_squares(X.rename(columns={"a": "y"}), Y.to_numpy(), terms=Terms(logs=["y"]))


def test_terms_take_columns_that_are_named_by_integers():
    terms = Terms(powers={0: 2}, logs=1)
    fit = fit_least_squares(pd.DataFrame(X.to_numpy()), X.a**2 + np.log(X.b), terms=terms)
    assert_allclose(fit.theta, [0, 0, 1, 1], atol=1e-10)


def test_a_series_to_predict_is_a_row_or_a_column():
    one, both = fit_least_squares(X[["a"]], 3 * X.a), fit_least_squares(X, Y)
    assert_allclose(one.predict(X.iloc[0]), [3 * X.a[0]])
    assert_allclose(one.predict(X.a), 3 * X.a)
    assert_allclose(one.predict(pd.Series([1, 2])), [3, 6])
    assert_allclose(both.predict(X.iloc[0][::-1]), [Y[0]])
    assert_allclose(both.predict(pd.Series([3, 1])), [6])
    with pytest.raises(InputError, match="no column “a”"):
        one.predict(X.b)


@pytest.mark.parametrize("column", [CODES == 1, pd.Categorical(CODES)], ids=["flags", "codes"])
def test_a_level_can_be_given_as_the_number_that_it_equals(column):
    table, y = X.assign(k=column), Y + 5 * (CODES == 1)
    fit = fit_least_squares(table, y, terms=Terms(references={"k": 1.0}))
    assert_allclose(fit.predict(table.to_numpy(float)), y)
    assert fit.intercept == pytest.approx(6)


def test_long_codes_stay_apart():
    fit = fit_least_squares(10**15 + CODES, CODES**2, terms=Terms(categories="x1"))
    assert fit.terms == ["x1: 1000000000000001", "x1: 1000000000000002"]
    assert_allclose(fit.theta, [0, 1, 4], atol=1e-12)


def test_a_level_called_nan_is_sorted_as_a_name():
    assert in_order(["7", "Nan", "2"]) == ["2", "7", "Nan"]


def test_a_series_without_a_name_may_hold_text():
    fit = fit_least_squares(pd.Series(list("pqr") * 8), CODES**2)
    assert_allclose(fit.predict(["r", "q"]), [4, 1])


def test_dates_go_by_their_own_clock_across_summer_time():
    days = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=ROWS, freq="7D", tz="CET")})
    fit = fit_least_squares(days, 7 * np.arange(ROWS))
    assert_allclose(fit.predict(["2024-01-03", "2025-01-01"]), [2, 366])
    with pytest.raises(InputError, match="not numbers"):
        fit.predict([2021])


def test_a_month_that_no_training_row_has_gets_a_reason():
    days = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=ROWS, freq="3D")})
    fit = fit_least_squares(days, days.day.dt.month, terms=Terms(seasons="day"))
    assert_allclose(fit.predict(["2025-02-10"]), [2])
    with pytest.raises(InputError, match="“July”, which no training row has"):
        fit.predict(["2024-07-10"])


@pytest.mark.parametrize("level", ["95%", 95, 1, None])
def test_a_bad_level_is_refused(level):
    for model in fit_least_squares(X, Y), fit_classifier(X, CODES, method="logistic"):
        with pytest.raises(InputError, match="between 0 and 1"):
            model.intervals(level)


def test_numbers_held_as_text_are_numbers():
    fit = fit_least_squares(pd.DataFrame({"x": ["1", "2.5", "10"]}), [3, 6, 21])
    assert_allclose(fit.theta, [1, 2])
    assert_allclose(fit.predict(pd.DataFrame({"x": ["4"]})), [9])
