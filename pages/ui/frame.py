"""The frame around every page, and the few pieces of layout that they all use."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.server import assets, budget
from pages.ui import address, browser, parts, settings, text
from regression import InputError
from regression.validation.loop import Progress

HOME, DESCENT, CLASSES = "app.py", "pages/gradient_descent.py", "pages/classification.py"
TITLES = {HOME: "Regression Lab", DESCENT: "Gradient descent", CLASSES: "Classification"}
STYLES = ("web/page.css", "web/controls.css", "charts/web/charts.css", "charts/web/sheet.css")
LARGE = 50_000  # numbers or bytes


class Halt(Exception):
    """Ends a page early. Unlike `st.stop`, it lets the frame finish."""


@contextmanager
def page(script: str) -> Iterator[None]:
    """Every page lies inside this, because a link straight to a page skips app.py."""
    address.arrive("" if script == HOME else Path(script).stem)
    title, name = TITLES[script], TITLES[HOME]
    st.set_page_config(
        page_title=title if script == HOME else f"{title} · {name}",
        page_icon=assets.UI / "web" / "icon.svg",
        layout="wide",
    )
    st.html(f"<style>{''.join(map(browser.asset, STYLES))}</style>")
    with st.container(horizontal=True, vertical_alignment="center", key="masthead"):
        st.title(title, anchor=False)
        for target, label in (TITLES | {HOME: "Home"}).items():
            st.page_link(target, label=label)
    notice = st.empty()
    with parts.drawing("page") as part, st.container(), suppress(Halt), _within_budget(part):
        yield
    if ignored := settings.page().ignored:
        with notice:
            text.notice(*ignored)
    address.publish(part)


def live(draw: Callable[[], None], *places: DeltaGenerator) -> None:
    """Runs `draw`, and runs only it again when a control that it drew is moved.

    Any other control reruns the whole page, and so does `settings.update`. So a slider works
    anywhere, and is quickest in the innermost part that holds all that depends on it.

    `places` are the containers outside it that `draw` may write into. Make them in the part just
    around this one: further out, they would keep what it drew even when it is no longer called.
    """

    @st.fragment
    def rerunnable() -> None:
        if settings.page().redraw:
            st.rerun()
        with parts.drawing(draw.__name__) as part, contained(), _within_budget(part):
            draw()
        if not part.outermost:  # run by itself, it may write only where it has written before
            for place in places:
                place.empty()
        elif settings.page().due:  # of two parts that ask at once, Streamlit reruns only one
            st.rerun()
        address.publish(part)

    rerunnable()


def sidebar_heading(words: str) -> None:
    st.sidebar.html(f'<h2 class="group">{words}</h2>')


@contextmanager
def contained() -> Iterator[None]:
    """A refusal in here leaves the rest of the page standing."""
    try:
        yield
    except InputError as error:
        st.error(text.literal(str(error)))


@contextmanager
def _within_budget(part: parts.Part) -> Iterator[None]:
    try:
        with budget.claims():
            yield
    except budget.Full as full:
        # The last upload's widgets hold its table until this run ends.
        if st.session_state.get("_just_forgot") and settings.get("_last_good", None):
            text.quiet("Making room for this table…")
            parts.come_back()
        else:
            st.error(str(full))
            st.button("Try again", f"retry_{part.name}", on_click=settings.update)
    st.session_state["_just_forgot"] = False


@contextmanager
def waiting(words: str, size: int, needs: float | None = None) -> Iterator[None]:
    """For work on `size` numbers. If it is large, it takes its turn and has a spinner."""
    if size <= LARGE:
        yield
        return
    with st.spinner("Waiting its turn: the server is busy with other large tables", show_time=True):
        # Reading the session's state lets a new click, or a closed tab, end the wait.
        budget.claim(needs or budget.for_numbers(size), settings.pages)
    with st.spinner(words, show_time=True):
        yield


def loading(words: str, size: int, needs: float | None = None) -> AbstractContextManager[None]:
    """`waiting`, for a table that replaces another: first the old one's memory is given back."""
    if size > LARGE:
        budget.give_back()
    return waiting(words, size, needs)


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
