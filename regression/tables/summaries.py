"""Rows that are not observations: totals, means and the like.

A row goes only on the evidence of its numbers. The evidence is the rough chance that an ordinary
row would agree as closely with the sums or means of the others. A label such as "Total" lowers
the bar, but only at the very top or foot of the table.
"""

import re
from collections.abc import Iterator
from itertools import islice
from math import prod

import numpy as np

from regression.checks import Flags, Floats
from regression.tables.evidence import STATISTICS, Rows, evidence, last_places
from regression.tables.numbers import is_gap
from regression.tables.table import Column

TOP, FOOT = 3, 15  # summaries and notes take up no more rows than these
GROUP = 3000  # nor does a subtotal cover more
MOST_COLUMNS = 30  # enough to judge by
BEYOND_CHANCE = 1e-4

_CEILING = r"possible|posibles|available|out of|full marks|max\w+|max\W+\w+|total|bar[eè]me"
_ANY_LABEL = "|".join([_CEILING, *(words for words, _ in STATISTICS.values())])


def find_summaries(columns: list[Column], rows: int) -> tuple[dict[int, str], dict[int, str]]:
    """The summaries, and the notes below the table: a row's position -> why it is no data."""
    numeric = [column for column in columns if column.kind == "numbers"][:MOST_COLUMNS]
    if not numeric or len(columns) < 2:
        return {}, {}
    notes: dict[int, str] = {}
    while rows > 2 and len(notes) < FOOT and _is_note(columns, rows - 1):
        notes[rows := rows - 1] = "it is a note below the table"
    found = _subtotals(columns, numeric, rows, "sums") or _subtotals(
        columns, numeric, rows, "means"
    )
    if (
        len(found) > 1 or min(found, default=rows) < rows - FOOT
    ):  # a grand total leaves the subtotals out
        numeric = [_without(column, list(found)) for column in numeric]
    found |= _at_the_foot(columns, numeric, rows)
    last = min((row for row in found if row >= rows - FOOT), default=rows)
    return found | _at_the_top(columns, numeric, last), notes


def _at_the_foot(columns: list[Column], numeric: list[Column], rows: int) -> dict[int, str]:
    """Each row is judged against the same data, so one summary never takes another row along."""
    foot = range(max(rows - FOOT, 2), rows)
    labels = {row: _label(columns, row) for row in foot}
    labelled = {row for row in foot if _says(_ANY_LABEL, labels[row])}
    for end, near in _near_a_sum_or_mean(numeric, foot):
        data, below = Rows(numeric, slice(end)), range(rows - 1, end - 1, -1)
        sure = {row: _evident_statistic(data, row, columns) for row in near}
        if not any(sure.values()) and labelled.isdisjoint(below):
            continue
        found, at_the_edge = {}, True
        for row in below:
            if at_the_edge and row in labelled:
                sure[row] = _named_statistic(data, row, labels[row]) or sure.get(row)
            if name := sure.get(row) or _any_statistic(data, row):
                found[row] = f"it holds the {name} of the rows above"
            at_the_edge &= bool(name) or not data.beside(row)
            if not at_the_edge and not any(sure.values()):
                break
        if any(sure.values()) and end in found:
            return found
    return {}


def _near_a_sum_or_mean(numeric: list[Column], foot: range) -> Iterator[tuple[int, list[int]]]:
    """For each row at which the data may end, the later rows that deserve a closer look."""
    if not foot:
        return
    top = Rows(numeric, slice(foot.start)).values
    tail = np.array([column.values[foot.start : foot.stop] for column in numeric]).T
    sums = np.nancumsum([[part.sum() for part in top], *tail], axis=0)
    sizes = np.cumsum([[len(part) for part in top], *~np.isnan(tail)], axis=0).clip(1)
    slack = last_places(tail)
    fine = _is_fine(np.array([column.values[: min(foot.stop, 200)] for column in numeric]).T, slack)
    for k, end in enumerate(foot):
        near = np.abs(tail - sums[k]) <= slack + 2e-3 * np.abs(tail)
        near |= np.abs(tail - sums[k] / sizes[k]) <= 0.51 * slack
        most = (near & fine).any(axis=1) & (2 * near.sum(axis=1) >= (~np.isnan(tail)).sum(axis=1))
        yield end, (end + np.flatnonzero(most[k:])).tolist()


def _is_fine(block: Floats, units: Floats) -> Flags:
    """Agreeing to within these units tells nothing in a column of 0s and 1s."""
    return 2 * units < np.fmax.reduce(block) - np.fmin.reduce(block)


def _at_the_top(columns: list[Column], numeric: list[Column], end: int) -> dict[int, str]:
    if end > GROUP and not (_says(_ANY_LABEL, _label(columns, 0)) or _is_greatest(numeric[0], 0)):
        return {}  # in a long table, a first row that is neither labelled nor large is data
    for start in range(min(TOP if end <= GROUP else 1, end - 3), 0, -1):
        data, found = Rows(numeric, slice(start, end)), {}
        for row in range(start):
            label = _label(columns, row)
            name = _named_statistic(data, row, label) or _evident_statistic(data, row, columns)
            if not name:
                break
            found[row] = f"it holds the {name} of the rows below"
        else:
            return found
    return {}


