"""A workbook's sheets (.xlsx, .xls or .ods), rewritten row for line as CSV.

Calamine holds a sheet as a full rectangle, so one stray cell in a far corner takes gigabytes. It
also fails on a huge number that is formatted as a date. So a workbook is measured before calamine
reads it, and such a number loses its format.
"""

import csv
import io
import re
import struct
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from xml.parsers import expat

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from regression import limits
from regression.checks import InputError
from regression.tables.source import WAY_OUT

SIGNATURES = ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # .xlsx and .ods; .xls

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


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._spans: dict[str, list[Span]] | None = None  # calamine has none for .ods
        with _refusing_damage():
            file = self._unpacked(data) if data.startswith(ZIP) else io.BytesIO(_safe_xls(data))
            self._book = CalamineWorkbook.from_filelike(file)
        sheets = self._book.sheets_metadata
        self.names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def as_csv(self, name: str) -> str:
        """A cell that is merged down a column gives its value to each of those rows."""
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._spans is None)
            if sheet.end is None:
                return ""
            _check_extent(sheet.end[0] + 1, sheet.end[1] + 1)
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            spans = sheet.merged_cell_ranges if self._spans is None else self._spans.get(name, [])
        for (top, left), (bottom, _) in spans:
            for row in range(top + 1, min(bottom + 1, len(rows))):
                if left >= len(rows[row]) or not rows[top][left] or rows[row][left]:
                    break
                rows[row][left] = rows[top][left]
        csv.writer(file := io.StringIO(), lineterminator="\n").writerows(rows)
        return file.getvalue()

    def _unpacked(self, data: bytes) -> io.BytesIO:
        """A copy within the limits. Calamine refuses the untidy archives that Excel may save."""
        archive, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
        if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
            raise InputError(
                "Unpacked, the workbook is larger than the limit of "
                f"{limits.FILE_BYTES / 1e6:.0f} MB; save the sheet as CSV."
            )
        with zipfile.ZipFile(file, "w") as copy:
            for name in dict.fromkeys(archive.namelist()):
                part = archive.read(name)
                if name.lower().endswith("workbook.bin"):
                    raise InputError(f"This file is a binary workbook (.xlsb); {WAY_OUT}.")
                if name.lower() == "content.xml":
                    self._spans = _ods_spans(part)
                elif b"sheetData" in part:
                    part = _safe_xlsx(part)
                copy.writestr(name, part)
        file.seek(0)
        return file


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except BaseException as error:
        # Calamine is written in Rust, and a panic there is no `Exception`.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise InputError(
            f"This file is a damaged workbook, one with a password, or something else; {WAY_OUT}."
        ) from None


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(abs(cell).total_seconds(), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
        return "-" * (cell.days < 0) + clock
    return " ".join(str(cell).splitlines())


def _check_extent(height: int, width: int) -> None:
    if height * width > MOST_CELLS:
        raise InputError(
            f"A sheet reaches row {height:,} and column {width:,}, past the limit of "
            f"{MOST_CELLS:,} cells; clear any stray far cells, or save it as CSV."
        )


def _safe_xlsx(sheet: bytes) -> bytes:
    height, letters = 0, b""
    for cell in _FILLED.finditer(sheet):
        height, letters = max(height, int(cell[2])), max(letters, cell[1].upper().rjust(4))
    width = sum(max(c - 64, 0) * 26**k for k, c in enumerate(letters[::-1][:4]))  # AA is 27
    if _UNPLACED.search(sheet):  # a cell with no address follows the one before it
        rows = re.split(rb"<(?:\w+:)?row(?=[\s>])", sheet)
        numbers = (re.match(rb"""[^<>]*\sr\s*=\s*["'](\d+)""", row) for row in rows)
        height = max([height, len(rows) - 1, *(int(number[1]) for number in numbers if number)])
        width += max(len(_UNPLACED.findall(row)) for row in rows)
    _check_extent(height, width)
    return _STYLE_OF_HUGE.sub(b"", sheet) if re.search(_HUGE, sheet) else sheet


def _safe_xls(data: bytes) -> bytes:
    """Each sheet has a DIMENSIONS record, and each number that is not small a NUMBER record."""
    for record in re.finditer(rb"(?s)\x00\x02\x0e\x00(.{12})\x00\x00", data):
        top, height, left, width = struct.unpack("<IIHH", record[1])
        if top < height <= 2**16 and left < width <= 2**8:
            _check_extent(height, width)

    def unformatted(record: re.Match[bytes]) -> bytes:
        huge = abs(struct.unpack("<d", record[2])[0]) > 1e7
        return record[1] + b"\0\0" + record[2] if huge else record[0]

    return re.sub(rb"(?s)(\x03\x02\x0e\x00.{4})..(.{8})", unformatted, data)


def _ods_spans(content: bytes) -> dict[str, list[Span]]:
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
                _check_extent(next_row, width)

    parser = expat.ParserCreate()
    parser.StartElementHandler = opens
    parser.Parse(content, True)
    return spans
