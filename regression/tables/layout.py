"""Where a table's header and data are, and what its columns are called, from its first rows.

The columns that hold numbers lower down are the guide. Data start at the first row with numbers
in them; the header is a row of words just above that; anything higher is a title.
"""

import re
from collections import Counter
from itertools import zip_longest
from statistics import multimode
from typing import NamedTuple

from regression import limits
from regression.checks import InputError
from regression.formats import count
from regression.tables.lines import Lines, Row
from regression.tables.numbers import is_gap, is_number

_UNIT = re.compile(
    r"(?:[kcmµμunpMGdh]?(?:m|g|s|[lL]|N|J|W|V|A|Hz|Pa|mol|Ω|K|C|F|T|B|eV|bar|cal|Wh|M)|"
    r"(?i:h|hr|min|sec|d|yr|in|ft|mi|lb|oz|deg|rad|ppm|ppb|rpm|bpm|mph|psi|pt|usd|eur|gbp|"
    r"second|minute|hour|day|week|month|year|point|mark|percent|degree|dollar|euro|volt|"
    r"(?:kilo|centi|milli)?(?:gram|metre|meter))s?)"
    r"(?:\^?-?[²³23])?(?:[/·*]\S{1,6})*|[%$€£°].?|(\w+ )?(in|per|out of) .+|[(\[].*"
)


class Layout(NamedTuple):
    names: list[str]  # one for each column; "" where there is none
    headings: dict[int, str]  # a column's position -> its group, in a header of two rows
    header_line: int  # 0 if there is no header
    data_line: int
    notes: list[str]  # on any judgement that could have gone the other way


