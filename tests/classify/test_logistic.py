import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime, linprog
from scipy.special import log_softmax
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from regression import InputError, cross_validate, fit_classifier, limits
from regression.analysis.learning import Learning
from regression.classify.labelled import Labelled
from regression.classify.stacked_loss import StackedLoss
from regression.descent.costs import log_loss_gradient
from regression.linear.terms import Terms
from tests.classify.test_classifiers import clouds


def logistic(X, labels, **options):
    return fit_classifier(X, labels, method="logistic", **options)


def peer(X, labels, penalty):
    C = 1 / penalty if penalty else np.inf
    model = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12)
    return make_pipeline(StandardScaler(), model).fit(X, labels)


def imbalanced(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.lognormal(size=(rows, columns))
    return X, (np.log(X).sum(axis=1) + rng.logistic(size=rows) > 5).astype(int)


def separable(X, labels):
    """By linear programming: can some θ raise a row's lead over a rival class, and lower none?"""
    A, codes = sm.add_constant(X, has_constant="add"), np.unique(labels, return_inverse=True)[1]
    unit = np.eye(codes.max() + 1)
    leads = np.array([np.kron(unit[y] - e, a) for a, y in zip(A, codes, strict=True) for e in unit])
    best = linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1))
    return -best.fun > 1e-6


def awkward(seed):
    """A small table with rounded, skewed and yes/no columns; about half of them are separable."""
    rng = np.random.default_rng(seed)
    rows, classes = rng.integers(12, 90), rng.integers(2, 5)
    kinds = [rng.normal(size=rows).round(), rng.lognormal(0, 2, rows), rng.random(rows) < 0.15]
    X = np.column_stack([*kinds, rng.normal(size=rows)])[
        :, rng.permutation(4)[: rng.integers(1, 5)]
    ]
    scores = np.tanh(X) @ rng.normal(0, 3, (X.shape[1], classes)) + rng.gumbel(size=(rows, classes))
    return X, np.r_[0, 1, scores.argmax(axis=1)[2:]]


@pytest.mark.parametrize("classes", [2, 4])
def test_the_gradient_and_hessian_match_finite_differences(classes):
    rng = np.random.default_rng(0)
    A, labels = sm.add_constant(rng.normal(size=(30, 2))), np.arange(30) % classes
    train, ridge = rng.random((1, 30)) < 0.7, np.array([[0, 2, 3.0]])
    loss = StackedLoss(A, np.eye(classes)[labels].T[int(classes == 2) :, None], train, ridge)

    def value(flat):
        theta = np.vstack([np.zeros(3), flat.reshape(-1, 3)])
        penalised = theta - theta.mean(axis=0) * (classes > 2)
        own = log_softmax(A @ theta.T, axis=1)[np.arange(30), labels]
        return -own @ train[0] + (ridge * penalised**2).sum() / 2

    def gradient(flat):
        return loss.gradient(flat[None])[0]

    theta = rng.normal(size=3 * (classes - 1))
    assert_allclose(gradient(theta), approx_fprime(theta, value), atol=1e-5)
    hessian = loss.hessian(theta[None])[0]
    assert_allclose(hessian, approx_fprime(theta, gradient), atol=1e-5)


@pytest.mark.parametrize("data", [clouds(60, 1, 2), clouds(30_000, 6, 2), imbalanced(3000, 3)])
def test_two_classes_agree_with_statsmodels(data):
    X, labels = data
    model, expected = logistic(X, labels), sm.Logit(labels, sm.add_constant(X)).fit(disp=0)
    assert (model.penalty, model.separated) == (0, False)
    assert_allclose(model.beta, expected.params, rtol=1e-6)
    assert_allclose(model.standard_errors, expected.bse, rtol=1e-6)
    assert_allclose(model.p_values, expected.pvalues, rtol=1e-4, atol=1e-300)
    assert_allclose(model.intervals(0.9), expected.conf_int(0.1), rtol=1e-6)
    assert_allclose(model.odds_ratios[1:], np.exp(expected.params[1:]), rtol=1e-6)
    assert_allclose(model.estimates().odds_intervals()[1:], np.exp(expected.conf_int()[1:]), 1e-6)


