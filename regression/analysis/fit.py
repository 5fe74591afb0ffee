"""A linear model on a user's table, fitted once. The rest is worked out when first asked for."""

from functools import cached_property

import numpy as np

from regression.analysis import drawing, fit_checks
from regression.analysis.diagnostics import Diagnosis
from regression.analysis.grouping import Grouping, grouping_of
from regression.analysis.modelled import Modelled
from regression.checks import Flags, Floats, InputError, Ints
from regression.concerns import Concern, gravest_first
from regression.descent.surface import Surface
from regression.formats import equation
from regression.linear.least_squares import solve
from regression.linear.problem import Problem
from regression.linear.terms import Terms
from regression.tables import FitData
from regression.tables.new_rows import NewRows
from regression.validation import fits
from regression.validation.fits import FitValidation
from regression.validation.splits import Splits


class Fit(Modelled):
    data: FitData

    def __init__(
        self,
        data: FitData,
        terms: Terms | None = None,
        penalty: float = 0,
        robust: bool = False,
        folds: int = fits.FOLDS,
        seed: int = 0,
        automatic_groups: bool = True,
    ) -> None:
        terms = terms or Terms()
        super().__init__(data, terms, automatic_groups)
        self.seed, self.asked_folds = seed, folds
        self.problem = Problem(data.X, data.y, data.inputs, data.target.name, terms, penalty)
        self.design = self.problem.design
        self.exact = solve(self.problem, robust)
        self.surface = Surface(self.problem, scale=True)
        self.diagnosis = Diagnosis(self.exact)

    @cached_property
    def grouping(self) -> Grouping:
        return grouping_of(self.data, self.automatic_groups)

    @cached_property
    def splits(self) -> Splits:
        rows, groups = len(self.data.y), self.grouping.codes
        return fits.splits_for(rows, self.asked_folds, groups=groups, seed=self.seed)

    @cached_property
    def validation(self) -> FitValidation:
        """With no folds at all, if the usual number cannot be run on this table."""
        try:
            return fits.validate(self.problem, self.splits)
        except InputError:
            if self.asked_folds != fits.FOLDS:
                raise
            return FitValidation(np.nan, np.nan, np.nan, splits=0)

    @property
    def why_untested(self) -> str:
        """For a validation that gave no figures."""
        if self.validation.splits or len(self.data.y) <= 2:
            return "The rows left to train on are too few, or too alike, for its terms."
        return "That would be too much work for a table of this size."

    @cached_property
    def concerns(self) -> list[Concern]:
        data = self.data.grouped_by(self.grouping.column)
        found = [*self.data.concerns, *fit_checks.fit_concerns(data, self.exact)]
        return gravest_first(filter(None, [*found, self.grouping.concern]))

    @property
    def checks_made(self) -> list[str]:
        return fit_checks.checks_made(self.data, self.exact)

    @cached_property
    def notes(self) -> list[str]:
        """What the fit cannot say, where no setting would help."""
        notes = fit_checks.fit_notes(self.data, self.exact)
        return notes if self.problem.penalty else [*notes, *self.grouping.notes]

    # New rows

    def outside(self, X: Floats) -> Flags:
        """Which rows lie beyond an input's range, or where dependent terms part company."""
        beyond = (self.data.low > X) | (self.data.high < X)
        return beyond.any(axis=1) | self.exact.breaks_dependence(X)

    def score(self, test: NewRows) -> FitValidation:
        """On a file that holds the true outcome."""
        with np.errstate(over="ignore"):
            mse, train_mse, baseline = (
                float(np.mean((actual - predicted) ** 2))
                for actual, predicted in (
                    (test.y, self.exact.at(test.X)),
                    (self.data.y, self.problem.in_y_units(self.exact.fitted)),
                    (test.y, self.data.y.mean()),
                )
            )
        return FitValidation(mse, train_mse, baseline, splits=1)

    # For showing it

    @cached_property
    def drawn(self) -> Ints:
        """The rows that charts show."""
        extremes = [self.data.y, self.exact.fitted, self.exact.residuals, *self.data.X.T[:20]]
        rows = drawing.sample_rows(extremes, len(self.data.y))
        return np.union1d(rows, self.diagnosis.most_influential)

    @cached_property
    def digits(self) -> int:
        """Far from zero (years, say) an equation's terms cancel, and it needs more digits."""
        problem = self.problem
        largest = np.abs(problem.to_theta[0]) @ np.abs(self.exact.beta)
        return min(4 + int(np.log10(max(largest / self.surface.y_scale, 1))), 14)

    def equation(self, theta: Floats, most: int | None = None) -> str:
        theta = theta.copy()
        theta[0] *= abs(theta[0]) > 1e-13 * self.surface.y_scale  # below that it is only rounding
        return equation(self.problem.y_name, theta.tolist(), self.exact.terms, self.digits, most)
