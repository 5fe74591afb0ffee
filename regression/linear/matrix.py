"""Matrix arithmetic on plain lists, the way it is done on paper.

It takes floats or `Fraction`s. With fractions every result is exact.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar

from regression.checks import InputError

Entry = TypeVar("Entry")
Number = TypeVar("Number", float, Fraction)


def transpose(A: Sequence[Sequence[Number]]) -> list[list[Number]]:
    """Aᵀ[j][i] = A[i][j]"""
    _width(A)
    return [list(column) for column in zip(*A, strict=True)]


def dot(A: Sequence[Sequence[Number]], B: Sequence[Sequence[Number]]) -> list[list[Number]]:
    """(AB)[i][j] = sum over k of A[i][k] · B[k][j]"""
    if _width(A) != len(B):
        raise InputError(f"A has {_width(A)} columns but B has {len(B)} rows; they must match.")
    columns = transpose(B)
    return [
        [_total([a * b for a, b in zip(row, column, strict=True)]) for column in columns]
        for row in A
    ]


def determinant(A: Sequence[Sequence[Number]]) -> Number:
    """Expand along the top row: det A = sum over j of (-1)ʲ · A[0][j] · det(minor 0, j)."""
    return _expand(A, tuple(range(_side(A))), {})


def _expand(
    A: Sequence[Sequence[Number]], columns: tuple[int, ...], known: dict[tuple[int, ...], Number]
) -> Number:
    """The determinant of these columns of A's last rows. Each minor is worked out only once."""
    top = len(A) - len(columns)
    if len(columns) == 1:
        return A[top][columns[0]]
    if columns not in known:
        terms = [
            (-1) ** j * A[top][column] * _expand(A, columns[:j] + columns[j + 1 :], known)
            for j, column in enumerate(columns)
        ]
        known[columns] = _total(terms)
    return known[columns]


def minor(A: Sequence[Sequence[Entry]], i: int, j: int) -> list[list[Entry]]:
    """A without row i and column j."""
    return [[*row[:j], *row[j + 1 :]] for k, row in enumerate(A) if k != i]


def cofactors(A: Sequence[Sequence[Number]]) -> list[list[Number]]:
    """C[i][j] = (-1)ⁱ⁺ʲ · det(minor i, j)"""
    size = _side(A)
    if size == 1:
        return [[type(A[0][0])(1)]]
    return [
        [(-1) ** (i + j) * determinant(minor(A, i, j)) for j in range(size)] for i in range(size)
    ]


def inverse(A: Sequence[Sequence[Number]]) -> list[list[Number]]:
    """A⁻¹ = Cᵀ / det A, with C the cofactors."""
    det = determinant(A)
    if det == 0:
        raise InputError("The matrix is singular (its determinant is 0), so it has no inverse.")
    return [[entry / det for entry in row] for row in transpose(cofactors(A))]


def _total(terms: list[Number]) -> Number:
    return sum(terms[1:], terms[0])


def _width(A: Sequence[Sequence[Any]]) -> int:
    widths = {len(row) for row in A}
    if len(widths) != 1 or widths == {0}:
        raise InputError("A matrix needs at least one row, and rows of equal length.")
    return widths.pop()


def _side(A: Sequence[Sequence[Any]]) -> int:
    if _width(A) != len(A):
        raise InputError(f"The matrix is {len(A)} x {_width(A)}; it must be square.")
    return len(A)