def test_many_classes_agree_with_statsmodels_and_scikit_learn():
    X, labels = clouds(500, 3, 4, apart=0.7)
    model, expected = logistic(X, labels), sm.MNLogit(labels, sm.add_constant(X)).fit(disp=0)
    odds = model.estimates(against=0)
    assert_allclose(odds.log_odds[1:], expected.params.T, rtol=1e-6)
    assert_allclose(odds.standard_errors[1:], expected.bse.T, rtol=1e-6)
    assert_allclose(model.coefficients * X.std(axis=0), peer(X, labels, 0)[1].coef_, rtol=1e-6)


@pytest.mark.parametrize("degree", [3, 7])
def test_powers_have_errors_in_the_datas_units(degree):
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 2, 800)
    labels = (np.sin(3 * x) + rng.logistic(size=800) > 0).astype(int)
    model = logistic(x, labels, terms=Terms(degree=degree))
    expected = sm.Logit(labels, np.vander(x, degree + 1, increasing=True)).fit(disp=0)
    assert_allclose(model.beta, expected.params, rtol=1e-6)
    assert_allclose(model.standard_errors, expected.bse, rtol=1e-6)


@pytest.mark.parametrize("classes", [2, 3, 6])
@pytest.mark.parametrize("penalty", [0.01, 1, 300])
def test_a_penalty_is_scikit_learns_and_leaves_no_errors(classes, penalty):
    X, labels = clouds(200, 5, classes, apart=2)
    model = logistic(X, labels, penalty=penalty)
    assert_allclose(model.probabilities(X), peer(X, labels, penalty).predict_proba(X), atol=1e-7)
    assert not model.separated
    assert np.isnan([model.standard_errors, model.p_values]).all()


@pytest.mark.parametrize("asked", [None, 0])
def test_separated_classes_get_a_penalty_of_1(iris, asked):
    for X, labels in iris, load_breast_cancer(return_X_y=True):
        model = logistic(X, labels, penalty=asked)
        assert (model.penalty, model.separated) == (1, True)
        assert_allclose(model.probabilities(X), peer(X, labels, 1).predict_proba(X), atol=1e-7)


def test_a_penalty_that_separation_brings_is_on_the_raw_powers():
    X = np.random.default_rng(0).normal(1, 1, (80, 2))
    labels, raw = (X**2).sum(axis=1) > 3, PolynomialFeatures(2, include_bias=False).fit_transform(X)
    model = logistic(X, labels, terms=Terms(degree=2))
    assert model.separated
    assert_allclose(model.probabilities(X), peer(raw, labels, 1).predict_proba(raw), atol=1e-7)


def test_separation_is_what_linear_programming_says():
    """Table 45 is left out: its optimum is finite, but rests on probabilities below 1e-12."""
    tables = [awkward(seed) for seed in [*range(200), 823] if seed != 45]
    expected = [separable(*table) for table in tables]
    assert 50 < sum(expected) < 150
    assert [logistic(*table).separated for table in tables] == expected


@pytest.mark.parametrize("label", [0, 1])
def test_one_row_with_a_level_of_its_own_separates_a_large_table(label):
    X, labels = clouds(20_000, 2, 2)
    assert logistic(np.column_stack([X, np.arange(20_000) == label]), labels).separated


@pytest.mark.parametrize("wild", [1e5, -1e5, 999999999, -999999999])
def test_a_wild_value_is_not_separation(wild):
    X, labels = clouds(200, 2, 2)
    X[0, 0] = wild
    model = logistic(X, labels)
    assert model.penalty == 0
    errors = model.probabilities(X)[:, 1] - labels
    assert_allclose(errors @ sm.add_constant(X), 0, atol=1e-3)


@pytest.mark.parametrize("trouble", ["rare level", "wild", "wild, wrong side", "rare class"])
def test_a_large_table_ends_at_its_optimum_whatever_its_samples_miss(trouble):
    X, labels = clouds(60_000, 3, 2, apart=0.7)
    if trouble == "rare level":
        X[:, 2] = np.arange(60_000) % 2000 == 1
    elif trouble == "rare class":
        labels = labels * (np.arange(60_000) % 500 == 1)
    else:
        X[1, 0] = 1e6 if trouble == "wild" else -1e6
    result = cross_validate(X, labels, method="logistic", passes=3)
    fits = [(logistic(X, labels), slice(None))]
    fits += [(result.classifier(k), train) for k, (train, _) in enumerate(result.splits)]
    for model, rows in fits:
        assert model.penalty == 0
        A, p = sm.add_constant(X[rows]), model.probabilities(X[rows])[:, 1]
        gradient, hessian = A.T @ (p - labels[rows]), A.T * (p * (1 - p)) @ A
        assert gradient @ np.linalg.solve(hessian, gradient) < 1e-8  # twice the loss left to gain


