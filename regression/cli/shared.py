"""What both commands do: open the table, and gather the rows to predict."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, fields
from functools import partial
from typing import NoReturn

import numpy as np

from regression import limits
from regression.analysis.samples import Sample
from regression.checks import Floats, InputError, check_choice
from regression.formats import quoted
from regression.tables import Reading, Selection, Table, read_table, with_choices
from regression.tables.new_rows import NewRows, read_new_rows
from regression.tables.typed import typed_rows


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:1].upper()}{message[1:]}; see {self.prog} --help.")


def add_options(command: ArgumentParser, samples: list[str]) -> None:
    add = command.add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help="CSV, text, .arff or a workbook; - for standard input; default: a bundled sample",
    )
    add("--sample", metavar="NAME", help=", ".join(samples))
    add("--without", action="append", default=[], metavar="COL", help="drop an input; repeatable")
    add("--group", metavar="COL", help="rows with the same value here are never split apart")
    add("--no-group", action="store_true", help="split rows singly, even repeated ids and copies")
    add("--seed", type=int, default=0, metavar="S", help="default: 0")
    add("--predict", action="append", metavar="V[,V...]", help="values to predict for; repeatable")
    add("--predict-file", metavar="FILE", help="rows to predict for, matched by column name")
    add("--test-file", metavar="FILE", help="rows with their true outcome, to score the model on")
    add = command.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--csv", action="store_true", help="print only the answers for --predict-file, as CSV")

    add = command.add_argument_group("reading the file (found out, unless given)").add_argument
    add("--separator", metavar="comma|semicolon|tab|space|bar")
    add("--decimal", metavar="point|comma")
    add("--date-order", metavar="dmy|mdy", help="whether the day or the month comes first")
    add("--header-row", type=int, metavar="LINE", help="0 for no header")
    add("--encoding", metavar="NAME", help="such as shift_jis or cp1251")
    add("--sheet", metavar="NAME", help="of a workbook, or one of several stacked tables")
    repeatable = partial(add, action="append", default=[])
    repeatable("--keep-line", dest="keep_lines", type=int, metavar="N", help="put a row back")
    repeatable("--drop-line", dest="drop_lines", type=int, metavar="N", help="leave a row out")
    repeatable("--not-missing", metavar="VALUE", help="take NA, -999 or the like as a real value")


def open_table(args: Namespace, samples: Mapping[str, Sample]) -> tuple[Table, Sample | None]:
    given = {field.name: getattr(args, field.name) for field in fields(Reading)}
    given |= {name: tuple(value) for name, value in given.items() if isinstance(value, list)}
    reading = Reading(**given)
    if [args.file, args.predict_file, args.test_file].count("-") > 1:
        raise InputError("Only one file can come from standard input; name the others.")
    if args.csv and args.predict_file is None:
        raise InputError(
            "--csv prints the answers for a file of new rows; give --predict-file too."
        )
    if args.file is not None:
        if args.sample:
            raise InputError("Give either a file or --sample, not both.")
        return read_table(_file(args.file), **asdict(reading)), None
    for name in ("separator", "header_row", "encoding", "sheet"):
        if given[name] is not None:
            flag = name.replace("_", "-")
            raise InputError(f"--{flag} says how to read a file; name the file too.")
    name = args.sample or next(iter(samples))
    check_choice(name, "The sample", samples)
    return with_choices(samples[name].table, reading), samples[name]


def unwanted(args: Namespace, table: Table) -> list[str]:
    return [table.column(key).name for key in args.without]


def remaining(args: Namespace, table: Table, inputs: Sequence[str]) -> list[str]:
    """Those that --without leaves."""
    kept = [key for key in inputs if table.column(key).name not in unwanted(args, table)]
    if inputs and not kept:
        raise InputError(f"Without {quoted(inputs)} no input is left; choose another column.")
    return kept


def rows_to_predict(args: Namespace, data: Selection, sample: Sample | None) -> Floats:
    texts = args.predict or [sample.first_predictions(data.names) if sample else ""]
    if len(data.columns) == 1 and data.columns[0].form.decimal == "point":
        # In a shell, a list is written with no spaces: 88,76.
        texts = [re.sub(r"^[-\d.,]+$", lambda m: m[0].replace(",", ", "), text) for text in texts]
    return np.vstack([typed_rows(text, data) for text in texts])


def new_files(
    args: Namespace, data: Selection, accepting: Callable[[NewRows], NewRows]
) -> tuple[NewRows | None, NewRows | None]:
    """The file to predict for, and the file to score on."""
    reading = Reading(decimal=args.decimal, date_order=args.date_order)

    def read(name: str | None, outcome: bool) -> NewRows | None:
        if name is None:
            return None
        return accepting(read_new_rows(_file(name), data, reading, outcome=outcome))

    return read(args.predict_file, outcome=False), read(args.test_file, outcome=True)


def _file(name: str) -> str | bytes:
    if name != "-":
        return name
    if sys.stdin is None:
        raise InputError("Standard input is closed; name a file.")
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1)
