"""Every other wait: the first paint, each tab and download, the command line, the far limits."""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page

from benchmarks import simulated
from benchmarks.pages import open_page
from benchmarks.timing import duration, heading, in_turn, row, seconds
from regression import (
    InputError,
    cross_validate,
    fit_gradient_descent,
    fit_least_squares,
    read_table,
)
from regression.analysis.fit import Fit
from regression.descent.rules import RULES
from regression.explain.fitting.tables import every_row
from regression.explain.spreadsheet import to_csv
from regression.tables import select_fit
from tests import live

FRAME_RATE = """() => new Promise((resolve) => {
  let frames = 0;
  const start = performance.now();
  const count = (now) =>
    now - start < 2000 ? (frames++, requestAnimationFrame(count)) : resolve(frames / 2);
  requestAnimationFrame(count);
})"""


def alone(job: str, work: Callable[[], object]) -> None:
    row(job, duration(in_turn([lambda: seconds(work)], 3)[0]))


def far_limits() -> None:
    heading("Other waits", "Job", "Time")
    for command in ("fit", "classify"):
        words = [sys.executable, "-m", "regression", command]
        alone(
            f"`regression-lab {command}`, start to end",
            partial(subprocess.run, words, capture_output=True),
        )
    small, wide = simulated.line(100), simulated.line(5000, 500)
    for rule in RULES:
        descend = partial(fit_gradient_descent, rule=rule, learning_rate=0.001)
        alone(f"100,000 iterations, `{rule}`", partial(descend, *small, iterations=100_000))
        alone(
            f"1,000 iterations on 5,000 x 500, `{rule}`", partial(descend, *wide, iterations=1000)
        )
    alone(
        "Leave-one-out on 10,000 x 20",
        partial(cross_validate, *simulated.classes(10_000, 20), folds=10_000),
    )
    alone(
        "20 passes on 5,000 x 500",
        partial(cross_validate, *simulated.classes(5000, 500), passes=20),
    )
    alone(
        "20 passes on 100,000 x 20, 50 classes",
        partial(cross_validate, *simulated.classes(100_000, 20, 50), passes=20),
    )

    def refuse(data: bytes) -> None:
        with suppress(InputError):
            read_table(data)

    alone("Refusing 100 MB with too many rows", partial(refuse, b"1,2\n" * 24_900_000))
    alone("Refusing 100 MB on one line", partial(refuse, b"1," * 49_900_000))


def growth() -> None:
    heading("Ten times the rows (100,000 to 1,000,000)", "Job", "Time grows", "Memory grows")
    jobs: dict[str, Callable[[int], Callable[[], object]]] = {
        "Exact fit, 5 columns": lambda n: partial(fit_least_squares, *simulated.line(n, 5)),
        "`row` rule": lambda n: partial(
            fit_gradient_descent, *simulated.line(n), rule="row", learning_rate=0.1
        ),
        "10 passes, 5 columns": lambda n: partial(
            cross_validate, *simulated.classes(n, 5), passes=10
        ),
    }
    for name, make in jobs.items():
        sizes, peaks = [make(100_000), make(1_000_000)], []
        for job in sizes:
            tracemalloc.start()
            job()
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        small, large = in_turn([partial(seconds, job) for job in sizes], 5)
        row(name, f"{large / small:.1f}x", f"{peaks[1] / peaks[0]:.1f}x")


def tour(page: Page) -> dict[str, str]:
    """The wait for each tab the first time that it is opened, and for each download."""

    def open_tab(name: str) -> None:
        page.get_by_role("tab", name=name).click()
        live.settle(page)

    def download(button: Locator) -> None:
        with page.expect_download() as event:
            button.click()
        event.value.path()

    waits = {}
    for name in page.get_by_role("tab").all_inner_texts()[1:]:
        waits[f"{name} tab"] = duration(seconds(partial(open_tab, name)) - live.CALM)
    for button in page.get_by_test_id("stDownloadButton").get_by_role("button").all():
        waits[button.locator("p").inner_text()] = duration(seconds(partial(download, button)))
    return waits


def in_the_browser(browser: Browser, path: str, data: bytes) -> None:
    heading(f"Waits on the {path.replace('_', ' ')} page", "Job", "Sample", "1,000,000 rows")
    with live.serve() as server:
        pages: list[Page] = []
        for state in ("fresh", "running"):
            wait = seconds(lambda: pages.append(open_page(browser, f"{server.url}/{path}")))
            row(f"First paint of every chart, {state} server", duration(wait - live.CALM), "")
        sample, large = pages
        wait = seconds(lambda: live.upload(large, "million.csv", data))
        row("Upload to answer", "", duration(wait - live.CALM))
        if "descent" in path:
            rates = []
            for page in pages:
                page.get_by_label("Step back").click()
                page.get_by_label("Iteration shown").fill("0")
                page.get_by_label("Play").click()
                rates.append(f"{page.evaluate(FRAME_RATE):.0f} fps")
                page.get_by_label("Step back").click()
            row("The player", *rates)
        small_waits, large_waits = tour(sample), tour(large)
        for job, wait_text in small_waits.items():
            row(job, wait_text, large_waits[job])
        if "descent" in path:
            row("Building the per-row results, in the package", "", duration(building(data)))
        row("Server's peak memory", "", peak_memory(server.pid))
        sample.close()
        large.close()


def building(file: bytes) -> float:
    """The download should take at most twice this."""
    fit = Fit(select_fit(read_table(file), ["hours"], "score"))
    return in_turn([lambda: seconds(lambda: to_csv(every_row(fit)))], 3)[0]


def peak_memory(pid: int) -> str:
    with suppress(OSError), Path(f"/proc/{pid}/status").open() as status:
        return next(f"{int(line.split()[1]) / 1024:,.0f} MB" for line in status if "VmHWM" in line)
    return "measured only on Linux"


def run() -> None:
    far_limits()
    growth()
    with live.chromium() as browser:
        in_the_browser(browser, "gradient_descent", simulated.line_file(1_000_000))
        in_the_browser(browser, "classification", simulated.classes_file(1_000_000))
