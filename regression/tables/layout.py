"""Where a table's header and data are, judged from its first rows.

The columns that hold numbers lower down are the guide. Data start at the first row with numbers
in them; the header is the row of words above that; anything higher is a title.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from regression import limits
from regression.checks import InputError
from regression.tables.numbers import is_gap, is_number, mostly_numbers

_UNIT = re.compile(r"[(\[].*[)\]]|[^\W\d]{1,4}[²³23]?(/\w{1,4})*|[%$€£°-].?|[a-z]+", re.IGNORECASE)


class Row(NamedTuple):
    line: int  # in the file, from 1
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())

    @property
    def extent(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        return max((i for i, cell in enumerate(self.cells, 1) if cell.strip()), default=0)


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each column; "" where there is none
    header_line: int  # 0 if there is no header
    data_line: int  # where the data start
    titles: int  # the lines with text above the table


def find_layout(head: list[Row], separator: str | None, header_line: int | None) -> Layout:
    """`header_line` overrides the search; 0 says that there is no header."""
    rows = [row for row in head if row.filled]
    if not rows:
        raise InputError("The file is empty; choose one with a row for each observation.")
    body = [row for row in rows if not _is_comment(row)] or rows
    body = body[len(body) // 3 :]
    extent = _usual([row.extent for row in body])
    limits.check_size(0, extent)
    guide = _Guide(body[-30:], extent)
    if separator == "space":  # "# x y" names two columns
        rows = [Row(line, cells[cells[0] == "#" :] or cells) for line, cells in rows]

    start = _first_data_row(rows, guide)
    if header_line is None:
        header, start = _find_header(rows, start, guide, separator)
    elif header_line:
        header = next((i for i, row in enumerate(rows) if row.line == header_line), None)
        if header is None:
            raise InputError(f"Line {header_line} is empty or too far down to be the header row.")
    else:
        header, start = None, _find_header(rows, start, guide, separator)[0] or 0

    if header is None:
        width = max(extent, _usual([len(row.cells) for row in body]))
        return Layout([""] * width, 0, rows[start].line, start)
    names, start = _names(rows, header, guide)
    if start == len(rows):
        raise InputError("The file has a header but no rows of data; add the rows below it.")
    if len(names) < extent:
        names = _name_row_labels(names, rows[start:], extent, separator)
    return Layout(names, rows[header].line, rows[start].line, header)


class _Guide:
    """Which columns hold numbers, and so what a row of data looks like."""

    def __init__(self, body: list[Row], extent: int) -> None:
        self.extent = extent
        self.filled = _usual([row.filled for row in body])
        columns = [[row.cells[j] for row in body if j < len(row.cells)] for j in range(extent)]
        self.numeric = [j for j, cells in enumerate(columns) if mostly_numbers(cells)]

    def count(self, row: Row) -> tuple[int, int]:
        """The numbers and the words that a row has in the number columns."""
        cells = [row.cells[j] for j in self.numeric if j < len(row.cells)]
        numbers = sum(map(is_number, cells))
        return numbers, len(cells) - numbers - sum(map(is_gap, cells))

    def is_data(self, row: Row) -> bool:
        numbers, words = self.count(row)
        return numbers > words and 2 * row.filled > self.filled and not _is_comment(row)

    def could_name(self, row: Row) -> bool:
        return 2 * row.filled >= self.filled + (row.filled == 1) and self.count(row)[1] > 0


def _first_data_row(rows: list[Row], guide: _Guide) -> int:
    first = next((i for i, row in enumerate(rows) if guide.is_data(row)), None)
    if first is None:
        return min(1, len(rows))
    # An export's details ("Rows, 150") can pass for data. A header of words soon after shows it.
    for i in range(first + 1, min(first + 10, len(rows) - 2)):
        row, seen = rows[i], {tuple(above.cells) for above in rows[:first]}
        set_apart = row.line > rows[i - 1].line + 1 or row.extent > rows[first].extent
        wordy = guide.count(row) == (0, len(guide.numeric)) and guide.could_name(row)
        if wordy and set_apart and tuple(row.cells) not in seen:
            return next((k for k in range(i, len(rows)) if guide.is_data(rows[k])), first)
    return first


def _find_header(
    rows: list[Row], start: int, guide: _Guide, separator: str | None
) -> tuple[int | None, int]:
    """The header's position among `rows`, if there is one, and that of the first row of data."""
    if not guide.numeric:
        return 0, 1

    def fits(row: Row) -> bool:  # cut at spaces, a title has any number of cells
        right_size = separator != "space" or 0 <= guide.extent - row.extent <= 1
        return guide.could_name(row) and right_size

    near = [i for i in range(start) if fits(rows[i])][-3:]
    if len(top := rows[start : start + 2]) == 2 and (
        _names_years(*top) or (not near and _names_a_series(*top))
    ):
        return start, start + 1
    if not near:
        # Rows of gaps, or with a stray word, are data even at the very top.
        while (
            start and rows[start - 1].extent == guide.extent and not guide.count(rows[start - 1])[1]
        ):
            start -= 1
        return None, start

    # Of a group row, a name row and a units row, the names are the fullest and most varied.
    def merit(i: int) -> tuple[bool, bool, int, int]:
        row = rows[i]
        only_units = i - 1 in near and _is_units(row, rows[i - 1], guide)
        return not only_units, not _is_comment(row), min(row.filled, guide.extent), i

    wordy = [i for i in near if not guide.count(rows[i])[0]]
    if not wordy:  # half words, half numbers: the first such row names, the later ones are data
        return near[0], start
    return max(wordy, key=merit), start


