"""From a file's bytes to a table, and from the table to the columns that a model uses.

read                        the steps below, in order
source, arff, workbook      bytes -> text, or rows (opening and grids make the two alike)
stacks                      which of several tables is meant
rows, layout, names         where the header and the data are, and what the columns are called
cells, pairs                the data, as columns of text
columns, numbers, dates     text -> values
summaries, evidence, codes  totals, and values such as -999, which are not data
choices                     the user's last word on those
roles, guess, select        a choice of columns -> a `Selection`
doubts                      concerns about the reading, with their remedies
new_rows, typed             rows to predict
"""

from regression.tables.choices import with_choices
from regression.tables.read import read_table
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
