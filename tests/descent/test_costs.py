import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn import metrics

from regression.descent import costs

rng = np.random.default_rng(0)
A, LABELS = rng.normal(size=(30, 4)), np.arange(30) % 3
CASES = {
    "squared error": (costs.squared_error, costs.squared_error_gradient, rng.normal(size=30)),
    "two classes": (costs.log_loss, costs.log_loss_gradient, (LABELS[None] == 1) * 1.0),
    "three classes": (costs.log_loss, costs.log_loss_gradient, np.eye(3)[LABELS].T),
}


@pytest.mark.parametrize("case", CASES)
def test_each_gradient_matches_finite_differences(case):
    cost, gradient, y = CASES[case]
    theta = np.random.default_rng(1).normal(size=(*y.shape[:-1], 4))
    slopes = approx_fprime(theta.ravel(), lambda t: cost(t.reshape(theta.shape), A, y, 30))
    assert_allclose(gradient(theta, A, y, 30).ravel(), slopes, atol=1e-6)


@pytest.mark.parametrize("case", ["two classes", "three classes"])
def test_the_log_loss_and_its_curvature(case):
    Y = CASES[case][2]
    theta = np.random.default_rng(1).normal(size=(len(Y), 4))
    expected = metrics.log_loss(Y.T, costs.probabilities(theta @ A.T).T)
    assert costs.log_loss(theta, A, Y, 30) == pytest.approx(expected)
    assert np.isfinite(costs.log_loss(1e6 * theta, A, Y, 30))

    def gradient(flat):
        return costs.log_loss_gradient(flat.reshape(-1, 4), A, Y, 30).ravel()

    slopes = approx_fprime(theta.ravel(), gradient)
    assert_allclose(costs.log_loss_hessian(theta, A, 30), slopes, atol=1e-6)
