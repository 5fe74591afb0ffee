"""An account of a file's rows: those left out of a model, and the answers for new ones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from regression.checks import Flags
from regression.explain.sheet import Field, Sheet
from regression.formats import plain
from regression.tables.new_rows import NewRows
from regression.tables.select import Selection, why_unusable


def left_out(data: Selection, most: int = 1000) -> Sheet:
    """The first rows left out, by line, with the reason."""
    reasons = dict(sorted(data.table.skipped.items())[:most])
    for row in np.flatnonzero(~data.used)[:most]:
        reasons[int(data.table.lines[row])] = why_unusable([*data.columns, data.target], row)
    lines = sorted(reasons)[:most]
    part = f" (the first {most:,} of {data.rows_dropped:,})" if data.rows_dropped > most else ""
    fields = [Field("Line", lines, plain), Field("Why", [reasons[line] for line in lines])]
    return Sheet(f"Rows left out{part}", fields)


def answered(new: NewRows, title: str, answers: Sequence[Field], remarks: Any) -> Sheet:
    """Every line of the file as it was typed, with its answers or the reason for none."""
    table = new.table
    lines = np.concatenate([table.lines, list(table.skipped)]).astype(np.intp)
    order = lines.argsort(kind="stable")
    skipped = np.zeros(len(table.skipped), bool)
    in_table = np.concatenate([np.ones(len(table), bool), skipped])[order]
    usable = np.concatenate([new.usable, skipped])[order]

    def spread(values: Any, rows: Flags) -> Any:
        values = values if isinstance(values, pa.ChunkedArray) else pa.array(values)
        return values.take(pa.array(rows.cumsum() - 1, mask=~rows))

    notes = np.empty(len(lines), object)
    notes[np.flatnonzero(new.usable)] = remarks
    for row in np.flatnonzero(~new.usable).tolist():
        notes[row] = f"No answer: {why_unusable(new.columns, row)}"
    notes[len(table) :] = [f"No answer: {why}" for why in table.skipped.values()]
    notes = notes[order]
    fields = [
        Field("Line", lines[order], plain),
        *(Field(field.name, spread(field.values, usable), field.show) for field in answers),
        Field("Note", notes),
        *(Field(column.name, spread(column.cells, in_table)) for column in table.columns),
    ]
    return Sheet(title, fields, notes != "")
