"""Every status, forecast and piece of advice, against a loop that shares no code with them."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression import fit_gradient_descent
from regression.descent import advice
from regression.descent.rules import RULES
from regression.descent.run import run as run_with
from regression.descent.settings import ITERATIONS, MOMENTA, ladder
from regression.explain.descent import verdict, way_out
from tests.descent.plain import misses, plain_loop, problem
from tests.files import sample_rows

HOURS, SCORE = np.array(sample_rows("students")[1:], float).T


@st.composite
def choices(draw):
    return {
        "seed": draw(st.integers(0, 999)),
        "rule": draw(st.sampled_from(list(RULES))),
        "scale": draw(st.booleans()),
        "momentum": draw(st.sampled_from([0, 0, 0.5, 0.9])),
        "learning_rate": draw(st.sampled_from(ladder(-2, 1))),
        "iterations": draw(st.sampled_from([1, 7, 100, 400])),
        "batch_size": 3,
    }


def descended(options):
    seed = options["seed"]
    return fit_gradient_descent(*problem(10, 1 + seed % 2, seed), **options)


@settings(max_examples=150)
@given(choices())
def test_each_status_is_what_a_plain_loop_finds(options):
    run = descended(options)
    X, y, asked = run.problem.X, run.problem.y, run.settings.iterations
    path, costs = plain_loop(X, y, run.settings, asked + 2000)
    now, end, best = costs[asked], costs[-1000:], run.surface.exact.cost
    assert (run.status == "converged") == (misses(X, y, path)[asked] <= 1e-3)
    if run.status == "diverged":
        assert not end.max() < costs[:100].max() * (1 - 1e-6)
    elif run.status == "unfinished":
        assert np.median(end) < now
    elif run.status == "settled":
        assert np.isfinite(end).all()
        assert end.max() - best > 0.9 * (now - best) or np.abs(path[-1] - path[asked]).max() < 0.01


@settings(max_examples=80)
@given(choices())
def test_advice_is_within_the_controls_and_converges_in_a_plain_loop(options):
    run = descended(options)
    better, X, y = advice.advise(run), run.problem.X, run.problem.y
    assert (better is None) == (run.status == "converged")
    if better:
        assert better.learning_rate in advice.rates(run.surface.rescaled(better.scale), better.rule)
        assert better.iterations in ITERATIONS
        assert better.momentum in MOMENTA
        assert misses(X, y, plain_loop(X, y, better)[0][-1:]) <= 1e-3


@settings(max_examples=25)
@given(choices())
def test_advice_moves_one_control_if_one_would_do(options):
    run = descended(options)
    own, better = run.settings, advice.advise(run)
    if better and len(advice.changes(own, better)) > 1 and own.rule != "minibatch":
        single = [
            *(replace(own, learning_rate=rate) for rate in advice.rates(run.surface, own.rule)),
            replace(own, iterations=100_000),
            replace(own, scale=True),
            replace(own, rule="batch"),
        ]
        for other in (run_with(run.surface, trial) for trial in single):
            assert (
                other.status != "converged"
                or other.iterations_to_converge() is None
                or (other.iterations_to_converge() > other.iterations)
            )


@pytest.mark.parametrize("momentum", [0, 0.5, 0.9, 0.99])
@pytest.mark.parametrize("seed", range(4))
def test_the_forecast_is_when_a_plain_loop_arrives_for_good(seed, momentum):
    X, y = problem(20, 2, seed)
    run = fit_gradient_descent(X, y, learning_rate=0.02, iterations=1, momentum=momentum)
    far = misses(X, y, plain_loop(X, y, run.settings, 5000)[0]) > 1e-3
    assert run.iterations_to_converge() == np.flatnonzero(far)[-1] + 1


def students(rule="batch", rate=0.1, iterations=100, scale=True):
    return fit_gradient_descent(
        HOURS, SCORE, rule=rule, learning_rate=rate, iterations=iterations, scale=scale
    )


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (("minibatch", 2), "settled", "bouncing.* from 1,933 to 147"),
        (("minibatch", 1, 1), "unfinished", "still 2,380% above"),
        (("row", 0.03, 10_000, False), "settled", "17% above"),
        (("row", 1, 100, False), "diverged", "the first sweep overflows"),
        (("row", 110), "settled", "away from the minimum: the cost (rose|is .* rising)"),
        (("batch", 0.0002, 100_000, False), "unfinished", "about [0-9,]+ more iterations"),
        (("batch", 1e-6), "unfinished", "converges with a learning rate of 0.1\\.$"),
        (("row", 0.0001, 100, False), "unfinished", "converges with scaling and "),
        (("batch", 2), "diverged", "never shrinks"),
        (("batch", 10, 1000), "diverged", "overflows in iteration 130, so the run stops"),
    ],
)
def test_what_is_said_of_the_students(options, status, words):
    run = students(*options)
    better = advice.advise(run)
    assert run.status == status
    assert re.search(words, f"{verdict(run)} {way_out(run, better)}")
    assert misses(HOURS, SCORE, run_with(run.surface, better).path[-1:]) <= 1e-3


def test_when_nothing_converges_the_nearly_dependent_columns_are_named():
    rng = np.random.default_rng(0)
    x, other, noise = rng.normal(size=(3, 50))
    X = np.column_stack([x, other, x + 1e-6 * noise])
    run = fit_gradient_descent(X, X @ [3, 1, -1])
    assert (run.status, advice.advise(run)) == ("unfinished", None)
    assert "since “x1” and “x3” are nearly dependent" in way_out(run, None)


@pytest.mark.parametrize(
    ("rows", "columns", "seed", "momentum", "scale"),
    [(100, 1, 22, 0.9, False), (100, 2, 33, 0.99, True), (30, 2, 41, 0.5, False)],
)
def test_no_band_below_the_stable_rate_of_a_sweep_diverges(rows, columns, seed, momentum, scale):
    X, y = problem(rows, columns, seed)
    run = fit_gradient_descent(X, y, rule="row", momentum=momentum, scale=scale, iterations=1)
    for share in 0.3, 0.8, 0.9, 0.98:
        trial = replace(run.settings, learning_rate=share * run.stable_below)
        costs = plain_loop(X, y, trial, 200)[1]
        assert costs[100:].max() < 1.5 * costs[:100].max()
