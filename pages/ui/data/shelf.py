"""Keeps a tab's uploads and settings in memory for a while after its session ends, for a reload.

They are found only by a random token, which the server makes and only that tab is given.
"""

import secrets
import threading
from copy import deepcopy

from pages.server import internals
from pages.ui.settings import Page

MINUTES = 10

_kept: dict[str, dict[str, Page]] = {}  # each session's own pages, so always up to date
_closed: dict[str, threading.Timer] = {}  # the oldest first


def keep(pages: dict[str, Page]) -> str:
    token = secrets.token_urlsafe(32)
    _kept[token] = pages
    internals.end_with_the_tab(lambda: close(token))
    return token


def find(token: str) -> dict[str, Page] | None:
    """A copy, so that a duplicated tab goes its own way. The files are not copied."""
    return deepcopy(_kept.get(token))


def close(token: str) -> None:
    timer = _closed[token] = threading.Timer(60 * MINUTES, _drop, [token])
    timer.daemon = True
    timer.start()


def drop_oldest() -> bool:
    """Makes room for a new file. False if every tab on the shelf is still open."""
    oldest = list(_closed)[:1]
    for token in oldest:
        _drop(token)
    return bool(oldest)


def _drop(token: str) -> None:
    _kept.pop(token, None)
    if timer := _closed.pop(token, None):
        timer.cancel()
