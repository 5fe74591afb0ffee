"""Many large uploads at once, on a server that is killed if its memory passes its budget."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle
from statistics import median

import psutil

from benchmarks import simulated
from benchmarks.session import Session
from benchmarks.timing import duration, heading, row, seconds
from regression import limits
from tests import live

CAP = limits.SERVER_GB * 1e9


@contextmanager
def capped(pid: int) -> Iterator[list[int]]:
    """Gives the process's resident memory, read every 10 ms."""
    process, done = psutil.Process(pid), threading.Event()
    readings = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.01) and readings[-1] <= CAP:
            readings.append(process.memory_info().rss)
        if readings[-1] > CAP:
            print("The server passed its cap, and was killed: **missed**")
            process.kill()

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield readings
    finally:
        done.set()
        watcher.join()


def outcome(session: Session) -> str:
    if "no room for this file" in session.text:
        return "told to upload again later"
    if "Try again" in session.text:
        return "kept, and told to try again later"
    assert session.answered and "Back to the sample" in session.text
    return "answered"


def crowd(page: str, users: int, shape: str, file: bytes) -> None:
    title = f"{users} uploads of {len(file) / 1e6:.0f} MB ({shape}) at once"
    heading(f"{title}, {page.replace('_', ' ')}", "What", "Result")
    rates = cycle([0.05, 0.2])
    with live.serve() as server, capped(server.pid) as memory, ExitStack() as stack:
        light = stack.enter_context(Session(server.url, "gradient_descent"))

        def nudge() -> float:
            time.sleep(0.1)
            return seconds(lambda: light.move("Learning rate", next(rates)))

        alone, beside = [nudge() for _ in range(10)], []
        sessions = [stack.enter_context(Session(server.url, page)) for _ in range(users)]
        start = time.perf_counter()
        with ThreadPoolExecutor(users) as pool:
            uploads = [pool.submit(session.upload, "large.csv", file) for session in sessions]
            while not all(upload.done() for upload in uploads):
                beside.append(nudge())
        for upload in uploads:
            upload.result()
        row("Until each has an answer or a refusal", duration(time.perf_counter() - start))
        outcomes = {session: outcome(session) for session in sessions}
        row("Outcomes", "; ".join(f"{n} {what}" for what, n in Counter(outcomes.values()).items()))
        row("Shown a message while waiting", str(sum("turn" in str(s.spinners) for s in sessions)))
        times = (duration(time) for time in (median(alone), median(beside), max(beside)))
        row("A slider on the sample: alone; meanwhile; at worst", "; ".join(times))

        if refused := [session for session in sessions if "kept" in outcomes[session]]:
            for session in sessions:
                if outcomes[session] == "answered":
                    session.socket.close()
            time.sleep(1)
            refused[0].move()
            row("One tries again, after the answered tabs close", outcome(refused[0]))
        row(f"Peak memory (the cap is {CAP / 1e6:,.0f} MB)", f"{max(memory) / 1e6:,.0f} MB")


def run() -> None:
    crowd("gradient_descent", 10, "96,000 x 500", simulated.digits_file(96_000, 500))
    crowd("classification", 10, "500,000 x 5", simulated.classes_file(500_000))
