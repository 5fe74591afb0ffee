"""The fits of many splits at once, each from the triangle of its own training rows.

The triangle R of [A | y] stands in for its rows (see `factoring`), and triangles can be merged:
stack two, and factor again. So each fold is condensed once, and a split trains on all the others.

A is made once, for all the rows, which lets no test row into a fit: a shift or a scale of an
input changes no prediction, a level that only test rows have gets no coefficient, and a penalty
is scaled by the training triangle. Where the digits would not last, the answer is NaN.
"""

from collections.abc import Sequence

import numpy as np

from regression import limits
from regression.checks import Flags, Floats, Ints
from regression.linear import factoring
from regression.linear.design import month_of
from regression.linear.problem import Problem
from regression.validation.splits import Splits

FAINT = 1e-9  # a column with less than this share of its length to itself has few digits left


class Stack:
    """Every array has a leading axis of splits."""

    def __init__(self, problem: Problem, splits: Splits) -> None:
        self.problem, self.splits = problem, splits
        self.tested = _condensed(problem, splits.tests)
        if splits.is_partition:
            self.trained = _all_but_each(self.tested)
        else:
            parts = limits.in_parts(len(splits), limits.CHUNK // problem.rows)
            masks = (splits[some].training for some in parts)
            rows = (np.where(mask, np.arange(problem.rows), -1) for mask in masks)
            self.trained = np.concatenate([_condensed(problem, some) for some in rows])

        first = int(problem.intercept)
        self.sizes = _lengths(self.trained)[:, :-1]
        self.spreads = _lengths(self.trained[:, first:])[:, :-1]
        self.deviations = self.spreads / np.sqrt(problem.rows - splits.test_counts)[:, None]
        powers = (sum(n for f, n in term if f.is_amount) for term in problem.design.terms)
        self.bent = np.array([False] * first + [power > 1 for power in powers])
        self.stand_ins = _stand_in_references(problem, splits)
        self.constant = self.spreads <= FAINT * self.sizes
        self.constant[:, :first] = False

    def nested_fits(self, sizes: Sequence[int]) -> Floats:
        """(splits, coefficients, sizes): β on only the first columns of A, for each such number.

        The triangle of the first columns is the corner of T, so one factorisation serves all:
        β = T⁻¹z is a sum of columns of T⁻¹, and a smaller model just stops the sum sooner.
        """
        problem = self.problem
        unused = self.stand_ins | (self.constant & ~self.bent)
        if not problem.penalty:
            unused[~self.stand_ins.any(axis=1)] |= self._dependent(problem.R)
        R = self._without(unused)
        if not problem.penalty:
            for k in np.flatnonzero((self._faint(R) & ~self.bent & ~unused).any(axis=1)):
                unused[k] |= self._dependent(R[k])
            R = self._without(unused)

        T, z = R[:, :-1, :-1].copy(), R[:, :-1, -1]
        lost = ~unused & (self.constant if problem.penalty else self._faint(R))
        lost |= np.diagonal(T, axis1=1, axis2=2) == 0
        split, column = np.nonzero(lost)
        T[split, column, column] = 1
        with np.errstate(over="ignore", invalid="ignore"):
            betas = np.cumsum(np.linalg.inv(T) * z[:, None], axis=2)
        betas = np.where(lost.cumsum(axis=1)[:, None] > 0, np.nan, betas)
        return betas[..., np.array(sizes) - 1]

    def ridge_fits(self, penalties: Floats) -> Floats:
        """(splits, coefficients, penalties): θ = V·S/(S² + λ)·Uᵀz, on standardised terms USVᵀ."""
        first, R = int(self.problem.intercept), self.trained
        unused = (self.stand_ins | self.constant)[:, first:]
        scale = (~unused / np.where(unused, 1, self.deviations[:, first:]))[:, None]
        U, S, Vt = np.linalg.svd(R[:, first:-1, first:-1] * scale)
        shrunk = S[..., None] / (S[..., None] ** 2 + penalties) * (U.mT @ R[:, first:-1, -1:])
        betas = scale.mT * (Vt.mT @ shrunk)
        if first:
            intercepts = (R[:, :1, -1:] - R[:, :1, 1:-1] @ betas) / R[:, :1, :1]
            betas = np.concatenate([intercepts, betas], axis=1)
        betas[(self.constant & self.bent & ~self.stand_ins).any(axis=1)] = np.nan
        return betas

    def squared_errors(self, betas: Floats) -> Floats:
        """(2, splits, models): the sums on the training rows and on the test rows, in y's units."""
        with np.errstate(over="ignore", invalid="ignore"):
            if self.problem.log_y:
                return self._squared_errors_by_row(betas)
            errors = (R[..., :-1] @ betas - R[..., -1:] for R in (self.trained, self.tested))
            return np.array([(error**2).sum(axis=1) for error in errors])

    def _squared_errors_by_row(self, betas: Floats) -> Floats:
        """A triangle knows only the errors in log(y)."""
        problem, squares = self.problem, np.zeros((2, len(betas), betas.shape[2]))
        for rows in problem.chunks():
            A, y = problem.A(problem.X[rows]), problem.outcome[rows]
            for k, (beta, test) in enumerate(zip(betas, self.splits.tests, strict=True)):
                errors = (np.exp(beta.T @ A.T + problem.y_centre) - y) ** 2
                here = test[(test >= rows.start) & (test < rows.stop)] - rows.start
                squares[1, k] += errors[:, here].sum(axis=1)
                errors[:, here] = 0
                squares[0, k] += errors.sum(axis=1)
        return squares

    def _without(self, unused: Flags) -> Floats:
        """The triangles with the penalty's rows, and a row that holds each unused column at 0."""
        if not (self.problem.penalty or unused.any()):
            return self.trained
        weights = np.where(unused, 1, np.sqrt(self.problem.penalty) * self.deviations)
        rows = weights[..., None] * np.eye(self.problem.size, self.problem.size + 1)
        used = np.pad(~unused, ((0, 0), (0, 1)), constant_values=True)
        return _merged(self.trained * used[:, None], rows)

    def _faint(self, R: Floats) -> Flags:
        own = np.abs(np.diagonal(R, axis1=1, axis2=2)[:, :-1])
        return own <= FAINT * self.sizes

    def _dependent(self, R: Floats) -> Flags:
        """The columns that follow from earlier ones. Powers are never given up so lightly."""
        found = np.zeros(self.problem.size, bool)
        found[list(factoring.independent_columns(R[:, :-1], np.zeros(len(found)))[1])] = True
        return found & ~self.bent


def work(problem: Problem, splits: Splits) -> limits.Work:
    count, width = len(splits), problem.size + 1
    readings = 1 if splits.is_partition else 2 * count
    seconds = readings * seconds_to_condense(problem.rows, width)
    seconds += count * seconds_for_a_split(width)
    seconds += problem.log_y * count * problem.rows * (2e-8 + 1e-9 * width)
    return limits.Work(seconds, 80 * count * width**2)


def seconds_to_condense(rows: int, width: int) -> float:
    return rows * width * (2e-8 + 2e-10 * width)


def seconds_for_a_split(width: int) -> float:
    return 2e-5 + 3e-7 * width**2 + 1.5e-9 * width**3


def _condensed(problem: Problem, rows: Ints) -> Floats:
    """The triangle of each line of row numbers, where -1 is no row."""
    width = problem.size + 1

    def table(rows: Ints) -> Floats:
        table = problem.table(rows)
        table[rows < 0] = 0
        return table

    def condense(rows: Ints) -> Floats:
        return factoring.condense(lambda part: table(rows[part]), len(rows), width)

    if (step := 2**16 // (rows.shape[1] * width)) < 2:
        return np.array([condense(line[line >= 0]) for line in rows])
    parts = (rows[some] for some in limits.in_parts(len(rows), step))
    R = np.concatenate([_merged(table(part.ravel()).reshape(*part.shape, -1)) for part in parts])
    return np.concatenate([R, np.zeros((len(R), width - R.shape[1], width))], axis=1)


def _merged(*stacks: Floats) -> Floats:
    return np.asarray(np.linalg.qr(np.concatenate(stacks, axis=1), mode="r"))


def _all_but_each(R: Floats) -> Floats:
    """For each triangle, that of all the others: its partner, merged with all the other pairs."""
    if len(R) == 2:
        return R[::-1]
    even = np.concatenate([R, np.zeros_like(R[: len(R) % 2])])
    other_pairs = _all_but_each(_merged(even[::2], even[1::2]))
    each = np.arange(len(R))
    return _merged(even[each ^ 1], other_pairs[each // 2])


def _lengths(R: Floats) -> Floats:
    return np.sqrt(np.einsum("kij,kij->kj", R, R))


def _stand_in_references(problem: Problem, splits: Splits) -> Flags:
    """(splits, coefficients): the terms of a level that stands in for an unseen reference."""
    terms, found = problem.design.terms, np.zeros((len(splits), problem.size), bool)
    factors = {f for term in terms for f, _ in term if not f.is_amount}
    for category in {(f.column, f.kind) for f in factors}:
        levels = [f for f in factors if (f.column, f.kind) == category]
        values = problem.X[:, category[0]]
        values = month_of(values).astype(float) if category[1] == "month" else values
        is_reference = np.append(~np.isin(values, [f.equals for f in levels]), False)
        for k in np.flatnonzero(is_reference[splits.tests].sum(axis=1) == is_reference.sum()):
            lowest = values[splits[k : k + 1].training[0]].min()
            stand_in = {(f, 1) for f in levels if f.equals == lowest}
            found[k, problem.intercept :] |= [bool(stand_in & set(term)) for term in terms]
    return found