class Guide:
    """The usual shape of a row of data, and which columns hold numbers."""

    def __init__(self, rows: list[Row]) -> None:
        body = [row for row in rows if not row.is_comment] or rows
        body = body[len(body) // 3 :][-60:]  # clear of any titles
        shapes = zip(*((len(row.cells), row.extent, row.filled) for row in body), strict=True)
        self.cells, self.extent, self.filled = (max(multimode(sizes)) for sizes in shapes)
        limits.check_size(0, self.extent)
        columns = zip_longest(*(row.cells[: self.extent] for row in body[-30:]), fillvalue="")
        given = [[is_number(cell) for cell in cells if not is_gap(cell)] for cells in columns]
        self.numeric = [j for j, found in enumerate(given) if 2 * sum(found) >= len(found) > 0]

    def over_numbers(self, row: Row) -> list[str]:
        return [row.cells[j].strip() for j in self.numeric if j < len(row.cells)]

    def numbers(self, row: Row) -> int:
        return sum(map(is_number, self.over_numbers(row)))

    def words(self, row: Row) -> int:
        """The words that the row has where numbers belong."""
        return sum(not (is_number(cell) or is_gap(cell)) for cell in self.over_numbers(row))

    def is_data(self, row: Row) -> bool:
        full = 2 * row.filled > self.filled
        return full and not row.is_comment and self.numbers(row) > self.words(row)

    def could_name(self, row: Row) -> bool:
        return 2 * row.filled >= self.filled + (row.filled == 1) and self.words(row) > 0

    def holds_units(self, row: Row, header: Row) -> bool:
        """Any other word, such as "absent", belongs to the first row of data."""
        if row.line != header.line + 1 or self.numbers(row) or not self.words(row):
            return False
        cells = [cell for cell in self.over_numbers(row) if cell.strip("-")]
        units, given = sum(map(bool, map(_UNIT.fullmatch, cells))), sum(map(bool, _units(row)))
        return all(cell[0] in "([" for cell in cells) or 2 * units > given


def find_layout(text: Lines, separator: str | None, header_line: int | None) -> Layout:
    """`header_line` overrides the search; 0 says that there is no header."""
    rows = [row for row in text.head if row.filled]
    if not rows:
        raise InputError("The file is empty; choose one with a row for each observation.")
    guide = Guide(rows)
    if separator == "space":  # "# x y" names two columns
        rows = [row._replace(cells=row.cells[row.cells[0] == "#" :] or row.cells) for row in rows]
    start, at = _find_header(rows, guide, separator)
    if header_line:
        at = next((i for i, row in enumerate(rows) if row.line == header_line), None)
        if at is None:
            raise InputError(f"Line {header_line} is empty or too far down to be the header row.")
    if at is not None and header_line != 0:
        return _headed(rows[:at], rows[at], rows[at + 1 :], guide, text)

    start = min(start if at is None else at, len(rows) - 1)
    while start and rows[start - 1].extent == guide.extent and not guide.words(rows[start - 1]):
        start -= 1  # a row of gaps is data, even at the very top
    notes = [f"No header was found, and the top {count(start, 'line')} did not look like data."]
    names = [""] * max(guide.cells, guide.extent)
    return Layout(names, {}, 0, rows[start].line, notes * bool(start))


def names_in(header: Row) -> list[str]:
    names = [re.sub(r"^'(.*)'$", r"\1", " ".join(cell.split())) for cell in header.cells]
    return [re.sub(r"^# ?(?=\w)(?!of )", "", names[0]), *names[1:]]


def _headed(titles: list[Row], header: Row, data: list[Row], guide: Guide, text: Lines) -> Layout:
    names, notes, headings = names_in(header), [], dict[int, str]()
    if titles and titles[-1].line == header.line - 1 and len(titles[-1].cells) >= guide.extent:
        # A group's name tells repeated names apart, and stands in for a missing one.
        times = Counter(names)
        for j, group in enumerate((names_in(titles.pop()) + [""] * len(names))[: len(names)]):
            headings[j] = group or headings.get(j - 1, "")  # a merged cell is in its first column
            if times[names[j]] > 1 if names[j] else group:
                names[j] = f"{headings[j]} {names[j]}".strip()
    if data and guide.holds_units(data[0], header):
        units = _units(data.pop(0)) + [""] * len(names)
        names = [f"{n} ({unit})" if unit else n for n, unit in zip(names, units, strict=False)]
    if not data:
        raise InputError("The file has a header but no rows of data; add the rows below it.")

    if len(names) < guide.extent:
        if len(names) < guide.extent - 1 or not _has_row_labels(data, text):
            raise InputError(
                f"The header names {len(names)} columns but line {data[0].line} and most others "
                f"have {guide.extent} cells; name every column, or quote the values that contain "
                "the separator."
            )
        names = ["", *names]
        notes.append("The header is one name short, so the first column was taken as row labels.")
    if guide.numbers(header) > 1:
        notes.append(f"The numbers on line {header.line} were taken as column names, not as data.")
    if any(map(guide.is_data, titles)):
        notes.append(f"Line {header.line} was taken as the header, and all above it was skipped.")
    return Layout(names, headings, header.line, data[0].line, notes)


def _units(row: Row) -> list[str]:
    return [cell.strip().strip("()[]-") for cell in row.cells]


def _has_row_labels(data: list[Row], text: Lines) -> bool:
    """R gives its row labels no name. Any other shortfall leaves no safe way to line names up."""
    labels = [row.cells[0].strip() for row in data]
    counting = labels == [str(i + 1) for i in range(len(labels))]
    distinct_words = len(set(labels)) == len(labels) and not any(map(is_number, labels))
    quoted = text.data.startswith(b'"', text.starts[data[0].line - 1])
    return (quoted or text.mark.isspace()) and (counting or distinct_words)


def _find_header(rows: list[Row], guide: Guide, separator: str | None) -> tuple[int, int | None]:
    """The positions of the first row of numbers, and of the header if there is one."""
    start = next((i for i, row in enumerate(rows) if guide.is_data(row)), 1)
    if not guide.numeric:
        return start, 0
    if len(rows) > start + 2 and not any(map(guide.could_name, rows[:start])):
        names = rows[start + 1]  # the numbers above a full set of names tell their groups apart
        start += 2 * (guide.words(names) == len(guide.numeric) and len(set(names.cells)) > 1)

    near = [i for i, row in enumerate(rows[:start]) if guide.could_name(row)]
    if separator == "space":  # cut at spaces, a title has any number of cells
        near = [i for i in near if 0 <= guide.extent - rows[i].extent <= 1]
    if len(rows) > start + 1 and _numbers_are_names(rows[start], rows[start + 1 :], bool(near)):
        return start, start
    if not (wordy := [i for i in near[-3:] if not guide.numbers(rows[i])]):
        return start, next(iter(near[-3:]), None)  # of rows with words and numbers, the first names

    def yields_to_the_row_above(i: int) -> bool:
        """It holds units; or it is a first row of words, such as "absent", under a full header."""
        row, above = rows[i], rows[i - 1]
        if i - 1 not in wordy or above.is_comment or above.filled < max(row.filled, 2):
            return False
        complete = len({c for c in above.cells if c.strip()}) == above.filled >= guide.extent - 1
        terse = above.filled > 2 or any(" " not in cell.strip() for cell in row.cells)
        return guide.holds_units(row, above) or (row.line == above.line + 1 and complete and terse)

    def merit(i: int) -> tuple[bool, bool, int, int]:
        filled = min(rows[i].filled, guide.extent)
        return not yields_to_the_row_above(i), not rows[i].is_comment, filled, i

    return start, max(wordy, key=merit)


def _numbers_are_names(row: Row, below: list[Row], words_above: bool) -> bool:
    """Whole numbers climbing across the top: years, doses, wavelengths, or pandas' 0, 1, 2."""
    places = [j for j, cell in enumerate(row.cells) if is_number(cell)]
    values = [int(row.cells[j]) for j in places if re.fullmatch(r"\s*[0-9]{1,9}\s*", row.cells[j])]
    if len(values) < max(len(places), 2) or values != sorted(set(values)):
        return False
    under = [[r.cells[j].strip() for r in below[:30] if j < len(r.cells)] for j in places]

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
