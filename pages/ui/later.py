"""Slow work that must not hold a page up. It runs in a thread, and the page comes back for it."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Any, TypeVar

from pages.server import budget
from pages.ui import parts, settings
from pages.ui.state import remember
from regression.limits import MEMORY_BYTES, QUICK
from regression.validation.loop import Progress

T = TypeVar("T")

MODEST = 1.5  # seconds of work that a page waits for, unless a slider is moving
GLANCE = 0.05  # seconds that it waits for anything slower


class _Job:
    def __init__(self, inputs: object, large: bool) -> None:
        self.inputs, self.large, self.unwanted = inputs, large, Event()
        self.future: Future[Any] | None = None

    def start(self, compute: Callable[[Progress | None], object]) -> Future[Any]:
        if self.future is None:
            pool = ThreadPoolExecutor(1)
            self.future = pool.submit(self._run, compute)
            pool.shutdown(wait=False)
        return self.future

    def _run(self, compute: Callable[[Progress | None], object]) -> object:
        with budget.claims():
            if self.large:
                budget.claim(MEMORY_BYTES, self._stop_if_unwanted)
            return compute(self._stop_if_unwanted)

    def _stop_if_unwanted(self, _: float = 0) -> None:
        if self.unwanted.is_set():
            raise CancelledError


def settled() -> bool:
    """False while a slider moves. This part is then drawn once more when it has stopped."""
    if moving := settings.page().move:
        parts.come_back()
    return not moving


def tab_is_wanted() -> bool:
    """A tab that is below the screen is left empty while a slider moves."""
    return not (settings.page().move or {}).get("tabHidden") or settled()


def result(
    name: str,
    inputs: object,
    compute: Callable[[Progress | None], T],
    seconds: float = 2 * QUICK,
    meanwhile: Callable[[], object] = lambda: None,
) -> T | None:
    """None until it is ready. Unless it is ready at once, `meanwhile` draws a stand-in."""
    jobs: dict[str, _Job] = remember("jobs", None, dict)  # so they are forgotten with their table
    if name in jobs and (seconds < QUICK or jobs[name].inputs != inputs):
        jobs.pop(name).unwanted.set()
    if seconds < QUICK:
        return remember(name, inputs, lambda: compute(None))
    job = jobs.setdefault(name, _Job(inputs, large=seconds >= MODEST))
    if not (job.future and job.future.done()):
        meanwhile()
        if settled():
            wait([job.start(compute)], GLANCE if job.large else None)
    if job.future and job.future.done():
        if isinstance(job.future.exception(), budget.Full):
            del jobs[name]  # so that it is tried again
        return job.future.result()
    parts.come_back()
    return None
