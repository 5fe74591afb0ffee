"""The exact fit as tables and figures. No setting of descent can change anything here."""

from functools import partial

import numpy as np

from regression.analysis.fit import Fit
from regression.checks import Ints
from regression.explain.inputs import input_fields
from regression.explain.sheet import Field, Sheet
from regression.formats import BLANK, count, fixed, listed, number, p_value, plain, precise
from regression.validation.curves import Curve


def quality(fit: Fit) -> dict[str, str]:
    exact = fit.exact
    figures = {f"R²{' of the log' * fit.problem.log_y}": share_explained(exact.r_squared)}
    if fit.problem.penalty:
        return figures | {"Penalty λ": precise(fit.problem.penalty)}
    return figures | {
        "Adjusted R²": share_explained(exact.adjusted_r_squared),
        "Residual standard error": number(exact.residual_standard_error),
        "Degrees of freedom": f"{exact.degrees_of_freedom:,}",
        "F": number(exact.f_statistic),
        "p-value of F": p_value(exact.f_p_value),
    }


def coefficients(fit: Fit) -> Sheet:
    exact, show = fit.exact, shown(fit)
    estimates = exact.estimates.copy()
    estimates[[j + 1 for j in exact.dependent]] = np.nan
    fields = [Field("Term", ["Intercept", *exact.terms]), Field("Estimate", estimates, show)]
    if fit.problem.penalty:
        return Sheet("Coefficients of the penalised fit", fields)
    low, high = exact.intervals().T
    fields += [
        Field("Robust error" if exact.robust else "Standard error", exact.standard_errors, number),
        Field("95% low", low, show),
        Field("95% high", high, show),
        Field("p-value", exact.p_values, p_value),
        Field("t", exact.t_values, number),
    ]
    if len(exact.terms) > 1:
        fields.append(Field("VIF", np.append(np.nan, exact.vif), partial(number, digits=3)))
    return Sheet("Coefficients of the exact fit", fields)


def coefficients_note(fit: Fit) -> str:
    if fit.problem.penalty:
        return "A penalty shrinks the estimates on purpose, so they get no p-values or intervals."
    several = len(fit.exact.terms) > 1
    return (
        "".join(f"{note} " for note in fit.notes)
        + "t is the estimate over its error."
        + " VIF is how many times the other terms inflate its variance." * several
    )


def influential_rows(fit: Fit) -> Sheet:
    return _rows(fit, "Most influential rows", fit.diagnosis.most_influential, inputs=False)


def every_row(fit: Fit) -> Sheet:
    return _rows(fit, "Every row", slice(None), inputs=True)


def _rows(fit: Fit, title: str, rows: Ints | slice, inputs: bool) -> Sheet:
    exact, data, log = fit.exact, fit.data, " (log)" * fit.problem.log_y
    fields = [
        Field("Line", data.lines[rows], plain),
        Field(data.target.name, data.y[rows], precise),
        Field("Fitted", fit.problem.in_y_units(exact.fitted[rows]), shown(fit)),
        Field(f"Residual{log}", exact.residuals[rows], number),
        Field("Leverage", exact.leverages[rows], fixed),
        Field("Cook's distance", fit.diagnosis.cooks_distances[rows], _distance),
        *(input_fields(fit, data.X[rows]) if inputs else []),
    ]
    return Sheet(title, fields, fit.diagnosis.cooks_distances[rows] > 1)


def errors(fit: Fit) -> Sheet:
    """The error on unseen rows, beside that on training rows and that of predicting the mean."""
    tested = fit.validation
    mse = np.array([tested.train_mse, tested.mse, tested.baseline_mse])
    fields = [
        Field("Predicting", ["Training rows", "Unseen rows", "Unseen rows, by the mean alone"]),
        Field("Typical miss (RMSE)", np.sqrt(mse), number),
        Field("Mean squared error", mse, number),
    ]
    return Sheet(f"Errors in {fit.data.target.name}, from {scheme(fit)}", fields)


def scheme(fit: Fit) -> str:
    if not fit.validation.splits:
        return "no folds, as the table allows none"
    if len(fit.splits) == len(fit.data.y):
        return "leave-one-out"
    whole = f", split by {fit.grouping.by}" * (fit.grouping.codes is not None)
    return f"{count(len(fit.splits), 'fold')} with seed {fit.seed}{whole}"


def best_on(curve: Curve, setting: str) -> str:
    if curve.best is None:
        return f"The rows are too few to compare one {setting} with another."
    misses = curve.mse**0.5
    least = misses[curve.values.index(curve.best)]
    said = (
        f"Unseen rows are predicted best at {setting} {number(curve.best)}, with a typical miss of "
        f"{number(least, 3)}."
    )
    simpler = int(np.argmax(misses <= 1.02 * least))  # the lowest degree, or the least penalty
    if curve.values[simpler] != curve.best:
        said += (
            f" {setting.capitalize()} {number(curve.values[simpler])} is about as good, with "
            f"{number(misses[simpler], 3)}."
        )
    return said + f" This is drawn from {curve.rows:,} rows, to save time." * curve.sampled


def checked(fit: Fit) -> str:
    """For a fit with no concerns: what was looked for, and no more."""
    if made := fit.checks_made:
        return f"Checked for {listed(made, 9)}; none was found."
    return " ".join(fit.notes) or "No check could be made."


def sampling_note(fit: Fit) -> str | None:
    if len(fit.drawn) == len(fit.data.y):
        return None
    return (
        f"Charts draw a sample of {len(fit.drawn):,} rows that keeps the extremes; "
        f"every fit uses all {len(fit.data.y):,}."
    )


def shown(fit: Fit) -> partial[str]:
    """The format of an estimate or a prediction."""
    return partial(number, digits=min(fit.digits, 9), padded=True)


def share_explained(r_squared: float) -> str:
    if not np.isfinite(r_squared):
        return BLANK
    if r_squared < -100:
        return number(r_squared, 3)
    return ">0.9999" if 0.9999 < r_squared < 1 else f"{r_squared:z.4f}"


def _distance(value: float) -> str:
    return "unbounded" if value == np.inf else fixed(value)
