"""One budget for the server's memory: a quarter for uploaded files, and the rest for work.

Files are counted, from their first byte until nothing holds them. The rest is measured, as all
else that the process holds, so no table or result escapes it. A large job first claims what it
may need. It waits if other jobs have claimed the room, and is refused if open tabs hold it.
"""

import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

import psutil
import pyarrow as pa

from regression import limits

TOTAL = 1e9 * float(os.environ.get(limits.SERVER_SETTING, limits.SERVER_GB))
ARRIVING = 1.2 * limits.FILE_BYTES  # of files on their way in, each of which is copied once
FILES = TOTAL / 4 - 2 * ARRIVING
WORK = TOTAL * 3 / 4
SMALL_FILE = 200_000  # bytes: it waits for nothing, and there is room kept for it

_files: WeakKeyDictionary[object, int] = WeakKeyDictionary()
_claims: dict[int, float] = {}  # by thread
_lock = threading.RLock()


class Full(Exception):
    """There is no room now. Unlike bad input, it may go well another time."""


def for_reading(file: bytes) -> float:
    """The most that a file takes, up to its first answer. A workbook is compressed."""
    return min((100 if file.startswith(b"PK") else 16) * len(file), 16 * limits.FILE_BYTES)


def for_numbers(count: int) -> float:
    """The most that work on so many numbers adds: two copies, and arrays of rows or of passes."""
    return 16 * count + min(150 * count, 300e6)


def for_writing(cells: int) -> float:
    """As CSV: up to 20 letters a cell, held twice."""
    return 40 * cells


def keep(file: object, size: int, let_one_go: Callable[[], bool]) -> None:
    """Counts a file for as long as it lives. `let_one_go` drops a closed tab's, while it can."""

    def fits() -> bool:
        if size <= SMALL_FILE:
            return _in_files() + size <= FILES and _in_work() < WORK + ARRIVING
        return _in_files() + size <= 0.95 * FILES

    with _lock:
        while not fits():
            give_back()
            if not fits() and not let_one_go():
                raise Full(
                    "The server has no room for this file now: other uploads fill its memory. "
                    "Upload it again when some of their tabs are closed."
                )
        _files[file] = size


def claim(needs: float, meanwhile: Callable[[], object] = lambda: None) -> None:
    """Returns when there is room, which is then this thread's until `claims` ends.

    It is held so long because one step leads to the next: of two files that were both read,
    there might be room to fit neither.
    """
    me = threading.get_ident()
    while True:
        with _lock:
            before = _claims.pop(me, 0)  # two that waited with a claim would wait for each other
            if not _claims and _in_work() + needs > WORK:
                give_back()
            free = WORK - _in_work() - sum(_claims.values())
            if needs <= free:
                _claims[me] = max(needs, before)
                return
            if not _claims or needs > WORK:
                raise Full(
                    f"This may take {needs / 1e6:,.0f} MB of the server's memory, and "
                    f"{max(WORK - _in_work(), 0) / 1e6:,.0f} MB is free. Use fewer rows, columns "
                    "or terms, or try again when other tabs with large tables are closed. Whoever "
                    f"starts the server can allow more than {TOTAL / 1e9:g} GB with --memory."
                )
        meanwhile()
        time.sleep(0.25)


@contextmanager
def claims() -> Iterator[None]:
    me = threading.get_ident()
    held_further_out = me in _claims
    try:
        yield
    finally:
        if me in _claims and not held_further_out:  # a light run never waits for the lock
            with _lock:
                del _claims[me]


def give_back() -> None:
    """Finished runs and closed sessions sit in reference cycles, and allocators keep spare room."""
    gc.collect()
    pa.system_memory_pool().release_unused()  # the C library's, so NumPy's too


def _in_files() -> int:
    return sum(_files.values())


def _in_work() -> float:
    return psutil.Process().memory_info().rss - _in_files()
