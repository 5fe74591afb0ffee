"""Rows that are not observations: totals, means and the like.

A row goes only on the evidence of its numbers. The evidence is the rough chance that an ordinary
row would agree as closely with the sums or means of the others. A label such as "Total" lowers
the bar, but only at the very top or foot of the table.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import comb, prod

import numpy as np

from regression.checks import Floats
from regression.tables.numbers import is_gap
from regression.tables.table import Column

TOP, FOOT = 3, 15  # summaries and notes take up no more rows than these
GROUP = 3000  # nor does a subtotal cover more
MOST_COLUMNS = 30  # enough to judge by
BEYOND_CHANCE = 1e-4

# The name of each statistic -> the labels that announce it, and its definition.
STATISTICS: dict[str, tuple[str, Callable[[Floats], float]]] = {
    "sums": (r"(sub-?)?totals?|sum|totale|totaal|gesamt|summe|somme|suma", np.sum),
    "means": (r"average|avg|mean|m[eé]dia|moyenne|mittelwert", np.mean),
    "medians": ("median", np.median),
    "maxima": ("max|maximum|highest", np.max),
    "minima": ("min|minimum|lowest", np.min),
    "standard deviations": ("sd|std|stdev|dev|deviation", lambda values: values.std(ddof=1)),
    "counts": ("count|n", len),
}
_CEILING = r"possible|posibles|available|out of|full marks|max\w+|max\W+\w+|total|bar[eè]me"


@dataclass(frozen=True, eq=False)
class Rows:
    """Some rows of a table, to compare another row with."""

    columns: list[Column]  # those that hold numbers
    span: slice

    @cached_property
    def values(self) -> list[Floats]:
        parts = (column.values[self.span] for column in self.columns)
        return [part[~np.isnan(part)] if np.isnan(part.sum()) else part for part in parts]

    def beside(self, row: int) -> list[tuple[Column, float, Floats]]:
        """For each column in which the row has a number: that number, and those of these rows."""
        pairs = zip(self.columns, self.values, strict=True)
        return [(c, c.values[row], v) for c, v in pairs if len(v) and not np.isnan(c.values[row])]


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
    for end in _possible_ends(numeric, foot, labels):
        data, found, at_the_edge = Rows(numeric, slice(end)), {}, True
        certain = False
        for row in reversed(range(end, rows)):
            name = _named_statistic(data, row, labels[row]) if at_the_edge else None
            name = name or _evident_statistic(data, row, columns)
            certain |= bool(name)
            name = name or _any_statistic(data, row)
            if name:
                found[row] = f"it holds the {name} of the rows above"
            at_the_edge &= bool(name) or not data.beside(row)
        if certain and end in found:
            return found
    return {}


def _possible_ends(numeric: list[Column], foot: range, labels: dict[int, str]) -> Iterator[int]:
    """Where the data may end: a later row is labelled, or near a sum or a mean. This is cheap."""
    if not foot:
        return
    words = "|".join([_CEILING, *(words for words, _ in STATISTICS.values())])
    labelled = max((row for row in foot if _says(words, labels[row])), default=-1)
    top = Rows(numeric, slice(foot.start)).values
    tail = np.array([column.values[foot.start : foot.stop] for column in numeric]).T
    sums = np.nancumsum([[part.sum() for part in top], *tail], axis=0)
    sizes = np.cumsum([[len(part) for part in top], *~np.isnan(tail)], axis=0).clip(1)
    slack = _units(tail)
    for k, end in enumerate(foot):
        near = np.abs(tail - sums[k]) <= slack + 2e-3 * np.abs(tail)
        near |= np.abs(tail - sums[k] / sizes[k]) <= slack
        most = near.any(axis=1) & (2 * near.sum(axis=1) >= (~np.isnan(tail)).sum(axis=1))
        if end <= labelled or most[k:].any():
            yield end


def _at_the_top(columns: list[Column], numeric: list[Column], end: int) -> dict[int, str]:
    if end > GROUP and not _label(columns, 0) and not _is_greatest(numeric[0], 0):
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
    """Rows that each sum up the group above them. A chain of them needs less evidence than one."""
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
    for size in (50, GROUP):
        block = np.array([c.values[start : min(start + size, rows)] for c in numeric[:8]]).T
        given = ~np.isnan(block)
        expected = np.nancumsum(block, axis=0)[:-1]
        if name == "means":
            expected /= given.cumsum(axis=0)[:-1].clip(1)
        near = (np.abs(block[1:] - expected) <= 0.51 * _units(block[1:])) & (block[1:] != 0)
        most = near.any(axis=1) & (2 * near.sum(axis=1) >= given[1:].sum(axis=1))
        for row in (start + 1 + np.flatnonzero(most)[:10]).tolist():
            share, chance = _evidence(Rows(numeric, slice(start, row)), row, [name])
            lone = row == start + 1 and start > 0 and share == 1  # the total of a group of one
            if share >= 0.5 and (chance < (0.05 if name == "sums" else 1e-3) or lone):
                return row, chance
    return None


def _evident_statistic(data: Rows, row: int, columns: list[Column]) -> str | None:
    """Sums or means that chance would not give, whatever the row is called."""
    if len(data.columns[0].values[data.span]) < 3:  # 1, 2, 3 is no sum
        return None
    for names in (["sums"], ["means"], ["sums", "means"]):
        share, chance = _evidence(data, row, names)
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
            share, chance = _evidence(data, row, [name])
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
    return next((name for name in STATISTICS if _evidence(data, row, [name])[0] == 1), None)


def _evidence(data: Rows, row: int, names: list[str]) -> tuple[float, float]:
    """The share of the row's numbers that are one of these statistics, and the chance of that."""
    cells, agreeing = data.beside(row), 0
    chances: dict[bytes, float] = {}
    for column, shown, values in cells:
        unit = _typed_unit(column, row)
        if name := next((name for name in names if _agrees(shown, unit, values, name)), None):
            agreeing += 1
            # A column that follows from another, such as a length in two units, adds no evidence.
            shape = values[:1000] - (0 if name == "sums" else values[0])
            key = (np.abs(shape / (np.abs(shape).max() or 1)).round(6)).tobytes()
            chances[key] = max(chances.get(key, 0), _chance(shown, unit, values, name))
    ways = comb(len(cells), agreeing) * len(names) ** agreeing
    return agreeing / max(len(cells), 1), ways * prod(chances.values())


