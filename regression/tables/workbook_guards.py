"""What must be checked in a workbook before calamine reads it.

Calamine holds a sheet as a full rectangle, so one stray cell in a far corner takes gigabytes. It
also fails on a huge number that is formatted as a date, so such a number loses its format.
"""

import re
import struct
from xml.parsers import expat

from regression.checks import InputError

Span = tuple[tuple[int, int], tuple[int, int]]  # merged cells: first and last (row, column)

MOST_CELLS = 10_000_000

_CELL = rb"<(?:\w+:)?c(?=[\s>/])"
_FILLED = re.compile(_CELL + rb"""[^<>]*?\sr\s*=\s*["']([A-Za-z]+)(\d+)[^<>]*(?<!/)>(?!</)""")
_UNPLACED = re.compile(_CELL + rb"(?![^<>]*\sr\s*=)")
_HUGE = rb"v>\s*-?(?:\d{7}|[\d.]+[eE]\+?\d)"
_STYLE_OF_HUGE = re.compile(
    rb"""\ss\s*=\s*["']\d+["'](?=[^<>]*>\s*(?:<(?:\w+:)?f\b[^<]*(?:</[^<]*)?)?<(?:\w+:)?%s)"""
    % _HUGE
)


def check_extent(height: int, width: int) -> None:
    if height * width > MOST_CELLS:
        raise InputError(
            f"A sheet reaches row {height:,} and column {width:,}, past the limit of "
            f"{MOST_CELLS:,} cells; clear any stray far cells, or save it as CSV."
        )


def xlsx(sheet: bytes) -> bytes:
    height, letters = 0, set()
    for cell in _FILLED.finditer(sheet):
        letters.add(cell[1])
        height = max(height, int(cell[2]))
    width = max(map(_column_number, letters), default=0)
    if _UNPLACED.search(sheet):  # a cell with no address follows the one before it
        rows = re.split(rb"<(?:\w+:)?row(?=[\s>])", sheet)
        numbers = (re.match(rb"""[^<>]*\sr\s*=\s*["'](\d+)""", row) for row in rows)
        height = max([height, len(rows) - 1, *(int(number[1]) for number in numbers if number)])
        width += max(len(_UNPLACED.findall(row)) for row in rows)
    check_extent(height, width)
    return _STYLE_OF_HUGE.sub(b"", sheet) if re.search(_HUGE, sheet) else sheet


def xls(data: bytes) -> bytes:
    """Each sheet has a DIMENSIONS record, and each number that is not small a NUMBER record."""
    for record in re.finditer(rb"(?s)\x00\x02\x0e\x00(.{12})\x00\x00", data):
        top, height, left, width = struct.unpack("<IIHH", record[1])
        if top < height <= 2**16 and left < width <= 2**8:
            check_extent(height, width)

    def unformatted(record: re.Match[bytes]) -> bytes:
        huge = abs(struct.unpack("<d", record[2])[0]) > 1e7
        return record[1] + b"\0\0" + record[2] if huge else record[0]

    return re.sub(rb"(?s)(\x03\x02\x0e\x00.{4})..(.{8})", unformatted, data)


def ods(content: bytes) -> dict[str, list[Span]]:
    """Each sheet's merged cells. A row or a cell here may say that it is repeated many times."""
    spans: dict[str, list[Span]] = {}
    sheet: list[Span] = []
    row = next_row = column = width = 0

    def opens(tag: str, given: dict[str, str]) -> None:
        nonlocal sheet, row, next_row, column, width
        tag = tag.rpartition(":")[2]
        attributes = {name.rpartition(":")[2]: value for name, value in given.items()}
        if tag == "table":
            sheet, next_row, width = spans.setdefault(attributes.get("name", ""), []), 0, 0
        elif tag == "table-row":
            row, column = next_row, 0
            next_row += int(attributes.get("number-rows-repeated", 1))
        elif tag in ("table-cell", "covered-table-cell"):
            if (rows := int(attributes.get("number-rows-spanned", 1))) > 1:
                sheet.append(((row, column), (row + rows - 1, column)))
            column += int(attributes.get("number-columns-repeated", 1))
            if any("value" in name or name == "formula" for name in attributes):
                width = max(width, column)
                check_extent(next_row, width)

    parser = expat.ParserCreate()
    parser.StartElementHandler = opens
    parser.Parse(content, True)
    return spans


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26, AA is 27."""
    places = enumerate(reversed(letters[:4].upper()))
    return sum((letter - 64) * 26**place for place, letter in places)
