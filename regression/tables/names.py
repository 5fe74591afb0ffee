"""The columns' names, from the header row and the rows next to it."""

import re
from collections import Counter

from regression.checks import InputError
from regression.tables.numbers import is_number
from regression.tables.rows import Guide, Row

_UNIT = re.compile(
    r"[(\[].*[)\]]|[^\W\d]{1,4}[²³23]?(/\w{1,4})*|[%$€£°-].?|[a-z]+|(\w+ )?(in|per|out of) .+",
    re.IGNORECASE,
)


def from_header(header: Row) -> list[str]:
    names = [" ".join(cell.split()) for cell in header.cells]
    return [re.sub(r"^# ?(?=\w)(?!of )", "", names[0]), *names[1:]]


def with_groups(names: list[str], groups: Row) -> list[str]:
    """A group's name tells repeated names apart. A merged cell is saved in its first column."""
    times, group, result = Counter(names), "", list(names)
    for j, (name, cell) in enumerate(zip(names, groups.cells, strict=False)):
        group = " ".join(cell.split()) or group
        if times[name] > 1 if name else cell.strip():
            result[j] = f"{group} {name}".strip()
    return result


def holds_units(row: Row, header: Row, guide: Guide) -> bool:
    cells = {j: cell.strip() for j, cell in enumerate(row.cells) if cell.strip(" -")}
    if guide.numbers(row) or not guide.words(row) or row.line != header.line + 1:
        return False
    if any(cell[0] in "([" for cell in cells.values()):
        return True
    return all(j in guide.numeric and _UNIT.fullmatch(cell) for j, cell in cells.items())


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
