"""The one reader behind both pages and the command line."""

import os
import re
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression import limits
from regression.checks import Flags, InputError, check_choice, check_whole
from regression.formats import precise
from regression.tables import cells, numbers, source, workbook
from regression.tables.layout import Layout, Row, find_layout, mostly_numbers
from regression.tables.summaries import find_summaries
from regression.tables.table import Column, Kind, Reading, Table

HEAD = 300  # the header is looked for in this many rows
_DATE = re.compile(
    r"(\d{1,4}[-/._]\d{1,2}[-/._]\d{1,4}|\d{4}-\d\d$|\d{1,2}:\d\d|\d{1,2}[- ][A-Za-z]{3,9}[- ]\d\d)"
)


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
        if len(text) > 4 * limits.ROWS:  # anything shorter is quick to read and refuse later
            limits.check_size(text.count("\n") - HEAD, 0)
        separator, sheet = separator or source.find_separator(text), None
        mark = source.SEPARATORS[separator]
        layout = find_layout(_head(text, mark), separator, header_row)
        body = cells.from_text(text, mark, layout.data_line, len(layout.names))
    reading = Reading(separator, decimal, layout.header_line, encoding, sheet)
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
    kept = [(name, text) for name, text in pairs if name or not _is_blank(text)]
    limits.check_size(0, len(kept))
    texts, lines = [text for _, text in kept], body.lines
    if (blank := _blank_rows(texts, len(lines))).any():
        texts, lines = [pc.filter(text, ~blank) for text in texts], lines[~blank]
    if not len(lines):
        raise InputError("The file has no row of data that fits its columns; check the separator.")
    limits.check_size(len(lines), 0)

    columns, decimal = _columns([name for name, _ in kept], texts, reading)
    summaries = find_summaries(columns, len(lines))
    skipped = body.misfits | {int(lines[row]): why for row, why in summaries.items()}
    if summaries:
        rows = np.delete(np.arange(len(lines)), list(summaries))
        columns, lines = [_take(column, rows) for column in columns], lines[rows]
    return Table(columns, lines, skipped, replace(reading, decimal=decimal), layout.titles, sheets)


def _columns(
    names: list[str], texts: list[pa.ChunkedArray], reading: Reading
) -> tuple[list[Column], str]:
    """The columns, with numbers where they hold them; and the file's decimal mark."""
    columns = [
        Column(unique, bool(name), _kind(text), text, np.empty(0))
        for name, unique, text in zip(names, _unique(names), texts, strict=True)
    ]
    surveys = {j: numbers.survey(c.cells) for j, c in enumerate(columns) if c.kind == "numbers"}
    choices = numbers.choose_decimals(list(surveys.values()), reading.separator, reading.decimal)
    for (j, survey), (decimal, doubtful) in zip(surveys.items(), choices, strict=True):
        name, doubt, remark = columns[j].name, None, None
        if doubtful and survey.unclear:
            mark = numbers.DECIMALS[decimal]
            value = float(re.sub(rf"[^-\d{mark}]", "", survey.unclear).replace(",", "."))
            doubt = (
                f"In “{name}”, {survey.unclear} was read as {precise(value)}, "
                f"taking the decimal mark to be a {decimal}."
            )
        if len(survey.signs) > 1 and ("%" in survey.signs or "" not in survey.signs):
            signs = " and ".join(sign or "no sign" for sign in survey.signs)
            remark = f"“{name}” mixes numbers with {signs}; all were taken at face value."
        columns[j] = replace(columns[j], values=survey.values(decimal), doubt=doubt, remark=remark)
    ranked = sorted(choices, key=lambda choice: (not choice[1], choice[0] != "comma"))
    return columns, reading.decimal or (ranked[0][0] if ranked else "point")


def _kind(text: pa.ChunkedArray) -> Kind:
    """Judged from up to 200 filled cells, spread down the column."""
    probe = _spread(text)
    if sum(not numbers.is_gap(cell) for cell in probe) < 20 < len(text):
        gaps = pc.match_substring_regex(text, rf"^\s*({numbers.NO_NUMBER})\s*$", ignore_case=True)
        probe = _spread(pc.filter(text, pc.invert(gaps)))
    given = [cell.strip() for cell in probe if not numbers.is_gap(cell)]
    if not given:
        return "nothing" if _is_blank(text) else "text"
    if mostly_numbers(given):
        return "numbers"
    return "dates" if 2 * sum(bool(_DATE.match(cell)) for cell in given) > len(given) else "text"


def _spread(text: pa.ChunkedArray) -> list[str]:
    if len(text) <= 200:
        return text.to_pylist()
    starts = np.linspace(0, len(text) - 20, 10).astype(int)
    return [cell for start in starts for cell in text[start : start + 20].to_pylist()]


def _is_blank(text: pa.ChunkedArray) -> bool:
    return not any(cell.strip() for cell in text[:5].to_pylist()) and _blanks(text).all().item()


def _blanks(text: pa.ChunkedArray) -> Flags:
    return np.array(pc.equal(pc.utf8_trim_whitespace(text), ""), dtype=bool)


def _blank_rows(texts: list[pa.ChunkedArray], rows: int) -> Flags:
    blank = np.ones(rows, bool)
    for text in texts:
        blank &= _blanks(text)
        if not blank.any():
            break
    return blank


def _unique(names: list[str]) -> list[str]:
    """Names for the nameless, and a number after each repeat."""
    taken: list[str] = []
    for position, name in enumerate(names, 1):
        unique = base = name or f"column {position}"
        copy = 1
        while unique in taken or (unique != name and unique in names):
            copy += 1
            unique = f"{base} #{copy}"
        taken.append(unique)
    return taken


def _take(column: Column, rows: np.ndarray) -> Column:
    values = column.values[rows] if column.kind == "numbers" else column.values
    return replace(column, cells=column.cells.take(rows), values=values)
