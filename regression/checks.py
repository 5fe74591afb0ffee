"""Input is checked once, at the door, and a refusal names the value and the way out."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

LARGEST = 1e100  # squares, and sums of squares, stay finite below this


class InputError(ValueError):
    """Input that cannot give a right answer. The message is fit to show to a user."""


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """`values` as finite floats. The result may share their memory, so nothing writes to it."""
    try:
        given = np.asanyarray(values)
        if given.dtype.kind in "cmM":
            raise TypeError("it holds complex numbers or dates")
        array = np.asarray(given, dtype=np.float64)
        if hasattr(given, "mask"):  # a masked cell is a gap
            array = np.where(given.mask, np.nan, array)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be real numbers, in equal rows: {error}.") from None
    if array.size == 0:
        raise InputError(f"{name} is empty; give it at least one number.")
    if not -LARGEST <= array.min() <= array.max() <= LARGEST:
        place = np.argwhere(~(np.abs(np.atleast_1d(array)) <= LARGEST))[0]
        raise InputError(
            f"{name} holds {np.atleast_1d(array)[tuple(place)]} in row {place[0] + 1}; "
            f"use finite numbers no larger than {LARGEST:g}, or leave that row out."
        )
    return array


def as_matrix(X: ArrayLike) -> Floats:
    """Rows to learn from, as (n, p). A flat X is one column."""
    array = as_numbers(X, "X")
    if array.ndim not in (1, 2):
        raise InputError(f"X has shape {array.shape}; give it as (n,) or (n, p).")
    return array.reshape(len(array), -1)


def as_new_rows(X: ArrayLike, columns: int) -> Floats:
    """Rows to predict, as (n, columns). A flat X is one row, unless there is one column."""
    array = as_numbers(X, "X")
    if array.ndim < 2:
        array = array.reshape((-1, 1) if columns == 1 else (1, -1))
    if array.shape[1:] != (columns,):
        raise InputError(f"X has shape {array.shape}; give {columns} values for each row.")
    return array


def one_per_row(values: NDArray[Any], rows: int, name: str) -> NDArray[Any]:
    """`values` as (n,). Left as a column, they would broadcast residuals to n x n."""
    if values.shape not in ((rows,), (rows, 1)):
        raise InputError(
            f"{name} has shape {values.shape} but X has {rows} rows; give one value for each row."
        )
    return values.reshape(rows)


def check_same_order(X: Any, values: Any, name: str) -> None:
    """Rows pair up by position. Refuses pandas objects whose indexes would pair them otherwise."""
    if not (hasattr(X, "iloc") and hasattr(values, "iloc")) or X.index.equals(values.index):
        return
    if len(X) == len(values) and set(X.index) == set(values.index):
        raise InputError(
            f"X and {name} have the same index in a different order; give {name}.loc[X.index] to "
            f"pair the rows by index, or {name}.to_numpy() to pair them by position."
        )


def is_number(value: object, low: float, high: float) -> bool:
    """Whether it is one real number, from low to high."""
    return isinstance(value, Real) and not isinstance(value, bool) and low <= float(value) <= high


def check_share(value: object, name: str, example: float) -> None:
    if not is_number(value, 0, 1) or value in (0, 1):
        raise InputError(f"{name} must lie between 0 and 1, such as {example}, not {value}.")


def check_penalty(penalty: object) -> None:
    if not is_number(penalty, 0, 1e12):
        raise InputError(f"The penalty must be a number from 0 to 1e12, such as 1, not {penalty}.")


def check_whole(value: object, name: str, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value}.")


def check_choice(value: object, name: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
