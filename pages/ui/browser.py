"""The bridge to the browser: hands data to a view, which is a class in a `web` folder."""

import json
from functools import cache
from typing import Any

import streamlit as st

from pages.server import assets
from pages.ui import parts

_LOADER = """
const { default: View } = await import(new URL("%s", document.baseURI).href);
const views = new WeakMap();
export default (component) => {
  const parent = component.parentElement;
  if (!views.has(parent)) views.set(parent, new View(parent));
  views.get(parent).show(new TextDecoder().decode(component.data), component);
  return () => {
    views.get(parent)?.dispose();
    views.delete(parent);
  };
};
"""


@cache
def asset(path: str) -> str:
    return (assets.UI / path).read_text(encoding="utf-8")


def mount(view: str, data: Any, key: str, **callbacks: Any) -> None:
    """`view` is a script's path, such as "web/slider". It is given `data` as JSON text."""
    views, name = st.session_state.setdefault("_views", {}), view.rpartition("/")[2]
    if view not in views:
        loader = _LOADER % assets.url(f"{view}.js")
        views[view] = st.components.v2.component(name, js=loader, isolate_styles=False)
    text = data if isinstance(data, str) else json.dumps(data)
    callbacks = {event: parts.noting(callback) for event, callback in callbacks.items()}
    views[view](data=text.encode(), key=key, **callbacks)  # text would be encoded twice more
