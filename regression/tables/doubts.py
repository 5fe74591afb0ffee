"""Concerns about a file's rows and values, each with the settings that reverse our reading."""

from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from regression.concerns import Concern, Remedy
from regression.formats import count, listed, percent, precise, quoted
from regression.tables.table import Column, Table


def about(table: Table, inputs: list[Column], target: Column, setting: str) -> Iterator[Concern]:
    """`setting` is the name of the setting that lists the inputs."""
    columns = [*inputs, target]
    yield from table.concerns
    yield from about_formats(columns)
    yield from _summary_rows(table)
    yield from _missing_codes(table, columns)
    yield from _names_like_gaps(table, columns)
    yield from _lost_rows(table, inputs, target, setting)


def about_formats(columns: list[Column]) -> list[Concern]:
    """One remedy serves every column that is in doubt in the same way."""
    return list({str(c.doubt.remedy): c.doubt for c in columns[::-1] if c.doubt}.values())


def _summary_rows(table: Table) -> Iterator[Concern]:
    lines = sorted({*table.summaries} - {*table.reading.keep_lines, *table.reading.drop_lines})
    if len(lines) == 1:
        sentence = f"Line {lines[0]} was left out: {table.skipped[lines[0]]}."
        action = f"Put line {lines[0]} back"
    elif lines:
        which = listed(map(str, lines))
        sentence = f"Lines {which} were left out: they hold totals or other summaries."
        action = f"Put these {len(lines):,} lines back"
    else:
        return
    yield Concern("summary_row", sentence, Remedy(action, table.reading.putting_back(*lines)))


def _missing_codes(table: Table, columns: list[Column]) -> Iterator[Concern]:
    whole = table.whole or table
    for code in sorted({code for column in columns for code in column.missing_codes}):
        rows = np.searchsorted(whole.lines, table.lines)
        coded = {
            c.name: c.gaps & (whole.column(c.name).values[rows] == code)
            for c in columns
            if code in c.missing_codes
        }
        if names := [name for name in coded if coded[name].any()]:
            cost = int(np.any(list(coded.values()), axis=0).sum())
            where = f"In {quoted(names)}, {precise(code)} lies far from the other values, so it"
            yield _taken_for_a_gap(table, precise(code), where, "missing-value code", cost)


def _names_like_gaps(table: Table, columns: list[Column]) -> Iterator[Concern]:
    """NA may be North America or sodium: if it is common, or the other names are as short."""
    for column in (c for c in columns if c.kind == "text" and c.gaps.any()):
        cells = pc.value_counts(pc.utf8_trim_whitespace(column.cells.filter(column.gaps)))
        alike = all(len(name) in (2, 3) and name[0].isupper() for name in column.categories.names)
        for cell, rows in (pair.values() for pair in cells.to_pylist()):
            if cell.isalpha() and (10 * rows > len(table) or (alike and len(cell) == 2)):
                where = f"In “{column.name}”, “{cell}”"
                yield _taken_for_a_gap(table, cell, where, "missing value", rows)


def _taken_for_a_gap(table: Table, value: str, where: str, what: str, rows: int) -> Concern:
    sentence = f"{where} was taken for a {what}, which costs {count(rows, 'row')}."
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
