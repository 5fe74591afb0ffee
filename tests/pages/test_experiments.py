"""Each guided experiment: its link sets the page up, and the package bears its answer out."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from pages.ui.home import EXPERIMENTS, classes_preview
from regression import cross_validate, fit_gradient_descent
from regression.validation.splits import k_fold
from tests.descent.plain import misses, plain_loop
from tests.files import sample_rows
from tests.live import ROOT
from tests.pages.driving import figures, verdict, visit


def asking(words):
    return next(experiment for experiment in EXPERIMENTS if words in experiment.question)


TOO_HIGH, FLAT, SCALING = map(asking, ("higher learning rate", "is flat", "scaling do"))
MOMENTUM, NOISE, OVERFIT, RIDGE = map(asking, ("momentum", "mini-batch", "predict better", "tamed"))
SIMPSON, LUCKY, ORDER = map(asking, ("bills", "Two passes", "order of the classes"))
THRESHOLD, CURVED = map(asking, ("a good one", "curved boundary"))
HOURS, SCORE = np.array(sample_rows("students")[1:], float).T


def descend(experiment, **changes):
    link = experiment.settings
    options = {
        "learning_rate": float(link["rate"]),
        "iterations": int(link.get("iterations", 100)),
        "rule": link.get("rule", "batch"),
        "scale": link.get("scale") != "false",
        "momentum": float(link.get("momentum", 0)),
        "batch_size": int(link.get("batch", 8)),
    }
    return fit_gradient_descent(HOURS, SCORE, **options | changes)


@pytest.mark.parametrize(
    ("experiment", "opening"),
    [
        (TOO_HIGH, "Diverged"),
        (FLAT, "Not finished"),
        (SCALING, "Not finished"),
        (NOISE, "Settled"),
        *((experiment, "Converged") for experiment in (MOMENTUM, OVERFIT, RIDGE, SIMPSON)),
        (LUCKY, "“species” is predicted 100%"),
        (ORDER, "“species” is predicted 43.7%"),
        (THRESHOLD, "“defaulted” is predicted 88.0% right on unseen rows, but only 39.3%"),
        (CURVED, "Converged"),
    ],
)
def test_the_link_sets_the_page_up(experiment, opening):
    assert verdict(visit(f"pages/{experiment.page}.py", **experiment.settings)).startswith(opening)


def test_a_rate_too_high():
    run = descend(TOO_HIGH)
    assert f"below α = {run.stable_below:.0f}." in TOO_HIGH.answer
    errors = run.path - run.surface.exact.theta
    assert errors[5] == pytest.approx(-2 * errors[4])
    assert run.costs[5] / run.costs[4] == pytest.approx(4, abs=0.01)


def test_the_flat_curve():
    run, (slope, intercept) = descend(FLAT), np.polyfit(HOURS, SCORE, 1)
    best = ((intercept + slope * HOURS - SCORE) ** 2).mean() / 2
    assert run.costs[10] < 1.01 * run.cost
    assert f"{run.cost / best - 1:.0%} above the best" in FLAT.answer
    assert f"slope of {run.coefficients[0]:.2f} where the exact fit has {slope:.2f}" in FLAT.answer


def test_scaling():
    run, A = descend(SCALING), np.column_stack([np.ones(100), HOURS])
    assert f"about {round(np.linalg.cond(A.T @ A), -3):,.0f}" in SCALING.answer
    assert 0.8 * run.stable_below < run.learning_rate < run.stable_below
    assert f"after {run.iterations:,} iterations" in SCALING.answer
    assert run.status == "unfinished"
    assert descend(SCALING, scale=True, learning_rate=0.1, iterations=100).status == "converged"
    assert descend(SCALING, scale=True, learning_rate=1, iterations=1).status == "converged"


def test_momentum():
    for momentum, length in ((0, 150_000), (0.99, 3000)):
        path, _ = plain_loop(HOURS, SCORE, descend(MOMENTUM, momentum=momentum).settings, length)
        needed = np.flatnonzero(misses(HOURS, SCORE, path) > 1e-3)[-1] + 1
        assert f"about {float(f'{needed:.3g}'):,.0f} " in MOMENTUM.answer


def typical_miss(degree, penalty=0):
    """On the page's own folds, by scikit-learn."""
    x, y = np.array(sample_rows("crop")[1:], float).T
    x = x[:, None] if penalty else (x[:, None] - 5) / 5
    model = Ridge(penalty, solver="svd")
    model = make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler(), model)
    return np.sqrt(((cross_val_predict(model, x, y, cv=list(k_fold(24, 10))) - y) ** 2).mean())