def _chance(shown: float, unit: float, values: Floats, name: str) -> float:
    """How often an ordinary row would hold this very number."""
    sample = values[:1000]
    if (
        name == "sums"
        and abs(shown) > 1.1 * np.abs(sample).max()
        and sample.min() * sample.max() >= 0
    ):
        return min(unit / abs(shown) / int(np.count_nonzero(values)) ** 2, 1)
    if not (spread := float(sample.std())):
        return 1
    if len(sample) > 4 and unit < _units(sample).min() and shown % (10 * unit) > unit / 2:
        return min(unit / spread, 1) / 30  # it has more decimals than any row of data
    levels = len(np.unique(sample))
    return min(max(unit / spread, 1 / levels if 2 * levels <= len(sample) else 0), 1)


def _agrees(shown: float, unit: float, values: Floats, name: str) -> bool:
    if len(values) < 2:
        return name in ("sums", "means") and shown == values[0]
    expected = STATISTICS[name][1](values)
    slack = 0.51 * unit + 1e-12 * abs(expected)
    if name == "sums":  # the rows may be shown with fewer decimals than were added up
        slack = max(slack, min(0.6 * unit * len(values) ** 0.5, 2e-3 * abs(expected)))
    return bool(abs(shown - expected) <= slack)


def _units(values: Floats) -> Floats:
    """The worth of each value's last decimal place: 0.01 for 5.16, and 1 for 60."""
    units = np.full(values.shape, 1e-9)
    for places in range(8, -1, -1):
        units[values.round(places) == values] = 10.0**-places
    return units


def _typed_unit(column: Column, row: int) -> float:
    """As above, but 61.0 is known to a tenth."""
    zeros = re.search(r"[.,](\d?0)\D*$", column.cell(row))
    return min(
        float(_units(column.values[row : row + 1])[0]), 10.0 ** -len(zeros[1] if zeros else "")
    )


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
