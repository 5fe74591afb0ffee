"""Results as lines of text, JSON or CSV. A long table is made a part at a time."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from regression.explain.sheet import Sheet
from regression.explain.spreadsheet import to_csv

CELLS = 100_000  # in one part


class CsvLine(str):
    """Data for another program, which is written exactly as it is unless it goes to a terminal."""


class Aside(str):
    """A remark that goes to standard error, so that it does not get into the data."""


@dataclass(frozen=True)
class Records:
    """A sheet's first columns, as a JSON list with an object for each row."""

    sheet: Sheet
    keys: list[str]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for part in _parts(self.sheet):
            columns = [_strict(field.items()) for field in part.fields[: len(self.keys)]]
            yield from (
                dict(zip(self.keys, row, strict=True)) for row in zip(*columns, strict=True)
            )


def as_text(sheet: Sheet) -> Iterator[str]:
    """Columns are as wide as their widest cell so far."""
    yield from ("", sheet.title)
    rows = [tuple(field.name for field in sheet.fields)]
    widths = [0] * len(sheet.fields)
    for part in _parts(sheet):
        rows += part.rows()
        columns = zip(widths, zip(*rows, strict=True), strict=True)
        widths = [max(width, *map(len, cells)) for width, cells in columns]
        sides = ["<" if field.is_text else ">" for field in sheet.fields]
        pattern = "".join(f"  {{:{side}{n}}}" for side, n in zip(sides, widths, strict=True))
        yield from (pattern.format(*row).rstrip() for row in rows)
        rows = []


def csv_lines(sheet: Sheet, remarks: Iterable[str]) -> Iterator[str]:
    yield from map(Aside, remarks)
    for index, part in enumerate(_parts(sheet)):
        lines = to_csv(part).decode("utf-8-sig").split("\n")
        yield from map(CsvLine, lines[bool(index) : -1])


def json_lines(record: dict[str, Any]) -> Iterator[str]:
    """One object of strict JSON, in which a figure that the data cannot give is null."""
    long = {k: v for k, v in record.items() if isinstance(v, Records) and len(v.sheet) > 1000}
    encode = json.JSONEncoder(allow_nan=False).encode
    line = encode(_strict({key: value for key, value in record.items() if key not in long}))[:-1]
    for key, rows in long.items():
        line += f"{', ' * (line != '{')}{encode(key)}: ["
        for index, row in enumerate(rows):
            yield line + "," * bool(index)
            line = encode(row)
        line += "]"
    yield line + "}"


def _strict(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, np.ndarray | np.generic):
        return _strict(value.tolist())
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple | Records):
        return [_strict(item) for item in value]
    return value


def _parts(sheet: Sheet) -> Iterator[Sheet]:
    step = 1 + CELLS // len(sheet.fields)
    for start in range(0, len(sheet) or 1, step):
        fields = [replace(f, values=f.values[start : start + step]) for f in sheet.fields]
        yield Sheet(sheet.title, fields)
