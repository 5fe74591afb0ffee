"""An account of a file's rows: those left out of a model, and the answers for new ones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from regression.analysis.copies import count_among
from regression.checks import Floats, Ints
from regression.explain.sheet import Field, Sheet
from regression.formats import count, plain, quoted
from regression.tables.new_rows import NewRows
from regression.tables.selection import Selection, why_unusable


def left_out(data: Selection, most: int = 1000) -> Sheet:
    """The first rows left out, by line, with the reason."""
    reasons = dict(sorted(data.table.skipped.items())[:most])
    for row in np.flatnonzero(~data.used)[:most]:
        reasons[int(data.table.lines[row])] = why_unusable([*data.columns, data.target], row)
    lines = sorted(reasons)[:most]
    part = f" (the first {most:,} of {data.rows_dropped:,})" if data.rows_dropped > most else ""
    fields = [Field("Line", lines, plain), Field("Why", [reasons[line] for line in lines])]
    return Sheet(f"Rows left out{part}", fields)


def unused_columns(data: Selection, most: int = 12) -> str | None:
    """Names the columns that the model does not use, with the reasons."""
    by_reason: dict[str, list[str]] = {}
    for name, why in data.unused.items():
        by_reason.setdefault(why, []).append(name)
    parts = [f"{quoted(names, most)} ({why})" for why, names in by_reason.items()]
    return f"Not used: {'; '.join(parts)}." if parts else None


def scored(test: NewRows) -> str:
    """The rows that a test file's score is from."""
    rows = f"the test file's {count(len(test.table), 'row')}"
    return f"the {test.answered:,} of {rows} that could be scored" if test.unanswered else rows


def trained_on(test: NewRows, X: Floats, outcome: Floats | Ints) -> str:
    """Follows a test file's score, if much of the file is the training table over again."""
    again = count_among(test.values[test.usable], np.column_stack([X, outcome]))
    return (
        f" {again:,} of those rows equal a training row, so this score may flatter the model."
    ) * bool(again)


def answered(new: NewRows, title: str, answers: Sequence[Field], remarks: Any) -> Sheet:
    """Every row of the file as it was typed, with its answers or the reason for none.

    `answers` and `remarks` have an entry for each row of `new.X`.
    """
    places = pa.array(new.usable.cumsum() - 1, mask=~new.usable)

    def spread(values: Any) -> Any:
        values = values if isinstance(values, pa.Array | pa.ChunkedArray) else pa.array(values)
        return values.take(places) if new.unanswered else values

    notes = np.empty(len(new.table), object)
    notes[new.usable] = remarks
    for row in np.flatnonzero(~new.usable).tolist():
        notes[row] = f"No answer: {new.why_unanswered(row)}"
    fields = [
        Field("Line", new.table.lines, plain),
        *(Field(field.name, spread(field.values), field.show) for field in answers),
        Field("Note", notes),
        *(Field(column.name, column.cells) for column in new.table.columns),
    ]
    return Sheet(title, fields, notes != "")
