import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression

from regression import InputError, cross_validate, fit_classifier, limits
from regression.classify.labelled import Labelled
from regression.classify.methods import METHODS
from regression.linear.terms import Terms
from regression.validation import splits
from regression.validation.long_run import long_plan
from regression.validation.loop import validate
from regression.validation.plan import Plan
from tests.classify.test_classifiers import clouds

CLOSED = ["rounded", "lda"]
SCHEMES = [{"passes": 1}, {"passes": 7}, {"passes": 7, "stratify": False}, {"folds": 7}]


@pytest.mark.parametrize(("method", "right"), [("rounded", 144), ("lda", 147)])
def test_leave_one_out_on_iris(iris, method, right):
    assert cross_validate(*iris, method=method, folds=150).accuracies.sum() == right


def test_the_long_run_on_iris(iris):
    rounded, lda = (cross_validate(*iris, method=m, passes=5000, stratify=False) for m in CLOSED)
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
@pytest.mark.parametrize("method", CLOSED)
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
    iterative = METHODS[method].iterative
    scheme, rtol = scheme | {"penalty": 1 if iterative else None}, 1e-5 if iterative else 1e-10
    before = cross_validate(X, labels, method=method, **scheme)
    spoiled = X.copy()
    spoiled[before.test_rows[0][0]] = 999999999
    after = cross_validate(spoiled, labels, method=method, **scheme)
    assert_allclose(after.classifier(0).beta, before.classifier(0).beta, rtol=rtol)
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
        return cross_validate(*iris, split=0.85, stratify=stratify, **options).splits.tests[:2]

    assert_array_equal(tested(), tested(method="rounded", passes=3000))
    assert_array_equal(tested(), tested(order=np.unique(iris[1])[::-1].tolist()))
    assert not np.array_equal(tested(), tested(seed=1))


def test_tied_draws_still_give_the_right_count():
    draws, stratum = np.array([[0.5, 0.1, 0.5, 0.5]]), np.zeros(4, int)
    assert splits._lowest(draws, stratum, [np.arange(4)], np.array([2])).sum() == 2


@pytest.mark.parametrize("stratify", [True, False])
def test_rows_sorted_by_class_are_shuffled_into_folds(iris, stratify):
    assert cross_validate(*iris, folds=3, stratify=stratify).accuracy > 0.95


@pytest.mark.parametrize("method", METHODS)
def test_a_class_missing_from_training_is_a_mistake(method):
    X, labels = [0, 0.1, 1, 2, 2.1], ["a", "a", "b", "c", "c"]
    assert cross_validate(X, labels, method=method, folds=5).accuracies[2] == 0
    assert 2 not in cross_validate(X, labels, method=method, passes=20).splits.tests


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"split": 1}, "rows to test"),
        ({"split": 0.001}, "too few"),
        ({"split": 0.015}, "too few for 3 classes"),
        ({"passes": 0}, "from 1 to 10,000"),
        ({"passes": 10_001}, "10,000"),
        ({"folds": 1}, "folds"),
        ({"groups": [1, 2]}, "one value for each row"),
        ({"groups": ["a", None] * 75}, "group in row 2 is missing"),
        ({"threshold": 0.3}, "two classes"),
        ({"folds": 151}, "too few for 151 folds"),
    ],
)
def test_refusals(iris, options, cause):
    with pytest.raises(InputError, match=cause):
        cross_validate(*iris, **options)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("penalty", [0, 2])
@pytest.mark.parametrize("terms", [Terms(), Terms(degree=2), Terms(products=(("x", "town"),))])
@pytest.mark.parametrize("scheme", [{"passes": 12, "stratify": False}, {"folds": 4}], ids=str)
def test_each_pass_is_what_its_training_rows_alone_would_give(method, penalty, terms, scheme):
    """The reference level "a" and the level "d" have one row each, so some passes lack them."""
    X, labels = clouds(80, 2, 2, apart=0.4)
    towns = ["a", "d", *["b", "c"] * 39]
    frame = pd.DataFrame({"x": X[:, 0], "z": X[:, 1], "town": towns})
    options = {"method": method, "penalty": penalty, "terms": terms}
    result = cross_validate(frame, labels, **options, **scheme)
    options["penalty"] = fit_classifier(frame, labels, **options).penalty
    lacking = set()
    for k, (train, test) in enumerate(result.splits):
        alone = fit_classifier(frame.iloc[train], labels[train], **options)
        known, new = set(frame.town[train]), frame.iloc[test]
        lacking |= set(towns) - known
        new = new.assign(town=new.town.where(new.town.isin(known), min(known)))
        given = result.classifier(k).apply(result.data.X[test])
        assert_allclose(given.scores, alone.scores(new), atol=1e-3)
        assert_array_equal(result.predictions[k], alone.predict(new))
    assert lacking == {"a", "d"}


