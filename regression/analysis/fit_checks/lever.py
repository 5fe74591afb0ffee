"""One row that holds nearly all of an input's variation, so that no other can confirm its slope."""

import numpy as np

from regression.analysis.fit_checks.remedies import dropping
from regression.analysis.fit_checks.trial import Trial
from regression.checks import Ints
from regression.concerns import Concern, Remedy
from regression.linear.design import Factor
from regression.tables import FitData


def concern(data: FitData, trial: Trial, outliers: Ints) -> Concern | None:
    whole = trial.whole
    for k, ((factor, power), *more) in enumerate(whole.design.terms):
        if more or power > 1 or not factor.is_amount:
            continue
        column = whole.X[:, factor.column]
        low, high = factor(whole.X[[column.argmin(), column.argmax()]])
        span = (high - low) / whole.design.scales.get(factor, (0, 1))[1]
        if span**2 <= 0.99 * whole.rows * whole.deviations[k] ** 2:  # no row can hold so much
            continue
        squares = (factor(whole.X) - factor(whole.X).mean()) ** 2
        row = int(squares.argmax())
        if 1 / whole.rows + squares[row] / squares.sum() < 0.995 or row in outliers:
            continue
        name, line = data.names[factor.column], int(data.lines[row])
        sentence = f"Line {line} alone decides the slope of “{name}”"
        if np.ptp(np.delete(column, row)) == 0:
            sentence += f": every other row has {data.inputs[factor.column].show(column[row - 1])}."
            return Concern("outlier", sentence, dropping(whole, [name]))
        others = trial.without(np.append(outliers, row))
        if others and not others.perfect and not _shows_slope(others, factor):
            remedy = Remedy(f"Leave out line {line}", data.table.reading.leaving_out(line))
            return Concern("outlier", f"{sentence}: the other rows are too close to tell.", remedy)
    return None


def _shows_slope(trial: Trial, factor: Factor) -> bool:
    problem = trial.fit.problem
    own = [k for k, term in enumerate(problem.design.terms) if factor in dict(term)]
    return bool((trial.fit.p_values[problem.intercept :][own] < 0.01).any())