def _even_run(row: Row) -> list[int]:
    """The row's numbers, if they are whole and climb in equal strides."""
    numbers = [cell.strip() for cell in row.cells if is_number(cell)]
    values = [int(cell) for cell in numbers if re.fullmatch("[0-9]{1,9}", cell)]
    strides = {b - a for a, b in pairwise(values)}
    return values if len(values) == len(numbers) and len(strides) == 1 and min(strides) > 0 else []


def _names_years(row: Row, below: Row) -> bool:
    years = _even_run(row)
    more_below = any(re.fullmatch(r"(19|20)\d\d", cell.strip()) for cell in below.cells)
    return bool(years) and years[0] >= 1900 and years[-1] <= 2100 and not more_below


def _names_a_series(row: Row, below: Row) -> bool:
    """Wavelengths, or the 0, 1, 2 that pandas writes over columns with no names."""
    values = _even_run(row)
    fractions = all(re.search("[.,]", cell) for cell in below.cells[-2:])
    if not values or _even_run(below):
        return False
    if values[:2] == [0, 1]:
        return fractions or len(values) > 3
    return len(values) >= 5 and (fractions or values[0] >= 100)


def _is_units(row: Row, names: Row, guide: _Guide) -> bool:
    cells = [cell.strip() for cell in row.cells if cell.strip()]
    bracketed = any(cell[0] in "([" for cell in cells)
    named = names.filled >= max(row.filled, guide.extent - 1) and not _is_comment(names)
    distinct = len(set(names.cells[: names.extent])) == names.extent
    units = all(map(_UNIT.fullmatch, cells)) or bracketed
    adjacent = row.line == names.line + 1
    return named and distinct and adjacent and units and not guide.count(row)[0]


def _names(rows: list[Row], header: int, guide: _Guide) -> tuple[list[str], int]:
    """The header's names, with any groups above and units below; and where the data start."""
    names = [" ".join(cell.split()) for cell in rows[header].cells]
    names[0] = re.sub(r"^# ?(?=\w)(?!of )", "", names[0])
    above, start = rows[header - 1], header + 1

    times = Counter(names[: guide.extent])
    if header and above.line == rows[header].line - 1 and len(above.cells) >= guide.extent:
        group = ""
        for j, cell in enumerate(above.cells[: len(names)]):
            group = " ".join(cell.split()) or group  # a merged cell is saved in its first column
            if times[names[j]] > 1 or (cell.strip() and not names[j]):
                names[j] = f"{group} {names[j]}".strip()

    if start < len(rows) and guide.count(rows[start])[1]:
        below = rows[start]
        if _is_units(below, rows[header], guide):
            for j, cell in enumerate(below.cells[: len(names)]):
                if unit := cell.strip().strip("()[]-"):
                    names[j] = f"{names[j]} ({unit})"
            start += 1
    return names, start


def _name_row_labels(
    names: list[str], data: list[Row], extent: int, separator: str | None
) -> list[str]:
    """R gives its row labels no name. Any other shortfall leaves no safe way to line names up."""
    firsts = [row.cells[0].strip() for row in data]
    counting = firsts == [str(i + 1) for i in range(len(firsts))]
    labels = len(set(firsts)) == len(firsts) and not any(map(is_number, firsts))
    fractions = any("." in cell for cell in data[0].cells)  # so its commas are not decimal ones
    if len(names) == extent - 1 and (labels or (counting and (separator != "comma" or fractions))):
        return ["", *names]
    raise InputError(
        f"The header names {len(names)} columns but line {data[0].line} and most others have "
        f"{extent} cells; name every column, or quote the values that contain a {separator}."
    )


def _is_comment(row: Row) -> bool:
    return re.match(r"#(\s|#|$)|//|%\s", row.cells[0]) is not None and row.cells[0] != "#"


def _usual(values: list[int]) -> int:
    """The commonest value; of equals, the largest."""
    times = Counter(values)
    return max(times, key=lambda value: (times[value], value))
