"""One iteration written out with the run's own numbers: predict, error, average, step.

The gradient and the update here are the functions that descent runs, on the rows themselves.
"""

from collections.abc import Iterable
from itertools import chain, islice

import numpy as np

from regression.analysis.fit import Fit
from regression.checks import Floats, Ints
from regression.descent import fast_forward, loop
from regression.descent.costs import squared_error_gradient
from regression.descent.rules import RULES, update
from regression.descent.run import Descent
from regression.formats import precise

MOST_TERMS, MOST_ROWS, MOST_UPDATES = 6, 4, 3


def arithmetic(fit: Fit, run: Descent, iteration: int) -> list[str]:
    """The lines that take θ from `iteration - 1` to `iteration`."""
    surface, settings = run.surface, run.settings
    iterations = chain.from_iterable(loop.epochs(surface.m, settings))
    batches = next(islice(iterations, iteration - 1, None))
    theta, velocity = run.scaled_path[iteration - 1], _velocity(run, iteration - 1)
    rate = settings.learning_rate / len(batches)

    lines = [*_meanings(run), f"θ = ({_few(map(precise, theta))}) before iteration {iteration}"]
    if len(batches) > 1:
        lines.append(
            f"Each row takes its share of the rate: α = {_n(settings.learning_rate)} / "
            f"{len(batches)} = {precise(rate)}"
        )
    for rows in batches[:MOST_UPDATES]:
        A, y = surface.design(rows), fit.problem.y[rows]
        gradient = surface.gradient(theta, A, y, len(rows))
        moved = update(theta, velocity, gradient, rate, settings.momentum)
        lines += ["", *_gradient(run, fit.data.lines, rows, A, theta, gradient)]
        lines += _step(theta, velocity, gradient, rate, settings.momentum, *moved)
        theta, velocity = moved
    if len(batches) > MOST_UPDATES:
        lines += ["", f"… and so on, through all {len(batches):,} rows."]
    return [
        *lines,
        "",
        f"θ = ({_few(map(precise, run.scaled_path[iteration]))}) after it",
        "The cost goes from {} to {}".format(*map(precise, run.costs[iteration - 1 :][:2])),
        f"In the data's units:  {fit.equation(run.path[iteration], MOST_TERMS)}",
    ]


def _velocity(run: Descent, iterations: int) -> Floats:
    """After this many iterations: the last update's step."""
    path, settings = run.scaled_path, run.settings
    if not (iterations and settings.momentum):
        return np.zeros_like(path[0])
    if not RULES[settings.rule].sweeps:
        return path[iterations] - path[iterations - 1]
    sweep = fast_forward.iteration(run.surface, settings)
    z = np.linalg.matrix_power(sweep, iterations) @ fast_forward.state(path[0], settings)
    return z[len(path[0]) : -1]


def _meanings(run: Descent) -> list[str]:
    surface, lines = run.surface, ["x0 = 1"]
    for j, name in enumerate(run.terms[: MOST_TERMS - 1], 1):
        if not surface.scale:
            lines.append(f"x{j} = {name}")
        elif run.problem.design.curved:
            lines.append(f"x{j} = {name}, made uncorrelated with those above, and scaled")
        else:
            shift, stretch = surface.to_data_units[[0, j], j]
            lines.append(f"x{j} = ({name} − {_n(-shift / stretch)}) / {_n(1 / stretch)}")
    return [*lines, f"y = {run.problem.y_name}"]


def _gradient(
    run: Descent, lines: Ints, rows: Ints, A: Floats, theta: Floats, gradient: Floats
) -> list[str]:
    y, m = run.problem.y[rows], len(rows)
    predictions = A @ theta
    shown = list(zip(lines[rows[:MOST_ROWS]], A, predictions, y, strict=False))
    others = [f"  … and the other {m - MOST_ROWS:,} rows"] * (m > MOST_ROWS)
    means = squared_error_gradient(theta, A, y, m)

    said = ["1. Predict:  ŷ = θ0 × x0 + θ1 × x1" + " + …" * (len(theta) > 2)]
    for line, a, prediction, _ in shown:
        products = (f"{_n(t)} × {_n(x)}" for t, x in zip(theta, a, strict=True))
        said.append(f"  line {line}: ŷ = {_few(products, ' + ')} = {precise(prediction)}")
    said += [*others, "2. Error:  ŷ − y"]
    said += [f"  line {k}: error = {_n(p)} − {_n(t)} = {precise(p - t)}" for k, _, p, t in shown]
    said += [*others, "3. Average:  gj = mean(error × xj)"]
    for j, mean in enumerate(means[:MOST_TERMS]):
        terms = [f"{_n(p - t)} × {_n(a[j])}" for _, a, p, t in shown]
        total = f" + …) / {m} = {_n(mean * m)}" if others else ")"
        said.append(f"  g{j} = ({' + '.join(terms)}{total} / {m} = {precise(mean)}")
    if run.problem.penalty:
        said.append("   Add the penalty's pull towards 0:")
        pairs = zip(range(MOST_TERMS), means, gradient, strict=False)
        said += [f"  g{j} = {_n(g)} + {_n(full - g)} = {precise(full)}" for j, g, full in pairs]
    return said


def _step(
    theta: Floats,
    velocity: Floats,
    gradient: Floats,
    rate: float,
    momentum: float,
    new_theta: Floats,
    new_velocity: Floats,
) -> list[str]:
    rule = "vj = β × vj − α × gj, then θj = θj + vj" if momentum else "θj = θj − α × gj"
    lines = [f"4. Step:  {rule}"]
    for j in range(min(len(theta), MOST_TERMS)):
        step = f"− {_n(rate)} × {_n(gradient[j])}"
        if momentum:
            kept = f"{_n(momentum)} × {_n(velocity[j])}"
            lines.append(f"  v{j} = {kept} {step} = {precise(new_velocity[j])}")
            step = f"+ {_n(new_velocity[j])}"
        lines.append(f"  θ{j} = {_n(theta[j])} {step} = {precise(new_theta[j])}")
    return lines


def _few(items: Iterable[str], between: str = ", ") -> str:
    first = list(islice(items, MOST_TERMS + 1))
    return between.join(first[:MOST_TERMS] + ["…"] * (len(first) > MOST_TERMS))


def _n(value: float) -> str:
    return f"({precise(value)})" if value < 0 else precise(value)
