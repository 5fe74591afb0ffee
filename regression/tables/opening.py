"""From a file's bytes to the lines of the table that is meant."""

import re
from dataclasses import replace
from typing import NamedTuple

from regression.checks import InputError, check_choice, check_whole
from regression.concerns import Concern, Remedy
from regression.formats import count, quoted
from regression.tables import arff, dates, numbers, source, stacks, workbook
from regression.tables.lines import HEAD, Lines
from regression.tables.table import Reading, fold

AS_ONE = "all tables as one"


class Opened(NamedTuple):
    lines: Lines
    reading: Reading  # with the separator, encoding and sheet that were found
    sheets: list[str]
    concerns: list[Concern]


def open_file(file: source.File, reading: Reading) -> Opened:
    """All the lines of a text file, or of one sheet of a workbook."""
    reading = replace(
        reading,
        separator=_option(reading.separator, "The separator", source.SEPARATORS),
        decimal=_option(reading.decimal, "The decimal mark", numbers.DECIMALS),
        date_order=_option(reading.date_order, "The order of dates", dates.ORDERS),
    )
    if reading.header_row is not None:
        check_whole(reading.header_row, "The header row", 0, HEAD)
    data = source.load(file)
    if data.startswith(workbook.SIGNATURES):
        return _open_workbook(data, replace(reading, separator=None, encoding=None))

    text, encoding = source.decode(data, reading.encoding)
    concerns = [] if reading.encoding else source.doubt_encoding(data, text, encoding)
    del data  # a large file should not be held three times over
    if weka := arff.as_csv(text):
        text, reading = weka[0], replace(reading, separator="comma", header_row=weka[1])
    separator = reading.separator or source.find_separator(text)
    reading = replace(reading, separator=separator, encoding=encoding, sheet=None)
    return Opened(Lines.of(text, source.SEPARATORS[separator]), reading, [], concerns)


def one_table(opened: Opened, wanted: str | None) -> Opened:
    """Of stacked tables, the wanted one or else the first. The rest are offered like sheets."""
    whole, reading, sheets, concerns = opened
    if len(parts := stacks.split(whole)) > 1:
        headed = [part for part in parts if part.first <= (reading.header_row or 0) <= part.last]
        first = stacks.first_table(headed or parts) or parts[0]
        parts = [part for part in parts if part.first >= first.first or stacks.holds_data(part)]
    if len(parts) == 1:
        return opened._replace(lines=parts[0])

    prefix = f"{reading.sheet}, " if reading.sheet else ""
    tables = {f"{prefix}table {k}": part for k, part in enumerate(parts, 1)}
    tables[prefix + AS_ONE] = whole.between(parts[0].first, whole.last)
    names = list(tables)
    if wanted is None or wanted == reading.sheet:
        name = names[parts.index(first)]
        other = names[name == names[0]]
        sentence = (
            f"The {'sheet' if prefix else 'file'} holds {count(len(parts), 'table')}, one below "
            f"another. Only the one that ends on line {first.last} was used."
        )
        remedy = Remedy(f"Use {other.removeprefix(prefix)}", {"sheet": other})
        concerns = [*concerns, Concern("second_table", sentence, remedy)]
    else:
        name = _find(wanted, names)
    if reading.header_row and not tables[name].first <= reading.header_row <= tables[name].last:
        reading = replace(reading, header_row=None)  # it was meant for another of the tables
    sheets = [n for sheet in sheets for n in (names if sheet == reading.sheet else [sheet])]
    return Opened(tables[name], replace(reading, sheet=name), sheets or names, concerns)


def _open_workbook(data: bytes, reading: Reading) -> Opened:
    book, wanted = workbook.Workbook(data), reading.sheet
    names = book.names
    if wanted is not None:
        of_a_stack = re.sub(rf", (table \d+|{AS_ONE})$", "", wanted)
        names = [_find(wanted if wanted in names else of_a_stack, names)]
    loaded: dict[Lines, str] = {}

    def load(name: str) -> Lines:
        loaded[lines := Lines.of(book.as_csv(name), ",")] = name
        return lines

    if (lines := stacks.first_table(map(load, names))) is None:
        where = f"The sheet “{wanted}”" if wanted else "The workbook"
        raise InputError(f"{where} is empty; use one that holds a table.")
    return Opened(lines, replace(reading, sheet=loaded[lines]), book.names, [])


def _find(wanted: str, names: list[str]) -> str:
    """By name, in any case, or else by position from 1."""
    known = {str(k): name for k, name in enumerate(names, 1)} | {fold(n): n for n in names}
    if wanted not in names and fold(wanted) not in known:
        raise InputError(f"There is no sheet “{wanted}”; choose from {quoted(names)}.")
    return wanted if wanted in names else known[fold(wanted)]


def _option(value: str | None, name: str, choices: dict[str, str]) -> str | None:
    """A mark may be given by name, or as itself."""
    value = next((key for key, mark in choices.items() if mark == value), value)
    if value is not None:
        check_choice(value, name, choices)
    return value
