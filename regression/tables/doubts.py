"""Concerns about a file's rows and values, each with the settings that reverse our reading."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from regression.concerns import Concern, Remedy
from regression.formats import count, percent, precise, quoted
from regression.tables.choices import BY_CHOICE
from regression.tables.numbers import as_float
from regression.tables.table import Column, Table


def about(table: Table, inputs: list[Column], target: Column, setting: str) -> Iterator[Concern]:
    """`setting` is the name of the setting that lists the inputs."""
    columns = [*inputs, target]
    yield from table.concerns
    # One remedy serves every column that is in doubt in the same way.
    yield from {str(c.doubt.remedy): c.doubt for c in columns[::-1] if c.doubt}.values()
    yield from _summary_rows(table)
    yield from _missing_codes(table, columns)
    yield from _names_like_gaps(table, columns)
    yield from _lost_rows(table, inputs, target, setting)


def is_code(column: Column, cell: str) -> bool:
    return as_float(cell.removesuffix(column.form.unit)) in column.missing_codes


def _summary_rows(table: Table) -> Iterator[Concern]:
    lines = [line for line in table.summaries if table.skipped.get(line, BY_CHOICE) != BY_CHOICE]
    if len(lines) == 1:
        sentence = f"Line {lines[0]} was left out: {table.skipped[lines[0]]}."
        action = f"Put line {lines[0]} back"
    elif lines:
        listed = re.sub("[“”]", "", quoted(lines))
        sentence = f"Lines {listed} were left out: they hold totals or other summaries."
        action = f"Put these {len(lines):,} lines back"
    else:
        return
    yield Concern("summary_row", sentence, Remedy(action, table.reading.putting_back(*lines)))


def _missing_codes(table: Table, columns: list[Column]) -> Iterator[Concern]:
    whole = table.whole or table
    for code in sorted({code for column in columns for code in column.missing_codes}):
        rows, names = np.zeros(len(table), bool), []
        for column in (column for column in columns if code in column.missing_codes):
            before = whole.columns[table.columns.index(column)].values
            coded = column.gaps & (before[np.searchsorted(whole.lines, table.lines)] == code)
            rows |= coded
            names += [column.name] * bool(coded.any())
        if names:
            yield _taken_for_a_gap(
                table,
                precise(code),
                f"In {quoted(names)}, {precise(code)} lies far from the other values, so it was "
                f"taken for a missing-value code, which costs {count(int(rows.sum()), 'row')}.",
            )


def _names_like_gaps(table: Table, columns: list[Column]) -> Iterator[Concern]:
    """NA may be North America or sodium: if it is common, or the other names are as short."""
    for column in (c for c in columns if c.kind == "text" and c.gaps.any()):
        cells = pc.value_counts(pc.utf8_trim_whitespace(column.cells.filter(column.gaps)))
        for cell, rows in (pair.values() for pair in cells.to_pylist()):
            alike = all(
                len(name) in (2, 3) and name[0].isupper() for name in column.categories.names
            )
            if cell.isalpha() and (10 * rows > len(table) or (alike and len(cell) == 2)):
                yield _taken_for_a_gap(
                    table,
                    cell,
                    f"In “{column.name}”, “{cell}” was taken for a missing value, "
                    f"which costs {count(rows, 'row')}.",
                )


def _taken_for_a_gap(table: Table, value: str, sentence: str) -> Concern:
    settings = {"not_missing": (*table.reading.not_missing, value)}
    return Concern("missing_code", sentence, Remedy(f"Take {value} as a real value", settings))


def _lost_rows(
    table: Table, inputs: list[Column], target: Column, setting: str
) -> Iterator[Concern]:
    """The input whose gaps alone cost the most rows, if that is over a tenth of them."""
    if not (holed := [column for column in inputs if column.gaps.any()]):
        return
    wanted = ~target.gaps if target.kind != "dates" else np.ones(len(table), bool)
    gaps = sum(column.gaps.astype(np.int16) for column in holed)
    alone = {column: int((column.gaps & wanted & (gaps == 1)).sum()) for column in holed}
    shared = {column: int((column.gaps & wanted).sum()) for column in holed}
    worst = max(holed, key=lambda column: (10 * alone[column] > len(table), shared[column]))
    if 10 * shared[worst] <= len(table):
        return
    # Columns with gaps in the same rows must go together, or no row would come back.
    leaving = [c for c in holed if 2 * (c.gaps & worst.gaps & wanted).sum() > shared[worst]]
    leaving = [worst] if 10 * alone[worst] > len(table) else leaving
    rest = tuple(column.name for column in inputs if column not in leaving)
    names = quoted(column.name for column in leaving)
    yield Concern(
        "lost_rows",
        f"Gaps in “{worst.name}” cost {shared[worst]:,} of the {len(table):,} rows "
        f"({percent(shared[worst] / len(table))}).",
        Remedy(f"Leave {names} out", {setting: rest}) if rest else None,
    )