def test_a_dependent_term_is_named_and_has_no_error():
    X, labels = clouds(100, 2, 2)
    model = logistic(np.column_stack([X, X @ [2, 3], np.ones(100)]), labels)
    assert model.dependent == [2, 3]
    assert_allclose(model.beta, [*logistic(X, labels).beta, 0, 0])
    assert_allclose(model.standard_errors, [*logistic(X, labels).standard_errors, np.nan, np.nan])


def test_the_positive_class_and_the_threshold_can_be_changed():
    X, labels = clouds(100, 2, 2)
    usual, other = logistic(X, labels), logistic(X, labels, positive=0, threshold=0.2)
    assert_allclose(other.beta, -usual.beta)
    assert_array_equal(other.predict(X) == 0, usual.probabilities(X)[:, 0] > 0.2)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_standardised_theta_is_where_descent_would_stop(classes):
    X, labels = clouds(300, 3, classes, apart=0.5)
    surface = Learning(Labelled.of(X, labels), logistic(X, labels)).surface
    A, theta = surface.A, surface.minimum
    Y = np.eye(classes)[labels][:, int(classes == 2) :]
    assert_allclose(A[:, 1:], StandardScaler().fit_transform(X))
    assert_allclose(log_loss_gradient(theta, A, Y.T, 300), 0, atol=1e-8)


@pytest.mark.parametrize("chunk", [limits.CHUNK, 900])
@pytest.mark.parametrize("scheme", [{"passes": 6}, {"folds": 5}], ids=str)
@pytest.mark.parametrize(
    "data",
    [clouds(150, 3, 3, apart=9), clouds(400, 5, 4), clouds(30_000, 6, 2), imbalanced(2000, 3)],
)
def test_each_pass_ends_at_its_own_optimum(monkeypatch, data, scheme, chunk):
    monkeypatch.setattr(limits, "CHUNK", chunk)
    X, labels = data
    result = cross_validate(X, labels, method="logistic", **scheme)
    assert set(result.penalties) == {logistic(X, labels).penalty}
    for k, (train, test) in enumerate(result.splits):
        expected = peer(X[train], labels[train], result.penalties[k])
        assert_array_equal(result.predictions[k], expected.predict(X[test]))
        assert_allclose(result.classifier(k).probabilities(X), expected.predict_proba(X), atol=1e-6)


@pytest.mark.filterwarnings("ignore::scipy.linalg.LinAlgWarning", "ignore:.*(lbfgs|Hessian)")
def test_a_pass_is_penalised_just_when_its_own_rows_are_separated():
    raised = []
    for X, labels in (awkward(seed) for seed in range(40)):
        if separable(X, labels):
            continue
        result = cross_validate(X, labels, method="logistic", passes=6, split=0.5, stratify=False)
        for k, (train, _) in enumerate(result.splits):
            if len(set(labels[train])) > 1:
                raised.append(separable(X[train], labels[train]))
                assert result.classifier(k).separated == raised[-1]
                expected = peer(X[train], labels[train], raised[-1])
                chances = result.classifier(k).probabilities(X[train])
                known = np.isin(result.data.classes, labels[train])
                assert_allclose(chances[:, known], expected.predict_proba(X[train]), atol=1e-5)
    assert 10 < sum(raised) < len(raised) - 10


@pytest.mark.parametrize("labels", ["aaaab", "baaaa"])
def test_a_pass_that_sees_one_class_names_it(labels):
    result = cross_validate(range(5), list(labels), method="logistic", folds=5)
    assert result.predictions[labels.index("b")].tolist() == ["a"]


def test_too_many_coefficients_are_refused_at_once():
    with pytest.raises(InputError, match="fewer features"):
        logistic(*clouds(2000, 400, 50))
