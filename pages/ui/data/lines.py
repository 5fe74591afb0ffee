"""The user's last word on every row: any can be left out, and any put back."""

import streamlit as st

from pages.ui import concerns, settings, text
from pages.ui.charts import views
from pages.ui.charts.panels import Panel
from pages.ui.charts.plots import Figure
from pages.ui.data.source import Source
from pages.ui.values import Number
from regression import InputError
from regression.concerns import Remedy
from regression.explain.rows import left_out
from regression.tables import Selection

MOST_CELLS = 6


def chart(picture: Figure | Panel, key: str, data: Selection) -> None:
    """A chart whose points, made with `plots.by_line`, can be clicked and left out."""
    views.chart(picture, key, on_point=clicked(key, data))
    offer(key, data)


def clicked(key: str, data: Selection) -> views.OnPoint:
    """An `on_point` for a chart or the player. Follow it with `offer` under the same key."""
    table = id(data.table)
    return lambda line: st.session_state.update(_clicked=(key, table, int(line)))


def offer(key: str, data: Selection) -> None:
    where, table, line = st.session_state.get("_clicked", (None, None, 0))
    if (where, table) == (key, id(data.table)) and line in data.lines:
        _describe(data, line, f"{key}_point")
    elif where == key and settings.last_action() == _leave_out(line):
        concerns.offer_undo(f"{key}_undo")


def choose(source: Source, data: Selection | None) -> None:
    """The rows left out, and a field for any line."""
    if data is None:
        if settings.page().home_of("drop_lines").get("drop_lines"):
            concerns.offer(Remedy("Put back the lines that I left out", {"drop_lines": ()}), "all")
        return
    if data.rows_dropped:
        views.table(left_out(data), short=True)
    typed = st.text_input(
        "Leave a line out, or put one back", placeholder="Its number", key="_line", width=260
    )
    if typed:
        try:
            _describe(data, Number(1, 10**9, whole=True)(typed), "typed_line")
        except InputError as error:
            text.notice(str(error))


def _describe(data: Selection, line: int, key: str) -> None:
    """What the line holds, and the one thing that can be done with it."""
    whole, reading = data.table.whole or data.table, data.table.reading
    row, names = whole.row_on(line), [data.target.name, *data.names]
    cells = [f"{name} {whole.column(name).cell(row) or '(empty)'}" for name in names[:MOST_CELLS]]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        more = ", …" if len(names) > MOST_CELLS else "."
        text.plain(f"Line {line}: {', '.join(cells)}{more}", "concern")
        if line in data.lines:
            concerns.offer(Remedy(_leave_out(line), reading.leaving_out(line)), key)
        elif line in data.restorable or line in reading.drop_lines:
            concerns.offer(Remedy(f"Put line {line} back", reading.putting_back(line)), key)
        else:
            text.quiet("It cannot be used, as it lacks a value in a column that the model needs.")


def _leave_out(line: int) -> str:
    return f"Leave line {line} out"
