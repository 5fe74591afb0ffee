import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, scale

from regression.descent import logistic
from regression.descent.settings import Settings
from regression.explain.descent import logistic_verdict


def surface(classes, degree=1, penalty=1.0, seed=0):
    rng = np.random.default_rng(seed)
    labels = np.arange(90) % classes
    X = 3 + rng.normal(size=(90, 2)) + 1.5 * rng.normal(size=(classes, 2))[labels]
    Z = scale(PolynomialFeatures(degree, include_bias=False).fit_transform(X))
    peer = LogisticRegression(C=1 / penalty, solver="newton-cg", tol=1e-12).fit(Z, labels)
    Y = np.eye(classes)[labels][:, classes == 2 :]
    optimum = np.vstack([peer.intercept_, peer.coef_.T])
    return logistic.LogLoss(Z, Y, penalty, optimum, degree > 1), Z, peer.predict_proba(Z)


def chances(theta, Z):
    scores = theta[0] + Z @ theta[1:]
    return softmax(scores, axis=1) if scores.shape[1] > 1 else expit(np.c_[-scores, scores])


@pytest.mark.parametrize("classes", [2, 3])
def test_the_path_is_the_textbook_loop(classes):
    cost, Z, _ = surface(classes)
    theta, velocity, A = np.zeros((3, len(cost.Y))), 0, np.c_[np.ones(90), Z]
    for _ in range(20):
        errors = chances(theta, Z)[:, classes == 2 :] - cost.Y.T
        velocity = 0.5 * velocity - 0.3 * (A.T @ errors + [[0], [1], [1]] * theta) / 90
        theta = theta + velocity
    run = logistic.run(cost, Settings(0.3, 20, momentum=0.5))
    assert_allclose(run.path[-1], theta)
    assert run.costs[0] == pytest.approx(np.log(classes))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("classes", "degree"), [(2, 1), (2, 4), (4, 1), (3, 2)])
def test_the_first_settings_reach_scikit_learns_probabilities(classes, degree, seed):
    cost, Z, expected = surface(classes, degree, seed=seed)
    run = logistic.run(cost, logistic.converging(cost))
    assert logistic_verdict(run).startswith("Converged")
    assert_allclose(chances(run.path[-1], Z), expected, atol=1e-3)


@pytest.mark.parametrize("rate", [0.001, 0.1, 3, 10, 30, 100, 1e4])
@pytest.mark.parametrize("classes", [2, 3])
def test_statuses_hold_when_run_on_and_advice_converges(classes, rate):
    cost, Z, expected = surface(classes)
    run = logistic.run(cost, Settings(rate, 20))
    longer = logistic.run(cost, Settings(rate, 2000))
    if run.status == "unfinished":
        assert longer.cost < run.cost
    elif run.status != "converged":
        assert np.abs(chances(longer.path[-1], Z) - expected).max() > 1e-3
    better = logistic.run(cost, logistic.advise(run) or run.settings)
    assert_allclose(chances(better.path[-1], Z), expected, atol=1e-3)
