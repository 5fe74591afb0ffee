"""The columns' names, from the header row and the rows next to it."""

import re
from collections import Counter

from regression.checks import InputError
from regression.tables.numbers import is_number
from regression.tables.rows import Guide, Row

_SYMBOL = (
    r"[kcmµμunpMGdh]?(?:m|g|s|[lL]|N|J|W|V|A|Hz|Pa|mol|Ω|K|C|F|T|B|eV|bar|cal|Wh|M)|"
    r"(?i:h|hr|min|sec|d|yr|in|ft|mi|lb|oz|deg|rad|ppm|ppb|rpm|bpm|mph|psi|pt|usd|eur|gbp|"
    r"second|minute|hour|day|week|month|year|point|mark|percent|degree|dollar|euro|volt|"
    r"(?:kilo|centi|milli)?(?:gram|metre|meter))s?"
)
_UNIT = re.compile(
    rf"(?:{_SYMBOL})(?:\^?-?[²³23])?(?:[/·*]\S{{1,6}})*|[%$€£°].?|(\w+ )?(in|per|out of) .+"
)


def from_header(header: Row) -> list[str]:
    names = [" ".join(cell.split()) for cell in header.cells]
    return [re.sub(r"^# ?(?=\w)(?!of )", "", names[0]), *names[1:]]


def headings(groups: Row, width: int) -> list[str]:
    """The group that each column is in. A merged cell is saved in its first column."""
    cells = [" ".join(cell.split()) for cell in (groups.cells + [""] * width)[:width]]
    for j in range(1, width):
        cells[j] = cells[j] or cells[j - 1]
    return cells


def with_groups(names: list[str], groups: Row) -> list[str]:
    """A group's name tells repeated names apart, and stands in for a missing one."""
    times, own = Counter(names), groups.cells + [""] * len(names)
    return [
        f"{group} {name}".strip() if (times[name] > 1 if name else cell.strip()) else name
        for name, group, cell in zip(names, headings(groups, len(names)), own, strict=False)
    ]


def holds_units(row: Row, header: Row, guide: Guide) -> bool:
    cells = {j: cell.strip() for j, cell in enumerate(row.cells) if cell.strip(" -")}
    if guide.numbers(row) or not guide.words(row) or row.line != header.line + 1:
        return False
    # Any other word, such as "absent", belongs to the first row of data.
    over_numbers = [cell for j, cell in cells.items() if j in guide.numeric]
    if all(cell[0] in "([" for cell in over_numbers):
        return True
    units = sum(bool(cell[0] in "([" or _UNIT.fullmatch(cell)) for cell in over_numbers)
    return 2 * units > len(cells)


def with_units(names: list[str], row: Row) -> list[str]:
    units = [cell.strip().strip("()[]-") for cell in row.cells] + [""] * len(names)
    return [f"{name} ({unit})" if unit else name for name, unit in zip(names, units, strict=False)]


def with_row_labels(
    names: list[str], data: list[Row], extent: int, separator: str | None
) -> list[str]:
    """R gives its row labels no name. Any other shortfall leaves no safe way to line names up."""
    labels = [row.cells[0].strip() for row in data]
    counting = labels == [str(i + 1) for i in range(len(labels))]
    distinct_words = len(set(labels)) == len(labels) and not any(map(is_number, labels))
    like_r = data[0].quoted or separator in ("space", "tab")
    if len(names) == extent - 1 and like_r and (counting or distinct_words):
        return ["", *names]
    raise InputError(
        f"The header names {len(names)} columns but line {data[0].line} and most others have "
        f"{extent} cells; name every column, or quote the values that contain a {separator}."
    )
