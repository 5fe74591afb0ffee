import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression

from regression import InputError, cross_validate, limits
from regression.classify.classifiers import METHODS
from regression.validation import splits
from tests.classify.test_classifiers import clouds

SCHEMES = [{"passes": 1}, {"passes": 7}, {"passes": 7, "stratify": False}, {"folds": 7}]


@pytest.mark.parametrize(("method", "right"), [("rounded", 144), ("lda", 147)])
def test_leave_one_out_on_iris(iris, method, right):
    assert cross_validate(*iris, method=method, folds=150).accuracies.sum() == right


def test_the_long_run_on_iris(iris):
    rounded, lda = (cross_validate(*iris, method=m, passes=5000, stratify=False) for m in METHODS)
    assert (rounded.accuracy, lda.accuracy) == pytest.approx((0.965, 0.978), abs=0.002)
    assert rounded.spread == pytest.approx((0.905, 1), abs=0.001)


@pytest.mark.parametrize("stratify", [True, False])
@pytest.mark.parametrize(("split", "rows"), [(0.72, 108), (0.8, 120), (0.82, 123), (0.85, 127)])
def test_training_rows_are_counted_in_decimals(iris, split, rows, stratify):
    result = cross_validate(*iris, split=split, stratify=stratify)
    assert [150 - len(test) for test in result.test_rows] == [rows, rows]


@pytest.mark.parametrize(
    ("total", "sizes", "shares"),
    [(7, [5, 3, 2], [4, 2, 1]), (127, [50] * 3, [43, 42, 42]), (10, [97, 1, 1, 1], [7, 1, 1, 1])],
)
def test_largest_remainder(total, sizes, shares):
    assert splits.share_out(total, np.array(sizes)).tolist() == shares


@pytest.mark.parametrize("chunk", [limits.CHUNK, 900])
@pytest.mark.parametrize("scheme", SCHEMES, ids=str)
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("rows", "columns", "classes"), [(150, 3, 2), (400, 12, 5), (40_000, 6, 3)]
)
def test_each_pass_agrees_with_scikit_learn(
    monkeypatch, rows, columns, classes, method, scheme, chunk
):
    monkeypatch.setattr(limits, "CHUNK", chunk)
    X, labels = clouds(rows, columns, classes, apart=0.6)
    result = cross_validate(X, labels, method=method, **scheme)
    for k, test in enumerate(result.test_rows):
        train = np.setdiff1d(np.arange(rows), test)
        if method == "lda":
            peer = LinearDiscriminantAnalysis().fit(X[train], labels[train])
            expected = peer.predict(X[test])
            errors = 1 - peer.predict_proba(X[test])[np.arange(len(test)), labels[test]]
        else:
            scores = LinearRegression().fit(X[train], labels[train]).predict(X[test])
            expected, errors = np.floor(scores + 0.5).clip(0, classes - 1), scores - labels[test]
        assert_array_equal(result.predictions[k], expected)
        assert_allclose(result.accuracies[k], (expected == labels[test]).mean())
        assert_allclose(result.mean_errors[k], errors.mean(), atol=1e-9)
        assert_allclose(result.mean_absolute_errors[k], np.abs(errors).mean())


def test_scores_by_class_and_by_row():
    X, labels = clouds(103, 2, 4)
    result = cross_validate(X, labels, folds=5)
    rows, given = np.concatenate(result.test_rows), np.concatenate(result.predictions)
    assert sorted(rows) == list(range(103))
    assert_array_equal(result.confusion, metrics.confusion_matrix(labels[rows], given))
    assert_allclose(result.precision, metrics.precision_score(labels[rows], given, average=None))
    assert_allclose(result.recall, metrics.recall_score(labels[rows], given, average=None))
    assert set(result.hardest_rows(103)[0]) == set(rows[given != labels[rows]])


@pytest.mark.parametrize("scheme", [*SCHEMES, {"folds": 150}], ids=str)
@pytest.mark.parametrize("method", METHODS)
def test_a_test_row_cannot_change_its_passs_model(iris, method, scheme):
    X, labels = iris
    before = cross_validate(X, labels, method=method, **scheme)
    spoiled = X.copy()
    spoiled[before.test_rows[0][0]] = 999999999
    after = cross_validate(spoiled, labels, method=method, **scheme)
    assert_allclose(after.classifier(0).beta, before.classifier(0).beta, rtol=1e-10)
    assert_array_equal(after.predictions[0][1:], before.predictions[0][1:])


@pytest.mark.parametrize("method", METHODS)
def test_shuffled_labels_score_at_chance(iris, method):
    X, labels = iris
    rng = np.random.default_rng(0)
    runs = [cross_validate(X, rng.permutation(labels), method=method, passes=20) for _ in range(30)]
    assert np.mean([run.accuracy for run in runs]) == pytest.approx(1 / 3, abs=0.025)


@pytest.mark.parametrize("stratify", [True, False])
def test_splits_depend_on_the_seed_alone(iris, stratify):
    def tested(**options):
        return cross_validate(*iris, split=0.85, stratify=stratify, **options).tested[:2]

    assert_array_equal(tested(), tested(method="rounded", passes=3000))
    assert_array_equal(tested(), tested(order=np.unique(iris[1])[::-1].tolist()))
    assert not np.array_equal(tested(), tested(seed=1))


def test_tied_draws_still_give_the_right_count():
    assert splits._lowest(np.array([[0.5, 0.1, 0.5, 0.5]]), 2).sum() == 2


@pytest.mark.parametrize("stratify", [True, False])
def test_rows_sorted_by_class_are_shuffled_into_folds(iris, stratify):
    assert cross_validate(*iris, folds=3, stratify=stratify).accuracy > 0.95


@pytest.mark.parametrize("method", METHODS)
def test_a_class_missing_from_training_is_a_mistake(method):
    X, labels = [0, 0.1, 1, 2, 2.1], ["a", "a", "b", "c", "c"]
    assert cross_validate(X, labels, method=method, folds=5).accuracies[2] == 0
    assert 2 not in cross_validate(X, labels, method=method, passes=20).tested


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"split": 1}, "rows to test"),
        ({"split": 0.001}, "too few"),
        ({"split": 0.015}, "too few for 3 classes"),
        ({"passes": 0}, "from 1 to 10,000"),
        ({"passes": 10_001}, "10,000"),
        ({"folds": 1}, "folds"),
        ({"folds": 151}, "too few for 151 folds"),
    ],
)
def test_refusals(iris, options, cause):
    with pytest.raises(InputError, match=cause):
        cross_validate(*iris, **options)


def test_limits_that_multiply_are_refused_together():
    with pytest.raises(InputError, match="lower the passes"):
        cross_validate(*clouds(600, 500, 2), passes=10_000)
