"""A regression problem, checked and condensed once, and the kind of model that answers it.

A = [1 | terms - centre] is the design matrix. Moving each column to about zero changes no
prediction, and keeps the digits that a huge offset (a timestamp, say) would cost. β is the
coefficients on A, and θ is the same model in the data's own units.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from regression import inputs
from regression.checks import (
    LARGEST,
    Floats,
    InputError,
    Ints,
    as_numbers,
    check_penalty,
    check_same_order,
    one_per_row,
)
from regression.formats import equation, quoted
from regression.limits import in_parts
from regression.linear import factoring
from regression.linear.design import Design
from regression.linear.terms import Terms, as_terms, check_positive

ROUNDING = 16 * np.finfo(np.float64).eps  # a relative size that rounding alone can produce


class Problem:
    def __init__(
        self,
        X: Floats,
        y: Floats,
        columns: tuple[inputs.Input, ...],
        target: str = "y",
        terms: Terms | None = None,
        penalty: float = 0,
        intercept: bool = True,
    ) -> None:
        check_penalty(penalty)
        if intercept and len(y) < 2:
            raise InputError("There is a single row, and a line needs at least 2; add more rows.")
        self.X, self.rows, self.target = X, len(y), target
        self.penalty, self.intercept = float(penalty), bool(intercept)

        self.terms = terms = as_terms(terms)
        self.log_y = target in terms.logs
        if self.log_y:
            if any(one.name == target for one in columns):
                raise InputError(
                    f"“{target}” names both an input and the outcome, so its log could be of "
                    "either; rename one of them."
                )
            check_positive(y, target)
        self.outcome = y  # as given
        self.y = np.log(y) if self.log_y else y  # as fitted
        of_inputs = replace(terms, logs=tuple(name for name in terms.logs if name != target))
        self.design: Design = of_inputs.learn(X, columns, intercept and not penalty)

        self.size = self.intercept + len(self.design.terms)  # the number of coefficients
        some = slice(None, None, self.rows // 1000 + 1)
        self.centre = _centre(self.design(X[some])) * self.intercept
        self.y_centre = float(_centre(self.y[some])) * self.intercept
        self.R = factoring.condense(self.table, self.rows, self.size + 1)
        self._check_spread()

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        terms: Terms | None = None,
        penalty: float = 0,
        intercept: bool = True,
    ) -> "Problem":
        """From arrays or DataFrames, as a caller gives them."""
        check_same_order(X, y, "y")
        (X, columns), target = inputs.describe(X), inputs.name_of(y) or "y"
        y = one_per_row(as_numbers(y, "y"), len(X), "y")
        return cls(X, y, columns, target, terms, penalty, intercept)

    def A(self, X: Floats, out: Floats | None = None) -> Floats:
        """The rows of the design matrix for these rows of inputs."""
        A = np.empty((len(X), self.size), order="F") if out is None else out
        A[:, : self.intercept] = 1
        np.subtract(self.design(X).T, self.centre[:, None], out=A[:, self.intercept :].T)
        return A

    def table(self, rows: slice | Ints) -> Floats:
        """These rows of [A | y - its centre]."""
        y = self.y[rows]
        table = np.empty((len(y), self.size + 1), order="F")
        self.A(self.X[rows], out=table[:, :-1])
        np.subtract(y, self.y_centre, out=table[:, -1])
        return table

    def chunks(self) -> list[slice]:
        """The rows, in parts whose design matrix is small."""
        return in_parts(self.rows, max(2**17 // self.size, 256))

    @cached_property
    def deviations(self) -> Floats:
        """The standard deviation of each term, then of y. With no intercept, the size about 0."""
        first = int(self.intercept)
        return factoring.lengths(self.R[first:, first:]) / np.sqrt(self.rows)

    @cached_property
    def penalty_rows(self) -> Floats:
        """Ridge as more rows of [A | y]: each has the error √λ · (a standardised coefficient)."""
        weights = np.sqrt(self.penalty) * np.append(np.zeros(int(self.intercept)), self.deviations)
        return np.diag(weights)[self.intercept : -1 if self.penalty else 0]

    @cached_property
    def to_theta(self) -> Floats:
        """θ = to_theta · β"""
        return self.design.to_units(self.centre) if self.intercept else np.eye(self.size)

    def in_y_units(self, fitted: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(fitted) if self.log_y else fitted

    @property
    def y_name(self) -> str:
        """What is fitted."""
        return f"log({self.target})" if self.log_y else self.target

    def _check_spread(self) -> None:
        if not self.deviations[:-1].any():
            names = quoted(one.name for one in self.design.inputs if one.named) or "x"
            raise InputError(
                f"{names} is the same in every row, so no slope can be found; "
                "choose a column that varies."
            )
        if (tiny := self.deviations[(self.deviations > 0) & (self.deviations < 1 / LARGEST)]).size:
            raise InputError(f"A column varies by only {tiny[0]:.1g}; express it in smaller units.")


def _centre(sample: Floats) -> Floats:
    """The clip makes a constant column exactly zero."""
    return sample.mean(axis=0).clip(sample.min(axis=0), sample.max(axis=0))


@dataclass(frozen=True, eq=False, repr=False)
class LinearModel:
    """y = intercept + terms · coefficients, in the data's own units."""

    problem: Problem
    beta: Floats

    @cached_property
    def theta(self) -> Floats:
        """The intercept, then the coefficients."""
        to_theta = self.problem.to_theta
        theta = to_theta @ self.beta
        # What rounding alone can produce is zero: a line through 0 has no intercept of 4e-16.
        theta[np.abs(theta) <= ROUNDING * (np.abs(to_theta) @ np.abs(self.beta))] = 0
        return theta if self.problem.intercept else np.append(0, theta)

    @property
    def intercept(self) -> float:
        return float(self.theta[0])

    @property
    def coefficients(self) -> Floats:
        return self.theta[1:]

    @property
    def terms(self) -> list[str]:
        """What each coefficient multiplies."""
        return self.problem.design.names

    def predict(self, X: ArrayLike) -> Floats:
        return self.at(self.problem.design.new_rows(X))

    def at(self, X: Floats) -> Floats:
        """`predict`, for rows that are already a checked matrix."""
        return self.problem.in_y_units(self.problem.A(X) @ self.beta)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._summary()})"

    def _summary(self) -> str:
        return equation(self.problem.y_name, self.theta, self.terms, most=6)
