"""A file of new rows, read by the training table's columns. No row is set aside on a guess."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from regression import limits
from regression.checks import Flags, Floats, InputError
from regression.concerns import Concern
from regression.formats import count, quoted
from regression.inputs import Input, unknown_level
from regression.tables import dates, doubts, source
from regression.tables.columns import as_typed, with_values
from regression.tables.layout import find_layout, names_in
from regression.tables.lines import LARGE, is_blank
from regression.tables.numbers import as_float, is_gap, is_number
from regression.tables.opening import Opened, open_file
from regression.tables.selection import ClassData, Selection, why_no_value
from regression.tables.table import Column, Reading, Table, find_name, fold


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table  # every row, as it was typed
    columns: list[Column]  # those that the model needs, and last the outcome if it was asked for
    inputs: tuple[Input, ...]
    values: Floats  # of `columns`, for every row; NaN where a cell is of no use
    usable: Flags
    classes: np.ndarray | None = None  # the training table's, if the outcome is a class
    refusals: Mapping[int, str] = field(default_factory=dict)  # a row of the table -> why

    @property
    def X(self) -> Floats:
        """The rows that can be answered."""
        return self.values[self.usable, : len(self.inputs)]

    @property
    def y(self) -> np.ndarray:
        """The true outcome of each row of X: a number, or the name of a class."""
        outcomes = self.values[self.usable, len(self.inputs)]
        return outcomes if self.classes is None else self.classes[outcomes.astype(np.intp)]

    @property
    def answered(self) -> int:
        return int(self.usable.sum())

    @property
    def unanswered(self) -> int:
        return len(self.table) - self.answered

    @property
    def summary(self) -> str:
        return f"{count(self.answered, 'row')} answered, {self.unanswered:,} not"

    @property
    def concerns(self) -> list[Concern]:
        """Their remedies change how the new file is read."""
        return [*doubts.about_formats(self.columns), *self.table.concerns]

    @property
    def notes(self) -> list[str]:
        return [column.remark for column in self.columns if column.remark]

    def refusing(self, reasons: Mapping[int, str]) -> "NewRows":
        """With the model's own refusals: a row's position in X -> why it can have no answer."""
        rows, usable = np.flatnonzero(self.usable)[list(reasons)], self.usable.copy()
        usable[rows] = False
        added = dict(zip(rows.tolist(), reasons.values(), strict=True))
        return replace(self, usable=usable, refusals={**self.refusals, **added})

    def why_unanswered(self, row: int) -> str:
        if row in self.refusals:
            return self.refusals[row]
        j = int(np.isnan(self.values[row]).argmax())
        column, cell = self.columns[j], self.columns[j].cell(row)
        levels = self.inputs[j].levels if j < len(self.inputs) else self.classes
        if levels is not None and len(levels) and not is_gap(cell):
            return unknown_level(column.name, cell, levels).removesuffix(".")
        return why_no_value(column, cell)


def read_new_rows(
    file: source.File, data: Selection, reading: Reading | None = None, *, outcome: bool = False
) -> NewRows:
    """`outcome` also reads the true value of the target, for a file to test the model on."""
    wanted = [*data.columns, data.target] if outcome else data.columns
    opened, names, places, first_line = _find_columns(file, reading or Reading(), data, wanted)
    text, reading, sheets, concerns = opened
    body = text.between(first_line, text.last).columns(len(names))
    if not len(body.lines):
        raise InputError("The new file has a header but no rows; add the rows below it.")
    limits.check_size(len(body.lines), len(names))

    found = zip(wanted, places, strict=True)
    like = [replace(column, cells=body.columns[j], doubt=None) for column, j in found]
    classes = data.labelled.classes if outcome and isinstance(data, ClassData) else None
    levels = [one.levels for one in data.inputs] + [() if classes is None else tuple(classes)]
    columns = with_values(like, reading)[0]
    values = np.empty((len(body.lines), len(columns)), order="F")
    for j, column in enumerate(columns):
        values[:, j] = _positions(column, levels[j]) if levels[j] else column.values
        values[np.isin(values[:, j], () if levels[j] else column.missing_codes), j] = np.nan

    shown = [c for c in as_typed(names, body.columns) if c.named or not is_blank(c.cells)]
    table = Table(shown, body.lines, {}, reading, sheets=sheets, concerns=concerns)
    misfits = np.searchsorted(body.lines, list(body.misfits))
    usable = ~np.isnan(values.sum(axis=1))
    usable[misfits] = False
    refusals = dict(zip(misfits.tolist(), body.misfits.values(), strict=True))
    return NewRows(table, columns, data.inputs, values, usable, classes, refusals)


def _positions(column: Column, levels: tuple[str, ...]) -> Floats:
    """Each cell's place among the training table's levels."""
    if column.kind == "numbers":  # 1.0 is the class 1
        place = {as_float(level): k for k, level in enumerate(levels)}
        found, rows = np.unique(column.values, return_inverse=True)
        return np.array([place.get(value, np.nan) for value in found.tolist()])[rows]
    encoded = column.cells.combine_chunks().dictionary_encode()
    places = {fold(level): k for k, level in enumerate(levels)}
    known = [places.get(fold(cell), np.nan) for cell in encoded.dictionary.to_pylist()]
    return np.array(known)[encoded.indices.to_numpy()]


def _find_columns(
    file: source.File, reading: Reading, data: Selection, wanted: list[Column]
) -> tuple[Opened, list[str], list[int], int]:
    """The file, its columns' names, the places of the wanted ones, and the first line of data."""
    opened = open_file(content := source.load(file), reading)
    for other, names, first_line in _headers(content, reading, opened):
        places = [j for column in wanted if (j := find_name(column.name, names)) is not None]
        if len(places) == len(wanted):
            return other, names, places, first_line

    rows = [row for row in opened.lines.head if row.filled]
    if not rows:
        raise InputError("The new file is empty; choose one with a row for each prediction.")
    names, width = names_in(rows[0]), max(row.extent for row in rows)
    levels = {fold(level) for one in data.inputs for level in one.levels}
    headless = any(is_number(cell) or dates.is_date(cell) or fold(cell) in levels for cell in names)
    if not headless and data.table.reading.header_row:
        missing = [column.name for column in wanted if find_name(column.name, names) is None]
        raise InputError(
            f"The new file has no column {quoted(missing)}; it has {quoted(filter(None, names))}. "
            "Name its columns as in the data, or leave that one out of the model."
        )
    # With no names to go by, only the training file's own order is safe.
    every = data.table.columns
    inputs_only = len(wanted) == 1 or not data.table.reading.header_row
    for order in (wanted if inputs_only else [], every):
        if headless and width <= len(order) <= len(rows[0].cells):
            return opened, [""] * len(order), [order.index(c) for c in wanted], rows[0].line
    raise InputError(
        f"The new file has no header that names {quoted(c.name for c in wanted)}; add one, or "
        f"give each row all {len(every)} columns of the data and no header."
    )


def _headers(
    data: bytes, asked: Reading, opened: Opened
) -> Iterator[tuple[Opened, list[str], int]]:
    """Each set of names that the file may have, and the line below it.

    The names show which sheet is meant, and the separator of a file too short to tell.
    """
    others = [replace(asked, sheet=name) for name in opened.sheets if not asked.sheet]
    if not opened.sheets and not asked.separator and len(data) < LARGE:
        others = [replace(asked, separator=name) for name in source.SEPARATORS]
    for reading in [None, *others]:
        with suppress(InputError):
            other = open_file(data, reading) if reading else opened
            head = other.lines.head
            for row, below in zip(head[:30], [*head[1:], None], strict=False):
                if row.filled:
                    yield other, names_in(row), below.line if below else row.line + 1
            layout = find_layout(other.lines, other.reading.separator, None)  # names in two rows
            yield other, layout.names, layout.data_line
