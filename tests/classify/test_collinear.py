"""Start and end times, where only the short time between them tells the class."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal

from regression import cross_validate, fit_classifier
from regression.classify.methods import METHODS
from tests.classify.test_logistic import peer


def events(span, blur=10, cuts=(50,)):
    rng = np.random.default_rng(0)
    start, length = (1.7e9 + rng.uniform(0, span, 300)).round(), rng.uniform(0, 100, 300).round()
    labels = np.digitize(length + rng.normal(0, blur, 300), cuts)
    return np.c_[start, start + length], np.c_[start - 1.7e9, length], labels


@pytest.mark.parametrize("cuts", [(50,), (30, 60)])
@pytest.mark.parametrize("span", [3e7, 3e10])
@pytest.mark.parametrize("method", METHODS)
def test_they_are_classified_as_their_difference_is(method, span, cuts):
    X, plain, labels = events(span, cuts=cuts)
    ours, expected = (cross_validate(x, labels, method=method, folds=5) for x in (X, plain))
    assert expected.accuracy > 0.8
    assert_array_equal(ours.predicted, expected.predicted)
    scores = (fit_classifier(x, labels, method=method).scores(x) for x in (X, plain))
    assert_allclose(*scores, atol=1e-5)


@pytest.mark.parametrize("span", [3e7, 3e10])
def test_their_errors_are_those_of_statsmodels_on_the_difference(span):
    X, plain, labels = events(span)
    expected = sm.Logit(labels, sm.add_constant(plain / [span, 1])).fit(disp=0)
    back = np.array([[1, -1.7e9 / span, 0], [0, 1 / span, -1], [0, 0, 1]])
    model = fit_classifier(X, labels, method="logistic")
    assert_allclose(model.beta, back @ expected.params, rtol=1e-4)
    errors = np.sqrt(np.diag(back @ expected.cov_params() @ back.T))
    assert_allclose(model.standard_errors, errors, rtol=1e-4)


def test_a_penalty_that_separation_brings_is_on_the_columns_as_given():
    X, _, labels = events(3e7, blur=0)
    model = fit_classifier(X, labels, method="logistic")
    assert model.separated
    assert_allclose(model.probabilities(X), peer(X, labels, 1).predict_proba(X), atol=1e-7)


def test_a_difference_that_is_only_rounding_is_still_dependent():
    _, plain, labels = events(1)
    X = np.c_[plain[:, 1], (plain[:, 1] / 2.54).round(6)]
    assert fit_classifier(X, labels, method="logistic").dependent == [1]
