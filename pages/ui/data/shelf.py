"""Keeps a tab's uploads and settings in memory for a while after its session ends, for a reload.

They are found only by a random token, which the server makes and only that tab is given.
"""

import secrets
import threading
import time
from copy import deepcopy
from dataclasses import dataclass

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.ui.settings import Page

MINUTES = 10
SWEEP_SECONDS = 15


@dataclass
class _Kept:
    pages: dict[str, Page]  # the session's own, so always up to date
    session: str
    last_open: float


_kept: dict[str, _Kept] = {}
_sweeper_started = threading.Lock()


def keep(pages: dict[str, Page]) -> str:
    token, context = secrets.token_urlsafe(32), get_script_run_ctx()
    _kept[token] = _Kept(pages, context.session_id if context else "", time.monotonic())
    if _sweeper_started.acquire(blocking=False):
        threading.Thread(target=_keep_sweeping, daemon=True).start()
    return token


def find(token: str) -> dict[str, Page] | None:
    """A copy, so that a duplicated tab goes its own way. The files' bytes are not copied."""
    kept = _kept.get(token)
    return deepcopy(kept.pages) if kept else None


def sweep(now: float) -> None:
    for token, kept in list(_kept.items()):
        if runtime.exists() and runtime.get_instance().is_active_session(kept.session):
            kept.last_open = now
        elif now - kept.last_open > 60 * MINUTES:
            _kept.pop(token, None)


def _keep_sweeping() -> None:
    while True:
        time.sleep(SWEEP_SECONDS)
        sweep(time.monotonic())
