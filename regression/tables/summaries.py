"""Rows that are not observations: totals, means and the like.

A row goes only on the evidence of its numbers: the rough chance that an ordinary row would agree
as closely with the sums or means of the others. A label such as "Total" lowers the bar, but only
at the very top or foot of the table.
"""

import re
from collections.abc import Callable
from itertools import islice
from math import prod

import numpy as np

from regression.checks import Floats
from regression.tables.evidence import ANY_LABEL, Evidence, near_a_sum_or_mean
from regression.tables.numbers import is_gap
from regression.tables.table import Column

TOP, FOOT = 3, 15  # summaries and notes take up no more rows than these
GROUP = 3000  # nor does a subtotal cover more
BEYOND_CHANCE = 1e-4

Found = dict[int, str]  # a row's position -> why it is no data
Label = Callable[[int], str]


def find_summaries(columns: list[Column]) -> tuple[Found, Found]:
    """The summaries, and the notes below the table."""
    numeric = [column for column in columns if column.kind == "numbers"][:30]  # enough to judge by
    if not numeric or len(columns) < 2:
        return {}, {}
    rows, found, notes = len(columns[0].cells), Found(), Found()
    while rows > 2 and len(notes) < FOOT and _is_note(columns, rows - 1):
        notes[rows := rows - 1] = "it is a note below the table"
    values = [column.values[:rows] for column in numeric]

    def label(row: int) -> str:
        """A row's first words. A later cell is a comment."""
        return next((c.cell(row) for c in columns[:5] if _has_a_word(c, row)), "")

    # Each search is blind to the rows found before it, as a grand total is to the subtotals.
    # The top gets a second look once other summaries are out of the way.
    for step, search in enumerate((_at_the_top, _subtotals, _at_the_foot, _at_the_top)):
        if (found or step < 3) and (new := search(values, label)):
            found |= new
            values = [np.where(np.isin(np.arange(rows), list(new)), np.nan, v) for v in values]
    return found, notes


def _at_the_top(values: list[Floats], label: Label) -> Found:
    last = len(values[0]) - 1
    found = _at_the_end([v[::-1] for v in values], lambda k: label(last - k), TOP, BEYOND_CHANCE)
    return {last - k: f"it holds the {name} of the rows below" for k, name in found.items()}


def _at_the_foot(values: list[Floats], label: Label) -> Found:
    """The last row is a likely summary, the more so under a label unlike those above it."""
    *above, own = map(label, range(max(len(values[0]) - 6, 0), len(values[0])))
    bar = BEYOND_CHANCE * (3 if own in above or re.search(r"\d", own) else 50)
    found = _at_the_end(values, label, FOOT, bar)
    return {row: f"it holds the {name} of the rows above" for row, name in found.items()}


def _at_the_end(values: list[Floats], label: Label, depth: int, bar: float) -> Found:
    """Tries each row at which the data may end, and names the statistic in each row after it."""
    rows = len(values[0])
    if (first := max(rows - depth, 2)) >= rows:
        return {}
    tail = np.array([v[first:] for v in values]).T
    sums, sizes = np.array([_sum_and_size(v[:first]) for v in values]).T
    sums = np.nancumsum([sums, *tail[:-1]], axis=0)[:, None]
    sizes = np.cumsum([sizes, *~np.isnan(tail[:-1])], axis=0)[:, None]
    near = np.triu(near_a_sum_or_mean(tail, sums, sizes, [v[:200] for v in values]))

    best, most = Found(), 0.0
    for end in reversed(range(first, rows)):
        close = (first + np.flatnonzero(near[end - first])).tolist()
        if close or ANY_LABEL.search(label(end)):
            bars = {row: bar if row == rows - 1 else BEYOND_CHANCE / 3 for row in close}
            found, merit = _after(end, values, label, bars)
            if end in found and merit > most:  # the data end sooner only if that explains more
                best, most = found, merit
    return best


def _after(
    end: int, values: list[Floats], label: Label, bars: dict[int, float]
) -> tuple[Found, float]:
    """Each row is judged against the same data, so one summary never takes another row along."""
    data, found, sure, at_the_edge = Evidence([v[:end] for v in values]), Found(), [], True
    for row in reversed(range(end, len(values[0]))):
        shown = np.array([v[row] for v in values])
        name = data.announced(shown, label(row)) if at_the_edge else None
        if name := name or (data.evident(shown, bars[row]) if row in bars else None):
            sure.append(name)
        if name := name or data.any_statistic(shown):
            found[row] = name
        at_the_edge &= bool(name or np.isnan(shown).all())
    # Rough "totals" fit almost any end, and many an ordinary row is close to the means.
    others = sum(name != "means" for name in found.values()) / 10
    return found, len(sure) - sure.count("totals") / 2 + others if sure else 0


def _subtotals(values: list[Floats], label: Label) -> Found:
    """Rows that each sum up the group above them. A chain needs less evidence than one row."""
    rows, start, chances, found = len(values[0]), 0, dict[int, float](), Found()
    while link := _next_subtotal(values, start):
        chance, row, name = link
        found[row], chances[row], start = f"it holds the {name} of the rows above", chance, row + 1
    labelled = all(ANY_LABEL.search(label(row)) for row in list(found)[-2:])
    bar = 0.03 if labelled else BEYOND_CHANCE / 10
    if len(found) > 1 and rows - start < 2 and prod(chances.values()) < bar:
        return found
    sure = [
        row for row in found if row > 2 and chances[row] * min(rows, GROUP) < BEYOND_CHANCE / 10
    ]
    return {row: found[row] for row in sure if len(sure) > 1 or row < rows - FOOT}


def _next_subtotal(values: list[Floats], start: int) -> tuple[float, int, str] | None:
    """The least chance that any row has of summing up those from `start`; the row; and how."""
    links = []
    for size in (50, GROUP)[: (len(values[0]) > start + 1) + (len(values[0]) > start + 50)]:
        some = [v[start : start + size] for v in values[:8]]
        block = np.array(some).T
        sums, sizes = np.nancumsum(block[:-1], axis=0), np.cumsum(~np.isnan(block[:-1]), axis=0)
        near = 1 + np.flatnonzero(near_a_sum_or_mean(block[1:], sums, sizes, some))
        largest = near[np.argsort(-np.nansum(np.abs(block[near]), axis=1))[:5]]
        for row in (start + largest).tolist():
            data = Evidence([v[start:row] for v in values])
            shown = np.array([v[row] for v in values])
            for name, bar in (("sums", 0.05), ("means", 1e-3)):
                share, chance = data.weigh(shown, [name])
                lone = row == start + 1 > 1 and share == 1  # the total of a group of one
                if share >= 0.5 and (chance < bar or lone):
                    links.append((chance, row, name))
        if links and min(links)[0] < BEYOND_CHANCE:
            break
    return min(links, default=None)


def _sum_and_size(values: Floats) -> tuple[float, int]:
    if np.isnan(total := values.sum()):
        return np.nansum(values), int(np.count_nonzero(~np.isnan(values)))
    return total, len(values)


def _has_a_word(column: Column, row: int) -> bool:
    return (not len(column.values) or np.isnan(column.values[row])) and not is_gap(column.cell(row))


def _is_note(columns: list[Column], row: int) -> bool:
    """A lone remark, such as "Source: a survey". A lone name is a row with gaps."""
    filled = list(islice((column for column in columns if column.cell(row)), 2))
    if len(filled) != 1 or not _has_a_word(filled[0], row):
        return False
    return filled[0].kind != "text" or ":" in filled[0].cell(row)
