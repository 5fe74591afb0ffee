"""The bridge to the browser. Python computes every picture; `web/*.js` only shows it.

`st.plotly_chart` validates each figure again and redraws it on every rerun, which takes longer
than all the maths, so figures go to the browser's copy of Plotly as plain JSON.
"""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from pages.ui.frame import WEB
from pages.ui.panels import Panel
from pages.ui.plots import Figure
from pages.ui.sheets import as_html
from regression import __version__
from regression.explain.sheet import Sheet

_spec = find_spec("plotly")
assert _spec and _spec.origin
PLOTLY = Path(_spec.origin).with_name("package_data") / "plotly.min.js"

_LOADER = """
const at = (path) => new URL(path, document.baseURI).href;
const { mount } = await import(at("%s/views.js"));
export default (component) => mount(component, at("%s"));
"""


def _serve(name: str, folder: Path) -> str:
    """Declaring a component is how Streamlit is asked to serve a folder. Returns its URL."""
    return f"component/{declare_component(f'{name}-{__version__}', path=folder).name}"


@st.cache_resource(show_spinner=False)
def _loader() -> str:
    return _LOADER % (_serve("web", WEB), f"{_serve('plotly', PLOTLY.parent)}/{PLOTLY.name}")


def mount(view: str, data: str, key: str, **options: Any) -> None:
    """Hands JSON to one of the views in `web/views.js`."""
    views = st.session_state.setdefault("_views", {})
    if view not in views:
        views[view] = st.components.v2.component(view, js=_loader(), isolate_styles=False)
    views[view](data=data, key=key, **options)


def chart(picture: Figure | Panel, key: str) -> None:
    panel = picture if isinstance(picture, Panel) else Panel(picture)
    mount("chart", json.dumps(panel.for_browser()), key)


def table(sheet: Sheet, note: str = "", *, short: bool = False) -> None:
    key = sheet.title.encode().hex()  # the title may hold users' text, and a key ends up in CSS
    mount("table", json.dumps(as_html(sheet, note, short=short)), key)
