"""Where a table's header and data are, judged from its first rows.

The columns that hold numbers lower down are the guide. Data start at the first row with numbers
in them; the header is a row of words just above that; anything higher is a title.
"""

import re
from dataclasses import dataclass, field

from regression import limits
from regression.checks import InputError
from regression.formats import count
from regression.tables import names as naming
from regression.tables.numbers import is_number
from regression.tables.rows import Guide, Row


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each column; "" where there is none
    header_line: int  # 0 if there is no header
    data_line: int  # where the data start
    titles: int  # the lines with text above the table
    notes: list[str]  # on any judgement that could have gone the other way
    headings: list[str] = field(default_factory=list)  # each column's group, from the row above


def find_layout(head: list[Row], separator: str | None, header_line: int | None) -> Layout:
    """`header_line` overrides the search; 0 says that there is no header."""
    rows = [row for row in head if row.filled]
    if not rows:
        raise InputError("The file is empty; choose one with a row for each observation.")
    guide = Guide(rows)
    limits.check_size(0, guide.extent)
    if separator == "space":  # "# x y" names two columns
        rows = [row._replace(cells=row.cells[row.cells[0] == "#" :] or row.cells) for row in rows]

    start = _first_data_row(rows, guide)
    header = _find_header(rows, start, guide, separator)
    if header_line:
        header = next((i for i, row in enumerate(rows) if row.line == header_line), None)
        if header is None:
            raise InputError(f"Line {header_line} is empty or too far down to be the header row.")
    elif header_line == 0 and header is not None:
        return _headless(rows, header, guide)
    return (
        _headless(rows, start, guide) if header is None else _headed(rows, header, guide, separator)
    )


def _headless(rows: list[Row], start: int, guide: Guide) -> Layout:
    start = min(start, len(rows) - 1)
    while start and rows[start - 1].extent == guide.extent and not guide.words(rows[start - 1]):
        start -= 1  # a row of gaps is data, even at the very top
    notes = [f"No header was found, and the top {count(start, 'line')} did not look like data."]
    width = max(guide.extent, guide.cells)
    return Layout([""] * width, 0, rows[start].line, start, notes * bool(start))


def _headed(rows: list[Row], at: int, guide: Guide, separator: str | None) -> Layout:
    titles, header, data = rows[:at], rows[at], rows[at + 1 :]
    names, notes, headings = naming.from_header(header), [], []
    if titles and titles[-1].line == header.line - 1 and len(titles[-1].cells) >= guide.extent:
        headings = naming.headings(titles[-1], len(names))
        names = naming.with_groups(names, titles[-1])
    if data and naming.holds_units(data[0], header, guide):
        names, data = naming.with_units(names, data[0]), data[1:]
    if not data:
        raise InputError("The file has a header but no rows of data; add the rows below it.")

    if len(names) < guide.extent:
        names = naming.with_row_labels(names, data, guide.extent, separator)
        notes.append("The header is one name short, so the first column was taken as row labels.")
    if guide.numbers(header) > 1:
        notes.append(f"The numbers on line {header.line} were taken as column names, not as data.")
    if any(map(guide.is_data, titles[: -1 if headings else None])):
        notes.append(f"Line {header.line} was taken as the header, and all above it was skipped.")
    return Layout(names, header.line, data[0].line, at, notes, headings)


def _first_data_row(rows: list[Row], guide: Guide) -> int:
    first = next((i for i, row in enumerate(rows) if guide.is_data(row)), 1)
    if len(rows) > first + 2 and not any(map(guide.could_name, rows[:first])):
        names = rows[first + 1]  # the numbers above a full set of names tell their groups apart
        if guide.words(names) == len(guide.numeric) and len(set(names.cells)) > 1:
            return first + 2
    return first


def _find_header(rows: list[Row], start: int, guide: Guide, separator: str | None) -> int | None:
    if not guide.numeric:
        return 0

    def fits(row: Row) -> bool:  # cut at spaces, a title has any number of cells
        return guide.could_name(row) and (
            separator != "space" or 0 <= guide.extent - row.extent <= 1
        )

    near = [i for i, row in enumerate(rows[:start]) if fits(row)][-3:]
    if len(rows) > start + 1 and _numbers_are_names(
        rows[start], rows[start + 1 : start + 30], bool(near)
    ):
        return start
    wordy = [i for i in near if not guide.numbers(rows[i])]
    if not wordy:  # half words, half numbers: the first such row names, and later ones are data
        return near[0] if near else None

    def is_complete(row: Row) -> bool:
        given = [cell for cell in row.cells if cell.strip()]
        return not row.is_comment and len(set(given)) == len(given) >= max(guide.extent - 1, 2)

    def yields_to_the_row_above(i: int) -> bool:
        """It holds units; or it is a first row of words, such as "absent", under a full header."""
        row, above = rows[i], rows[i - 1]
        if i - 1 not in wordy or not is_complete(above) or above.filled < row.filled:
            return False
        terse = above.filled > 2 or any(" " not in cell.strip() for cell in row.cells)
        return naming.holds_units(row, above, guide) or (row.line == above.line + 1 and terse)

    def merit(i: int) -> tuple[bool, bool, int, int]:
        return (
            not yields_to_the_row_above(i),
            not rows[i].is_comment,
            min(rows[i].filled, guide.extent),
            i,
        )

    return max(wordy, key=merit)


def _numbers_are_names(row: Row, below: list[Row], words_above: bool) -> bool:
    """Whole numbers climbing across the top: years, doses, wavelengths, or pandas' 0, 1, 2."""
    places = [j for j, cell in enumerate(row.cells) if is_number(cell)]
    values = [int(row.cells[j]) for j in places if re.fullmatch(r"\s*[0-9]{1,9}\s*", row.cells[j])]
    if len(values) < max(len(places), 2) or values != sorted(set(values)):
        return False
    under = [[other.cells[j].strip() for other in below if j < len(other.cells)] for j in places]

    if values[0] >= 1900 and values[-1] <= 2100:
        return not any(cells and re.fullmatch(r"(19|20)\d\d", cells[0]) for cells in under)
    if words_above:
        return False
    fractions = all(any(re.search("[.,]", cell) for cell in cells) for cells in under[-2:])
    if values == list(range(len(values))):
        return fractions or len(values) > 3
    digits = [max((len(re.split("[.,]", cell)[0]) for cell in cells), default=9) for cells in under]
    longer = all(len(str(value)) > most for value, most in zip(values, digits, strict=True))
    return longer and fractions and (len(places) < len(row.cells) or len(values) >= 5)
