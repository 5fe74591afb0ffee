"""From a file's bytes to a table, and from the table to the columns that a model uses.

read                        the steps below, in order; then the user's last word on each row
source, arff, workbook      bytes -> delimited text
opening, stacks             which sheet, and which of its tables, is meant
lines, layout, pairs        text -> a header, and columns of cells
columns, numbers, dates     cells -> the values of a `Table` (table)
summaries, evidence, codes  totals, and values such as -999, which are not data
roles, guess, select        a choice of columns -> a `Selection` (selection)
doubts                      concerns about the reading, with their remedies
new_rows, typed             rows to predict
"""

from regression.tables.read import read_table, with_choices
from regression.tables.roles import repeated_ids, usable
from regression.tables.select import select_classes, select_fit
from regression.tables.selection import ClassData, FitData, Selection
from regression.tables.table import Column, Reading, Table

__all__ = [
    "ClassData",
    "Column",
    "FitData",
    "Reading",
    "Selection",
    "Table",
    "read_table",
    "repeated_ids",
    "select_classes",
    "select_fit",
    "usable",
    "with_choices",
]