def test_overfitting_and_ridge():
    assert f"from {typical_miss(4):.1f} to {typical_miss(12):.0f}." in OVERFIT.answer
    assert f"from {typical_miss(12):.0f} to {typical_miss(12, 0.01):.1f}." in RIDGE.answer
    assert f"misses by {typical_miss(12, 100):.1f}." in RIDGE.answer


def test_simpsons_paradox():
    penguins = pd.read_csv(ROOT / "data" / "penguins.csv")
    for more in ("", " + species"):
        slope = smf.ols(f"bill_depth_mm ~ bill_length_mm{more}", penguins).fit().params.iloc[-1]
        assert f"{slope:+.2f}" in SIMPSON.answer


def test_minibatch_noise():
    assert (descend(NOISE).status, descend(NOISE, batch_size=100).status) == (
        "settled",
        "converged",
    )


def test_a_lucky_split(iris):
    options = {"method": "rounded", "stratify": False, "seed": int(LUCKY.settings["seed"])}
    long = cross_validate(*iris, passes=1000, **options)
    assert cross_validate(*iris, **options).accuracy == 1
    assert 0.96 < long.accuracy < 0.97
    assert f"about {long.spread[0]:.0%}" in LUCKY.answer


def test_a_wrong_class_order(iris):
    def accuracy(**options):
        return f"about {cross_validate(*iris, passes=100, stratify=False, **options).accuracy:.0%}"

    wrong = accuracy(
        method="rounded", order=[ORDER.settings["order"], "Iris-setosa", "Iris-virginica"]
    )
    assert f"from {accuracy(method='rounded')} to {wrong}" in ORDER.answer
    assert ORDER.answer.endswith(f"{accuracy(method='lda')}.")


def on_the_pages_folds(sample, model):
    """Each row's true class and its unseen probability, by scikit-learn."""
    rows = np.array(sample_rows(sample)[1:])
    X, y = rows[:, :2].astype(float), np.unique(rows[:, 2], return_inverse=True)[1]
    folds = list(k_fold(len(y), 5, strata=y))
    return y == 1, cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]


def test_the_threshold():
    y, p = on_the_pages_folds("loans", LinearDiscriminantAnalysis())
    assert f"{((p > 0.5) == y).mean():.0%} right" in THRESHOLD.question
    assert f"no is {1 - y.mean():.0%} right" in THRESHOLD.answer
    assert f"only {(p[y] > 0.5).mean():.0%} of" in THRESHOLD.answer
    assert f"0.15 finds {(p[y] > 0.15).mean():.0%}" in THRESHOLD.answer
    assert f"falls to {((p > 0.15) == y).mean():.0%}" in THRESHOLD.answer


@pytest.mark.parametrize(("degree", "words"), [(1, "degree 1 gets"), (2, "an oval:")])
def test_a_curved_boundary(degree, words):
    peer = LogisticRegression(C=1e12, solver="newton-cg", tol=1e-10)
    y, p = on_the_pages_folds(
        "kiln", make_pipeline(StandardScaler(), PolynomialFeatures(degree), peer)
    )
    assert f"{words} {((p > 0.5) == y).mean():.1%}" in CURVED.answer


@pytest.mark.parametrize(
    ("degree", "penalty", "words"),
    [
        (2, 0, "bend a boundary"),
        (5, 0, "overfit"),
        (5, 0.001, "tames them"),
        (5, 1, "underfits"),
    ],
)
def test_the_lesson_on_the_kiln_quotes_the_page(degree, penalty, words):
    link = CURVED.settings | {"degree": str(degree), "penalty": str(penalty)}
    app = visit(f"pages/{CURVED.page}.py", **link)
    accuracy = re.search(r"[\d.]+%", figures(app)["Answer"])[0]
    assert f"{words} ({accuracy}" in (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
    assert not any("Keep the penalty" in button.label for button in app.button)


def test_the_preview_names_each_class_once_by_its_own_marker():
    named = [trace for trace in classes_preview().traces if trace["showlegend"]]
    assert [trace["name"] for trace in named] == [
        "Iris-setosa",
        "Iris-versicolor",
        "Iris-virginica",
    ]
    assert len({trace["marker"]["symbol"] for trace in named}) == 3
