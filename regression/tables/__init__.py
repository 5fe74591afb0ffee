"""From a file's bytes to a table, and from the table to the columns that a fit uses.

read                  the steps below, in order
source, workbook      bytes -> text, or rows
rows, layout, names   where the header and the data are, and what the columns are called
cells                 the data, as columns of text
columns, numbers      text -> values
summaries             totals and footnotes, which are not data
guess, select         a choice of columns -> arrays
new_rows              rows to predict
"""

from regression.tables.read import read_table
from regression.tables.select import ClassData, FitData, select_classes, select_fit
from regression.tables.table import Reading, Table

__all__ = [
    "ClassData",
    "FitData",
    "Reading",
    "Table",
    "read_table",
    "select_classes",
    "select_fit",
]
