"""From columns of text to named columns of numbers, dates or text."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression.concerns import Concern, Remedy
from regression.formats import number, precise
from regression.inputs import Input
from regression.tables import dates, numbers
from regression.tables.lines import is_blank
from regression.tables.table import Column, Form, Kind, Reading, without_unit

_WITH_UNIT = re.compile(r"[-+−]?[\d.,]*\d\s?([^\W\d_]{1,12}[²³]?(?:/[^\W\d_]{1,4}[²³]?)?|°[CF]?)")


def make_columns(
    names: list[str], texts: list[pa.ChunkedArray], reading: Reading
) -> tuple[list[Column], str]:
    """The columns, with values where they hold them; and the file's decimal mark."""
    kinds, forms = zip(*map(_kind_and_form, texts), strict=True)
    names = [
        f"{name} ({form.unit})" if name and form.unit and name == without_unit(name) else name
        for name, form in zip(names, forms, strict=True)
    ]
    columns = [
        replace(column, kind=kind, form=form)
        for column, kind, form in zip(as_typed(names, texts), kinds, forms, strict=True)
    ]
    return with_values(columns, reading)


def with_values(columns: list[Column], reading: Reading) -> tuple[list[Column], str]:
    """Reads the cells of columns whose kind is known. Also gives the file's decimal mark."""
    numeric = [c for c in columns if c.kind == "numbers" and not c.form.clock]
    texts = [_bare(column.cells, column.form.unit) for column in numeric]
    with ThreadPoolExecutor(pa.cpu_count()) as pool:  # Arrow works without Python's lock
        surveys = list((pool.map if len(columns[0].cells) > 10_000 else map)(numbers.survey, texts))
    choices = numbers.choose_decimals(surveys, reading.separator, reading.decimal)
    read = {
        column: _as_numbers(column, survey, *choice)
        for column, survey, choice in zip(numeric, surveys, choices, strict=True)
    }
    for column in columns:
        if column.kind == "dates":
            read[column] = _as_dates(column, reading)
        elif column.form.clock:
            read[column] = _as_times(column)
    ranked = sorted(choices, key=lambda choice: (not choice[1], choice[0] != "comma"))
    decimal = reading.decimal or (ranked[0][0] if ranked else "point")
    return [read.get(column, column) for column in columns], decimal


def _as_numbers(column: Column, survey: numbers.Survey, decimal: str, doubtful: bool) -> Column:
    doubt = remark = None
    if doubtful and survey.unclear:
        mark, other = numbers.DECIMALS[decimal], "comma" if decimal == "point" else "point"
        value = float(re.sub(rf"[^-\d{mark}]", "", survey.unclear).replace(",", "."))
        doubt = Concern(
            "number_format",
            f"In “{column.name}”, {survey.unclear} was read as {precise(value)}, "
            f"taking the decimal mark to be a {decimal}.",
            Remedy(f"The decimal mark is a {other}", {"decimal": other}),
        )
    if len(survey.signs) > 1 and ("%" in survey.signs or "" not in survey.signs):
        signs = " and ".join(sign or "no sign" for sign in survey.signs)
        remark = f"“{column.name}” mixes numbers with {signs}; all were taken at face value."
    form = replace(column.form, decimal=decimal)
    return replace(column, values=survey.values(decimal), form=form, doubt=doubt, remark=remark)


def _as_dates(column: Column, reading: Reading) -> Column:
    given = reading.date_order or column.form.date_order
    days, order, unclear = dates.read_dates(column.cells, given, reading.separator == "semicolon")
    doubt = None
    if unclear is not None:
        other = "mdy" if order == "dmy" else "dmy"
        doubt = Concern(
            "number_format",
            f"In “{column.name}”, {column.cell(unclear)} was read as "
            f"{Input('', 'date').show(days[unclear])}, with the {dates.ORDERS[order]} first.",
            Remedy(f"The {dates.ORDERS[other]} comes first", {"date_order": other}),
        )
    return replace(column, values=days, form=Form(date_order=order), doubt=doubt)


def _as_times(column: Column) -> Column:
    values = dates.read_times(column.cells, column.form.clock)
    row = int(np.argmax(values % 1 > 0))
    remark = f"“{column.name}” holds times: {column.cell(row)} was read as {number(values[row])}."
    return replace(column, values=values, remark=None if np.isnan(values[row]) else remark)


def _kind_and_form(text: pa.ChunkedArray) -> tuple[Kind, Form]:
    """What the cells hold, and how it is written, judged from a sample."""
    if len(given := _spread(text)) < 20 < len(text):
        gaps = pc.match_substring_regex(text, rf"^\s*({numbers.NO_NUMBER})\s*$", ignore_case=True)
        given = _spread(pc.filter(text, pc.invert(gaps)))
    if not given:
        return "nothing" if is_blank(text) else "text", Form()
    if 2 * sum(map(numbers.is_number, given)) >= len(given):
        return "numbers", Form()
    times = [cell for cell in given if dates.is_time(cell)]
    if 2 * len(times) > len(given):  # beside 59:30, 1:02:10 is in minutes too
        return "numbers", Form(clock=3600 if all(t.count(":") == 2 for t in times) else 60)
    if 2 * sum(map(dates.is_date, given)) > len(given):
        return "dates", Form()
    units = [match[1] for cell in given if (match := _WITH_UNIT.fullmatch(cell))]
    alike = len(set(units)) == 1 and 2 * len(units) > len(given)
    if alike and not any(map(numbers.is_number, given)):
        return "numbers", Form(unit=units[0])
    return "text", Form()


def _bare(text: pa.ChunkedArray, unit: str) -> pa.ChunkedArray:
    return pc.replace_substring_regex(text, rf"\Q{unit}\E\s*$", "") if unit else text


def _spread(text: pa.ChunkedArray) -> list[str]:
    """The cells that are no gaps, from ten places down the column."""
    step = max(len(text) // 10, 20)
    cells = (cell for at in range(0, len(text), step) for cell in text[at : at + 20].to_pylist())
    return [cell.strip() for cell in cells if not numbers.is_gap(cell)]


def as_typed(names: list[str], texts: list[pa.ChunkedArray]) -> list[Column]:
    """Columns of text, with names for the nameless, and a number after each repeat."""
    columns: dict[str, Column] = {}
    for position, (name, text) in enumerate(zip(names, texts, strict=True), 1):
        unique = base = name or f"column {position}"
        copy = 1
        while unique in columns or (unique != name and unique in names):
            unique = f"{base} #{(copy := copy + 1)}"
        columns[unique] = Column(unique, bool(name), "text", text, np.empty(0))
    return list(columns.values())
