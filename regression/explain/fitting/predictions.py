"""What a fit predicts for new rows, typed or in a file, and how well it does on a test file."""

import numpy as np

from regression.analysis.fit import Fit
from regression.checks import Floats
from regression.descent.run import Descent
from regression.explain.fitting.tables import share_explained, shown
from regression.explain.inputs import input_fields
from regression.explain.rows import answered, scored, trained_on
from regression.explain.sheet import Field, Sheet
from regression.formats import number
from regression.tables.new_rows import NewRows

_NOTES = np.array(["", "Outside the data"], object)


def typed(fit: Fit, X: Floats, run: Descent) -> Sheet:
    """A diverged run predicts nothing."""
    outside = fit.outside(X)
    descent = np.full(len(X), np.nan) if run.status == "diverged" else run.at(X)
    label = "Descent" if run.status == "converged" else f"Descent ({run.status})"
    fields = [
        *input_fields(fit, X),
        Field(label, descent, shown(fit)),
        *_exact(fit, X),
        Field("Note", _NOTES[outside.astype(int)]),
    ]
    if not fit.problem.penalty:
        middle, (low, high) = "median" if fit.problem.log_y else "mean", fit.exact.band(X).T
        fields += [
            Field(f"Low, for the {middle}", low, shown(fit)),
            Field(f"High, for the {middle}", high, shown(fit)),
        ]
    return Sheet(f"Predicted {fit.data.target.name}", fields, outside)


def note(fit: Fit) -> str:
    if fit.problem.penalty:
        return "A penalised fit has no intervals."
    middle = "median" if fit.problem.log_y else "mean"
    return (
        "The 95% interval is for one new row (prediction). The narrower one is for the "
        f"{middle} of many such rows (confidence)."
    )


def for_file(fit: Fit, new: NewRows) -> Sheet:
    """`new` has been through `fit.accepting`."""
    X, title = new.X, f"Predicted {fit.data.target.name} for the new rows"
    return answered(new, title, _exact(fit, X), _NOTES[fit.outside(X).astype(int)])


def _exact(fit: Fit, X: Floats) -> list[Field]:
    low, high = fit.exact.band(X, for_one_row=True).T
    columns = {"Exact fit": fit.exact.at(X), "95% low": low, "95% high": high}
    return [Field(name, values, shown(fit)) for name, values in columns.items()]


def test_score(fit: Fit, new: NewRows) -> str:
    if not new.answered:
        return "No row of the test file could be scored."
    score = fit.score(new)
    r_squared = f"; R² is {share_explained(score.r_squared)}" * bool(np.isfinite(score.r_squared))
    return (
        f"On {scored(new)}, a typical miss is "
        f"{number(score.mse**0.5, 3)}, against {number(score.baseline_mse**0.5, 3)} for the "
        f"training rows' mean{r_squared}."
    ) + trained_on(new, fit.data.X, fit.data.y)
