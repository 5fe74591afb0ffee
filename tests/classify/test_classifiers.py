import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from regression import InputError, fit_classifier
from regression.classify.methods import METHODS
from regression.linear.terms import Terms


def clouds(rows, columns, classes, seed=0, apart=1.0):
    rng = np.random.default_rng(seed)
    labels = np.r_[np.arange(classes), rng.integers(classes, size=rows - classes)]
    X = rng.normal(size=(rows, columns)) + apart * rng.normal(size=(classes, columns))[labels]
    return X * rng.uniform(0.1, 50, columns) + 100, labels


def test_rounded_on_iris(iris):
    X, labels = iris
    model = fit_classifier(X, labels, method="rounded")
    assert_allclose(
        model.beta, [0.18649525, -0.11190585, -0.04007949, 0.22864503, 0.60925205], atol=5e-9
    )
    assert (model.predict(X) == labels).sum() == 146
    assert_allclose(model.scores([6.8, 3.2, 5.9, 2.3]), [2.04756647], atol=5e-9)
    flowers = [[6.8, 3.2, 5.9, 2.3], [7.9, 4.4, 1.0, 0.1]]
    assert model.predict(flowers).tolist() == ["Iris-virginica", "Iris-setosa"]


@pytest.mark.parametrize(("order", "right"), [((0, 2, 1), 83), ((1, 0, 2), 67)])
def test_rounded_depends_on_the_class_order(iris, order, right):
    X, labels = iris
    model = fit_classifier(
        X, labels, method="rounded", order=np.unique(labels)[list(order)].tolist()
    )
    assert (model.predict(X) == labels).sum() == right


def test_halves_go_up_and_then_clip():
    scores = [-0.58, 0.49, 0.5, 1.03, 1.5, 2.5]
    three, four = (fit_classifier(range(n), range(n), method="rounded") for n in (3, 4))
    assert three.predict(scores).tolist() == [0, 0, 1, 1, 2, 2]
    assert four.predict(scores)[-1] == 3
    assert fit_classifier([0.1, 0.3], ["a", "b"], method="rounded").predict([0.2]).tolist() == ["b"]


def test_rounded_without_an_intercept(iris):
    X, labels = iris
    expected = np.linalg.lstsq(X, np.unique(labels, return_inverse=True)[1])[0]
    model = fit_classifier(X, labels, method="rounded", intercept=False)
    assert_allclose(model.beta, [0, *expected], atol=1e-10)


@pytest.mark.parametrize(("rows", "columns", "classes"), [(40, 1, 2), (200, 6, 4), (2000, 9, 50)])
def test_lda_agrees_with_scikit_learn(rows, columns, classes):
    X, labels = clouds(rows, columns, classes)
    model, peer = fit_classifier(X, labels), LinearDiscriminantAnalysis().fit(X, labels)
    assert_array_equal(model.predict(X), peer.predict(X))
    assert_allclose(model.probabilities(X), peer.predict_proba(X), atol=1e-8)


@pytest.mark.parametrize("method", METHODS)
def test_constant_and_dependent_columns_change_nothing(iris, method):
    X, labels = iris[0][50:], iris[1][50:]  # these two overlap, so logistic needs no penalty
    padded = np.column_stack([X, np.full(100, 0.1), X[:, 0] + 2 * X[:, 1]])
    assert_allclose(
        fit_classifier(padded, labels, method=method).scores(padded),
        fit_classifier(X, labels, method=method).scores(X),
        atol=1e-6,
    )


def test_a_feature_constant_within_classes_separates_them():
    labels = np.arange(60) % 3
    X = np.column_stack([np.random.default_rng(0).normal(size=60), 0.1 * labels])
    assert_array_equal(fit_classifier(X, labels).predict(X), labels)


def test_rounded_stays_least_squares_on_nearly_dependent_columns():
    x, labels = np.linspace(2000, 2020, 60), np.repeat([0, 1, 0, 1], 15)
    expected = np.polynomial.Polynomial.fit(x, labels, 3)(x)
    X = np.column_stack([x, x**2, x**3])
    assert_allclose(fit_classifier(X, labels, method="rounded").scores(X), expected, atol=0.03)


def test_more_columns_than_rows():
    X, labels = clouds(230, 200, 3, apart=0.5)
    assert (fit_classifier(X[:30], labels[:30]).predict(X[30:]) == labels[30:]).mean() > 0.95