def _subtotals(
    columns: list[Column], numeric: list[Column], rows: int, name: str
) -> dict[int, str]:
    """Rows that each sum up the group above them. A chain needs less evidence than one row."""
    chances: dict[int, float] = {}
    start = 0
    while found := _next_subtotal(numeric, start, rows, name):
        chances[found[0]], start = found[1], found[0] + 1
    labelled = _says(STATISTICS[name][0], _label(columns, rows - 1))
    chain = len(chances) > 1 and rows - start <= 1 + labelled
    if not (chain and prod(chances.values()) < (0.03 if labelled else BEYOND_CHANCE)):
        chances = {
            row: chance
            for row, chance in chances.items()
            if row > 2 and chance * min(rows, GROUP) < BEYOND_CHANCE / 10
        }
    return dict.fromkeys(chances, f"it holds the {name} of the rows above")


def _next_subtotal(
    numeric: list[Column], start: int, rows: int, name: str
) -> tuple[int, float] | None:
    for size in (50, GROUP)[: (rows > start + 1) + (rows > start + 50)]:
        block = np.array([c.values[start : min(start + size, rows)] for c in numeric[:8]]).T
        given = ~np.isnan(block)
        expected = np.nancumsum(block, axis=0)[:-1]
        if name == "means":
            expected /= given.cumsum(axis=0)[:-1].clip(1)
        slack = last_places(block[1:])
        near = (np.abs(block[1:] - expected) <= 0.51 * slack) & (block[1:] != 0)
        most = (near & _is_fine(block, slack)).any(axis=1) & (
            2 * near.sum(axis=1) >= given[1:].sum(axis=1)
        )
        for row in (start + 1 + np.flatnonzero(most)[:10]).tolist():
            share, chance = evidence(Rows(numeric, slice(start, row)), row, [name])
            lone = row == start + 1 and start > 0 and share == 1  # the total of a group of one
            if share >= 0.5 and (chance < (0.05 if name == "sums" else 1e-3) or lone):
                return row, chance
    return None


def _evident_statistic(data: Rows, row: int, columns: list[Column]) -> str | None:
    """Sums or means that chance would not give, whatever the row is called."""
    if len(data.columns[0].values[data.span]) < 3:  # 1, 2, 3 is no sum
        return None
    for names in (["sums"], ["means"], ["sums", "means"]):
        share, chance = evidence(data, row, names)
        if share >= 0.5 and any(c.kind != "text" and _has_a_word(c, row) for c in columns):
            chance /= 100  # a label where the other rows have a number or a date
        if share >= 0.5 and chance < BEYOND_CHANCE * (
            1 if share > 0.5 and len(names) == 1 else 0.01
        ):
            return " and ".join(names)
    return None


def _named_statistic(data: Rows, row: int, label: str) -> str | None:
    """The statistic that the row's label announces, if its numbers bear that out."""
    if not label:
        return None
    for name, (words, _) in STATISTICS.items():
        if _says(words, label):
            share, chance = evidence(data, row, [name])
            if share > 0.5 or (name == "sums" and chance < 1e-2):  # rates do not add up
                return name
    if _says(STATISTICS["sums"][0], label) and (cells := data.beside(row)):
        # The total of more rows than are shown, or of rows that were edited since.
        large = [v.min() >= 0 and shown >= max(0.9 * v.sum(), 2 * v.max()) for _, shown, v in cells]
        if 2 * sum(large) > len(cells):
            return "totals"
    if _says(f"{_CEILING}|max", label) and (cells := data.beside(row)):
        ceilings = [(v <= shown).mean() >= 0.9 and shown % 1 == 0 for _, shown, v in cells]
        # Max may be the best student, and Total Recall the longest film.
        plain = _says("possible|out of", label) or all(shown % 5 == 0 for _, shown, _ in cells)
        if plain and 3 * sum(ceilings) > 2 * len(cells):
            return "highest possible values"
    return None


def _any_statistic(data: Rows, row: int) -> str | None:
    """Beside a sure summary, it is enough that the row is some statistic in every column."""
    if len(data.beside(row)) < 2:
        return None
    return next((name for name in STATISTICS if evidence(data, row, [name])[0] == 1), None)


def _is_greatest(column: Column, row: int) -> bool:
    return not (column.values[:GROUP] > column.values[row]).any()


def _without(column: Column, rows: list[int]) -> Column:
    values = column.values.copy()
    values[rows] = np.nan
    return Column(column.name, column.named, column.kind, column.cells, values)


def _has_a_word(column: Column, row: int) -> bool:
    return (not len(column.values) or np.isnan(column.values[row])) and not is_gap(column.cell(row))


def _label(columns: list[Column], row: int) -> str:
    """A row's first word or words. A later cell is a comment."""
    return next((column.cell(row) for column in columns[:5] if _has_a_word(column, row)), "")


def _says(words: str, label: str) -> bool:
    return re.search(rf"\b({words})\b", label, re.IGNORECASE) is not None


def _is_note(columns: list[Column], row: int) -> bool:
    """A lone remark, such as "Source: a survey". A lone name is a row with gaps."""
    filled = list(islice((column for column in columns if column.cell(row)), 2))
    if len(filled) != 1 or not _has_a_word(filled[0], row):
        return False
    return filled[0].kind != "text" or ":" in filled[0].cell(row)
