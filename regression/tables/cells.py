"""Cutting text into rows, and rows into columns of text that remember their lines."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv

from regression.checks import InputError, Ints
from regression.tables.layout import Row

LARGE = 50_000  # characters: past this, it pays to try Arrow's parser first


@dataclass(frozen=True, eq=False)
class Cells:
    columns: list[pa.ChunkedArray]
    lines: Ints
    misfits: dict[int, str]  # a line that does not fit the columns -> why


def split_rows(text: str, separator: str, first_line: int = 1) -> Iterator[Row]:
    lines: list[str] = []

    def feed() -> Iterator[str]:
        for match in re.finditer(r"[^\n]+\n?|\n", text):
            line = match[0]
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
            yield Row(number, cells)
            number += len(lines)
            lines.clear()
    except csv.Error:
        raise InputError(
            f"Line {number} opens a quotation mark that is never closed, or has a cell of over "
            f"{csv.field_size_limit():,} characters; mend that line."
        ) from None


def from_text(text: str, separator: str, first_line: int, width: int) -> Cells:
    start = 0
    for _ in range(first_line - 1):
        start = text.index("\n", start) + 1
    body = text[start:]
    regular = _from_regular_text(body, separator, first_line, width) if len(body) > LARGE else None
    return regular or from_rows(split_rows(body, separator, first_line), separator, width)


def from_rows(rows: Iterable[Row], separator: str | None, width: int) -> Cells:
    misfits: dict[int, str] = {}

    def fitted() -> Iterator[Row]:
        for row in rows:
            line, cells = row
            if len(cells) != width:
                if separator == "\t" and row.extent > width == row.filled:  # doubled tabs
                    cells = [cell for cell in cells if cell.strip()]
                # Between spaces a gap leaves no trace, so a short row cannot be lined up.
                elif row.extent > width or (separator == " " and 0 < row.extent < width):
                    misfits[line] = f"it has {row.extent} cells, not {width}"
                    continue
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


def _from_regular_text(text: str, separator: str, first_line: int, width: int) -> Cells | None:
    """The same result, twenty times sooner, when each line is one row with `width` cells."""
    quoted = '"' in text
    if (quoted and f'{separator} "' in text) or (separator == " " and re.search(r"\t|\s ", text)):
        return None
    data = text.encode()
    names = [str(j) for j in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names, block_size=2**22),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=quoted, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        )
    except pa.ArrowInvalid:
        return None
    if quoted and len(table) != data.count(b"\n") + (not data.endswith(b"\n")):
        return None
    return Cells(table.columns, np.arange(first_line, first_line + len(table)), {})
