"""Cross-validation against scikit-learn's `cross_val_score`, on the same splits."""

from functools import partial

import numpy as np
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks import simulated
from benchmarks.timing import compare, in_turn, race, seconds
from regression import cross_validate
from regression.checks import Floats, Ints

SOLVERS = ("lbfgs", "newton-cholesky")


def rounded_accuracy(model: LinearRegression, X: Floats, codes: Ints) -> float:
    return float((np.floor(model.predict(X) + 0.5).clip(0, 2) == codes).mean())


def closed_form(name: str, X: Floats, labels: Ints, passes: int, target: float) -> None:
    for method, model, scoring in (
        ("rounded", LinearRegression(), rounded_accuracy),
        ("lda", LinearDiscriminantAnalysis(), None),
    ):
        ours = partial(cross_validate, X, labels, method=method, passes=passes)
        splits = list(ours().splits)  # the peer is handed these ready made, outside its time
        race(
            f"{passes:,} passes on {name}, `{method}`",
            "`cross_val_score`",
            target,
            partial(lambda job: job().accuracies, ours),
            partial(cross_val_score, model, X, labels, cv=splits, scoring=scoring),
        )


def scaled_logistic(penalty: float, solver: str, tolerance: float = 1e-4) -> Pipeline:
    C = 1 / penalty if penalty else np.inf
    return make_pipeline(StandardScaler(), LogisticRegression(C=C, solver=solver, tol=tolerance))


def logistic(name: str, X: Floats, labels: Ints, passes: int, target: float) -> None:
    """Our time includes choosing λ, which the peer is told.

    The answers are checked against the peer run to its optimum. It is timed at its own tolerance,
    at which it stops short of that.
    """
    job = f"{passes:,} passes on {name}, `logistic`"
    ours = partial(cross_validate, X, labels, method="logistic", passes=passes)
    result = ours()
    [penalty] = set(result.penalties)
    peer = partial(cross_val_score, X=X, y=labels, cv=list(result.splits))
    exact = peer(scaled_logistic(penalty, "newton-cholesky", tolerance=1e-10))
    np.testing.assert_allclose(result.accuracies, exact, err_msg=job)
    jobs = [ours, *(partial(peer, scaled_logistic(penalty, solver)) for solver in SOLVERS)]
    our_time, *times = in_turn([partial(seconds, one) for one in jobs], 3)
    fastest, solver = min(zip(times, SOLVERS, strict=True))
    compare(job, f"`cross_val_score`, {solver}", target, our_time, fastest)


def run() -> None:
    """Adds its rows to the table that is being printed."""
    iris = load_iris(return_X_y=True)
    closed_form("iris", iris[0], iris[1], passes=1000, target=100)
    closed_form("100,000 x 20", *simulated.classes(100_000, 20), passes=20, target=3)
    logistic("iris", iris[0], iris[1], passes=1000, target=50)
    cancer = load_breast_cancer(return_X_y=True)
    logistic("breast cancer", cancer[0], cancer[1], passes=200, target=5)
    logistic("100,000 x 20, two classes", *simulated.classes(100_000, 20, 2), passes=20, target=5)
