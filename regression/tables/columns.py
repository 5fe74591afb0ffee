"""From columns of text to named columns of numbers, dates or text."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression.formats import precise
from regression.tables import numbers
from regression.tables.cells import is_blank
from regression.tables.table import Column, Doubt, Kind, Reading, without_unit

_DATE = re.compile(
    r"(\d{1,4}[-/._]\d{1,2}[-/._]\d{1,4}|\d{4}-\d\d$|\d{1,2}:\d\d|\d{1,2}[- ][A-Za-z]{3,9}[- ]\d\d)"
)
_WITH_UNIT = re.compile(r"[-+−]?[\d.,]*\d\s?([^\W\d_]{1,12}[²³]?(?:/[^\W\d_]{1,4}[²³]?)?|°[CF]?)")


def make_columns(
    names: list[str], texts: list[pa.ChunkedArray], reading: Reading
) -> tuple[list[Column], str]:
    """The columns, with numbers where they hold them; and the file's decimal mark."""
    kinds, units = zip(*map(_kind_and_unit, texts), strict=True)
    names = [
        f"{name} ({unit})" if name and unit and name == without_unit(name) else name
        for name, unit in zip(names, units, strict=True)
    ]
    columns = [
        Column(unique, bool(name), kind, text, np.empty(0))
        for name, unique, kind, text in zip(names, _unique(names), kinds, texts, strict=True)
    ]
    numeric = [j for j, column in enumerate(columns) if column.kind == "numbers"]
    with ThreadPoolExecutor(pa.cpu_count()) as pool:  # Arrow works without Python's lock
        surveys = list(pool.map(numbers.survey, [_bare(texts[j], units[j]) for j in numeric]))
    choices = numbers.choose_decimals(surveys, reading.separator, reading.decimal)
    for j, survey, (decimal, doubtful) in zip(numeric, surveys, choices, strict=True):
        name, doubt, remark = columns[j].name, None, None
        if doubtful and survey.unclear:
            mark = numbers.DECIMALS[decimal]
            value = float(re.sub(rf"[^-\d{mark}]", "", survey.unclear).replace(",", "."))
            doubt = Doubt(
                f"In “{name}”, {survey.unclear} was read as {precise(value)}, "
                f"taking the decimal mark to be a {decimal}.",
                other_decimal="comma" if decimal == "point" else "point",
            )
        if len(survey.signs) > 1 and ("%" in survey.signs or "" not in survey.signs):
            signs = " and ".join(sign or "no sign" for sign in survey.signs)
            remark = f"“{name}” mixes numbers with {signs}; all were taken at face value."
        columns[j] = replace(columns[j], values=survey.values(decimal), doubt=doubt, remark=remark)
    ranked = sorted(choices, key=lambda choice: (not choice[1], choice[0] != "comma"))
    return columns, reading.decimal or (ranked[0][0] if ranked else "point")


def _kind_and_unit(text: pa.ChunkedArray) -> tuple[Kind, str]:
    """What the cells hold, and any unit written after every number; judged from up to 200."""
    probe = _spread(text)
    if sum(not numbers.is_gap(cell) for cell in probe) < 20 < len(text):
        gaps = pc.match_substring_regex(text, rf"^\s*({numbers.NO_NUMBER})\s*$", ignore_case=True)
        probe = _spread(pc.filter(text, pc.invert(gaps)))
    given = [cell.strip() for cell in probe if not numbers.is_gap(cell)]
    if not given:
        return "nothing" if is_blank(text) else "text", ""
    if numbers.mostly_numbers(given):
        return "numbers", ""
    if 2 * sum(bool(_DATE.match(cell)) for cell in given) > len(given):
        return "dates", ""
    units = [match[1] for cell in given if (match := _WITH_UNIT.fullmatch(cell))]
    if (
        len(set(units)) == 1
        and 2 * len(units) > len(given)
        and not any(map(numbers.is_number, given))
    ):
        return "numbers", units[0]
    return "text", ""


def _bare(text: pa.ChunkedArray, unit: str) -> pa.ChunkedArray:
    return pc.replace_substring_regex(text, rf"\Q{unit}\E\s*$", "") if unit else text


def _spread(text: pa.ChunkedArray) -> list[str]:
    if len(text) <= 200:
        return text.to_pylist()
    starts = np.linspace(0, len(text) - 20, 10).astype(int)
    return [cell for start in starts for cell in text[start : start + 20].to_pylist()]


def _unique(names: list[str]) -> list[str]:
    """Names for the nameless, and a number after each repeat."""
    taken: list[str] = []
    for position, name in enumerate(names, 1):
        unique = base = name or f"column {position}"
        copy = 1
        while unique in taken or (unique != name and unique in names):
            copy += 1
            unique = f"{base} #{copy}"
        taken.append(unique)
    return taken
