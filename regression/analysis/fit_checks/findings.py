"""What the residuals show, once each fault has been told apart from those that it can imitate.

An outlier can fake a curve, and a curve an outlier; either can fake uneven scatter. So a curve is
sought without the outliers, the outliers are judged again by the mended curve, and the scatter
is measured last.
"""

from dataclasses import dataclass, replace

import numpy as np

from regression.analysis.fit_checks import curve, mending, outliers, scatter
from regression.analysis.fit_checks.trial import Trial, chance
from regression.checks import Ints


@dataclass(frozen=True, eq=False)
class Findings:
    outliers: Ints  # rows of the whole table
    rest: Trial  # the model without them
    bend: mending.Bend | None
    fan: scatter.Fan | None

    @property
    def mended(self) -> Trial:
        return self.bend.mended if self.bend else self.rest


def examine(trial: Trial) -> Findings:
    far = outliers.find(trial)
    rest = trial.without(far) or trial
    bend = mending.find(rest)
    if bend and (mended := trial.changed(terms=bend.mended.terms)):
        again = outliers.find(mended)
        if len(again):  # where the mended curve is all but exact, a tiny miss is no outlier
            misses = np.abs(trial.whole.outcome[again] - bend.mended.fit.at(trial.whole.X[again]))
            typical = np.std(rest.fit.problem.outcome - rest.fit.at(rest.fit.problem.X))
            again = again[np.isin(again, far) | (misses > 2 * typical)]
        if set(again) != set(far):
            others = trial.without(again) or trial
            if (second := mending.find(others)) or len(again) > len(far):
                bend = second
            far, rest = again, others
    if len(far) and (through := _curve_through(far, trial, bend.mended if bend else rest)):
        far, rest, bend = outliers.NONE, trial, through

    fan = scatter.find(bend.mended if bend else rest)
    if fan and bend and bend.mended.fit.problem.log_y != rest.fit.problem.log_y:
        # The scatter of log(y) says nothing about that of y, so it is measured in y's own units.
        mended, problem = bend.mended, rest.fit.problem
        fan = scatter.find(rest, problem.y - mended.fit.at(problem.X))
    elif fan and bend and _is_scatter(bend, rest, fan):
        bend, fan = None, scatter.find(rest) or fan
    return Findings(far, rest, bend, fan)


def _curve_through(far: Ints, trial: Trial, without: Trial) -> mending.Bend | None:
    """A curve that foretells the far rows, as well as any fit foretells the rest."""
    bend = mending.find(trial) if np.isin(far, trial.rows).all() else None
    if not bend or bend.mended.slack[trial.rows.searchsorted(far)].min() < 0.02:
        return None  # it is free to pass through them, wherever they are
    old, new = trial.terms, bend.mended.terms
    X, seen = trial.whole.X[far], without.fit.problem.X
    apart = np.maximum(X - seen.max(axis=0), seen.min(axis=0) - X) > np.ptp(seen, axis=0) / 4
    if apart.any() and (new.degree, new.powers) != (old.degree, old.powers):
        return None  # powers can bend to reach a few slips that lie beyond the rest
    as_good = mending.unseen_error(bend.mended) < 1.5 * mending.unseen_error(without)
    return bend if as_good and not len(outliers.find(bend.mended)) else None


def _is_scatter(bend: mending.Bend, before: Trial, fan: scatter.Fan) -> bool:
    """Whether the new terms gain no more than they would by chasing the widest scatter."""
    after = bend.mended
    if after is before:
        return True
    variances = fan.relative_spread(after.rows) ** 2
    variances *= after.fit.residual_squares / (variances @ after.slack)
    by_chance = np.abs(before.slack - after.slack) @ variances
    gain = before.fit.residual_squares - after.fit.residual_squares
    added = max(before.freedom - after.freedom, 1)
    return chance(max(gain, 0) / (by_chance or np.inf), min(added, 3), after.freedom) > 0.001


def under_logs(trial: Trial, found: Findings) -> Findings | None:
    """What is left with a log of y, and perhaps of x, if no fan or curve is left."""
    whole, terms = trial.whole, trial.terms
    if whole.target in terms.logs or whole.outcome.min() <= 0:
        return None
    inputs = [(whole.design.inputs[j], whole.X[:, j]) for j in trial.amounts]
    options: list[tuple[str, ...]] = [(whole.target,)]
    if len(inputs) == 1:
        [(one, x)] = inputs
        if one.kind == "number" and one.name not in terms.logs and x.min() > 0:
            options.append((one.name, whole.target))
    for logs in options:
        changed = replace(terms, logs=(*terms.logs, *logs))
        rest = found.rest.changed(terms=changed)
        if rest and not scatter.find(rest) and not curve.bent_inputs(rest):
            logged = trial.changed(terms=changed)
            left = examine(logged) if logged else None
            if left and not (left.fan or left.bend) and set(left.outliers) <= set(found.outliers):
                return left
    return None
