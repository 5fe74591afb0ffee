import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

from regression.checks import InputError
from regression.linear.problem import Problem
from regression.linear.terms import Terms
from regression.validation import triangles
from regression.validation.fits import pooled, refitted, splits_for, validate, validate_fit

PLANS = [{"folds": 5}, {"folds": 60}, {"passes": 7}, {"groups": np.arange(60) // 7}]


def table(seed, rows=60):
    """Two numbers, and a category whose first and last levels each have one row."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"a": rng.uniform(1, 5, rows), "b": rng.normal(size=rows)})
    X["kind"] = rng.permutation(["k", "z", *rng.choice(["l", "m", "n"], rows - 2)])
    y = np.exp(0.3 * X.a + 0.2 * X.b + 0.3 * (X.kind == "m") + rng.normal(0, 0.2, rows))
    return X, y.to_numpy()


def pipeline(degree, penalty, log=False):
    levels = OneHotEncoder(drop="first", handle_unknown="ignore", sparse_output=False)
    powers = PolynomialFeatures(degree, include_bias=False)
    terms = ColumnTransformer([("numbers", powers, ["a", "b"]), ("levels", levels, ["kind"])])
    model = make_pipeline(
        terms, StandardScaler(), Ridge(penalty) if penalty else LinearRegression()
    )
    return TransformedTargetRegressor(model, func=np.log, inverse_func=np.exp) if log else model


def peer_errors(model, X, y, splits):
    trained, tested = [], []
    for train, test in splits:
        errors = (model.fit(X.iloc[train], y[train]).predict(X) - y) ** 2
        trained.extend(errors[train])
        tested.extend(errors[test])
    return np.mean(trained), np.mean(tested)


@pytest.mark.filterwarnings("ignore:Found unknown categories")
@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize(
    ("degree", "penalty", "log"), [(1, 0, False), (3, 0, True), (4, 0.5, False), (2, 20, True)]
)
def test_agrees_with_scikit_learn(plan, degree, penalty, log):
    X, y = table(degree)
    found = validate_fit(X, y, penalty=penalty, terms=Terms(degree, logs=["y"] * log), **plan)
    splits = splits_for(60, **plan)
    expected = peer_errors(pipeline(degree, penalty, log), X, y, splits)
    assert_allclose([found.train_mse, found.mse], expected, rtol=1e-7)
    baseline = peer_errors(DummyRegressor(), X, y, splits)[1]
    assert_allclose([found.baseline_mse, found.r_squared], [baseline, 1 - expected[1] / baseline])


@pytest.mark.parametrize("seed", range(40))
def test_the_fast_paths_equal_refitting_on_random_models(seed):
    rng, (X, y) = np.random.default_rng(seed), table(seed)
    X["twice"] = 2 * X.a if seed % 3 == 0 else np.arange(60) == seed
    X["day"] = pd.Timestamp("2020-01-20") + pd.to_timedelta(rng.integers(0, 75, 60), "D")
    options = {
        "powers": [("b", 4)],
        "products": [("b", "kind")],
        "logs": ["y"],
        "seasons": ["day"],
        "references": [("kind", "z")],
    }
    terms = Terms(**{name: value for name, value in options.items() if rng.random() < 0.5})
    problem = Problem.of(X, y, terms, rng.choice([0, 0.01, 5]), intercept=seed % 5 > 0)
    splits = splits_for(60, **PLANS[seed % 4])
    found = validate(problem, splits)
    expected = pooled(refitted(problem, splits), problem, splits)
    assert np.isfinite(expected).all()
    assert_allclose([found.train_mse, found.mse], expected, rtol=1e-6)


def test_leave_one_out_is_statsmodels_press():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 4)), rng.normal(size=200)
    press = sm.OLS(y, sm.add_constant(X)).fit().get_influence().resid_press
    assert_allclose(validate_fit(X, y, folds=200).mse, np.mean(press**2))


@pytest.mark.parametrize("plan", [{"folds": 3}, {"passes": 2}])
def test_a_long_table_is_condensed_in_parts(plan):
    X, y = table(0, 40_000)
    problem, splits = Problem.of(X, y, Terms(2, logs=["y"])), splits_for(40_000, **plan)
    found = validate(problem, splits)
    assert_allclose(
        [found.train_mse, found.mse], pooled(refitted(problem, splits), problem, splits)
    )


@pytest.mark.parametrize("penalty", [0, 3])
def test_no_test_row_reaches_the_terms_or_the_fit(penalty):
    X, y = table(1)
    splits = splits_for(60, folds=4)
    train, test = next(iter(splits))
    spoilt, wrong = X.copy(), y.copy()
    spoilt.loc[test, ["a", "b"]] = 3 * X.loc[test, ["a", "b"]] + 7
    spoilt.loc[test, "kind"], wrong[test] = "a new first level", -50

    def predictions(X_given, y_given):
        """Of the first split's model, on its training rows."""
        problem = Problem.of(X_given, y_given, Terms(3), penalty)
        beta = triangles.Stack(problem, splits).nested_fits([problem.size])[0, :, 0]
        return problem.A(problem.X[train]) @ beta + problem.y_centre

    alone = pipeline(3, penalty).fit(X.iloc[train], y[train]).predict(X.iloc[train])
    assert_allclose(predictions(X, y), alone)
    assert_allclose(predictions(spoilt, wrong), alone)


def test_a_far_row_costs_its_fold_no_digits():
    rng = np.random.default_rng(0)
    x, y = np.append(rng.random(39), 300), rng.normal(size=40)
    problem, splits = Problem.of(x, y, Terms(5), penalty=1), splits_for(40)
    model = make_pipeline(PolynomialFeatures(5, include_bias=False), StandardScaler(), Ridge(1))
    expected = peer_errors(model, pd.DataFrame(x), y, splits)[1]
    assert_allclose(validate(problem, splits).mse, expected, rtol=1e-6)


def test_few_rows_or_groups_are_left_out_in_turn():
    assert validate_fit([1, 2, 3, 5], [1, 3, 2, 4]).splits == 4
    assert validate_fit(range(30), np.arange(30) % 7, groups=list("abc") * 10).splits == 3


def test_a_degree_that_a_fold_cannot_support_has_no_figure():
    found = validate_fit([1, 2, 3, 4, 5], [1, 3, 2, 5, 4], terms=Terms(4))
    assert np.isnan([found.mse, found.train_mse, found.r_squared]).all()
    assert "nan" not in repr(found)


def test_perfect_and_constant_outcomes():
    x = np.linspace(0, 1, 30)
    assert (validate_fit(x, 3 * x + 0.1).mse, validate_fit(x, 3 * x + 0.1).r_squared) == (0, 1)
    assert np.isnan(validate_fit(x, np.full(30, 0.1)).r_squared)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"folds": 1}, "number of folds"),
        ({"folds": 31}, "too few for 31 folds"),
        ({"passes": 0}, "number of passes"),
        ({"passes": 2, "split": 1}, "between 0 and 1"),
        ({"seed": -1}, "seed"),
        ({"groups": [1, 2]}, "one value for each row"),
        ({"groups": [1] * 30}, "too few"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        validate_fit(np.arange(30), np.arange(30) % 7, **options)


def test_too_much_work_is_refused():
    X = np.random.default_rng(0).normal(size=(20_000, 40))
    with pytest.raises(InputError, match="would take"):
        validate_fit(X, X[:, 0], folds=20_000, penalty=1)
    with pytest.raises(InputError, match="would take"):
        validate_fit(X, X[:, 0], passes=10_000)
