"""Rows to predict: typed in, or in a second file whose columns are matched by name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regression.checks import Flags, Floats, InputError, as_numbers
from regression.formats import count, quoted
from regression.tables.guess import why_not_a_predictor
from regression.tables.select import Selection, complete_rows, stack, why_unusable
from regression.tables.table import Column, Doubt, Table

# In a list of single values, a bare comma separates only when all are written so: 1,2,3.
_UNCLEAR = re.compile(
    r"\d+,\s?0\d+|^\s*-?\d+(,\d+|(,\d{3})+)(\.\d+)?\s*$|\d+,\d+(?=[;, ]*[; ]-?\d)"
)


def typed_rows(text: str, names: Sequence[str]) -> Floats:
    """Values between commas or spaces, and rows between semicolons.

    >>> typed_rows("1, 2; 3, 4", ["a", "b"]).tolist(), typed_rows("1, 2", ["a"]).tolist()
    ([[1.0, 2.0], [3.0, 4.0]], [[1.0], [2.0]])
    """
    if len(names) == 1 and (unclear := _UNCLEAR.search(text)):
        raise InputError(
            f"“{unclear[0]}” could be one number or two; write numbers like 1000.5, "
            "with a comma and a space between them."
        )
    rows = [re.findall(r"[^\s,]+", row) for row in re.split("[;\n]", text.replace("−", "-"))]
    rows = [[word] for row in rows for word in row] if len(names) == 1 else list(filter(None, rows))
    for row in rows:
        if len(row) != len(names):
            raise InputError(
                f"“{', '.join(row):.60}” has {count(len(row), 'value')}; give {len(names)}, "
                f"for {quoted(names)}."
            )
        for word in row:
            if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", word, re.IGNORECASE):
                raise InputError(f"“{word:.40}” is not a number; write numbers like 7.5.")
    values = [[float(word) for word in row] for row in rows]
    return as_numbers(values, "The list of values") if rows else np.empty((0, len(names)))


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table
    columns: list[Column]
    usable: Flags
    X: Floats  # the usable rows

    @property
    def doubt(self) -> Doubt | None:
        return next((column.doubt for column in self.columns if column.doubt), None)

    @property
    def notes(self) -> list[str]:
        return [*self.table.notes, *(column.remark for column in self.columns if column.remark)]


def match_columns(table: Table, data: Selection) -> NewRows:
    """The new file's columns for the same predictors.

    Without a header there are no names to go by, so the file must hold just the predictors, or
    else every column of a training file that had no header either.
    """
    if not table.reading.header_row and len(table.columns) == len(data.columns):
        if data.table.reading.header_row and len(data.columns) > 1:
            raise InputError(f"The new file has no header; name its columns {quoted(data.names)}.")
        columns = table.columns
    elif not table.reading.header_row and len(table.columns) != len(data.table.columns):
        raise InputError(
            f"The new file has no header and {count(len(table.columns), 'column')}; "
            f"give it just {quoted(data.names)}, under those names."
        )
    else:
        found = [table.find(name) for name in data.names]
        if missing := [name for name, column in zip(data.names, found, strict=True) if not column]:
            raise InputError(
                f"The new file has no column {quoted(missing)}; it has {quoted(table.names)}. "
                "Name its columns as in the data, or leave that one out of the model."
            )
        columns = [column for column in found if column]
    for column in columns:
        if why := why_not_a_predictor(column):
            raise InputError(f"In the new file, “{column.name}” {why}; it needs numbers.")
    usable = complete_rows(columns)
    if not usable.any():
        raise InputError(f"No row of the new file is complete: {why_unusable(columns, 0)}.")
    return NewRows(table, columns, usable, stack(columns, usable))
