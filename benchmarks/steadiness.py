"""Whether the server's memory levels off, over many reruns, uploads and closed sessions."""

from collections.abc import Callable
from itertools import cycle

import psutil

from benchmarks import simulated
from benchmarks.session import Session
from benchmarks.timing import heading, row
from tests import live


def run() -> None:
    heading("The server's memory, in MB", "After each quarter of", "1", "2", "3", "4")
    files = cycle([simulated.line_file(300_000, seed) for seed in range(2)])
    with (
        live.serve() as server,
        Session(server.url, "gradient_descent") as fit,
        Session(server.url, "classification") as classify,
    ):

        def repeat(title: str, times: int, step: Callable[[int], None]) -> None:
            readings = []
            for turn in range(1, times + 1):
                step(turn)
                if turn % (times // 4) == 0:
                    readings.append(f"{psutil.Process(server.pid).memory_info().rss / 1e6:,.0f}")
            row(f"{times} {title}", *readings)

        def rerun(turn: int) -> None:
            fit.move("Learning rate", [0.01, 0.1, 1, 3][turn % 4])
            classify.move("Training share", (30 + turn % 60) / 100)

        def come_and_go(_: int) -> None:
            with Session(server.url, "gradient_descent") as session:
                session.upload("file.csv", next(files))

        repeat("reruns of each page", 300, rerun)
        fit.move()
        repeat("uploads of 300,000 rows in one tab", 12, lambda _: fit.upload("a.csv", next(files)))
        repeat("tabs that upload and close (each 4 MB file is kept for a reload)", 12, come_and_go)
