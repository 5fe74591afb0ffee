"""Putting a chart or a table on a page.

`st.plotly_chart` validates each figure again and redraws it on every rerun, which takes longer
than all the maths, so figures go to the browser's copy of Plotly as plain JSON.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.server import assets
from pages.ui import browser
from pages.ui.charts.panels import Panel
from pages.ui.charts.plots import Figure
from pages.ui.charts.sheets import as_html
from regression.explain.sheet import Sheet

OnPoint = Callable[[float], None]


def plotly_url() -> str:
    return assets.url(assets.PLOTLY.name)


def listener(key: str, event: str, respond: Callable[[Any], None] | None) -> Callable[[], None]:
    def heard() -> None:
        if respond and (value := st.session_state[key].get(event)) is not None:
            respond(value)

    return heard


def chart(picture: Figure | Panel, key: str, on_point: OnPoint | None = None) -> None:
    """A click on a point calls `on_point` with the value that `plots.clickable` gave that point."""
    panel = picture if isinstance(picture, Panel) else Panel(picture)
    data = panel.for_browser() | {"plotly": plotly_url(), "listening": bool(on_point)}
    key = f"{key} chart"
    browser.mount("charts/web/chart", data, key, on_point_change=listener(key, "point", on_point))


def table(sheet: Sheet, note: str = "", *, short: bool = False) -> None:
    key = sheet.title.encode().hex()  # the title may hold users' text, and a key ends up in CSS
    browser.mount("charts/web/table", as_html(sheet, note, short=short), key)
