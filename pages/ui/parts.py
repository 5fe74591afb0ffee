"""Which part of a page is being drawn, and which must be drawn again. `frame.live` makes them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from pages.ui import settings


@dataclass
class Part:
    """A page, or a live part of one, as it is being drawn."""

    name: str
    outermost: bool  # so the run ends with it
    pending: bool = False  # something is left out, for which the browser is to come back


_drawing: ContextVar[Part | None] = ContextVar("drawing", default=None)


@contextmanager
def drawing(name: str) -> Iterator[Part]:
    outer = _drawing.get()
    _drawing.set(part := Part(name, outer is None))
    settings.page().due.discard(name)
    try:
        yield part
    finally:
        _drawing.set(outer)
    if part.outermost:
        settings.page().move = None


def noting(callback: Callable[[], object]) -> Callable[[], None]:
    """For a control's callback: the part that drew the control is then due to be drawn again."""
    part = _drawing.get()

    def noted() -> None:
        if part:
            settings.page().due.add(part.name)
        callback()

    return noted


def come_back() -> None:
    """Has this part drawn once more in a moment, when no slider is held."""
    if part := _drawing.get():
        part.pending = True
