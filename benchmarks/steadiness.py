"""Whether the server's memory levels off, over many reruns, uploads and closed sessions."""

import time

import psutil

from benchmarks import simulated
from benchmarks.pages import open_page
from benchmarks.session import Session
from benchmarks.timing import heading, row
from tests import live


def run() -> None:
    heading("The server's memory, in MB", "After each quarter of", "1", "2", "3", "4")
    # A closed session is kept for two minutes in case it returns; here, for one second.
    command = [*live.DASHBOARD, "--server.disconnectedSessionTTL=1"]
    with live.serve(command) as server, live.chromium() as browser:

        def memory() -> str:
            return f"{psutil.Process(server.pid).memory_info().rss / 2**20:,.0f}"

        readings = []
        with (
            Session(server.url, "gradient_descent") as fit,
            Session(server.url, "classification") as classify,
        ):
            for _ in range(4):
                for turn in range(250):
                    fit.move("Learning rate", [0.01, 0.1, 1, 3][turn % 4])
                    classify.move("Training share", (30 + turn % 60) / 100)
                readings.append(memory())
        row("2,000 reruns", *readings)

        files, readings = [simulated.line_file(300_000, seed) for seed in range(2)], []
        page = open_page(browser, f"{server.url}/gradient_descent")
        for quarter in range(4):
            for turn in range(10):
                live.upload(page, f"file {quarter} {turn}", files[turn % 2])
            readings.append(memory())
        page.close()
        row("40 uploads of 300,000 rows in one session", *readings)

        readings = []
        for _ in range(4):
            for turn in range(8):
                page = open_page(browser, f"{server.url}/gradient_descent")
                live.upload(page, "file.csv", files[turn % 2])
                page.close()
            time.sleep(2)
            readings.append(memory())
        row("32 sessions that upload and close (each file is kept for a reload)", *readings)