def test_numbers_are_ordered_by_value():
    assert fit_classifier([1, 2, 3], ["10", "9", "2"]).classes.tolist() == ["2", "9", "10"]


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [
        (["a"] * 60, {}, "single class"),
        ([f"c{k}" for k in range(60)], {}, "limit is 50"),
        (range(60), {}, "continuous"),
        (np.arange(60) % 20 / 7, {}, "continuous"),
        (["a", "b"] * 30, {"penalty": -1}, "from 0 to"),
        (["a", "b"] * 30, {"penalty": np.nan}, "from 0 to"),
        (["a", "b"] * 30, {"threshold": 1}, "between 0 and 1"),
        (["a", "b"] * 30, {"threshold": 0.2, "method": "rounded"}, "needs probabilities"),
        (["a", "b", "c"] * 20, {"threshold": 0.2}, "there are 3"),
        (["a", "b"] * 30, {"positive": "c"}, "no class “c”"),
        (["a", "b"] * 30, {"terms": 2}, "must be a Terms"),
        (["a", "b"], {}, "one value for each row"),
        (["a", None] * 30, {}, "row 2 is missing"),
        ([1, np.nan] * 30, {}, "row 2 is missing"),
        (["a", "b"] * 30, {"method": "svm"}, "rounded, lda, logistic"),
        (["a", "b"] * 30, {"order": ["a", "c"]}, "each class once"),
    ],
)
def test_refusals(labels, options, cause):
    with pytest.raises(InputError, match=cause):
        fit_classifier(np.arange(60), labels, **options)


def test_a_few_fractions_are_classes():
    assert fit_classifier(range(8), [0.5, 1.5] * 4).classes.tolist() == [0.5, 1.5]


@pytest.mark.parametrize("method", METHODS)
def test_the_scale_of_the_numbers_does_not_matter_until_it_is_refused(iris, method):
    X, labels = iris
    usual = fit_classifier(X, labels, method=method).scores(X)
    for scale in (1e-90, 1e90):
        scaled = fit_classifier(X * scale, labels, method=method)
        assert_allclose(scaled.scores(X * scale), usual, atol=1e-7)
    with pytest.raises(InputError, match="“x1” varies by less than 1e-100"):
        fit_classifier(X * 1e-170, labels, method=method)


@pytest.mark.parametrize("penalty", [0, 0.5, 40])
def test_rounded_with_a_penalty_and_powers_is_ridge(penalty):
    X, labels = clouds(200, 2, 3)
    X = (X - 100) / 10
    model = fit_classifier(X, labels, method="rounded", penalty=penalty, terms=Terms(degree=3))
    raw = PolynomialFeatures(3, include_bias=False).fit_transform(X)
    expected = make_pipeline(StandardScaler(), Ridge(penalty)).fit(raw, labels).predict(raw)
    assert_allclose(model.scores(X), expected, atol=1e-8)
    assert_allclose(model.intercept + raw @ model.coefficients, expected, atol=1e-8)


def test_penalised_lda_points_the_way_that_ridge_does():
    X, labels = clouds(200, 4, 2)
    first, second = fit_classifier(X, labels, penalty=30).coefficients
    ratios = (second - first) * X.std(axis=0) / Ridge(30).fit(X / X.std(axis=0), labels).coef_
    assert_allclose(ratios, ratios[0])


def test_lda_says_how_much_it_shrank():
    assert fit_classifier(*clouds(17, 10, 2)).shrinkage == pytest.approx((1 - 15 / 30) ** 2)
    assert fit_classifier(*clouds(32, 10, 2)).shrinkage == 0


@pytest.mark.parametrize("method", METHODS)
def test_a_data_frame_with_text_and_dates_is_matched_by_name(method):
    X, labels = clouds(90, 1, 2)
    days, town = np.arange(90) * 7 % 31, np.array(["b", "a", "c"])[np.arange(90) % 3]
    frame = pd.DataFrame({"size": X[:, 0], "town": town, "day": pd.to_datetime(days, unit="D")})
    by_hand = np.column_stack([X, town == "b", town == "c", days])
    model = fit_classifier(frame, labels, method=method)
    expected = fit_classifier(by_hand, labels, method=method).scores(by_hand)
    assert model.terms == ["size", "town: b", "town: c", "day (days)"]
    assert_allclose(model.scores(frame[["day", "town", "size"]]), expected)
    assert "“town: b”" in repr(model) and len(repr(model)) < 200
    with pytest.raises(InputError, match="no column “town”"):
        model.predict(frame[["day", "size"]])
    with pytest.raises(InputError, match="“d”, which no training row has"):
        model.predict(frame.assign(town="d"))


def test_a_new_row_without_a_log_is_refused(iris):
    with pytest.raises(InputError, match=r"row 1, .* no log"):
        fit_classifier(*iris, terms=Terms(logs=("x1",))).predict([0, 1, 1, 1])


def test_the_highest_score_wins_and_the_first_of_a_tie():
    scores = np.random.default_rng(0).choice([-np.inf, 0, 1, 2], (4, 5, 200))
    model = fit_classifier(*clouds(100, 2, 5)).model
    assert_array_equal(model.decide(scores, 0.5), scores.argmax(axis=1))
