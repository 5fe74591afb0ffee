"""Each guided experiment: its link sets the page up, and the package bears its answer out."""

import numpy as np
import pytest

from pages.ui.home import EXPERIMENTS
from regression import cross_validate, fit_gradient_descent
from tests.files import sample_rows
from tests.pages.driving import verdict, visit

TOO_HIGH, FLAT, SCALING, NOISE, LUCKY, ORDER = EXPERIMENTS
HOURS, SCORE = np.array(sample_rows("students")[1:], float).T


def descend(experiment, **changes):
    link = experiment.settings
    options = {
        "learning_rate": float(link["rate"]),
        "iterations": int(link.get("iterations", 100)),
        "rule": link.get("rule", "batch"),
        "scale": link.get("scale") != "false",
        "batch_size": int(link.get("batch", 8)),
    }
    return fit_gradient_descent(HOURS, SCORE, **options | changes)


@pytest.mark.parametrize(
    ("experiment", "opening"),
    list(
        zip(
            EXPERIMENTS,
            ["Diverged", "Not finished", "Not finished", "Settled", "100%", "43.7%"],
            strict=True,
        )
    ),
)
def test_the_link_sets_the_page_up(experiment, opening):
    assert verdict(visit(f"pages/{experiment.page}.py", **experiment.settings)).startswith(opening)


def test_a_rate_too_high():
    run = descend(TOO_HIGH)
    assert f"below α = {run.stable_below:.0f}." in TOO_HIGH.answer
    errors = run.path - run.landscape.exact.theta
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
