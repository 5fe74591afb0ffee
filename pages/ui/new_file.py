"""A second upload, of rows to predict or label."""

from collections.abc import Callable

import streamlit as st

from pages.ui import browser, exports, frame, reading, text
from pages.ui.state import remember
from pages.ui.uploads import uploader
from regression.explain.sheet import Sheet
from regression.formats import quoted
from regression.tables import Reading
from regression.tables.new_rows import NewRows, match_columns
from regression.tables.select import Selection


def answer(
    label: str, slot: str, data: Selection, model: object, predict: Callable[[NewRows], Sheet]
) -> None:
    # A file given for one table is no use for the next.
    remember(f"{slot} owner", data.table.names, lambda: st.session_state.update({slot: None}))
    upload = uploader(label, slot)
    if upload is None:
        text.quiet(f"Columns are matched by name: {quoted(data.names)}. Every row comes back.")
        return
    decimal = f"decimal_of_{upload.id}"
    table = upload.read(Reading(decimal=st.session_state.get(decimal)))
    with frame.waiting("Working through the rows", len(upload.data)):
        new = remember(f"{slot} rows", (table, data), lambda: match_columns(table, data))
        sheet = remember(f"{slot} answers", (new, model), lambda: predict(new))
    if new.doubt:
        reading.offer_other_decimal(new.doubt, decimal)
    browser.table(sheet, " ".join([f"From {upload.name}.", *new.notes]))
    exports.csv_button("Download these rows", "new_rows", lambda: sheet)
