"""The one reader behind both pages and the command line."""

import os
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow.compute as pc

from regression import limits
from regression.checks import InputError, check_choice, check_whole
from regression.tables import cells, numbers, source, workbook
from regression.tables.columns import make_columns
from regression.tables.layout import Layout, find_layout
from regression.tables.rows import Row
from regression.tables.summaries import find_summaries
from regression.tables.table import Column, Reading, Table

HEAD = 300  # the header is looked for in this many rows


def read_table(
    path_or_bytes: str | os.PathLike[str] | bytes,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read CSV, TSV, space-separated text or an .xlsx sheet. What is not given is found out.

    >>> read_table(b"hours;score\\n1,5;52\\n2,5;61\\n")["hours"].tolist()
    [1.5, 2.5]
    """
    separator = _option(separator, "The separator", source.SEPARATORS)
    decimal = _option(decimal, "The decimal mark", numbers.DECIMALS)
    if header_row is not None:
        check_whole(header_row, "The header row", 0, HEAD)

    data = source.load(path_or_bytes)
    sheets: list[str] = []
    if data.startswith(workbook.SIGNATURE):
        separator = encoding = None
        grid, sheet, sheets = workbook.read_sheet(data, sheet)
        rows = [Row(line, row) for line, row in enumerate(grid, 1)]
        layout = find_layout(rows[:HEAD], separator, header_row)
        body = cells.from_rows(rows[layout.data_line - 1 :], None, len(layout.names))
    else:
        text, encoding = source.decode(data, encoding)
        data = text.encode()
        limits.check_size(cells.count_lines(data) - HEAD, 0)  # before any slow work
        separator, sheet = separator or source.find_separator(text), None
        mark = source.SEPARATORS[separator]
        layout = find_layout(_head(text, mark), separator, header_row)
        del text
        body = cells.from_text(data, mark, layout.data_line, len(layout.names))
    reading = Reading(separator, decimal, layout.header_line, encoding, sheet)
    del data  # a large file should not be held three times over
    return _assemble(body, layout, reading, sheets)


def _option(value: str | None, name: str, choices: dict[str, str]) -> str | None:
    """A mark may be given by name, or as itself."""
    value = next((key for key, mark in choices.items() if mark == value), value)
    if value is not None:
        check_choice(value, name, choices)
    return value


def _head(text: str, mark: str) -> list[Row]:
    longest = max(text[:2_000_000].split("\n", 20)[:20], key=len)
    if longest.count(mark) > 100_000:  # too many cells to be worth cutting up
        limits.check_size(0, longest.count(mark) + 1)
    return list(islice(cells.split_rows(text, mark), HEAD))


def _assemble(body: cells.Cells, layout: Layout, reading: Reading, sheets: list[str]) -> Table:
    pairs = zip(layout.names, body.columns, strict=True)
    kept = [(name, text) for name, text in pairs if name or not cells.is_blank(text)]
    limits.check_size(0, len(kept))
    texts, lines = [text for _, text in kept], body.lines
    if (blank := cells.blank_rows(texts, len(lines))).any():
        texts, lines = [pc.filter(text, ~blank) for text in texts], lines[~blank]
    if not len(lines):
        raise InputError("The file has no row of data that fits its columns; check the separator.")
    limits.check_size(len(lines), 0)

    columns, decimal = make_columns([name for name, _ in kept], texts, reading)
    summaries = find_summaries(columns, len(lines))
    skipped = body.misfits | {int(lines[row]): why for row, why in summaries.items()}
    if summaries:
        rows = np.delete(np.arange(len(lines)), list(summaries))
        columns, lines = [_take(column, rows) for column in columns], lines[rows]
    reading = replace(reading, decimal=decimal)
    return Table(columns, lines, skipped, reading, layout.titles, layout.notes, sheets)


def _take(column: Column, rows: np.ndarray) -> Column:
    values = column.values[rows] if column.kind == "numbers" else column.values
    return replace(column, cells=column.cells.take(rows), values=values)
