"""One quiet line on what was read. Behind it: a preview, the overrides, the rows left out."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from pages.ui import settings, text, widgets
from pages.ui.charts import views
from pages.ui.data import lines
from pages.ui.data.source import Source
from regression.explain.rows import unused_columns
from regression.explain.sheet import Field, Sheet
from regression.formats import count, plain
from regression.tables import Reading, Selection, Table
from regression.tables.lines import HEAD
from regression.tables.numbers import DECIMALS
from regression.tables.source import SEPARATORS

ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "shift_jis", "gb18030", "euc_kr")
DATE_ORDERS = {"dmy": "day first", "mdy": "month first"}


def show(source: Source, data: Selection | None) -> None:
    """`data` is None after a refusal, when the overrides may be the way out."""
    if data is None and st.session_state.get("_reading_drawn") is source:
        return  # the refusal came after the table had been read and shown
    st.session_state["_reading_drawn"] = source
    table, line = source.readable, "how it was read"
    if data:
        used = data.names[0] if len(data.names) == 1 else count(len(data.names), "column")
        line = f"{data.summary} · {data.target.name} from {used}"
    if data and source.upload:
        _note_good(source, data)
    if data is None and settings.get("_reading", None) is None:
        settings.put("_reading", True)

    with st.container(gap="xsmall"):
        label = text.literal(f"{source.title} · {line}")
        if details := widgets.fold("reading", label, type="compact"):
            with details:
                _details(source, table, data)
        if table:
            settings.page().home_of("_sheets")["_sheets"] = table.sheets
        if len(sheets := settings.get("_sheets", list[str]())) > 1:
            _override("sheet", "Sheet or table", sheets, table and table.reading.sheet, width=300)
        if data:
            text.quiet(*data.notes)


def _note_good(source: Source, data: Selection) -> None:
    """The last file that gave an answer is kept until another one does."""
    page = settings.page()
    before, _ = settings.get("_last_good", (None, ()))
    if before and before != source.upload:
        page.tables.pop(before.id, None)
    page.wide["_last_good"] = (source.upload, (*data.names, data.target.name))


def _details(source: Source, table: Table | None, data: Selection | None) -> None:
    if source.upload:
        _overrides(table)
        text.quiet("A link to this page carries neither your file nor its column names.")
    if table:
        fields = [Field(column.name, column.cells[:8]) for column in table.columns]
        above = f"Skipped above the table: {count(table.titles, 'line')}." * bool(table.titles)
        views.table(
            Sheet("The first rows", [Field("Line", table.lines[:8], plain), *fields]), above
        )
    if data:
        text.quiet(unused_columns(data))
    lines.choose(source, data)


def _overrides(table: Table | None) -> None:
    found = table.reading if table else Reading()
    is_text = not table or found.separator is not None
    with st.container(horizontal=True):
        if is_text:
            _override("separator", "Separator", SEPARATORS.keys(), found.separator)
        _override("decimal", "Decimal mark", DECIMALS.keys(), found.decimal)
        header = settings.get("header_row", None)
        tie = widgets.bound("header_row", header)
        st.session_state.setdefault(tie["key"], header)
        label = "Header on line (0 for none)"
        st.number_input(label, 0, HEAD, None, placeholder=_automatic(found.header_row), **tie)
        if is_text:
            _override("encoding", "Encoding", ENCODINGS, found.encoding, accept_new_options=True)
        if table and any(column.kind == "dates" for column in table.columns):
            _override("date_order", "Dates", DATE_ORDERS, None)


def _override(name: str, label: str, options: Iterable[str], found: object, **more: Any) -> None:
    if (given := settings.get(name, None)) and given not in options:
        options = [*options, given]
    widgets.choice(name, label, options, None, placeholder=_automatic(found), **more)


def _automatic(found: object) -> str:
    return "automatic" if found is None else f"{found} (automatic)"
