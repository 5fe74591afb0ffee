"""What a model is given: a matrix X of numbers, and an `Input` that describes each column.

A date is held as days since 1970, by its own clock, and a category as the position of its level.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from regression import limits
from regression.checks import Floats, InputError, Ints, as_matrix, as_new_rows, as_numbers
from regression.formats import precise, quoted

T = TypeVar("T")
SECONDS_IN_A_DAY = 86_400
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)


@dataclass(frozen=True)
class Input:
    name: str
    kind: Literal["number", "date", "category"] = "number"
    levels: tuple[str, ...] = ()  # of a category, in sorted order
    named: bool = True  # False for a column of a bare array, which is called x1, x2, ...

    def show(self, value: float) -> str:
        """A value of X as a user would type it."""
        if self.kind == "category":
            return self.levels[int(value)]
        if self.kind == "date":
            moment = np.datetime64(round(value * SECONDS_IN_A_DAY), "s")
            return str(moment).removesuffix("T00:00:00").replace("T", " ")
        return precise(value)


def in_order(names: Iterable[T]) -> list[T]:
    """Numbers by value, even when written as text; anything else alphabetically."""
    items: list[Any] = list(names)
    with suppress(TypeError, ValueError):
        if not np.isnan([float(item) for item in items]).any():  # "Nan" is a name
            return sorted(items, key=float)
    return sorted(items, key=str)


def unnamed(columns: int) -> tuple[Input, ...]:
    return tuple(Input(f"x{j + 1}", named=False) for j in range(columns))


def name_of(column: Any) -> str | None:
    """Of a Series, or of a DataFrame with one column."""
    return next(iter(_named_columns(column)), None)


def describe(X: ArrayLike) -> tuple[Floats, tuple[Input, ...]]:
    """Rows to learn from. A DataFrame keeps its names, and may hold text and dates."""
    columns = _named_columns(X)
    if not columns and not hasattr(X, "to_frame"):
        matrix = as_matrix(X)
        limits.check_size(*matrix.shape)
        return matrix, unnamed(matrix.shape[1])
    values, inputs = zip(*(_encode(*pair) for pair in (columns or {"x1": X}).items()), strict=True)
    limits.check_size(len(values[0]), len(values))
    return np.array(values).T, inputs if columns else (replace(inputs[0], named=False),)


def match(X: ArrayLike, inputs: Sequence[Input]) -> Floats:
    """Rows to predict. A DataFrame is matched by name, and anything else by position."""
    names = [one.name for one in inputs]
    if hasattr(X, "iloc") and np.ndim(X) == 1:
        X = _row_or_column(X, names)
    if inputs[0].named and (columns := _named_columns(X)):
        if missing := [name for name in names if name not in columns]:
            raise InputError(f"X has no column {quoted(missing)}; it has {quoted(columns)}.")
        given = [columns[name] for name in names]
    elif all(one.kind == "number" for one in inputs):
        return as_new_rows(X, len(inputs))
    else:
        cells = np.array(X, object, ndmin=2 if len(inputs) > 1 else 1)
        given = list(cells.reshape(len(cells), -1).T)
        if len(given) != len(inputs):
            raise InputError(f"X has shape {cells.shape}; give {quoted(names)} for each row.")
    return np.array([_encode_like(*pair) for pair in zip(inputs, given, strict=True)]).T


def find_level(value: object, levels: Iterable[str]) -> str | None:
    """The level that is written like this value, or else equals it: 2.0 is “2”, and 1 is “True”."""
    levels = list(levels)
    if str(value) in levels:
        return str(value)
    for level in [] if isinstance(value, str) else levels:
        with suppress(ValueError):
            if float({"False": "0", "True": "1"}.get(level, level)) == value:
                return level
    return None


def unknown_level(name: str, level: str, levels: Iterable[str]) -> str:
    return f"“{name}” is “{level:.40}”, which no training row has; it has {quoted(levels)}."


def _row_or_column(series: Any, names: list[str]) -> Any:
    """A Series is one row, or for a single input its column, unless that input is in its index."""
    labels = series.index[: limits.COLUMNS]
    if len(names) > 1:
        is_row = any(isinstance(label, str) or str(label) in names for label in labels)
    else:
        is_row = names[0] in labels and series.name != names[0]
    if is_row:
        return series.to_frame().T.infer_objects()
    return series if len(names) == 1 else series.to_numpy()


def _named_columns(X: Any) -> dict[str, Any]:
    if not hasattr(X, "columns") or not hasattr(X, "items"):
        is_named = hasattr(X, "to_frame") and getattr(X, "name", None) is not None
        return {str(X.name): X} if is_named else {}
    columns = {str(name): column for name, column in X.items()}
    if len(columns) < len(X.columns):
        raise InputError("Two columns of X have the same name; rename one of them.")
    return columns


def _encode(name: str, column: Any) -> tuple[Floats, Input]:
    import pandas as pd  # slow to import, but whoever has a DataFrame has imported it

    holds = pd.api.types.infer_dtype(column)
    if holds in ("datetime64", "datetime", "date"):
        return _days(name, column), Input(name, "date")
    if holds not in ("string", "categorical", "boolean"):
        return as_numbers(column, f"“{name}”"), Input(name)
    codes, found = factorise(column, f"“{name}”")
    if holds == "string":
        with suppress(InputError):  # numbers held as text are still numbers
            return as_numbers(list(found), name)[codes], Input(name)
    levels = tuple(in_order(dict.fromkeys(map(str, found))))
    place = {level: float(k) for k, level in enumerate(levels)}
    return np.array([place[str(value)] for value in found])[codes], Input(name, "category", levels)


def _encode_like(known: Input, column: Any) -> Floats:
    name = known.name
    if known.kind != "category":
        return _days(name, column) if known.kind == "date" else as_numbers(column, f"“{name}”")
    codes, found = factorise(column, f"“{name}”")
    places = []
    for value in found:
        if (level := find_level(value, known.levels)) is None:
            raise InputError(unknown_level(name, str(value), known.levels))
        places.append(float(known.levels.index(level)))
    return np.array(places)[codes]


def factorise(column: Any, name: str) -> tuple[Ints, list[Any]]:
    """A code from 0 for each row, and the value that each code stands for."""
    import pandas as pd

    codes, found = pd.factorize(column)
    if (codes < 0).any():
        raise InputError(f"{name} in row {codes.argmin() + 1} is missing; leave that row out.")
    return codes, list(found)


def _days(name: str, column: Any) -> Floats:
    import pandas as pd

    moments = pd.Series(column).infer_objects()
    if moments.dtype.kind in "biuf":  # 2021 could be a year, or a count of days
        raise InputError(f"“{name}” must hold dates, such as 2024-03-31, not numbers.")
    try:
        if moments.dtype.kind != "M":
            moments = pd.to_datetime(moments.astype(str), format="ISO8601")
    except (TypeError, ValueError):
        raise InputError(f"“{name}” must hold dates, such as 2024-03-31.") from None
    since = moments.dt.tz_localize(None) - pd.Timestamp(1970, 1, 1)
    return as_numbers(since.dt.total_seconds() / SECONDS_IN_A_DAY, f"“{name}”")
