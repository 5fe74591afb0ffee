"""The table that a page works on, where it came from, and how the user wants it read."""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from streamlit.delta_generator import DeltaGenerator

from pages.ui import frame, settings
from pages.ui.data.uploads import Upload
from pages.ui.state import forget, remember
from pages.ui.values import Number
from regression import InputError, read_table
from regression.analysis.samples import Sample
from regression.explain.flags import as_flags
from regression.tables import Reading, Table, with_choices

PARSING = ("separator", "decimal", "header_row", "encoding", "sheet", "date_order")
LINES = ("keep_lines", "drop_lines")


@dataclass(frozen=True, eq=False)
class Source:
    """Made anew on each run of a page."""

    key: str | None  # the sample's name; None for an upload
    sample: Sample
    upload: Upload | None
    question: DeltaGenerator  # the place, above the answer, to ask what to predict

    @property
    def title(self) -> str:
        return self.upload.name if self.upload else self.sample.title

    @property
    def full_title(self) -> str:
        """With the sheet, if the file has several."""
        several = len(self.table.sheets) > 1
        return f"{self.title}, sheet “{self.table.reading.sheet}”" if several else self.title

    @property
    def flags(self) -> list[str]:
        """The words that give a command this table, read in this way."""
        file = f"./{self.title}" if self.title.startswith("-") else self.title
        return [file if self.upload else f"--sample={self.key}", *as_flags(asdict(self.overrides))]

    @property
    def parsing(self) -> Reading:
        given: dict[str, Any] = {name: settings.get(name, None) for name in PARSING if self.upload}
        return Reading(**given)

    @cached_property
    def overrides(self) -> Reading:
        """All that the user has said about the reading, with the choices of rows."""
        table, parsing = self._parsed(), self.parsing
        whole = table.whole or table

        def line(given: Any) -> int:
            return int(whole.lines[whole.row_on(Number(1, 10**9, whole=True)(given))])

        settings.start_afresh(LINES, when=(parsing.sheet, parsing.header_row))
        keep, drop = (settings.get_list(name, (), line) for name in LINES)
        real = settings.get_list("not_missing", (), str)
        return replace(parsing, keep_lines=keep, drop_lines=drop, not_missing=real)

    @cached_property
    def table(self) -> Table:
        parsed, reading = self._parsed(), self.overrides
        if reading == reading.parsing:
            return parsed
        return remember("chosen rows", (parsed, reading), lambda: with_choices(parsed, reading))

    @property
    def readable(self) -> Table | None:
        with suppress(InputError):
            return self.table
        return None

    def _parsed(self) -> Table:
        """Parses a file once for each way of reading it, not once for each rerun."""
        if not (upload := self.upload):
            return self.sample.table
        reading = self.parsing

        def parse() -> Table | str:
            forget()
            try:
                with frame.loading("Reading the file", *upload.weight):
                    return read_table(upload.data, **asdict(reading))
            except InputError as error:
                return str(error)

        if isinstance(outcome := remember("upload", (upload.id, reading), parse), str):
            raise InputError(outcome)
        return outcome
