"""What the table's other columns would add, on unseen rows.

Columns are taken one at a time, the most helpful first, while each helps more than chance would.
The model with them is then validated as the user would get it.
"""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from regression import limits
from regression.analysis.fit_checks.collinear import INFLATED
from regression.analysis.fit_checks.trial import Trial, chance, ranks
from regression.checks import Floats, InputError
from regression.concerns import Concern, Remedy
from regression.formats import quoted
from regression.inputs import Input
from regression.linear.least_squares import solve
from regression.linear.problem import Problem
from regression.linear.terms import Terms
from regression.tables import FitData
from regression.validation.fits import on_rows, splits_for, validate

CHANCE = 0.004
MATTERS = 0.05  # in R² on unseen rows; or a fifth of that, if it halves the error
LEAK = 0.999  # a column that alone has this R² is most likely y in other units
MOST_GAPS = 0.2  # of the rows, lost to the new columns' gaps


@dataclass(frozen=True, eq=False)
class Spare:
    one: Input
    values: Floats  # on the trial's rows, with NaN for gaps

    @property
    def columns(self) -> Floats:
        """Standardised, with each gap at the mean."""
        x, gaps = self.values[:, None], np.isnan(self.values)
        columns = x == np.arange(1, len(self.one.levels)) if self.one.levels else x
        centred = np.where(gaps[:, None], 0, columns - columns[~gaps].mean(axis=0))
        lengths = np.linalg.norm(centred, axis=0)
        return centred[:, lengths > 0] / lengths[lengths > 0]


def can_check(data: FitData, trial: Trial) -> bool:
    return trial.freedom >= 12 and bool(data.spare)


def find(data: FitData, trial: Trial, outliers: bool) -> tuple[Concern, Trial | None] | None:
    """The concern, and the fit that its remedy makes of the trial's rows, without a penalty."""
    if not can_check(data, trial) or trial.perfect:
        return None
    chosen = _helpful(trial, _spares(data, trial))
    if not chosen:
        return None
    whole, added = trial.whole, np.column_stack([spare.values for spare in chosen])
    complete = ~np.isnan(added).any(axis=1)
    rows, terms = trial.rows[complete], _unmixed(trial)
    inputs = (*whole.design.inputs, *(spare.one for spare in chosen))
    X, groups = np.hstack([whole.X[rows], added[complete]]), data.groups
    try:
        splits = splits_for(len(rows), groups=None if groups is None else groups[rows])
        wider = Problem(
            X, whole.outcome[rows], inputs, whole.target, terms, whole.penalty, whole.intercept
        )
        before, after = (validate(p, splits).r_squared for p in (on_rows(whole, rows), wider))
        widened = Trial.first(solve(wider))
    except InputError:  # a model that would be refused is no advice
        return None
    gain = after - max(before, 0)
    if not (gain > MATTERS or (gain > MATTERS / 5 and gain > (1 - before) / 2)):
        return None

    names = [spare.one.name for spare in chosen]
    start = "below 0" if before < 0 else f"about {before:.2f}"
    end = "over 0.99" if after > 0.99 else f"{after:.2f}"
    where = " (outliers aside)" if outliers else ""
    if len(trial.rows) < 0.75 * whole.rows:
        where = f" (in a sample of {len(rows):,} rows)"
    sentence = (
        f"Adding {quoted(names, 4)} would raise R² on unseen rows from {start} to {end}{where}."
    )
    if not complete.all():
        sentence += " Rows with gaps there would be left out."
    if after > 0.99:
        them = "them" if len(names) > 1 else f"“{names[0]}”"
        sentence += f" Make sure that “{whole.target}” was not worked out from {them}."
    settings = {"x": (*data.names, *names), **terms.changes_from(whole.terms)}
    return Concern("unused_columns", sentence, Remedy(f"Add {quoted(names, 4)}", settings)), widened


def _spares(data: FitData, trial: Trial) -> list[Spare]:
    used = data.used
    if len(trial.rows) < len(data.y):
        used = np.zeros_like(used)
        used[np.flatnonzero(data.used)[trial.rows]] = True
    sample = replace(data, used=used)
    spares = (Spare(one, values) for values, one in map(sample.spare_values, data.spare))
    return [spare for spare in spares if np.isnan(spare.values).mean() <= MOST_GAPS]


def _helpful(trial: Trial, spares: list[Spare]) -> list[Spare]:
    fit = trial.fit
    blocks = {spare: spare.columns for spare in spares}
    leaks = [spare for spare in spares if _gives_away(spare, fit.problem)]
    blocks = {s: trial.unexplained(block) for s, block in blocks.items() if s not in leaks}
    e, freedom, size = fit.residuals, trial.freedom, trial.whole.size
    chosen: list[Spare] = []
    gaps = np.zeros(len(e), bool)
    while e @ e > 1e-9 * fit.total_squares:
        offers = []
        for spare, block in blocks.items():
            Q = _orthonormal(block)
            added, explained = Q.shape[1], float(((e @ Q) ** 2).sum())
            room = 0 < added < freedom / 2 and size + block.shape[1] <= limits.COLUMNS
            repeats = (block**2).sum() < block.shape[1] / INFLATED  # it would be collinear
            if room and explained > (MATTERS if repeats else 0.002) * fit.total_squares:
                noise = max(e @ e - explained, 1e-12 * explained) / (freedom - added)
                p = chance(explained / added / noise, added, freedom - added)
                if p < CHANCE / len(spares) and (gaps | np.isnan(spare.values)).mean() <= MOST_GAPS:
                    offers.append((noise, spare, Q))
        if not offers:
            break
        _, best, Q = min(offers, key=lambda offer: offer[0])
        chosen.append(best)
        size, freedom = size + blocks.pop(best).shape[1], freedom - Q.shape[1]
        e, gaps = e - Q @ (e @ Q), gaps | np.isnan(best.values)
        blocks = {spare: block - Q @ (Q.T @ block) for spare, block in blocks.items()}
    return chosen


def _orthonormal(block: Floats) -> Floats:
    """Without the directions that the model all but has."""
    squares, axes = np.linalg.eigh(block.T @ block)
    new = squares > 1e-4
    return block @ (axes[:, new] / np.sqrt(squares[new]))


def _gives_away(spare: Spare, problem: Problem) -> bool:
    """Whether the column rises or falls in step with y, as y in other units or its log does."""
    known = ~np.isnan(spare.values)
    x, y = spare.values[known], problem.outcome[known]
    if spare.one.kind != "number" or not np.ptp(x) or not np.ptp(y):
        return False
    return bool(
        max(np.corrcoef(x, y)[0, 1] ** 2, np.corrcoef(ranks(x), ranks(y))[0, 1] ** 4) > LEAK
    )


def _unmixed(trial: Trial) -> Terms:
    """The terms with a degree spelt out, so that it does not spread to the new columns."""
    terms, design = trial.whole.terms, trial.whole.design
    if terms.degree == 1:
        return terms
    names = {j: design.inputs[j].name for j in trial.amounts}
    raised = (term[0] for term in design.terms if len(term) == 1 and term[0][1] > 1)
    powers = {design.inputs[factor.column].name: power for factor, power in raised}
    products = dict.fromkeys([*terms.products, *combinations(names.values(), 2)])
    return replace(terms, degree=1, powers=tuple(powers.items()), products=tuple(products))
