"""Rows that are not observations: totals, averages and footnotes."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from regression.checks import Floats
from regression.tables.numbers import is_gap
from regression.tables.table import Column

FOOT = 15  # summaries and notes take up no more rows than this

_TOTAL = r"(sub-?)?totals?|totale|totaal|gesamt"
_AVERAGE = r"average|avg|mean|median|mittelwert|moyenne"
_CERTAIN = re.compile(rf"(grand )?({_TOTAL}|{_AVERAGE})[.:]?", re.IGNORECASE)
# "Max" may be a student and "Total Recall" a film, so these count only if the numbers agree.
_STATISTICS: dict[str, Callable[[Floats], float]] = {
    rf"{_TOTAL}|sum|summe|somme|suma": np.sum,
    rf"{_AVERAGE}|m[eé]dia": np.mean,
    "median": np.median,
    "max|maximum|highest": np.max,
    "min|minimum|lowest": np.min,
    "sd|std|stdev|dev|deviation": lambda values: values.std(ddof=1),
    "count|n": len,
}


def find_summaries(columns: list[Column], rows: int) -> dict[int, str]:
    """A row's position -> why it is not data."""
    numeric = [column for column in columns if column.kind == "numbers"]
    if not numeric:
        return {}
    foot = range(max(rows - FOOT, 2), rows)
    found = _subtotals(columns, numeric, foot)
    end = next(
        (row for row in foot if row not in found and _summarises(columns, numeric, row)), rows
    )
    found |= dict.fromkeys(range(end + 1, rows), "it lies below the table's totals")
    if end < rows:
        found[end] = "it is a total or another summary of the rows above"
    for row in reversed(range(foot.start, end)):
        if not _is_note(columns, numeric, row):
            break
        found[row] = "it is a note below the table"
    if _adds_up(numeric, 0, slice(1, end)):
        found[0] = "it is the total of the rows below"
    return found


def _summarises(columns: list[Column], numeric: list[Column], row: int) -> bool:
    for column, label in _labels(columns, row):
        # A class may be called "Average" too, but then the word comes up again.
        if (
            _CERTAIN.fullmatch(label)
            and pc.sum(pc.equal(column.cells, column.cells[row])).as_py() == 1
        ):
            return True
        for words, statistic in _STATISTICS.items():
            named = re.search(rf"\b({words})\b", label, re.IGNORECASE)
            if named and row > 2 and _agrees(numeric, row, slice(row), statistic):
                return True
    return row == len(numeric[0].values) - 1 and _adds_up(numeric, row, slice(row))


def _subtotals(columns: list[Column], numeric: list[Column], foot: range) -> dict[int, str]:
    """A table that ends on a total may have one after each group of rows, too."""
    word, found, start = rf"\b({_TOTAL})\b", {}, 0
    for column in {
        c for row in foot for c, text in _labels(columns, row) if re.search(word, text.lower())
    }:
        marked = pc.match_substring_regex(column.cells, word, ignore_case=True)
        for row in np.flatnonzero(marked)[:1000].tolist():
            if _agrees(numeric, row, slice(start, row), np.sum):
                found[row], start = "it is a total of the rows above", row + 1
    return found


def _labels(columns: list[Column], row: int) -> list[tuple[Column, str]]:
    wordy = (c for c in columns if c.kind != "numbers" or np.isnan(c.values[row]))
    return [(column, column.cell(row)) for column in wordy if not is_gap(column.cell(row))]


def _agrees(
    numeric: list[Column], row: int, others: slice, statistic: Callable[[Floats], float]
) -> bool:
    """Whether most of the row's numbers are this statistic of their columns, as rounded."""
    checks = []
    for column in numeric:
        values = column.values[others]
        if not np.isnan(column.values[row]) and len(values := values[~np.isnan(values)]):
            expected = statistic(values) if len(values) > 1 else values[0]
            shown = float(column.values[row])
            places = next((k for k in range(9) if round(shown, k) == shown), 9)
            checks.append(abs(shown - expected) <= 0.51 * 10.0**-places + 1e-9 * abs(expected))
    return 2 * sum(checks) > len(checks)


def _adds_up(numeric: list[Column], row: int, others: slice) -> bool:
    """With no label, it takes two columns that are not in proportion, and every sum exact."""
    given = [column.values for column in numeric if not np.isnan(column.values[row])]
    tops = [np.nan_to_num(values[others][:1000]) for values in given]
    telling = [top / top.max() for top in tops if np.count_nonzero(top > 0) >= 4]
    if all(np.allclose(top, telling[0]) for top in telling):
        return False
    return all(np.isclose(values[row], _sum(values[others]), rtol=1e-6, atol=0) for values in given)


def _sum(values: Floats) -> float:
    total = values.sum()
    return float(np.nansum(values) if np.isnan(total) else total)


def _is_note(columns: list[Column], numeric: list[Column], row: int) -> bool:
    """A lone remark, such as "Source: a survey". A lone name is a row with gaps."""
    if len(filled := [column for column in columns if column.cell(row)]) != 1:
        return False
    return any(column in numeric or ":" in text for column, text in _labels(filled, row))
