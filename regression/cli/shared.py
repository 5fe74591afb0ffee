"""What both commands do: open the table, gather the rows to predict, and lay out the output."""

import json
import math
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from regression.analysis.samples import Sample
from regression.checks import Floats, InputError, check_choice
from regression.explain.rows import left_out
from regression.explain.sheet import Sheet
from regression.tables import Reading, Table, read_table
from regression.tables.new_rows import NewRows, match_columns, typed_rows
from regression.tables.select import Selection


def add_options(command: ArgumentParser, samples: list[str]) -> None:
    add = command.add_argument
    add(
        "file", nargs="?", metavar="FILE", help="CSV, TSV, text or .xlsx; default: a bundled sample"
    )
    add("--sample", metavar="NAME", help=", ".join(samples))
    add("--seed", type=int, default=0, metavar="S", help="default: 0")
    add("--predict", action="append", metavar="V[,V...]", help="values to predict for; repeatable")
    add("--predict-file", metavar="FILE", help="rows to predict for, matched by column name")
    add("--json", action="store_true", help="print one JSON object")
    add = command.add_argument_group("reading the file (found out, unless given)").add_argument
    add("--separator", metavar="comma|semicolon|tab|space|bar")
    add("--decimal", metavar="point|comma")
    add("--header-row", type=int, metavar="LINE", help="0 for no header")
    add("--encoding", metavar="NAME", help="such as shift_jis or cp1251")
    add("--sheet", metavar="NAME")


def open_table(args: Namespace, samples: Mapping[str, Sample]) -> tuple[Table, Sample | None]:
    overrides = {field.name: getattr(args, field.name) for field in fields(Reading)}
    if args.file is not None:
        if args.sample:
            raise InputError("Give either a file or --sample, not both.")
        return read_table(args.file, **overrides), None
    if given := [
        name for name, value in overrides.items() if value is not None and name != "decimal"
    ]:
        raise InputError(
            f"--{given[0].replace('_', '-')} says how to read a file; name the file too."
        )
    name = args.sample or next(iter(samples))
    check_choice(name, "The sample", samples)
    return samples[name].table, samples[name]


def rows_to_predict(args: Namespace, data: Selection, sample: Sample | None) -> Floats:
    texts = args.predict or [sample.first_predictions(data.names) if sample else ""]
    return np.vstack([typed_rows(text.replace(",", ", "), data.names) for text in texts])


def file_to_predict(args: Namespace, data: Selection) -> NewRows | None:
    if args.predict_file is None:
        return None
    return match_columns(read_table(args.predict_file, decimal=args.decimal), data)


def reading_notes(data: Selection, new: NewRows | None) -> list[str]:
    files: list[Selection | NewRows] = [data, new] if new else [data]
    doubts = [
        f"{f.doubt.sentence} If not, give --decimal={f.doubt.other_decimal}."
        for f in files
        if f.doubt
    ]
    dropped = [f"Line {line} was left out: {why}." for line, why in left_out(data, 10).rows()]
    if data.rows_dropped > 10:
        dropped.append(f"{data.rows_dropped - 10:,} more rows were left out.")
    return [*doubts, *(note for file in files for note in file.notes), *dropped]


def as_text(sheet: Sheet) -> Iterator[str]:
    rows = [tuple(field.name for field in sheet.fields), *sheet.rows()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("", sheet.title)
    for row in rows:
        cells = zip(row, widths, sheet.fields, strict=True)
        padded = (cell.ljust(n) if field.is_text else cell.rjust(n) for cell, n, field in cells)
        yield "  " + "  ".join(padded).rstrip()


def as_records(sheet: Sheet, keys: list[str]) -> list[dict[str, Any]]:
    """The sheet's first columns, under these keys."""
    columns = [field.items() for field in sheet.fields[: len(keys)]]
    return [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=True)]


def as_json(record: dict[str, Any]) -> str:
    """Strict JSON: a figure that the data cannot give is null."""

    def strict(value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if isinstance(value, dict):
            return {key: strict(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [strict(item) for item in value]
        return None if isinstance(value, float) and not math.isfinite(value) else value

    return json.dumps(strict(record), allow_nan=False)
