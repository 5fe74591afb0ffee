"""The rows of a workbook's sheets (.xlsx, .xls or .ods), as text."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from regression import limits
from regression.checks import InputError
from regression.tables import workbook_guards as guards
from regression.tables.source import WAY_OUT

SIGNATURES = ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # .xlsx and .ods; .xls


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._spans: dict[str, list[guards.Span]] | None = None  # calamine has none for .ods
        with _refusing_damage():
            file = self._unpacked(data) if data.startswith(ZIP) else io.BytesIO(guards.xls(data))
            self._book = CalamineWorkbook.from_filelike(file)
        sheets = self._book.sheets_metadata
        self.names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def rows(self, name: str) -> list[list[str]]:
        """A cell that is merged down a column gives its value to each of those rows."""
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._spans is None)
            if sheet.end is None:
                return []
            guards.check_extent(sheet.end[0] + 1, sheet.end[1] + 1)
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            spans = sheet.merged_cell_ranges if self._spans is None else self._spans.get(name, [])
        for (top, left), (bottom, _) in spans:
            for row in range(top + 1, min(bottom + 1, len(rows))):
                if left >= len(rows[row]) or not rows[top][left] or rows[row][left]:
                    break
                rows[row][left] = rows[top][left]
        return rows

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
                    self._spans = guards.ods(part)
                elif b"sheetData" in part:
                    part = guards.xlsx(part)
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
        if isinstance(error, OverflowError) or type(error).__name__ == "PanicException":
            cause = "damaged, or has a date or time far outside the calendar"
        elif isinstance(
            error,
            zipfile.BadZipFile | zlib.error | ExpatError | CalamineError | EOFError | OSError
            | RuntimeError | ValueError,
        ):  # fmt: skip
            cause = "a damaged workbook, one with a password, or something else"
        else:
            raise
        raise InputError(f"This file is {cause}; {WAY_OUT}.") from None


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(abs(cell).total_seconds(), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
        return "-" * (cell.days < 0) + clock
    return str(cell)
