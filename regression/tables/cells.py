"""Cutting text into rows, and rows into columns of text that remember their lines."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from regression.checks import Flags, InputError, Ints
from regression.tables.rows import Row

LARGE = 50_000  # bytes: past this, it pays to try Arrow's parser first


@dataclass(frozen=True, eq=False)
class Cells:
    columns: list[pa.ChunkedArray]
    lines: Ints
    misfits: dict[int, str]  # a line that had to be cut or padded to fit the columns -> why


def split_rows(text: Iterable[str], separator: str, first_line: int) -> Iterator[Row]:
    lines: list[str] = []

    def feed() -> Iterator[str]:
        for line in text:
            if separator == " ":  # columns lined up with any mix of spaces and tabs
                line = line.replace("\t", " ").strip() + "\n"
            if line.startswith("# ") and not lines:  # a quote in a comment opens nothing
                line = line.replace('"', "") if line.count('"') % 2 else line
            lines.append(line)
            yield line

    number = first_line
    try:
        for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True):
            if len(lines) > 1:  # a line break in a cell, or a stray quote that swallows rows
                list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
            yield Row(number, cells, lines[0].startswith('"'))
            number += len(lines)
            lines.clear()
    except csv.Error:
        raise InputError(
            f"Line {number} opens a quotation mark that is never closed, or has a cell of over "
            f"{csv.field_size_limit():,} characters; mend that line."
        ) from None


def from_rows(rows: Iterable[Row], separator: str | None, width: int) -> Cells:
    misfits: dict[int, str] = {}

    def fitted() -> Iterator[Row]:
        for row in rows:
            line, cells, _ = row
            if len(cells) != width:
                if separator == "\t" and row.extent > width == row.filled:  # doubled tabs
                    cells = [cell for cell in cells if cell.strip()]
                # Between spaces a gap leaves no trace, so a short row cannot be lined up.
                elif row.extent > width or (separator == " " and 0 < row.extent < width):
                    misfits[line] = f"it has {row.extent} cells, not {width}"
                row = Row(line, (cells + [""] * width)[:width])
            yield row

    parts: list[list[pa.Array]] = [[] for _ in range(width)]
    lines = [np.empty(0, np.intp)]
    source = fitted()
    while batch := list(islice(source, 1 + 50_000 // width)):  # as Python strings, cells are bulky
        lines.append(np.array([row.line for row in batch]))
        for part, column in zip(
            parts, zip(*(row.cells for row in batch), strict=True), strict=True
        ):
            part.append(pa.array(column, pa.string()))
    return Cells([pa.chunked_array(p, pa.string()) for p in parts], np.concatenate(lines), misfits)


def from_regular(
    data: bytes, start: int, end: int, separator: str, lines: range, width: int
) -> Cells | None:
    """The same cells, far sooner, when each of these lines is one row of `width` cells."""
    quoted = data.find(b'"', start, end) >= 0
    padding = [b"\t", b"  ", b"\n ", b" \n"] if separator == " " else []
    padding += [f'{separator} "'.encode()] * quoted
    if end - start < LARGE or any(data.find(run, start, end) >= 0 for run in padding):
        return None
    names = [str(j) for j in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)[start:end]),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=quoted, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        )
    except pa.ArrowInvalid:
        return None
    fits = len(table) == len(lines)
    return Cells(table.columns, np.arange(lines.start, lines.stop), {}) if fits else None


def without_blank_rows(cells: Cells) -> Cells:
    blank = np.ones(len(cells.lines), bool)
    for column in cells.columns:
        blank &= _blanks(column)
        if not blank.any():
            return cells
    blank[np.searchsorted(cells.lines, list(cells.misfits))] = False
    return Cells([c.filter(~blank) for c in cells.columns], cells.lines[~blank], cells.misfits)


def is_blank(column: pa.ChunkedArray) -> bool:
    return not any(cell.strip() for cell in column[:5].to_pylist()) and bool(_blanks(column).all())


def _blanks(column: pa.ChunkedArray) -> Flags:
    return np.array(pc.or_(pc.equal(column, ""), pc.utf8_is_space(column)), dtype=bool)
