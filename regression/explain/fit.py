"""The exact fit in the data's own words. No setting of descent can change anything here."""

from functools import cached_property, partial

import numpy as np

from regression.analysis import drawing
from regression.analysis.diagnostics import Diagnosis, diagnose
from regression.checks import Floats, InputError, Ints
from regression.descent.run import Descent
from regression.descent.surface import Landscape
from regression.explain.rows import answered
from regression.explain.sheet import Field, Sheet
from regression.formats import BLANK, fixed, number, p_value, plain, precise, quoted
from regression.linear.least_squares import fit_least_squares
from regression.tables import FitData
from regression.tables.new_rows import NewRows

OUTSIDE = "Outside the data"


class Fit:
    """A choice of columns, fitted once. What is derived from it is worked out when first asked."""

    def __init__(self, data: FitData) -> None:
        if all(np.ptp(column) == 0 for column in data.X.T):
            raise InputError(
                f"{quoted(data.names)} is the same in every row, so no slope can be found; "
                "choose a column that varies."
            )
        self.data = data
        self.exact = fit_least_squares(data.X, data.y)
        self._landscapes = {
            scale: Landscape(data.X, data.y, self.exact, scale=scale) for scale in (True, False)
        }
        # Far from zero (years, say) the equation's terms cancel, and it needs more digits.
        land = self.landscape(True)
        offset = max(
            np.abs(self.exact.centre / land.deviations).max(), abs(data.y[0]) / land.y_scale
        )
        self.digits = min(4 + int(np.log10(max(offset, 1))), 14)
        self.show = partial(number, digits=self.digits, padded=True)

    def landscape(self, scale: bool) -> Landscape:
        return self._landscapes[scale]

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return diagnose(self.exact, self.data.X, self.data.y)

    @cached_property
    def drawn(self) -> Ints:
        """The rows that charts show."""
        found = self.diagnosis
        extremes = [self.data.y, found.fitted, found.residuals, *self.data.X.T[:20]]
        return np.union1d(drawing.sample_rows(extremes, len(self.data.y)), found.most_influential)

    @property
    def sampling_note(self) -> str | None:
        if len(self.drawn) == len(self.data.y):
            return None
        return (
            f"Charts draw a sample of {len(self.drawn):,} rows that keeps the extremes; "
            f"every fit uses all {len(self.data.y):,}."
        )

    @cached_property
    def examples(self) -> str:
        """Something to predict for, as a user would type it: low, middling and high values."""
        rows = np.quantile(self.data.X[self.drawn], [0.25, 0.5, 0.75], axis=0)
        typed = (", ".join(f"{value:.{self.digits}g}" for value in row) for row in rows)
        return (", " if rows.shape[1] == 1 else "; ").join(typed)

    def equation(self, theta: Floats, most: int | None = None) -> str:
        terms = [
            f" {'−' if slope < 0 else '+'} {number(abs(slope), self.digits)} × {name}"
            for slope, name in zip(theta[1:][:most].tolist(), self.data.names, strict=False)
        ]
        more = " + …" if len(terms) < len(self.data.names) else ""
        is_noise = abs(theta[0]) < 1e-13 * self.landscape(True).y_scale
        intercept = "0" if is_noise else number(float(theta[0]), self.digits)
        return f"{self.data.target.name} = {intercept}{''.join(terms)}{more}"

    @cached_property
    def concerns(self) -> list[str]:
        """Reasons not to trust the fit, or its coefficients."""
        found, exact, lines = self.diagnosis, self.exact, self.data.lines
        concerns = []
        if found.curved:
            concerns.append("The residuals follow a curve, so a straight line is the wrong shape.")
        if found.pivot is not None:
            concerns.append(f"One row, on line {lines[found.pivot]}, decides a slope by itself.")
        if found.outlier is not None:
            concerns.append(f"An outlier on line {lines[found.outlier]} drags the fit towards it.")
        if found.fanned:
            concerns.append("The scatter changes along the fit, so the intervals are unreliable.")
        if not exact.total_squares:
            concerns.append(f"“{self.data.target.name}” never varies: there is nothing to explain.")
        elif not exact.degrees_of_freedom:
            concerns.append(
                "With so few rows any data fit perfectly, and no interval can be given."
            )
        if exact.dependent:
            concerns.append(self._dependence())
        return concerns

    def _dependence(self) -> str:
        names, dependent = self.data.names, self.exact.dependent
        causes = [
            f"“{names[j]}” follows from {quoted(names[k] for k in others)}"
            if others
            else f"“{names[j]}” is constant"
            for j, others in list(dependent.items())[:3]
        ]
        more = f"; and {len(dependent) - 3} more" if len(dependent) > 3 else ""
        return (
            f"Dependent columns get no coefficient of their own ({'; '.join(causes)}{more}). "
            "The fitted values are right, but the columns' effects cannot be told apart."
        )

    def coefficients(self) -> Sheet:
        exact = self.exact
        low, high = exact.intervals().T
        estimates = exact.estimates.copy()
        estimates[[j + 1 for j in exact.dependent]] = np.nan
        fields = [
            Field("Term", ["Intercept", *self.data.names]),
            Field("Estimate", estimates, self.show),
            Field("Standard error", exact.standard_errors, number),
            Field("95% low", low, self.show),
            Field("95% high", high, self.show),
            Field("p-value", exact.p_values, p_value),
        ]
        return Sheet("Coefficients of the exact fit", fields)

    def quality(self) -> dict[str, str]:
        exact = self.exact
        return {
            "R²": share_explained(exact.r_squared),
            "Adjusted R²": share_explained(exact.adjusted_r_squared),
            "Residual standard error": number(exact.residual_standard_error),
            "Degrees of freedom": f"{exact.degrees_of_freedom:,}",
        }

    def influential_rows(self) -> Sheet:
        return self._rows("Most influential rows", self.diagnosis.most_influential)

    def every_row(self) -> Sheet:
        return self._rows("Every row", slice(None))

    def _rows(self, title: str, rows: Ints | slice) -> Sheet:
        found = self.diagnosis
        fields = [
            Field("Line", self.data.lines[rows], plain),
            Field(self.data.target.name, self.data.y[rows], precise),
            Field("Fitted", found.fitted[rows], self.show),
            Field("Residual", found.residuals[rows], number),
            Field("Leverage", found.leverage[rows], fixed),
            Field("Cook's distance", found.influence[rows], _distance),
        ]
        return Sheet(title, fields, found.influence[rows] > 1)

    def predictions(self, X: Floats, run: Descent) -> Sheet:
        """A diverged run predicts nothing."""
        outside = self.exact.outside(X)
        descent = np.full(len(X), np.nan) if run.status == "diverged" else run.predict(X)
        label = "Descent" if run.status == "converged" else f"Descent ({run.status})"
        fields = [
            *(
                Field(name, column, precise)
                for name, column in zip(self.data.names, X.T, strict=True)
            ),
            Field(label, descent, self.show),
            *self._exact_predictions(X),
            Field("Note", np.where(outside, OUTSIDE, "").tolist()),
        ]
        return Sheet(f"Predicted {self.data.target.name}", fields, outside)

    def predict_file(self, new: NewRows) -> Sheet:
        notes = np.array(["", OUTSIDE], object)[self.exact.outside(new.X).astype(int)]
        title = f"Predicted {self.data.target.name} for the new rows"
        return answered(new, title, self._exact_predictions(new.X), notes)

    def _exact_predictions(self, X: Floats) -> list[Field]:
        low, high = self.exact.prediction_intervals(X).T
        return [
            Field("Exact fit", self.exact.predict(X), self.show),
            Field("95% low", low, self.show),
            Field("95% high", high, self.show),
        ]


def share_explained(r_squared: float) -> str:
    if not np.isfinite(r_squared):
        return BLANK
    return ">0.9999" if 0.9999 < r_squared < 1 else f"{r_squared:z.4f}"


def _distance(value: float) -> str:
    return "unbounded" if value == np.inf else fixed(value)
