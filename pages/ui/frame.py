"""The frame around every page, and the few pieces of layout that they all use."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from pathlib import Path

import pyarrow as pa
import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.delta_generator import DeltaGenerator

from pages.ui.text import literal
from regression import InputError, limits
from regression.validation.loop import Progress

DESCENT, CLASSES = "pages/gradient_descent.py", "pages/classification.py"
LARGE = 50_000  # numbers or bytes
WEB = Path(__file__).with_name("web")

# Left alone, Streamlit's server spills any upload over 1 MB into a temporary file.
MultiPartParser.spool_max_size = 2 * limits.FILE_BYTES


@cache
def asset(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def open_page(title: str) -> None:
    """Every page starts here, because a link straight to a page skips app.py."""
    arriving = st.session_state.get("_page", title) != title
    st.session_state["_page"] = title
    if arriving and not st.query_params:
        # Leaving a page puts its bare address in the history, and on Back, Streamlit would take
        # that as an order to reset every setting. It forgets the order on a rerun.
        st.rerun()

    name = "Regression Lab"
    st.set_page_config(
        page_title=title if title == name else f"{title} · {name}",
        page_icon=WEB / "icon.svg",
        layout="wide",
    )
    st.html(f"<style>{asset('page.css')}{asset('sheet.css')}</style>")
    with st.container(horizontal=True, vertical_alignment="center", key="masthead"):
        st.title(title, anchor=False)
        st.page_link("app.py", label="Home")
        st.page_link(DESCENT, label="Gradient descent")
        st.page_link(CLASSES, label="Classification")


def open_tab(key: str, names: Sequence[str]) -> tuple[str, DeltaGenerator]:
    """Draws the tabs and returns the open one, which is the only one worth computing."""
    tabs = st.tabs(names, key=key, bind="query-params")
    return next((name, tab) for name, tab in zip(names, tabs, strict=True) if tab.open)


@contextmanager
def contained() -> Iterator[None]:
    """A refusal in here leaves the rest of the page standing."""
    try:
        yield
    except InputError as error:
        st.error(literal(str(error)))


def waiting(text: str, size: int) -> AbstractContextManager[object]:
    """A spinner, if work of this size could keep the user waiting."""
    return st.spinner(text, show_time=True) if size > LARGE else nullcontext()


@contextmanager
def loading(text: str, size: int) -> Iterator[None]:
    """`waiting`, for a table that replaces another: first the old ones' memory is given back.

    Finished runs and closed sessions sit in reference cycles, and the collection after every
    rerun is switched off for speed.
    """
    with waiting(text, size):
        if size > LARGE:
            gc.collect()
            pa.system_memory_pool().release_unused()
        yield


@contextmanager
def progress(text: str, seconds: float) -> Iterator[Progress | None]:
    """A bar for work expected to be slow. Each update also lets a new slider move cut in."""
    if seconds < 0.7:
        yield None
        return
    bar = st.progress(0.0, text)
    try:
        yield lambda share: bar.progress(share, text)
    finally:
        bar.empty()
