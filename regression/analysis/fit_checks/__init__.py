"""The checks of a fit: one a file, and here the concerns that they raise.

A fault is reported only when it is both unlikely by chance and large enough to matter, since on
a big table every tiny departure is "significant".
"""

import numpy as np

from regression.analysis.fit_checks import (
    collinear,
    curve,
    lever,
    mending,
    outliers,
    scatter,
    serial,
    unused,
)
from regression.analysis.fit_checks.findings import Findings, examine, under_logs
from regression.analysis.fit_checks.trial import Trial
from regression.concerns import Concern, Remedy, gravest_first
from regression.formats import quoted
from regression.linear.inference import LeastSquares
from regression.tables import FitData


def fit_concerns(data: FitData, exact: LeastSquares) -> list[Concern]:
    """Reasons to doubt the fit, the gravest first."""
    concerns = collinear.concerns(data, exact)
    if not (trial := _trial(exact)):
        return concerns
    found = examine(trial)
    far = found.outliers
    addition, wider = unused.find(data, found.rest, len(far) > 0) or (None, None)
    if addition:
        concerns.append(addition)
    if found.bend and not _groups_explain(found.bend, wider):
        concerns.append(mending.concern(found.bend, found.rest))
    if found.fan and _gives_plain_errors(exact):
        remedy = Remedy("Use robust standard errors", {"robust": True})
        if logged := under_logs(trial, found):
            logs = logged.rest.terms.logs
            remedy = Remedy(
                f"Take the log of {quoted(logs[len(trial.terms.logs) :])}", {"logs": logs}
            )
            far = far[np.isin(far, logged.outliers)]  # the long tail of y explains the others
        concerns.append(Concern("scatter", found.fan.sentence, remedy))
    if len(far):
        concerns.append(outliers.concern(data, far, found.mended))
    if deciding := lever.concern(data, trial, far):
        concerns.append(deciding)

    correlation = serial.correlation(found.mended, found.outliers)
    if correlation and serial.can_check(trial) and not _explains_neighbours(found, wider):
        concerns.append(serial.concern(data, correlation))
    return gravest_first(concerns)


def checks_made(data: FitData, exact: LeastSquares) -> list[str]:
    """What this fit had the rows and columns to be checked for, to follow "Checked for"."""
    trial = _trial(exact)
    checks = {
        "outliers": trial and outliers.can_check(trial),
        "curves": trial and curve.can_check(trial),
        "uneven scatter": trial and scatter.can_check(trial) and _gives_plain_errors(exact),
        "inputs that repeat each other": collinear.can_check(exact),
        "neighbouring rows that move together": trial and serial.can_check(trial),
        "useful columns left out": trial and unused.can_check(data, trial),
    }
    return [name for name, made in checks.items() if made]


def fit_notes(data: FitData, exact: LeastSquares) -> list[str]:
    """What the fit cannot say, where no setting would help."""
    if not exact.total_squares:
        return [f"“{data.target.name}” never varies, so there is nothing to explain."]
    if exact.problem.penalty:
        return []
    if exact.degrees_of_freedom <= 0:
        return ["With so few rows any data fit perfectly, so there are no intervals or checks."]
    if exact.robust and (trial := _trial(exact)) and examine(trial).fan:
        return [
            "The scatter is uneven. Robust errors allow for that, but the interval for one new "
            "row still takes it to be even."
        ]
    return []


def _trial(exact: LeastSquares) -> Trial | None:
    trial = Trial.first(exact) if exact.total_squares else None
    return trial if trial and trial.freedom > 0 else None


def _gives_plain_errors(exact: LeastSquares) -> bool:
    """Only those are misled by uneven scatter. A penalised fit gives none."""
    return not (exact.robust or exact.problem.penalty)


def _groups_explain(bend: mending.Bend, wider: Trial | None) -> bool:
    """Whether the curve is only a mix of groups, which a category that was left out tells apart."""
    if not wider or len(wider.whole.design.levels) <= len(bend.mended.whole.design.levels):
        return False
    return not curve.bent_inputs(wider, bend.inputs)


def _explains_neighbours(found: Findings, wider: Trial | None) -> bool:
    """Whether the rows are just sorted, by an input with a curve left or by a spare column."""
    trial, fit = found.mended, found.mended.fit
    slight = fit.residual_squares < curve.SLIGHT * fit.total_squares
    for j in np.flatnonzero(serial.in_order(fit.problem.X)).tolist():
        if found.bend and found.bend.remains and j in found.bend.inputs:
            return True
        if slight and curve.is_curved(trial, j):
            return True
    neighbours_kept = len(trial.rows) > 0.75 * trial.whole.rows
    return bool(wider and neighbours_kept and not serial.correlation(wider, outliers.NONE))
