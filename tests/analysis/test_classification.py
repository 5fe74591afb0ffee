"""A classification on a table: the doubts about a new row, the map, and the second opinion."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from regression import read_table
from regression.analysis import regions
from regression.analysis.classification import Classification
from regression.analysis.learning import Learning
from regression.classify.methods import METHODS
from regression.descent import logistic
from regression.explain.classifying import specimens
from regression.linear.terms import Terms
from regression.tables import select_classes
from regression.validation.plan import Plan
from tests.classify.test_classifiers import clouds
from tests.files import as_csv


def classify(X, labels, method="lda", **options):
    names = [f"m{j}" for j in range(len(X[0]))]
    rows = [[*x, f"c{label}"] for x, label in zip(np.asarray(X).tolist(), labels, strict=True)]
    data = select_classes(read_table(as_csv([[*names, "kind"], *rows]).encode()), "kind", names)
    return Classification(data, Plan(method, **options))


def warning(study, row):
    return specimens.warning(study, study.answer(np.array([row], float)), 0, "flower")


@pytest.mark.parametrize("method", METHODS)
def test_strange_rows_are_found_by_distance(iris, method):
    study = classify(*iris, method)
    assert "this combination" in warning(study, [7.9, 4.4, 1.0, 0.1])
    assert "check the units" in warning(study, [59, 30, 42, 15])
    answers = study.answer(iris[0])
    assert not answers.strange.any() and not answers.outside.any()


@pytest.mark.parametrize("wild", [None, 250, -1, -40])
@pytest.mark.parametrize("width", [0, -0.2, 3.2])
def test_a_value_outside_its_range_is_named_despite_a_wild_cell(iris, width, wild):
    X = iris[0].copy()
    X[70, 3] = wild or X[70, 3]
    said = warning(classify(X, iris[1]), [5, 3.4, 1.5, width])
    assert f"“m3” is {width}, where " in said and "from 0.1 to 2.5" in said


def test_an_unusual_row_keeps_its_class_in_a_file(iris):
    study, X = classify(*iris), np.array([[7.7, 3, 6.5, 3.4], [7.7, 3, 65, 2.3]])
    assert study.answer(X).outside.any(axis=1).all()
    assert list(study.refusals(X)) == [1]


@pytest.mark.parametrize(("rows", "columns"), [(12, 2), (30, 100), (100, 30), (500, 5)])
def test_ordinary_new_rows_are_rarely_called_strange(rows, columns):
    X, labels = clouds(rows + 500, columns, 2)
    assert classify(X[:rows], labels[:rows]).answer(X[rows:]).strange.mean() < 0.03


def test_a_hopeless_method_gives_no_second_opinion(iris):
    X, labels = load_digits(return_X_y=True)
    study = classify(X[:1200], labels[:1200])
    answers = study.answer(X[1200:])
    assert study.second_opinion is None or study.second_opinion.method == "logistic"
    assert (answers.other_codes != answers.codes).mean() < 0.1
    assert classify(*iris, "rounded").second_opinion.method == "lda"


def test_runners_up_are_in_order_however_unlikely(iris):
    study = classify(*iris)
    said = specimens.evidence(study, study.answer(np.array([[7.9, 2, 9, 4]])), 0)
    assert said.index("virginica") < said.index("versicolor") < said.index("setosa")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("columns", "classes", "degree"), [(2, 2, 3), (2, 6, 1), (5, 3, 2)])
def test_the_map_is_the_model_on_complete_rows(method, columns, classes, degree):
    X, labels = clouds(300, columns, classes)
    study = classify(X, labels, method, terms=Terms(degree))
    sides = [regions.side(study, j, X[0]) for j in (1, 0)]
    cells = regions.grid(X[0], sides, (50, 40))
    scores = study.fitted.apply(cells).linear.reshape(1, -1, 40, 50)
    codes, _ = regions.boundaries(study.fitted.model, scores, 0.5, sides)
    row = np.r_[sides[1].cells(40)[7], sides[0].cells(50)[31], X[0, 2:]]
    assert_array_equal(cells[7 * 50 + 31], row)
    assert_array_equal(study.labelled.classes[codes.ravel()], study.fitted.predict(cells))


@pytest.mark.parametrize("threshold", [0.2, 0.5])
def test_the_border_lies_where_the_probability_is_the_threshold(threshold):
    X, labels = clouds(300, 2, 2)
    study = classify(X, labels, "logistic")
    sides = [regions.side(study, j, X[0]) for j in (0, 1)]
    scores = study.fitted.apply(regions.grid(X[0], sides, (30, 20))).linear.reshape(1, 1, 20, 30)
    [points] = regions.boundaries(study.fitted.model, scores, threshold, sides)[1]
    points = points[np.isfinite(points[:, 0])]
    peer = LogisticRegression(C=1e12, solver="newton-cg", tol=1e-10).fit(X, labels)
    assert len(points) > 20
    assert_allclose(peer.predict_proba(points)[:, 1], threshold, atol=0.005)


@pytest.mark.parametrize(("rows", "classes"), [(200, 2), (200, 4), (5000, 2)])
def test_descent_ends_at_the_optimum_of_the_rows_that_it_sees(rows, classes):
    study = classify(*clouds(rows, 3, classes), "logistic", penalty=2)
    learning = Learning(study.labelled, study.fitted)
    run, seen = logistic.run(learning.surface, learning.converging()), learning.data
    assert (run.status, learning.sampled) == ("converged", rows > 2000)
    peer = LogisticRegression(C=0.5, tol=1e-10).fit(scale(seen.X), seen.codes)
    [found] = study.fitted.model.probabilities(learning.scores(run.path[-1:], seen.X))
    assert_allclose(found.T, peer.predict_proba(scale(seen.X)), atol=2e-3)


def test_the_passes_are_the_same_before_and_after_the_long_run():
    first, second = (classify(*clouds(200, 3, 2), "logistic", threshold=0.3) for _ in range(2))
    second.long_run()
    assert_array_equal(first.validation().predicted, second.validation().predicted)
