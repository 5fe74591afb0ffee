"""From a table and a choice of columns to arrays, with an account of every row left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from regression import limits
from regression.checks import Flags, Floats, InputError, Ints
from regression.classify.labelled import Labelled
from regression.formats import count, quoted
from regression.inputs import in_order
from regression.tables import guess
from regression.tables.numbers import is_gap, is_number
from regression.tables.table import Column, Doubt, Table

Key = str | int


@dataclass(frozen=True, eq=False)
class Selection:
    table: Table
    columns: list[Column]  # the predictors, or features
    target: Column
    used: Flags  # for each row of the table
    X: Floats
    remarks: list[str]  # about the choice of columns and classes

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def lines(self) -> Ints:
        return self.table.lines[self.used]

    @property
    def rows_dropped(self) -> int:
        return len(self.table) + len(self.table.skipped) - len(self.X)

    @property
    def summary(self) -> str:
        total = count(len(self.X) + self.rows_dropped, "row")
        return f"{len(self.X):,} of {total}" if self.rows_dropped else total

    @property
    def doubt(self) -> Doubt | None:
        """Set if a column in use could be read with the other decimal mark."""
        return next((c.doubt for c in [*self.columns, self.target] if c.doubt), None)

    @property
    def notes(self) -> list[str]:
        about_columns = (c.remark for c in [*self.columns, self.target] if c.remark)
        return [*self.table.notes, *self.remarks, *about_columns]


@dataclass(frozen=True, eq=False)
class FitData(Selection):
    y: Floats


@dataclass(frozen=True, eq=False)
class ClassData(Selection):
    labelled: Labelled

    @property
    def labels(self) -> np.ndarray:
        return self.labelled.classes[self.labelled.codes]


def select_fit(table: Table, x: Sequence[Key] = (), y: Key | None = None) -> FitData:
    """The rows that have a number in every chosen column. What is not chosen is guessed."""
    chosen = _number_columns(table, x)
    predictors, target = guess.x_and_y(
        table, chosen, None if y is None else _number_columns(table, [y])[0]
    )
    _check_apart(predictors, target)
    used = complete_rows([*predictors, target])
    _check_enough(table, used, [*predictors, target], 2)

    first = table.columns[0]
    passed_over = first.kind == "numbers" and first not in [*predictors, target]
    remarks = []
    if passed_over and guess.is_row_label(first):
        remarks.append(f"Not used: “{first.name}” ({guess.AN_ID}).")
    X = stack(predictors, used, "F")  # a fit reads column by column
    return FitData(table, predictors, target, used, X, remarks, target.values[used])


def select_classes(
    table: Table, label: Key | None = None, features: Sequence[Key] = ()
) -> ClassData:
    """The rows that have a class and every feature. What is not chosen is guessed."""
    target = guess.label(table) if label is None else table.column(label)
    columns = _number_columns(table, features)
    remarks = []
    try:
        suggested, aside = guess.features(table, target)
    except InputError:
        if not columns:
            raise
        suggested, aside = [], {}
    columns = columns or suggested
    _check_apart(columns, target)
    if unused := [f"“{c.name}” ({why})" for c, why in aside.items() if c not in columns]:
        more = f", and {len(unused) - 5} more" if len(unused) > 5 else ""
        remarks.append(f"Not used as features: {', '.join(unused[:5])}{more}.")
    if leaks := [c.name for c in columns if aside.get(c) in guess.LEAKS]:
        remarks.append(f"{quoted(leaks)} may give the class away, and flatter the accuracy.")

    categories = target.categories
    used = complete_rows(columns) & (categories.codes >= 0)
    _check_enough(table, used, [*columns, target], 4)
    codes = categories.codes[used]
    present = np.bincount(codes) > 0
    names = [categories.names[code] for code in np.flatnonzero(present)]
    labelled = Labelled(
        stack(columns, used), (present.cumsum() - 1)[codes], np.array(names, object)
    )
    labelled = labelled.reordered(in_order(names))

    for name in [name for name in names if name in categories.spellings][: limits.CLASSES]:
        remarks.append(f"{quoted(categories.spellings[name])} counted as the class “{name}”.")
    if len(single := labelled.classes[labelled.sizes == 1]):
        remarks.append(
            f"A class with one row cannot be validated, as that row cannot both train and test: "
            f"{quoted(single)}."
        )
    return ClassData(table, columns, target, used, labelled.X, remarks, labelled)


def complete_rows(columns: Sequence[Column]) -> Flags:
    complete = np.ones(len(columns[0].values), bool)
    for column in columns:
        complete &= ~np.isnan(column.values)
    return complete


def stack(columns: Sequence[Column], rows: Flags, order: Literal["C", "F"] = "C") -> Floats:
    X = np.empty((np.count_nonzero(rows), len(columns)), order=order)
    for j, column in enumerate(columns):
        X[:, j] = column.values[rows]
    return X


def why_unusable(columns: Sequence[Column], row: int) -> str:
    """Names the first of `columns` without a number in this row; or else the last, a label."""
    gaps = (c for c in columns if c.kind == "numbers" and np.isnan(c.values[row]))
    column = next(gaps, columns[-1])
    cell = column.cell(row)
    if is_gap(cell):
        return f"“{column.name}” has no value" + (f" ({cell})" if cell else "")
    fault = "too large, or written unlike the rest" if is_number(cell) else "not a number"
    return f"“{column.name}” holds “{cell:.40}”, which is {fault}"


def _number_columns(table: Table, keys: Sequence[Key]) -> list[Column]:
    columns = list(dict.fromkeys(table.column(key) for key in keys))
    for column in columns:
        if why := guess.why_not_a_predictor(column):
            raise InputError(f"“{column.name}” {why}; choose a column of numbers.")
    return columns


def _check_apart(columns: list[Column], target: Column) -> None:
    if target in columns:
        raise InputError(
            f"“{target.name}” cannot be used to predict itself; choose another column."
        )


def _check_enough(table: Table, used: Flags, columns: list[Column], least: int) -> None:
    if (rows := int(used.sum())) < least:
        cause = ""
        if not used.all():
            row = int(used.argmin())
            cause = f" (on line {table.lines[row]}, {why_unusable(columns, row)})"
        found = "a single row" if rows == 1 else count(rows, "row")
        raise InputError(
            f"Too few rows: {found} can be used and at least {least} are needed{cause}; "
            "add rows, or choose other columns."
        )
