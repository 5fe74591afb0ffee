"""The frame around every page, and the few pieces of layout that they all use."""

import gc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

import pyarrow as pa
import streamlit as st
from starlette.formparsers import MultiPartParser

from pages.ui import address, browser, settings, text
from regression import InputError, limits
from regression.validation.loop import Progress

HOME, DESCENT, CLASSES = "app.py", "pages/gradient_descent.py", "pages/classification.py"
TITLES = {HOME: "Regression Lab", DESCENT: "Gradient descent", CLASSES: "Classification"}
STYLES = ("web/page.css", "web/controls.css", "charts/web/charts.css", "charts/web/sheet.css")
LARGE = 50_000  # numbers or bytes

# Left alone, Streamlit's server spills any upload over 1 MB into a temporary file.
MultiPartParser.spool_max_size = 2 * limits.FILE_BYTES


class Halt(Exception):
    """Ends a page early. Unlike `st.stop`, it lets the frame finish."""


@contextmanager
def page(script: str) -> Iterator[None]:
    """Every page lies inside this, because a link straight to a page skips app.py."""
    address.arrive("" if script == HOME else Path(script).stem)
    title, name = TITLES[script], TITLES[HOME]
    st.set_page_config(
        page_title=title if script == HOME else f"{title} · {name}",
        page_icon=browser.UI / "web" / "icon.svg",
        layout="wide",
    )
    st.html(f"<style>{''.join(map(browser.asset, STYLES))}</style>")
    with st.container(horizontal=True, vertical_alignment="center", key="masthead"):
        st.title(title, anchor=False)
        for target, label in (TITLES | {HOME: "Home"}).items():
            st.page_link(target, label=label)
    notice = st.empty()
    with st.container(), suppress(Halt):
        yield
    if ignored := settings.page().ignored:
        with notice:
            text.notice(*ignored)
    address.publish()


def live(draw: Callable[[], None]) -> None:
    """Runs `draw`, and runs only it again when a control that it drew is moved.

    Any other control reruns the whole page, and so does `settings.update`. So a slider works
    anywhere, and is quickest in here. `draw` may write into containers that were made outside.
    """

    @st.fragment
    def part() -> None:
        if settings.page().redraw:
            st.rerun()
        with contained():
            draw()
        address.publish(live=True)

    part()


def sidebar_heading(words: str) -> None:
    st.sidebar.html(f'<h2 class="group">{words}</h2>')


@contextmanager
def contained() -> Iterator[None]:
    """A refusal in here leaves the rest of the page standing."""
    try:
        yield
    except InputError as error:
        st.error(text.literal(str(error)))


def waiting(words: str, size: int) -> AbstractContextManager[object]:
    """A spinner, if work of this size could keep the user waiting."""
    return st.spinner(words, show_time=True) if size > LARGE else nullcontext()


@contextmanager
def loading(words: str, size: int) -> Iterator[None]:
    """`waiting`, for a table that replaces another: first the old ones' memory is given back.

    Finished runs and closed sessions sit in reference cycles, and the collection after every
    rerun is switched off for speed.
    """
    with waiting(words, size):
        if size > LARGE:
            gc.collect()
            pa.system_memory_pool().release_unused()
        yield


@contextmanager
def progress(words: str, seconds: float) -> Iterator[Progress | None]:
    """A bar for work expected to be slow. Each update also lets a new slider move cut in."""
    if seconds < 0.7:
        yield None
        return
    bar = st.progress(0.0, words)
    try:
        yield lambda share: bar.progress(share, words)
    finally:
        bar.empty()
