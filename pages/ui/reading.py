"""One quiet line on what was read. Behind it: a preview, the overrides, the rows left out."""

from contextlib import suppress

import streamlit as st

from pages.ui import browser, text
from pages.ui.source import Source
from regression import InputError
from regression.explain.rows import left_out
from regression.explain.sheet import Field, Sheet
from regression.formats import count, plain
from regression.tables import Reading, Table
from regression.tables.numbers import DECIMALS
from regression.tables.read import HEAD
from regression.tables.select import Selection
from regression.tables.source import SEPARATORS
from regression.tables.table import Doubt

ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "shift_jis", "gb18030", "euc_kr")


def show(source: Source, data: Selection | None) -> None:
    """`data` is None after a refusal, when the overrides may be the way out."""
    table = None
    with suppress(InputError):
        table = source.table
    line = "how it was read"
    if data:
        used = data.names[0] if len(data.names) == 1 else count(len(data.names), "column")
        line = f"{data.summary} · {data.target.name} from {used}"

    with st.container(gap="xsmall"):
        label = text.literal(f"{source.title} · {line}")
        key = "reading" if data else "refused"
        details = st.expander(label, not data, key=key, type="compact", on_change="rerun")
        if details.open:
            with details:
                _details(source, table, data)
        if source.upload and len(source.upload.sheets) > 1:
            found = table and table.reading.sheet
            _override(source, "sheet", "Sheet", source.upload.sheets, found, width=300)
        if data and data.doubt:
            offer_other_decimal(data.doubt, source.override_key("decimal"))
        if data:
            text.quiet(*data.notes)


def offer_other_decimal(doubt: Doubt, key: str) -> None:
    other = doubt.other_decimal
    with st.container(horizontal=True, vertical_alignment="center"):
        text.prominent("Check this.", doubt.sentence)
        st.button(
            f"The decimal mark is a {other}",
            key=f"switch_{key}",
            on_click=st.session_state.update,
            args=({key: other},),
        )


def _details(source: Source, table: Table | None, data: Selection | None) -> None:
    if source.upload:
        _overrides(source, table.reading if table else Reading())
        text.quiet("A link to this page carries neither your file nor its column names.")
    if table:
        fields = [Field(column.name, column.cells[:8]) for column in table.columns]
        above = f"Skipped above the table: {count(table.titles, 'line')}." * bool(table.titles)
        browser.table(
            Sheet("The first rows", [Field("Line", table.lines[:8], plain), *fields]), above
        )
    if data and data.rows_dropped:
        browser.table(left_out(data))


def _overrides(source: Source, found: Reading) -> None:
    with st.container(horizontal=True):
        if not found.sheet:
            _override(source, "separator", "Separator", list(SEPARATORS), found.separator)
        _override(source, "decimal", "Decimal mark", list(DECIMALS), found.decimal)
        st.number_input(
            "Header on line (0 for none)",
            0,
            HEAD,
            None,
            placeholder=_automatic(found.header_row),
            key=source.override_key("header_row"),
            persist_state="session",
        )
        if not found.sheet:
            _override(
                source, "encoding", "Encoding", list(ENCODINGS), found.encoding, open_ended=True
            )


def _override(
    source: Source,
    name: str,
    label: str,
    options: list[str],
    found: object,
    width: int | None = None,
    open_ended: bool = False,
) -> None:
    st.selectbox(
        label,
        options,
        None,
        placeholder=_automatic(found),
        accept_new_options=open_ended,
        width=width or "stretch",
        key=source.override_key(name),
        persist_state="session",
    )


def _automatic(found: object) -> str:
    return "automatic" if found is None else f"{found} (automatic)"