def test_no_test_value_reaches_the_terms():
    X, labels = clouds(14, 2, 2)  # so few rows that lda shrinks, which would show a moved centre
    before = cross_validate(X, labels, terms=Terms(degree=2))
    X[before.test_rows[0][0]] = 999999
    after = cross_validate(X, labels, terms=Terms(degree=2))
    assert before.classifier(0).shrinkage > 0
    assert_allclose(after.classifier(0).beta, before.classifier(0).beta, rtol=1e-8)


def test_a_pass_with_too_few_values_for_its_powers_still_runs():
    x, labels = [0, 0, 0, 1, 1, 1, 2], list("aaabbba")
    result = cross_validate(x, labels, folds=7, method="rounded", terms=Terms(degree=2))
    assert result.accuracies.tolist() == [1] * 6 + [0]


def test_the_cuts_are_those_between_the_classes_that_trained():
    result = cross_validate([0, 0.1, 1, 2, 2.1, 3], list("aabccd"), method="rounded", folds=6)
    cuts = [result.classifier(k).cuts.tolist() for k in (0, 2, 5)]
    assert cuts == [[0.5, 1.5, 2.5], [1, 2.5], [0.5, 1.5]]


@pytest.mark.parametrize("scheme", [{"passes": 50}, {"folds": 5}, {"folds": 240}], ids=str)
@pytest.mark.parametrize("method", METHODS)
def test_groups_take_away_the_skill_of_recognising_a_subject(method, scheme):
    rng, subject = np.random.default_rng(1), np.repeat(np.arange(30), 8)
    X = rng.normal(size=(30, 30))[subject] + rng.normal(0, 0.1, (240, 30))
    options = {"method": method, **scheme}
    assert cross_validate(X, subject % 2, **options).accuracy > 0.95
    grouped = cross_validate(X, subject % 2, groups=[f"s{k}" for k in subject], **options)
    assert grouped.accuracy < 0.7


@pytest.mark.parametrize("method", ["lda", "logistic"])
@pytest.mark.parametrize("scheme", [{"passes": 9}, {"folds": 7}], ids=str)
def test_roc_and_thresholds_agree_with_scikit_learn(monkeypatch, method, scheme):
    X, labels = clouds(120, 1, 2, apart=2)
    X = (X / X.std()).round(1)  # for ties
    result = cross_validate(X, labels, method=method, **scheme)
    direct = cross_validate(X, labels, method=method, threshold=0.2, **scheme)
    monkeypatch.delattr("regression.validation.loop.fit_stack")
    tests = result.test_rows
    chances = np.concatenate(
        [result.classifier(k).probabilities(X[test])[:, 1] for k, test in enumerate(tests)]
    )
    actual = labels[np.concatenate(tests)]
    assert result.auc == pytest.approx(metrics.roc_auc_score(actual, chances))
    expected = metrics.roc_curve(actual, chances, drop_intermediate=False)
    assert_allclose(result.roc.curve(most=10_000)[:2], expected[:2])

    moved = result.at_threshold(0.2)
    for confusion in (moved.confusion, direct.confusion, result.roc.confusion(0.2)):
        assert_array_equal(confusion, metrics.confusion_matrix(actual, chances > 0.2))
    assert_allclose(moved.accuracies, direct.accuracies)
    assert_array_equal(moved.classifier(1).predict(X[tests[1]]), direct.predictions[1])
    assert moved.balanced_accuracy == pytest.approx(
        metrics.balanced_accuracy_score(actual, chances > 0.2)
    )


@pytest.mark.parametrize("method", METHODS)
def test_a_long_run_begins_with_the_users_own_passes(iris, method):
    data, plan = Labelled.of(*iris), Plan(method, passes=5)
    long, own = validate(data, long_plan(data, plan)), validate(data, plan)
    part = long.first(5)
    assert len(long.accuracies) == 1000
    assert_array_equal(part.predicted, own.predicted)
    assert_allclose(part.classifier(4).beta, own.classifier(4).beta, rtol=1e-5)
    assert len(repr(long)) < 120


def test_folds_too_small_to_shuffle_are_their_own_long_run():
    data = Labelled.of([1, 2, 3, 4], list("abca"))
    assert len(validate(data, long_plan(data, Plan(folds=2))).accuracies) == 2


def test_limits_that_multiply_are_refused_together():
    with pytest.raises(InputError, match="lower the passes"):
        cross_validate(*clouds(600, 500, 2), passes=10_000)
