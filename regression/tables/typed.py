"""Rows to predict, as they are typed or pasted."""

import csv
import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from regression.checks import Floats, InputError, as_numbers
from regression.formats import count, quoted
from regression.inputs import Input, unknown_level
from regression.tables import dates
from regression.tables.numbers import is_number
from regression.tables.selection import Selection
from regression.tables.table import Form, fold

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def typed_rows(text: str, model: Selection | Sequence[str]) -> Floats:
    """Values between commas, tabs or spaces, and rows between semicolons or on their own lines.

    Given a `Selection`, a row may also hold every column of its table.

    >>> typed_rows("1, 2; 3, 4", ["a", "b"]).tolist(), typed_rows("1, 2", ["a"]).tolist()
    ([[1.0, 2.0], [3.0, 4.0]], [[1.0], [2.0]])
    """
    data = model if isinstance(model, Selection) else None
    inputs = list(model.inputs if isinstance(model, Selection) else map(Input, model))
    forms = [column.form for column in data.columns] if data else [Form()] * len(inputs)
    rows = []
    for line in filter(str.strip, text.replace("−", "-").splitlines()):
        whole = data and _from_a_pasted_row(line, "\t;", data)
        for part in [line] if whole else filter(str.strip, line.split(";")):
            pasted = whole or (data and _from_a_pasted_row(part, ",", data))
            rows += [pasted] if pasted else _rows(part, inputs)
    values = [[_value(*cell) for cell in zip(row, inputs, forms, strict=True)] for row in rows]
    return as_numbers(values, "The list of values") if rows else np.empty((0, len(inputs)))


def _from_a_pasted_row(line: str, marks: str, data: Selection) -> list[str] | None:
    """The inputs' cells, if the line has a cell for every column of the table.

    For a single input, "1, 2" is a list of values, unless a tab or a word shows otherwise.
    """
    columns = data.table.columns
    for mark in marks:
        cells = _cells(line, mark)
        if len(cells) == len(columns) - 1 and len(cells) > len(data.columns):
            cells.insert(columns.index(data.target), "")  # the outcome is not known yet
        if len(cells) != len(columns):
            continue
        own = [cells[columns.index(column)] for column in data.columns]
        others = [cell for cell, c in zip(cells, columns, strict=True) if c not in data.columns]
        worded = any(re.search(r"[^-+\d.,;e ]", cell) for cell in others)
        if mark == "\t" or (mark == "," and len(own) > 1) or (worded and all(map(is_number, own))):
            commas = [mark != "," and column.form.decimal == "comma" for column in data.columns]
            return [
                cell.replace(".", "").replace(",", ".") if comma and "," in cell else cell
                for cell, comma in zip(own, commas, strict=True)
            ]
    return None


def _rows(text: str, inputs: list[Input]) -> list[list[str]]:
    if len(inputs) == 1 and (fold(text) in map(fold, inputs[0].levels) or dates.is_date(text)):
        return [[text.strip()]]
    if all(one.kind == "number" for one in inputs):
        _check_commas(text, len(inputs))
        words = re.findall(r"[^\s,]+", text)
    else:
        words = _cells(text, "\t" if "\t" in text else ",")
        words = text.split() if len(words) == 1 < len(inputs) else words
    if len(inputs) == 1:
        return [[word] for word in words if word]
    if len(words) != len(inputs):
        raise InputError(
            f"“{text.strip():.60}” has {count(len(words), 'value')}; give {len(inputs)}, "
            f"for {quoted(one.name for one in inputs)}."
        )
    return [words]


def _check_commas(text: str, width: int) -> None:
    """A bare comma between digits separates values only if nothing else could be meant."""
    words = [word.strip(",") for word in text.split()]
    for word in (word for word in words if re.search(r"\d,\d", word)):
        pieces = word.split(",")
        one_number = THOUSANDS.fullmatch(word) or (len(pieces) == 2 and "." not in word)
        padded = any(re.match(r"0\d", piece) for piece in pieces)
        if padded or (one_number and (width == 1 or len(words) > 1)):
            raise InputError(
                f"“{word:.40}” could be one number or {len(pieces)}; write numbers like 1000.5, "
                "with a comma and a space between them."
            )


def _cells(text: str, mark: str) -> list[str]:
    try:
        return [c.strip() for c in next(csv.reader([text], delimiter=mark, skipinitialspace=True))]
    except csv.Error:
        raise InputError("A typed value is far too long; check what was pasted.") from None


def _value(word: str, wanted: Input, form: Form) -> float:
    if wanted.kind == "category":
        levels = [fold(level) for level in wanted.levels]
        if fold(word) not in levels:
            raise InputError(unknown_level(wanted.name, word, wanted.levels))
        return levels.index(fold(word))
    if wanted.kind == "date":
        days, _, unclear = dates.read_dates(pa.chunked_array([[word]]), form.date_order, False)
        if unclear is not None or np.isnan(days[0]):
            fault = "is not a date" if unclear is None else "could have the day or the month first"
            raise InputError(f"“{word:.40}” {fault}; write dates like 2024-03-31.")
        return days[0]
    if form.clock and dates.is_time(word):
        return dates.read_times(pa.chunked_array([[word]]), form.clock)[0]
    if not NUMBER.fullmatch(bare := word.removesuffix(form.unit).strip(" $€£%")):
        raise InputError(f"“{word:.40}” is not a number; write numbers like 7.5.")
    return float(bare)
