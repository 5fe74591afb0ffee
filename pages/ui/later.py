"""Slow work that must not hold a page up. It runs in a thread, and the page comes back for it."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from threading import Event
from time import monotonic
from typing import Any, TypeVar

import streamlit as st

from pages.server import budget
from pages.ui import browser
from regression import limits
from regression.validation.loop import Progress

T = TypeVar("T")

QUICK = 0.03  # seconds of work that even a drag can afford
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
                budget.claim(limits.MEMORY_BYTES, self._stop_if_unwanted)
            return compute(self._stop_if_unwanted)

    def _stop_if_unwanted(self, _: float = 0) -> None:
        if self.unwanted.is_set():
            raise CancelledError


class Later:
    """Make one outside a page's live part, and draw that part inside `with later:`."""

    def __init__(self) -> None:
        self.at_rest = True  # no slider has just been moved
        self.pending = False

    def __enter__(self) -> None:
        self.at_rest |= st.session_state.pop("_came_back", False)
        self.pending = False

    def __exit__(self, error: object, *_: object) -> None:
        self.at_rest = False
        if self.pending and not error:
            browser.mount(
                "web/later",
                monotonic(),
                "later",
                on_back_change=lambda: st.session_state.update(_came_back=True),
            )

    def settled(self) -> bool:
        """False while a slider moves. The page is then drawn once more when it has stopped."""
        self.pending |= not self.at_rest
        return self.at_rest

    def result(
        self,
        name: str,
        inputs: object,
        compute: Callable[[Progress | None], T],
        seconds: float = 2 * QUICK,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> T | None:
        """None until it is ready. Unless it is ready at once, `meanwhile` draws a stand-in."""
        jobs: dict[str, _Job] = st.session_state.setdefault("_jobs", {})
        if name not in jobs or jobs[name].inputs != inputs:
            if name in jobs:
                jobs[name].unwanted.set()
            jobs[name] = _Job(inputs, large=seconds >= MODEST)
        job = jobs[name]
        if seconds < QUICK:
            job.start(compute).result()
        if not (job.future and job.future.done()):
            meanwhile()
            if self.at_rest:
                wait([job.start(compute)], None if seconds < MODEST else GLANCE)
        if job.future and job.future.done():
            if isinstance(job.future.exception(), budget.Full):
                del jobs[name]  # so that it is tried again
            return job.future.result()
        self.pending = True
        return None
