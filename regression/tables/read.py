"""The one reader behind both pages and the command line."""

from collections.abc import Iterable
from dataclasses import replace

from regression import limits
from regression.checks import InputError
from regression.tables import cells, pairs
from regression.tables.choices import with_choices
from regression.tables.codes import with_missing_codes
from regression.tables.columns import make_columns
from regression.tables.grids import HEAD
from regression.tables.layout import find_layout
from regression.tables.opening import File, one_table, open_file
from regression.tables.summaries import find_summaries
from regression.tables.table import Reading, Table

__all__ = ["HEAD", "read_table"]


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
    reading = Reading(separator, decimal, header_row, encoding, sheet, date_order)
    choices = Reading(
        keep_lines=tuple(keep_lines),
        drop_lines=tuple(drop_lines),
        not_missing=tuple(real),
    )
    return with_choices(_every_row(path_or_bytes, reading), choices)


def _every_row(file: File, asked: Reading) -> Table:
    """The table with nothing taken out yet, but with all that should be marked."""
    opened = one_table(open_file(file, asked), asked.sheet)
    block, reading, sheets, concerns = opened.block, opened.reading, opened.sheets, opened.concerns
    layout = find_layout(block.head, reading.separator, reading.header_row)
    body = cells.without_blank_rows(
        block.grid.body(layout.data_line, block.last, len(layout.names))
    )
    titles = layout.titles + sum(bool(row.filled) for row in block.grid.rows(1, block.first - 1))
    del opened, block  # and with them the file's bytes
    if len(body.lines) == len(body.misfits):
        raise InputError("The file has no row of data that fits its columns; check the separator.")

    kept = [j for j, name in enumerate(layout.names) if name or not cells.is_blank(body.columns[j])]
    limits.check_size(len(body.lines), len(kept))
    names, texts = [layout.names[j] for j in kept], [body.columns[j] for j in kept]
    reading = replace(reading, header_row=layout.header_line)
    names, texts, split_numbers = pairs.rejoin(names, texts, reading)
    columns, decimal = make_columns(names, texts, reading)
    if len(layout.headings) == len(layout.names) and len(columns) == len(kept):
        columns = [
            replace(c, heading=layout.headings[j]) for c, j in zip(columns, kept, strict=True)
        ]

    totals, notes = find_summaries(columns, len(body.lines))
    marked = {int(body.lines[row]): why for row, why in (totals | notes).items()}
    return Table(
        [with_missing_codes(column, list(totals)) for column in columns],
        body.lines,
        body.misfits | marked,
        replace(reading, decimal=decimal),
        titles,
        layout.notes,
        sheets,
        concerns + split_numbers,
        tuple(int(body.lines[row]) for row in sorted(totals)),
    )
