"""From a file's bytes to a table, and from the table to the columns that a fit uses.

source, workbook    bytes -> text, or rows          columns, numbers   text -> values
rows, layout, names where the header and data are   guess              first choices of columns
cells               the data, as columns of text    select             chosen columns -> arrays
summaries           totals and footnotes            new_rows           rows to predict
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
