"""From a file's bytes to the lines of the table that is meant."""

import os
import re
from dataclasses import dataclass, replace

from regression.checks import InputError, check_choice, check_whole
from regression.concerns import Concern, Remedy
from regression.formats import count, quoted
from regression.tables import arff, dates, numbers, source, stacks, workbook
from regression.tables.grids import HEAD, SheetGrid, TextGrid
from regression.tables.stacks import Block
from regression.tables.table import Reading, fold

File = str | os.PathLike[str] | bytes
AS_ONE = "all tables as one"


@dataclass(frozen=True, eq=False)
class Opened:
    block: Block
    reading: Reading  # with the separator, encoding and sheet that were found
    sheets: list[str]
    concerns: list[Concern]


def open_file(file: File, reading: Reading) -> Opened:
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
    grid = TextGrid(text.encode(), source.SEPARATORS[separator])
    reading = replace(reading, separator=separator, encoding=encoding, sheet=None)
    return Opened(Block(grid, 1, grid.last_line), reading, [], concerns)


def one_table(opened: Opened, wanted: str | None) -> Opened:
    """Of stacked tables, the wanted one or else the first. The rest are offered like sheets."""
    whole, reading = opened.block, opened.reading
    blocks = stacks.split(whole)
    header = reading.header_row or 0
    first = next((b for b in blocks if b.first <= header <= b.last), stacks.first_table(blocks))
    start = blocks.index(first) if first else 0
    if not header or blocks[0] is first or not blocks[0].holds_data:
        blocks = blocks[start:]  # a cover counts among the titles
    if len(blocks) == 1:
        return replace(opened, block=blocks[0])

    prefix = f"{reading.sheet}, " if reading.sheet else ""
    tables = {f"{prefix}table {k}": block for k, block in enumerate(blocks, 1)}
    names = list(tables)
    tables[prefix + AS_ONE] = Block(whole.grid, blocks[0].first, whole.last)
    concerns = list(opened.concerns)
    if wanted is None or wanted == reading.sheet:
        name = names[blocks.index(first) if first else 0]
        other = names[name == names[0]]
        sentence = (
            f"The {'sheet' if prefix else 'file'} holds {count(len(blocks), 'table')}, one below "
            f"another. Only the one that ends on line {tables[name].last} was used."
        )
        remedy = Remedy(f"Use {other.removeprefix(prefix)}", {"sheet": other})
        concerns.append(Concern("second_table", sentence, remedy))
    else:
        name = _find(wanted, list(tables))
    sheets = [n for s in opened.sheets for n in (tables if s == reading.sheet else [s])]
    return Opened(tables[name], replace(reading, sheet=name), sheets or list(tables), concerns)


def _open_workbook(data: bytes, reading: Reading) -> Opened:
    book, wanted = workbook.Workbook(data), reading.sheet
    names = book.names
    if wanted is not None:
        of_a_stack = re.sub(rf", (table \d+|{AS_ONE})$", "", wanted)
        names = [_find(wanted if wanted in names else of_a_stack, names)]
    blocks: dict[Block, str] = {}

    def load(name: str) -> Block:
        grid = SheetGrid(book.rows(name))
        blocks[block := Block(grid, 1, grid.last_line)] = name
        return block

    if (block := stacks.first_table(map(load, names))) is None:
        where = f"The sheet “{wanted}”" if wanted else "The workbook"
        raise InputError(f"{where} is empty; use one that holds a table.")
    return Opened(block, replace(reading, sheet=blocks[block]), book.names, [])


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
