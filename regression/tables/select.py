"""From a table and a choice of columns to arrays. What is not chosen is guessed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from regression import limits
from regression.checks import Flags, Floats, InputError
from regression.classify.labelled import Labelled
from regression.formats import count, quoted
from regression.inputs import Input, in_order
from regression.tables import guess, roles
from regression.tables.selection import ClassData, FitData, encode, why_unusable
from regression.tables.table import Column, Table

Key = str | int


def select_fit(
    table: Table,
    x: Sequence[Key] = (),
    y: Key | None = None,
    *,
    every: bool = False,
    group: Key | None = None,
) -> FitData:
    """The rows that have a value in every chosen column. `every` adds all usable predictors."""
    chosen, (grouping, rest) = _predictors(table, x), _grouping(table, group)
    target = None if y is None else table.column(y)
    if target and target.kind != "numbers":
        holds = "is empty" if target.kind == "nothing" else f"holds {target.kind}"
        raise InputError(f"“{target.name}” {holds}; choose a column of numbers to predict.")
    columns, target = guess.x_and_y(rest, chosen, target)
    if every:
        useful = guess.predictors(rest, target)
        columns = [column for column in table.columns if column in chosen or column in useful]
    used = _complete_rows(table, columns, target, ~target.gaps, 2)
    X, inputs = _stack(columns, used, "F")  # a fit reads column by column
    remarks = _spellings(columns, "level")
    return FitData(
        table, columns, target, used, X, inputs, remarks, y is None, grouping, target.values[used]
    )


def select_classes(
    table: Table,
    label: Key | None = None,
    features: Sequence[Key] = (),
    *,
    group: Key | None = None,
) -> ClassData:
    """The rows that have a class and every feature."""
    chosen, (grouping, rest) = _predictors(table, features), _grouping(table, group)
    target = guess.label(rest) if label is None else table.column(label)
    categories = target.categories
    columns = chosen or guess.features(rest, target)[0]
    used = _complete_rows(table, columns, target, categories.codes >= 0, 4)

    codes = categories.codes[used]
    present = np.bincount(codes) > 0
    names = [categories.names[code] for code in np.flatnonzero(present)]
    X, inputs = _stack(columns, used, "C")
    labelled = Labelled(X, (present.cumsum() - 1)[codes], np.array(names, object), inputs)
    labelled = labelled.reordered(in_order(names))

    remarks = _spellings([target], "class") + _spellings(columns, "level")
    if leaks := [c.name for c in chosen if roles.why_passed_over(table, c, target) in roles.LEAKS]:
        remarks.append(f"{quoted(leaks)} may give the class away, and flatter the accuracy.")
    if len(single := labelled.classes[labelled.sizes == 1]):
        remarks.append(
            f"A class with one row cannot be validated, as that row cannot both train and test: "
            f"{quoted(single)}."
        )
    return ClassData(
        table, columns, target, used, labelled.X, inputs, remarks, label is None, grouping, labelled
    )


def _grouping(table: Table, key: Key | None) -> tuple[Column | None, Table]:
    """The column of groups; and the table to guess from, in which it has no part to play."""
    column = table.column(key) if key else None
    return column, replace(table, columns=[c for c in table.columns if c is not column])


def _complete_rows(
    table: Table, columns: list[Column], target: Column, used: Flags, least: int
) -> Flags:
    """Of the rows with an outcome, those with a value in every column too."""
    if target in columns:
        raise InputError(
            f"“{target.name}” cannot be used to predict itself; choose another column."
        )
    for column in columns:
        used &= ~column.gaps
    if (rows := int(used.sum())) >= least:
        return used
    row, found = int(used.argmin()), "a single row" if rows == 1 else count(rows, "row")
    cause = f" (on line {table.lines[row]}, {why_unusable([*columns, target], row)})"
    raise InputError(
        f"Too few rows: {found} can be used and at least {least} are needed"
        f"{'' if used.all() else cause}; add rows, or choose other columns."
    )


def _stack(
    columns: Sequence[Column], rows: Flags, order: Literal["C", "F"]
) -> tuple[Floats, tuple[Input, ...]]:
    X, inputs = np.empty((np.count_nonzero(rows), len(columns)), order=order), []
    for j, column in enumerate(columns):
        X[:, j], described = encode(column, rows)
        inputs.append(described)
    return X, tuple(inputs)


def _spellings(columns: list[Column], noun: str) -> list[str]:
    return [
        f"{quoted(others)} counted as the {noun} “{name}”."
        for column in columns
        if column.kind == "text" or noun == "class"
        for name, others in column.categories.spellings.items()
    ][: limits.CLASSES]


def _predictors(table: Table, keys: Sequence[Key]) -> list[Column]:
    columns = list(dict.fromkeys(table.column(key) for key in keys))
    for column in columns:
        if why := roles.why_not_a_predictor(column):
            raise InputError(
                f"“{column.name}” {why}; choose a column of numbers, dates or categories."
            )
    return columns
