"""The design matrix: a row of terms for each row of inputs. `terms` decides which terms."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import comb, prod
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regression.checks import LARGEST, Floats, InputError, Ints
from regression.formats import precise
from regression.inputs import MONTHS, Input, match, unknown_level

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Factor(NamedTuple):
    """What a term takes from one input: its value, its log, or 1 where it is a level or month."""

    column: int
    name: str
    kind: Literal["value", "log", "level", "month"] = "value"
    equals: float = 0

    @property
    def is_amount(self) -> bool:
        return self.kind in ("value", "log")

    def __call__(self, X: Floats) -> np.ndarray:
        x = X[..., self.column]
        if self.is_amount:
            return np.log(x) if self.kind == "log" else x
        return (month_of(x) if self.kind == "month" else x) == self.equals


Term = tuple[tuple[Factor, int], ...]  # factors to multiply, each with its power


def month_of(days: Floats) -> Ints:
    """January is 0."""
    return np.floor(days).astype("datetime64[D]").astype("datetime64[M]").astype(np.intp) % 12


@dataclass(frozen=True, eq=False)
class Design:
    inputs: tuple[Input, ...]
    terms: tuple[Term, ...]
    degrees: tuple[int, ...]  # for each term, the lowest degree that has it; never falling
    levels: dict[int, dict[str, float]]  # a category's column -> each level's value in X
    months: dict[int, list[int]]  # a season's column -> the months that it has
    scales: dict[Factor, tuple[float, float]]  # such a factor enters as (x - middle) / spread

    def __call__(self, X: Floats) -> Floats:
        """(rows, inputs) -> (rows, terms). A level that has no term counts as the reference."""
        if self.plain:
            return X
        columns = np.empty((len(self.terms), *X.shape[:-1]))
        made: dict[Term, Floats] = {}
        with np.errstate(over="ignore", invalid="ignore"):
            for term, column in zip(self.terms, columns, strict=True):
                *others, (factor, power) = term
                if others or power > 1:  # x³ is x² × x, and both are made already
                    lower = (*others, (factor, power - 1)) if power > 1 else tuple(others)
                    np.multiply(made[lower], made[((factor, 1),)], out=column)
                elif factor in self.scales:
                    middle, spread = self.scales[factor]
                    column[:] = (factor(X) - middle) / spread
                else:
                    column[:] = factor(X)
                made[term] = column
        if self.curved and not np.abs(columns).max(initial=0) <= LARGEST:
            raise InputError("A power grows too large; lower the degree, or use smaller numbers.")
        return np.moveaxis(columns, 0, -1)

    @cached_property
    def plain(self) -> bool:
        """Whether the terms are just the inputs."""
        kinds = [term[0][0].kind for term in self.terms]
        return not self.levels and kinds == ["value"] * len(self.inputs)

    @cached_property
    def curved(self) -> bool:
        """Whether there is any power or product."""
        return any(len(term) > 1 or term[0][1] > 1 for term in self.terms)

    @property
    def amounts(self) -> list[int]:
        """The inputs that are numbers or dates, not categories."""
        return [j for j in range(len(self.inputs)) if j not in self.levels]

    @cached_property
    def names(self) -> list[str]:
        return [
            " × ".join(f.name + str(power).translate(_RAISED) * (power > 1) for f, power in term)
            for term in self.terms
        ]

    def columns_of(self, term: int) -> list[int]:
        """The inputs that a term is made from."""
        return [factor.column for factor, _ in self.terms[term]]

    @cached_property
    def to_terms(self) -> Floats:
        """The matrix that takes (intercept, coefficients) to the data's own units.

        It multiplies out the centred powers: ((x - c) / s)² = c²/s² - (2c/s²)·x + (1/s²)·x².
        """
        place = {term: k for k, term in enumerate([(), *self.terms])}
        matrix = np.zeros((len(place), len(place)))
        for term, column in place.items():
            for parts in product(*(self._multiplied_out(*pair) for pair in term)):
                raw = tuple((factor, power) for factor, power, _ in parts if power)
                matrix[place[raw], column] += prod(weight for *_, weight in parts)
        return matrix

    def to_units(self, centre: Floats) -> Floats:
        """The same, for a model whose terms are measured from this centre."""
        uncentre = np.eye(len(centre) + 1)
        uncentre[0, 1:] = -centre
        return self.to_terms @ uncentre if self.scales else uncentre

    def _multiplied_out(self, factor: Factor, n: int) -> list[tuple[Factor, int, float]]:
        if factor not in self.scales:
            return [(factor, n, 1.0)]
        middle, spread = self.scales[factor]
        if abs(np.log10(spread)) * n > np.log10(LARGEST):
            raise InputError(f"A power of “{factor.name}” overflows; express it in other units.")
        shift = -middle / spread
        return [(factor, k, comb(n, k) * shift ** (n - k) / spread**k) for k in range(n + 1)]

    def new_rows(self, X: ArrayLike) -> Floats:
        """Rows to predict, as a caller gives them, as a checked matrix."""
        X = match(X, self.inputs)
        for row, reason in self.refusals(X).items():
            raise InputError(f"In row {row + 1}, {reason}.")
        return X

    def refusals(self, X: Floats) -> dict[int, str]:
        """The new rows that can have no answer, by position, each with the reason."""
        reasons = {}
        for j, levels in self.levels.items():
            one = self.inputs[j]
            for row in np.flatnonzero(~np.isin(X[:, j], list(levels.values()))).tolist():
                reasons[row] = unknown_level(one.name, one.show(X[row, j]), levels)
        for j, months in self.months.items():
            name, given = f"{self.inputs[j].name} (month)", month_of(X[:, j])
            known = [MONTHS[month] for month in months]
            for row in np.flatnonzero(~np.isin(given, months)).tolist():
                reasons[row] = unknown_level(name, MONTHS[given[row]], known)
        for j in {f.column for term in self.terms for f, _ in term if f.kind == "log"}:
            for row in np.flatnonzero(X[:, j] <= 0).tolist():
                reasons[row] = f"“{self.inputs[j].name}” is {precise(X[row, j])}, which has no log"
        return {row: reason.removesuffix(".") for row, reason in reasons.items()}
