"""The rows of one sheet of an .xlsx workbook, as text."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from regression import limits
from regression.checks import InputError
from regression.tables.source import WAY_OUT

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MOST_CELLS = 10_000_000  # a sheet is read as a full rectangle, blank cells and all


class Workbook:
    def __init__(self, data: bytes) -> None:
        try:
            self._book = CalamineWorkbook.from_filelike(
                _unpacked(zipfile.ZipFile(io.BytesIO(data)))
                if data[:2] == b"PK"
                else io.BytesIO(data)
            )
        except InputError:
            raise
        except (zipfile.BadZipFile, zlib.error, CalamineError, OSError, RuntimeError, ValueError):
            raise InputError(
                f"This file is a damaged workbook, or an archive of something else; {WAY_OUT}."
            ) from None
        self.names = [
            s.name for s in self._book.sheets_metadata if s.visible == SheetVisibleEnum.Visible
        ]

    def rows(self, name: str) -> list[list[str]]:
        rows = self._book.get_sheet_by_name(name, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
        return [[_text(cell) for cell in row] for row in rows]


def _text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _unpacked(archive: zipfile.ZipFile) -> io.BytesIO:
    """A copy within the limits. Calamine refuses the untidy archives that Excel sometimes saves."""
    if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
        raise InputError(
            f"Unpacked, the workbook is larger than the limit of {limits.FILE_BYTES // 2**20} MB; "
            "save the sheet as CSV."
        )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name.startswith("xl/worksheets/"):
                _check_extent(part)
            copy.writestr(name, part)
    file.seek(0)
    return file


def _check_extent(xml: bytes) -> None:
    """One stray cell in a far corner would make the sheet's rectangle gigabytes large."""
    start = xml.rfind(b'<c r="', 0, max(xml.rfind(b"</c>"), 0))
    if last := re.match(rb'<c r="[A-Z]+(\d+)', xml[start : start + 30]):
        letters = set(re.findall(rb'<c r="([A-Z]+)[^>]*(?<!/)>', xml))
        height, width = int(last[1]), max(map(_column_number, letters), default=0)
        if height * width > MOST_CELLS:
            raise InputError(
                f"A sheet reaches row {height:,} and column {width:,}, past the limit of "
                f"{MOST_CELLS:,} cells; clear any stray far cells, or save it as CSV."
            )


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26, AA is 27."""
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters[:4])))
