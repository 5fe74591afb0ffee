"""The user has the last word on every row: what is left out, put back, or no gap after all."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa

from regression.checks import Flags, InputError, check_whole
from regression.tables.numbers import as_float
from regression.tables.table import Column, Reading, Table

BY_CHOICE = "it was left out by choice"


def with_choices(table: Table, reading: Reading) -> Table:
    """The table under the `keep_lines`, `drop_lines` and `not_missing` of `reading`."""
    whole = table.whole or table
    keep, drop, not_missing = reading.keep_lines, reading.drop_lines, reading.not_missing
    for line in (*keep, *drop):
        _check_line(whole, line)
    skipped = {line: why for line, why in whole.skipped.items() if line not in keep}
    skipped |= dict.fromkeys(drop, BY_CHOICE)
    if len(skipped) == len(whole):
        raise InputError("Every row is left out; put some back, or check the separator.")

    columns = [_without_codes(column, whole, reading) for column in whole.columns]
    lines = whole.lines
    if skipped:
        rows = np.ones(len(whole), bool)
        rows[np.searchsorted(lines, list(skipped))] = False
        columns, lines = [_take(column, rows) for column in columns], lines[rows]
    reading = replace(whole.reading, keep_lines=keep, drop_lines=drop, not_missing=not_missing)
    return replace(
        whole, columns=columns, lines=lines, skipped=skipped, reading=reading, whole=whole
    )


def _check_line(table: Table, line: int) -> None:
    check_whole(line, "A line to keep or leave out", 1, 10**9)
    if line not in table.lines[np.searchsorted(table.lines, line) :][:1]:
        raise InputError(
            f"Line {line} is not a row of the table, whose rows run from line {table.lines[0]} "
            f"to line {table.lines[-1]}; choose one of those."
        )


def _without_codes(column: Column, whole: Table, reading: Reading) -> Column:
    """With a gap for each missing-value code, except those that the user vouches for."""
    real = {as_float(text) for text in reading.not_missing}
    codes = tuple(code for code in column.missing_codes if code not in real)
    values = column.values
    if codes:
        coded = np.isin(values, codes)
        coded[np.searchsorted(whole.lines, reading.keep_lines)] = False
        values = np.where(coded, np.nan, values)
    return replace(column, values=values, missing_codes=codes, not_missing=reading.not_missing)


def _take(column: Column, rows: Flags) -> Column:
    values = column.values[rows] if len(column.values) else column.values
    if len(gone := np.flatnonzero(~rows)) > 100:
        return replace(column, cells=column.cells.filter(rows), values=values)
    # Slices share the whole table's memory.
    runs = (column.cells[a + 1 : b] for a, b in pairwise([-1, *gone.tolist(), len(rows)]))
    cells = pa.chunked_array([chunk for run in runs for chunk in run.chunks], pa.string())
    return replace(column, cells=cells, values=values)
