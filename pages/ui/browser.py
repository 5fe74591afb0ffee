"""The bridge to the browser: hands data to a view, which is a class in a `web` folder."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from regression import __version__

UI = Path(__file__).parent

_LOADER = """
const { default: View } = await import(new URL("%s", document.baseURI).href);
const views = new WeakMap();
export default (component) => {
  const parent = component.parentElement;
  if (!views.has(parent)) views.set(parent, new View(parent));
  views.get(parent).show(component.data, component);
  return () => {
    views.get(parent)?.dispose();
    views.delete(parent);
  };
};
"""


@cache
def asset(path: str) -> str:
    return (UI / path).read_text(encoding="utf-8")


@st.cache_resource(show_spinner=False)
def serve(folder: Path) -> str:
    """Declaring a component is how Streamlit is asked to serve a folder. Returns its URL."""
    name = f"{folder.parent.name}-{folder.name}-{__version__}"
    return f"component/{declare_component(name, path=folder).name}"


def mount(view: str, data: Any, key: str, **callbacks: Any) -> None:
    """`view` is a script's path, such as "web/slider". It is given `data` as JSON text."""
    views, script = st.session_state.setdefault("_views", {}), UI / f"{view}.js"
    if view not in views:
        loader = _LOADER % f"{serve(script.parent)}/{script.name}"
        views[view] = st.components.v2.component(script.stem, js=loader, isolate_styles=False)
    views[view](data=data if isinstance(data, str) else json.dumps(data), key=key, **callbacks)
