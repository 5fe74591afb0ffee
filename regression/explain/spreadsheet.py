"""A `Sheet` as a CSV file that a spreadsheet opens safely."""

import codecs
import io

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from regression.explain.sheet import Sheet

_FORMULA = r"^[\s\pZ]*[-=+@－＝＋＠]|^[\t\r]"
_NUMBER = r"^\s*[-+][$€£]?[\d.,]*\d([eE][-+]?\d+)?%?\s*$"


def to_csv(sheet: Sheet) -> bytes:
    """Numbers keep every digit. The byte-order mark is how Excel knows that it is UTF-8."""
    columns = [
        field.values
        if isinstance(field.values, pa.Array | pa.ChunkedArray)
        else pa.array(field.values, from_pandas=True)  # NaN becomes an empty cell
        for field in sheet.fields
    ]
    names = _defused(pa.array([field.name for field in sheet.fields])).to_pylist()
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(pa.table([_defused(column) for column in columns], names=names), file)
    return file.getvalue()


def _defused(column: pa.Array) -> pa.Array:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    if column.type != pa.string():
        return column
    risky = pc.and_not(*(pc.match_substring_regex(column, kind) for kind in (_FORMULA, _NUMBER)))
    return pc.if_else(risky, pc.binary_join_element_wise("'", column, ""), column)
