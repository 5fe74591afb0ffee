"""The bridge to the browser. Python computes every picture; `web/*.js` only shows it.

`st.plotly_chart` validates each figure again and redraws it on every rerun, which takes longer
than all the maths, so figures go to the browser's copy of Plotly as plain JSON.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from pages.ui.frame import WEB
from pages.ui.plots import Figure
from regression import __version__

_spec = find_spec("plotly")
assert _spec and _spec.origin
PLOTLY = Path(_spec.origin).with_name("package_data") / "plotly.min.js"

_LOADER = """
export default function (component) {
  const at = (path) => new URL(path, document.baseURI).href;
  const view = import(at("%s"));
  view.then((module) => module.render(component, at("%s")));
  return () => view.then((module) => module.dispose(component.parentElement));
}
"""


def _serve(name: str, folder: Path) -> str:
    """Declaring a component is how Streamlit is asked to serve a folder. Returns its URL."""
    return f"component/{declare_component(f'{name}-{__version__}', path=folder).name}"


@st.cache_resource(show_spinner=False)
def _loader(script: str) -> str:
    return _LOADER % (
        f"{_serve('web', WEB)}/{script}",
        f"{_serve('plotly', PLOTLY.parent)}/{PLOTLY.name}",
    )


def mount(name: str, data: str, key: str, **options: Any) -> None:
    """Hands JSON to `web/<name>.js`."""
    views = st.session_state.setdefault("_views", {})
    if name not in views:
        script = _loader(f"{name}.js")
        views[name] = st.components.v2.component(name, js=script, isolate_styles=False)
    views[name](data=data, key=key, **options)


def chart(figure: Figure, key: str) -> None:
    mount("chart", figure.json, key, height=figure.height)
