"""Rows at a table's edge that are not observations: totals, averages and footnotes."""

import re

import numpy as np
import pyarrow.compute as pc

from regression.checks import Floats
from regression.tables.numbers import is_gap
from regression.tables.table import Column

_TOTAL = r"(grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|somme|suma"
_AVERAGE = r"average|avg|mean|median|mittelwert|moyenne|m[eé]dia|std|sd|st\.? ?dev|min|max|count"
_PHRASE = r"(\w+ )?(total|average|mean)( \S+){0,3}"  # "Class average", "Total for 2024"
_LABEL = re.compile(rf"({_TOTAL}|{_AVERAGE}|{_PHRASE})[.:]?", re.IGNORECASE)
_FOOT = 12  # summaries and notes take up no more rows than this


def find_summaries(columns: list[Column], rows: int) -> dict[int, str]:
    """A row's position -> why it is not data."""
    numeric = [column for column in columns if column.kind == "numbers"]
    if not numeric:
        return {}
    found: dict[int, str] = {}
    for row in range(rows - 1, max(rows - _FOOT, 1), -1):
        filled = [column for column in columns if column.cell(row)]
        if any(_labels_a_summary(column, row) for column in filled):
            found[row] = "it is a total or another summary of the rows above"
        elif _adds_up(numeric, row, slice(row)):
            found[row] = "it is the total of the rows above"
        elif _is_note(filled, row):
            found[row] = "it is a note below the table"
        else:
            break
    if _adds_up(numeric, 0, slice(1, rows - len(found))):
        found[0] = "it is the total of the rows below"
    for column in columns:  # a spreadsheet's "North Total" rows come with a grand total
        if any(re.fullmatch(_TOTAL, column.cell(row), re.IGNORECASE) for row in found):
            marks = pc.match_substring_regex(column.cells, r"(\s|sub-?)total\s*$", ignore_case=True)
            found = dict.fromkeys(np.flatnonzero(marks).tolist(), "it is a subtotal") | found
    return found


def _labels_a_summary(column: Column, row: int) -> bool:
    """A class may be called "Average" too, but then the word comes up again."""
    if not _LABEL.fullmatch(column.cell(row)):
        return False
    return pc.sum(pc.equal(column.cells, column.cells[row])).as_py() == 1


def _adds_up(numeric: list[Column], row: int, others: slice) -> bool:
    """Whether each number in the row, and there are at least two, is the sum of its column."""
    given = [column.values for column in numeric if not np.isnan(column.values[row])]
    telling = [values for values in given if np.count_nonzero(values[others][:1000] > 0) >= 4]
    return len(telling) >= 2 and all(
        np.isclose(values[row], _sum(values[others]), rtol=1e-6, atol=0) for values in given
    )


def _sum(values: Floats) -> float:
    total = values.sum()
    return float(np.nansum(values) if np.isnan(total) else total)


def _is_note(filled: list[Column], row: int) -> bool:
    if len(filled) != 1 or is_gap(filled[0].cell(row)):
        return False
    column = filled[0]
    return (
        bool(np.isnan(column.values[row])) if column.kind == "numbers" else ":" in column.cell(row)
    )
