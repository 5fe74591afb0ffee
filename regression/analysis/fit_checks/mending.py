"""The terms that mend a curve: of a power, a log, categories or months, the best on unseen rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from regression import limits
from regression.analysis.fit_checks import curve
from regression.analysis.fit_checks.trial import Trial
from regression.concerns import Concern, Remedy
from regression.formats import quoted
from regression.linear.terms import Terms

PRICE = 0.03  # each further power must cut the error by this share, so that the simple wins a tie
ROUNDS = 5


@dataclass(frozen=True, eq=False)
class Bend:
    inputs: list[int]
    mended: Trial  # with the best terms found, which are the old ones if none helps
    remains: bool  # whether the mended fit still misses a curve


def find(trial: Trial) -> Bend | None:
    """Mends the strongest curve, and looks again: one input's curve can show in another."""
    inputs: list[int] = []
    bent = curve.bent_inputs(trial)
    for _ in range(ROUNDS):
        if not (fresh := [j for j in bent if j not in inputs]):
            break
        inputs.append(fresh[0])
        if better := _best(trial, fresh[0]):
            trial, bent = better, curve.bent_inputs(better)
    return Bend(inputs, trial, bool(bent)) if inputs else None


def concern(bend: Bend, before: Trial) -> Concern:
    whole, old, new = before.whole, before.terms, bend.mended.terms
    names = [whole.design.inputs[j].name for j in bend.inputs]
    codes = [name for name in new.categories if name not in old.categories]
    seasons = [name for name in new.seasons if name not in old.seasons]
    logs = [name for name in new.logs if name not in old.logs]
    if names == codes:
        sentence = (
            f"“{whole.target}” does not move in equal steps with {quoted(codes)}, whose values "
            "may be codes, not amounts."
        )
    elif names == seasons:
        sentence = (
            f"“{whole.target}” changes with the month of {quoted(names)}, which the fit misses."
        )
    else:
        sentence = f"“{whole.target}” follows a curve in {quoted(names)} that the fit misses."

    steps = [f"take the log of {quoted(logs)}"] * bool(logs)
    steps += [f"use degree {new.degree}"] * (new.degree != old.degree)
    for name, power in new.powers:
        if (name, power) not in old.powers:
            steps.append(
                f"add {'the square' if power == 2 else f'powers up to {power}'} of “{name}”"
            )
    steps += [f"treat {quoted(codes)} as categories"] * bool(codes)
    steps += [f"add the month of {quoted(seasons)}"] * bool(seasons)
    if not steps:
        return Concern("curve", f"{sentence} No power or log does better on unseen rows.")
    action = ", and ".join(filter(None, [", ".join(steps[:-1]), steps[-1]]))
    settings = new.changes_from(old)
    if len(steps) > 2:  # too long for a button
        sentence, action = f"{sentence} To follow it, {action}.", "Use those terms"
    if bend.remains:
        sentence += " The best terms on offer follow only part of it."
    return Concern("curve", sentence, Remedy(action[0].upper() + action[1:], settings))


def _best(trial: Trial, j: int) -> Trial | None:
    """The best of those that leave no curve in this input; failing that, the best."""
    now = unseen_error(trial)
    tried = ((trial.changed(terms=terms), price) for terms, price in _candidates(trial, j))
    scored = [(unseen_error(one), price, one) for one, price in tried if one]
    scored.sort(key=lambda entry: entry[0] * (1 + entry[1]))
    better = [one for error, _, one in scored if error * (1 + PRICE) < now]
    clearing = (one for one in better if not curve.bent_inputs(one, [j]))
    return next(clearing, better[0] if better else None)


def _candidates(trial: Trial, j: int) -> Iterator[tuple[Terms, float]]:
    """Each with its price. Whatever is offered must be possible on every row of the table."""
    whole, terms = trial.whole, trial.terms
    one, x = whole.design.inputs[j], whole.X[:, j]
    log_x = one.kind == "number" and one.name not in terms.logs and x.min() > 0
    log_y = whole.target not in terms.logs and whole.outcome.min() > 0
    if log_x:
        yield (logged := replace(terms, logs=(*terms.logs, one.name))), 0
        if other := trial.changed(terms=logged):
            yield from ((more, price + 4 * PRICE) for more, price in _powers(other, j))
    if log_y:
        yield replace(terms, logs=(*terms.logs, whole.target)), PRICE
    if log_x and log_y:
        yield replace(terms, logs=(*terms.logs, one.name, whole.target)), 2 * PRICE
    if one.kind == "date" and one.name not in terms.seasons:
        yield (seasonal := replace(terms, seasons=(*terms.seasons, one.name))), PRICE
        if other := trial.changed(terms=seasonal):
            yield from ((more, price + 4 * PRICE) for more, price in _powers(other, j))
    yield from _powers(trial, j)

    most = min(limits.LEVELS, len(trial.rows) // 3)
    few = one.kind == "number" and len(seen := np.unique(x[trial.rows])) <= most
    if few and not (seen % 1).any() and len(np.unique(x)) <= most:
        plain = terms.within([name for name in terms.columns if name != one.name])
        degree = terms.degree if len(trial.amounts) > 1 else 1
        coded = replace(plain, degree=degree, categories=(*terms.categories, one.name))
        yield coded, PRICE / 2 if len(seen) == 3 else 1.5 * PRICE


def _powers(trial: Trial, j: int) -> Iterator[tuple[Terms, float]]:
    """The power with the least error for its price, and the one with the least error."""
    terms, name, x = trial.terms, trial.whole.design.inputs[j].name, trial.amounts[j]
    low = max(terms.degree, dict(terms.powers).get(name, 1)) + 1
    powers = np.arange(low, min(limits.DEGREE + 1, low + trial.freedom // 3, len(np.unique(x))))
    angle = np.arccos((2 * (x - x.min()) / np.ptp(x) - 1).clip(-1, 1))
    Q = curve.new_directions(trial, np.cos(np.outer(angle, powers)))  # Chebyshev's polynomials
    if not Q.shape[1]:
        return
    e = trial.fit.residuals
    left = e[:, None] - np.cumsum(Q * (Q.T @ e), axis=1)
    slack = np.maximum(trial.slack[:, None] - np.cumsum(Q**2, axis=1), 1e-9)
    errors = ((left / slack)[trial.slack > 1e-6] ** 2).sum(axis=0)
    prices = PRICE * np.arange(1, len(errors) + 1)
    for k in sorted({int(np.argmin(errors * (1 + prices))), int(np.argmin(errors))}):
        if len(trial.amounts) == 1 and not terms.powers:
            yield replace(terms, degree=int(powers[k])), prices[k]
        else:
            raised = {**dict(terms.powers), name: int(powers[k])}
            yield replace(terms, powers=tuple(raised.items())), prices[k]


def unseen_error(trial: Trial) -> float:
    """Leave-one-out, in y's own units. A row that alone fixes a coefficient is not scored."""
    problem, free = trial.fit.problem, trial.slack > 1e-6
    predicted = problem.in_y_units(problem.y - trial.fit.residuals / trial.slack)
    with np.errstate(over="ignore"):
        return max(
            float(np.mean((problem.outcome - predicted)[free] ** 2)), 1e-20 * problem.outcome.var()
        )
