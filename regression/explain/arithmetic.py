"""One iteration written out with the run's own numbers, to be checked on a calculator.

The sums here are done afresh from the rows, the slow way, and land where the fast path did.
"""

import numpy as np

from regression.checks import Floats
from regression.descent import rules
from regression.descent.run import Descent
from regression.explain.fit import Fit
from regression.formats import precise

MOST_TERMS = 6
MOST_ROWS = 8


def arithmetic(fit: Fit, run: Descent, iteration: int) -> list[str]:
    """The lines that take θ from `iteration - 1` to `iteration`."""
    land = run.landscape
    before, after = land.from_data_units(run.path[iteration - 1 : iteration + 1])
    lines = [
        f"x{j} = ({name} − {_n(shift)}) / {_n(unit)}" if land.scale else f"x{j} = {name}"
        for j, name, shift, unit in zip(
            range(1, MOST_TERMS), fit.data.names, land.shift, land.unit, strict=False
        )
    ]
    lines += [
        f"y = {fit.data.target.name}",
        f"θ = {_vector(before)} before iteration {iteration}",
        "",
    ]
    if run.recipe.rule == "row":
        lines += _sweep(fit, run, before)
    else:
        errors, gradient = (
            _batch_gradient(run, before)
            if run.recipe.rule == "batch"
            else _minibatch_gradient(fit, run, before, iteration)
        )
        lines += [*errors, "", "Step against the gradient:  θj ← θj − α × gj"]
        lines += [
            f"  θ{j} = {_n(theta)} − {_n(run.learning_rate)} × {_n(slope)}"
            f" = {precise(theta - run.learning_rate * slope)}"
            for j, theta, slope in zip(range(MOST_TERMS), before, gradient, strict=False)
        ]
    return [
        *lines,
        "",
        f"θ = {_vector(after)} after it",
        "The cost goes from {} to {}".format(*map(precise, run.costs[iteration - 1 :][:2])),
        f"In the data's units:  {fit.equation(run.path[iteration], MOST_TERMS)}",
    ]


def _batch_gradient(run: Descent, theta: Floats) -> tuple[list[str], Floats]:
    land = run.landscape
    A = land.augmented[:, :-1]
    means, targets = A[:, :MOST_TERMS].T @ A / land.rows, land.y @ A[:, :MOST_TERMS] / land.rows
    if land.scale:
        means = means.round(12)  # the mean of a standardised column is 0, not 1e-17
    gradient = means @ theta - targets
    lines = [
        f"The gradient, from means over all {land.rows:,} rows (x0 is 1):",
        "  gj = θ0 × mean(xj·x0) + θ1 × mean(xj·x1) + … − mean(xj·y)",
    ]
    lines += [
        f"  g{j} = {_products(theta, row)} − {_n(target)} = {precise(slope)}"
        for j, (row, target, slope) in enumerate(zip(means, targets, gradient, strict=True))
    ]
    return lines, gradient


def _minibatch_gradient(
    fit: Fit, run: Descent, theta: Floats, iteration: int
) -> tuple[list[str], Floats]:
    land, recipe = run.landscape, run.recipe
    *_, last = rules.minibatches(land.rows, recipe.batch_size, iteration, recipe.seed, 1000)
    rows = last[-1]
    A = land.design(land.X[rows])
    errors = A @ theta - land.y[rows]
    gradient = errors @ A / len(rows)
    lines = [f"The errors of this batch's {len(rows):,} rows:"]
    lines += [_error(fit, row, theta, a) for row, a in zip(rows[:MOST_ROWS], A, strict=False)]
    lines += ["  …"] * (len(rows) > MOST_ROWS) + ["", "The gradient (x0 is 1):"]
    lines += [
        f"  g{j} = mean(error × x{j}) = {precise(g)}" for j, g in enumerate(gradient[:MOST_TERMS])
    ]
    return lines, gradient


def _sweep(fit: Fit, run: Descent, theta: Floats) -> list[str]:
    land = run.landscape
    eta = run.learning_rate / land.rows
    lines = [
        "After each row:  θj ← θj − (α / m) × error × xj,  where x0 is 1",
        f"  α / m = {_n(run.learning_rate)} / {land.rows} = {precise(eta)}",
    ]
    for row, a in enumerate(land.design(land.X[:3])):
        error = a @ theta - land.y[row]
        moved = theta - eta * error * a
        lines += ["", _error(fit, row, theta, a)]
        lines += [
            f"    θ{j} = {_n(theta[j])} − {_n(eta)} × {_n(error)} × {_n(a[j])}"
            f" = {precise(moved[j])}"
            for j in range(min(land.size, MOST_TERMS))
        ]
        theta = moved
    return lines + ["", f"  … and so on, through all {land.rows:,} rows."] * (land.rows > 3)


def _error(fit: Fit, row: int | np.integer, theta: Floats, a: Floats) -> str:
    y = fit.data.y[row]
    return (
        f"  line {fit.data.lines[row]}: error = {_products(theta, a)} − {_n(y)}"
        f" = {precise(a @ theta - y)}"
    )


def _products(theta: Floats, values: Floats) -> str:
    terms = [f"{_n(t)} × {_n(v)}" for t, v in zip(theta[:MOST_TERMS], values, strict=False)]
    return " + ".join(terms + ["…"] * (len(theta) > MOST_TERMS))


def _vector(theta: Floats) -> str:
    return f"({', '.join([*map(precise, theta[:MOST_TERMS])] + ['…'] * (len(theta) > MOST_TERMS))})"


def _n(value: float) -> str:
    return f"({precise(value)})" if value < 0 else precise(value)
