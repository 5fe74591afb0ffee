"""The rows and columns that a model uses, with an account of all that it does not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow.compute as pc

from regression.checks import Flags, Floats, InputError, Ints
from regression.classify.labelled import Labelled
from regression.concerns import Concern, gravest_first
from regression.formats import count
from regression.inputs import Input, in_order
from regression.tables import doubts, roles
from regression.tables.numbers import NO_LABEL, as_float, is_gap, is_number
from regression.tables.table import Column, Table

NOT_CHOSEN = "not chosen"


@dataclass(frozen=True, eq=False)
class Selection:
    table: Table
    columns: list[Column]  # the predictors, or features
    target: Column
    used: Flags  # for each row of the table
    X: Floats
    inputs: tuple[Input, ...]  # what each column of X holds
    remarks: list[str]  # about the choice of columns and classes
    guessed: bool  # whether the target was left for us to choose
    group: Column | None  # rows with the same value here belong together

    def __post_init__(self) -> None:
        if self.group is self.target:
            raise InputError(
                f"“{self.target.name}” is what is predicted, so it cannot also give the groups; "
                "choose a column of ids."
            )

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def lines(self) -> Ints:
        return self.table.lines[self.used]

    @cached_property
    def low(self) -> Floats:
        return self.X.min(axis=0)

    @cached_property
    def high(self) -> Floats:
        return self.X.max(axis=0)

    @property
    def rows_dropped(self) -> int:
        return len(self.table) + len(self.table.skipped) - len(self.X)

    @property
    def summary(self) -> str:
        total = count(len(self.X) + self.rows_dropped, "row")
        return f"{len(self.X):,} of {total}" if self.rows_dropped else total

    @property
    def notes(self) -> list[str]:
        about_columns = (c.remark for c in [*self.columns, self.target] if c.remark)
        return [*self.table.notes, *self.remarks, *about_columns]

    @cached_property
    def concerns(self) -> list[Concern]:
        """Doubts about how the file was read, as far as they touch the columns in use."""
        setting = "features" if isinstance(self, ClassData) else "x"
        return gravest_first(doubts.about(self.table, self.columns, self.target, setting))

    @cached_property
    def restorable(self) -> set[int]:
        """The lines left out that can be put back: those with a value in every column in use."""
        whole = self.table.whole or self.table
        out = np.ones(len(whole), bool)
        out[np.searchsorted(whole.lines, self.lines)] = False
        for column in [*self.columns, self.target]:
            before = whole.columns[self.table.columns.index(column)]
            if before.kind == "text":
                before = replace(before, not_missing=column.not_missing)
            out &= ~before.gaps
        return set(whole.lines[out].tolist())

    @cached_property
    def unused(self) -> dict[str, str]:
        """The name of each column that the model does not use -> why."""
        label = self.target if isinstance(self, ClassData) else None
        group = self.group and self.group.name
        others = (c for c in self.table.columns if c not in self.columns and c is not self.target)
        whys = {c.name: roles.why_passed_over(self.table, c, label) or NOT_CHOSEN for c in others}
        return {name: roles.GROUPS if name == group else why for name, why in whys.items()}

    @property
    def spare(self) -> list[Column]:
        """The columns that are worth using, but were not chosen."""
        return [c for c in self.table.columns if self.unused.get(c.name) == NOT_CHOSEN]

    def spare_values(self, column: Column) -> tuple[Floats, Input]:
        """Any usable column on the rows in use, with NaN for its gaps."""
        return encode(column, self.used)

    @cached_property
    def groups(self) -> Ints | None:
        """For each row in use, its group's number. A row with no id is a group of its own."""
        if self.group is None:
            return None
        text = pc.utf8_lower(pc.utf8_trim_whitespace(self.group.cells.filter(self.used)))
        ids = pc.index_in(text, pc.unique(text)).to_numpy().astype(float)
        alone = np.array(pc.match_substring_regex(text, f"^({NO_LABEL})$"), bool)
        if self.group.kind == "numbers" and not self.group.gaps[self.used][~alone].any():
            ids = self.group.values[self.used]  # 7 and 7.0 are one id
        return np.unique(np.where(alone, np.nan, ids), return_inverse=True, equal_nan=False)[1]

    def grouped_by(self, column: Column | None) -> Self:
        return replace(self, group=column)


@dataclass(frozen=True, eq=False)
class FitData(Selection):
    y: Floats


@dataclass(frozen=True, eq=False)
class ClassData(Selection):
    labelled: Labelled

    @property
    def labels(self) -> np.ndarray:
        return self.labelled.classes[self.labelled.codes]


def encode(column: Column, rows: Flags) -> tuple[Floats, Input]:
    """A column as a model takes it. Text becomes the position of its level among these rows."""
    if column.kind != "text":
        described = Input(column.name, "date" if column.kind == "dates" else "number")
        return column.values[rows], described
    codes, names = column.categories.codes[rows], column.categories.names
    levels = in_order(names[code] for code in np.flatnonzero(np.bincount(codes + 1)[1:]))
    places = [levels.index(name) if name in levels else np.nan for name in names]
    return np.array([*places, np.nan])[codes], Input(column.name, "category", tuple(levels))


def why_unusable(columns: Sequence[Column], row: int) -> str:
    """Names the first of `columns` without a value in this row; or else the last, a label."""
    column = next((c for c in columns[:-1] if c.gaps[row]), columns[-1])
    return why_no_value(column, column.cell(row))


def why_no_value(column: Column, cell: str) -> str:
    if is_gap(cell):
        return f"“{column.name}” has no value" + (f" ({cell})" if cell else "")
    if column.kind == "dates":
        fault = "not a date"
    elif as_float(cell.removesuffix(column.form.unit)) in column.missing_codes:
        fault = "taken for a missing-value code"
    else:
        fault = "too large, or written unlike the rest" if is_number(cell) else "not a number"
    return f"“{column.name}” holds “{cell:.40}”, which is {fault}"
