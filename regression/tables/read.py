"""The one reader behind both pages and the command line, and the user's last word on its rows."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from regression import limits
from regression.checks import Flags, InputError, check_whole
from regression.tables import pairs
from regression.tables.codes import missing_codes
from regression.tables.columns import make_columns
from regression.tables.layout import find_layout
from regression.tables.lines import is_blank
from regression.tables.numbers import as_float
from regression.tables.opening import one_table, open_file
from regression.tables.source import File
from regression.tables.summaries import find_summaries
from regression.tables.table import Column, Reading, Table


def read_table(
    path_or_bytes: File,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    date_order: str | None = None,
    keep_lines: Iterable[int] = (),
    drop_lines: Iterable[int] = (),
    not_missing: Iterable[str] = (),
) -> Table:
    """Read delimited text, Weka's .arff or a workbook. What is not given is found out.

    >>> read_table(b"hours;score\\n1,5;52\\n2,5;61\\n")["hours"].tolist()
    [1.5, 2.5]
    """
    real = [not_missing] if isinstance(not_missing, str) else map(str, not_missing)
    choices = tuple(keep_lines), tuple(drop_lines), tuple(real)
    reading = Reading(separator, decimal, header_row, encoding, sheet, date_order, *choices)
    return with_choices(_every_row(path_or_bytes, reading.parsing), reading)


def _every_row(file: File, asked: Reading) -> Table:
    """The table with nothing taken out yet, but with all that should be marked."""
    text, reading, sheets, concerns = one_table(open_file(file, asked), asked.sheet)
    layout = find_layout(text, reading.separator, reading.header_row)
    cells, lines, misfits = text.between(layout.data_line, text.last).columns(len(layout.names))
    titles = sum(
        bool(row.filled)
        for row in text.between(1, (layout.header_line or layout.data_line) - 1).head
    )
    del text  # and with it the file's bytes
    if len(lines) == len(misfits):
        raise InputError("The file has no row of data that fits its columns; check the separator.")

    kept = [j for j, name in enumerate(layout.names) if name or not is_blank(cells[j])]
    limits.check_size(len(lines), len(kept))
    reading = replace(reading, header_row=layout.header_line)
    names, cells, cut = pairs.rejoin(
        [layout.names[j] for j in kept], [cells[j] for j in kept], reading
    )
    columns, decimal = make_columns(names, cells, reading)
    totals, notes = find_summaries(columns)
    columns = [
        replace(c, heading=layout.headings.get(j, ""), missing_codes=missing_codes(c, list(totals)))
        for c, j in zip(columns, kept, strict=False)
    ]
    skipped = misfits | {int(lines[row]): why for row, why in (totals | notes).items()}
    reading, summaries = replace(reading, decimal=decimal), tuple(lines[sorted(totals)].tolist())
    return Table(
        columns, lines, skipped, reading, titles, layout.notes, sheets, concerns + cut, summaries
    )


def with_choices(table: Table, reading: Reading) -> Table:
    """The table under the `keep_lines`, `drop_lines` and `not_missing` of `reading`."""
    whole = table.whole or table
    keep, drop, not_missing = reading.keep_lines, reading.drop_lines, reading.not_missing
    for line in (*keep, *drop):
        check_whole(line, "A line to keep or leave out", 1, 10**9)
        whole.row_on(line)
    skipped = {line: why for line, why in whole.skipped.items() if line not in keep}
    skipped |= dict.fromkeys(drop, "it was left out by choice")
    if len(skipped) == len(whole):
        raise InputError("Every row is left out; put some back, or check the separator.")
    rows = np.ones(len(whole), bool)
    rows[np.searchsorted(whole.lines, list(skipped))] = False
    reading = replace(whole.reading, keep_lines=keep, drop_lines=drop, not_missing=not_missing)
    columns = [_as_chosen(column, whole, rows, reading) for column in whole.columns]
    lines = whole.lines[rows] if skipped else whole.lines
    return replace(
        whole, columns=columns, lines=lines, skipped=skipped, reading=reading, whole=whole
    )


def _as_chosen(column: Column, whole: Table, rows: Flags, reading: Reading) -> Column:
    """On these rows, with a gap for each missing-value code that the user does not vouch for."""
    cells, values, real = column.cells, column.values, reading.not_missing
    if codes := tuple(code for code in column.missing_codes if code not in map(as_float, real)):
        coded = np.isin(values, codes)
        coded[np.searchsorted(whole.lines, reading.keep_lines)] = False
        values = np.where(coded, np.nan, values)
    if not rows.all():
        cells, values = cells.filter(rows), values[rows] if len(values) else values
    return replace(column, cells=cells, values=values, missing_codes=codes, not_missing=real)
