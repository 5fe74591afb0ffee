"""The pages in Chromium, and under a classroom, against minimal pages built the usual way."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks import simulated
from benchmarks.session import Session
from benchmarks.timing import compare, heading, in_turn, row, seconds
from tests import live

PEERS = Path(__file__).with_name("peers")
SESSIONS = 30

# From an event, until the script has ended and all that is in view has been painted.
WATCH = """(event) => { window.repainted = new Promise((resolve) => {
  let released, drawn;
  const check = () => {
    const busy = [...document.querySelectorAll("[aria-busy=true]")].some(
      (chart) => chart.getBoundingClientRect().top < innerHeight);
    const finished = document.querySelector("[data-test-script-state=notRunning]");
    if (!drawn || !finished || busy) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - released)));
  };
  const observer = new MutationObserver((changes) => {
    drawn ||= changes.some(({ target }) => target.closest("[aria-busy], .main-svg"));
    check();
  });
  addEventListener(event, () => {
    released = performance.now();
    const attributeFilter = ["data-test-script-state", "aria-busy", "d"];
    observer.observe(document.body, { subtree: true, attributeFilter });
  }, { once: true, capture: true });
}); }"""
REPAINTED = "Promise.race([repainted, new Promise((_, fail) => setTimeout(fail, 60000))])"

# Counts the frames that show the answer to a value that the slider has sent since the last.
COUNT = """() => {
  let sent = 0, answered = 0, counted = 0;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) { sent++; send.call(this, data); };
  addEventListener("lab-ran", () => (answered = sent), { capture: true });
  window.repaints = 0;
  (function look() {
    repaints += answered > counted;
    counted = answered;
    requestAnimationFrame(look);
  })();
}"""

# A chart counts once it shows its data, whether Plotly drew it or it is the sketch that goes first.
FIRST_CHART = """(function look() {
  const painted = () => (window.firstChart = performance.now());
  if (document.querySelector(".sketch, .main-svg .trace")) setTimeout(painted);
  else requestAnimationFrame(look);
})()"""


@contextmanager
def peer_server(name: str) -> Iterator[live.Server]:
    """Streamlit's defaults, but on loopback and with no usage statistics."""
    safe = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    with live.serve(
        [sys.executable, "-m", "streamlit", "run", f"{name}_page.py", *safe], cwd=PEERS
    ) as server:
        yield server


def open_page(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(60_000)
    page.goto(url)
    page.locator(".main-svg").first.wait_for()
    live.settle(page)
    return page


def dragger(page: Page, label: str) -> Callable[[], float]:
    """Each call drags a Streamlit slider one notch, there or back, and times the repaint."""
    slider = page.get_by_test_id("stSlider").filter(has_text=label)
    handle = slider.get_by_role("slider")
    notches = float(handle.get_attribute("max") or 0) - float(handle.get_attribute("min") or 0)
    notches /= float(handle.get_attribute("step") or 1)
    directions = cycle([1, 1, -1, -1])

    def drag() -> float:
        thumb = slider.get_by_test_id("stSliderThumbValue").locator("..").bounding_box()
        track = slider.bounding_box()
        assert thumb and track
        x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + next(directions) * 0.95 * track["width"] / notches, y)
        page.wait_for_timeout(100)
        page.evaluate(WATCH, "pointerup")
        page.mouse.up()
        taken = page.evaluate(REPAINTED)
        live.settle(page)
        return taken / 1000

    return drag


def nudger(page: Page, label: str) -> Callable[[], float]:
    """The same for a live slider, which answers to the move itself, with no release to wait for."""
    slider = page.get_by_role("slider", name=label)
    keys = cycle(["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"])

    def nudge() -> float:
        page.evaluate(WATCH, "input")
        slider.press(next(keys))
        taken = page.evaluate(REPAINTED)
        live.settle(page)
        page.evaluate("document.querySelector('[aria-label=Pause]')?.click()")  # quiet for the next
        return taken / 1000

    return nudge


def repaints_a_second(page: Page, label: str) -> float:
    """While the handle is swept over the middle of its track and back, once a second."""
    slider = page.get_by_role("slider", name=label)
    slider.scroll_into_view_if_needed()
    live.drag(page, slider, 0.2)
    box = slider.bounding_box()
    assert box
    page.evaluate(COUNT)
    start = time.perf_counter()
    while (gone := time.perf_counter() - start) < 3:
        share = 0.8 - 0.6 * abs(2 * gone % 2 - 1)
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
    repaints = page.evaluate("repaints")
    page.mouse.up()
    return repaints / gone


def drags(browser: Browser) -> None:
    heading("During a drag (the target is 10)", "Slider", "Repaints a second")
    with live.serve() as server:
        for path in (
            "gradient_descent",
            "classification",
            "classification?table=loans&method=logistic",
        ):
            page = open_page(browser, f"{server.url}/{path}")
            for label in page.locator(".slider label:visible").all_inner_texts():
                page.goto(f"{server.url}/{path}")
                page.locator(".main-svg").first.wait_for()
                live.settle(page)
                rate = repaints_a_second(page, label)
                row(f"{label}, `{path}`", f"{rate:.1f}{': **missed**' * (rate < 10)}")
            page.close()


def first_charts(browser: Browser, url: str) -> list[float]:
    """From the request to the first chart's paint, in a new profile and then in a second tab."""
    times = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.add_init_script(FIRST_CHART)
        for _ in range(2):
            page = context.new_page()
            page.goto(url, wait_until="commit")
            times.append(page.wait_for_function("window.firstChart", polling=200).json_value())
            page.locator(".main-svg").first.wait_for()
            page.close()
    return [time / 1000 for time in times]


def figure(page: Page) -> float:
    return float(page.get_by_test_id("stMetricValue").inner_text().rstrip("%"))


def accuracy(page: Page) -> float:
    return float(re.findall(r"([\d.]+)%", page.locator(".answer").first.inner_text())[0])


def final_cost(page: Page) -> float:
    """As the player shows it on its last frame, to the peer's four digits."""
    page.get_by_label("Iteration shown").press("End")
    return float(f"{float(page.locator('.iteration').inner_text().split()[-1]):.4g}")


def classroom(url: str, page: str, query: str, label: str, values: list[float]) -> float:
    """The median time for all the sessions to be answered, when each moves a slider at once."""
    with ExitStack() as stack, ThreadPoolExecutor(SESSIONS) as pool:
        sessions = [stack.enter_context(Session(url, page, query)) for _ in range(SESSIONS)]

        def all_move(value: float) -> float:
            time.sleep(0.5)
            return seconds(lambda: list(pool.map(lambda s: s.move(label, value), sessions)))

        return median(map(all_move, values))


def run() -> None:
    heading("The pages")
    jobs = [
        ("descent", "gradient_descent", "", "Learning rate", [0.15, 0.2, 0.07], 31),
        ("classification", "classification", "passes=100", "Training share", [0.7, 0.75, 0.8], 18),
    ]
    with live.chromium() as browser:
        for name, path, query, slider, values, crowded in jobs:
            with live.serve() as ours, peer_server(name) as peer:
                page, usual = (
                    open_page(browser, f"{ours.url}/{path}?{query}"),
                    open_page(browser, peer.url),
                )
                if name == "descent":
                    assert final_cost(page) == figure(usual)
                else:  # the two pages draw different random splits
                    assert abs(accuracy(page) - figure(usual)) <= 1
                times = in_turn([nudger(page, slider), dragger(usual, slider)], 9)
                compare(f"Slider move to repaint, {name}", "minimal page", 5, *times)
                page.close()
                usual.close()
                visits = [
                    first_charts(browser, f"{ours.url}/{path}") + first_charts(browser, peer.url)
                    for _ in range(3)
                ]
                first, second, usual_first, usual_second = map(median, zip(*visits, strict=True))
                compare(f"First chart, {name}", "minimal page", 1, first, usual_first)
                compare(
                    "The same on a second visit",
                    "the minimal page's first visit",
                    2,
                    second,
                    usual_first,
                )
                compare(
                    "The same on a second visit", "its second visit", None, second, usual_second
                )
                times = [
                    classroom(ours.url, path, query, slider, values),
                    classroom(peer.url, "", query, slider, values[:1]),  # it takes many seconds
                ]
                compare(f"{SESSIONS} sessions at once, {name}", "minimal page", crowded, *times)

        large = [
            ("gradient_descent", simulated.line_file(1_000_000), ["Learning rate"]),
            ("classification", simulated.classes_file(1_000_000), ["Passes", "Training share"]),
        ]
        for path, data, sliders in large:
            with live.serve() as ours:
                page, sample = (open_page(browser, f"{ours.url}/{path}") for _ in range(2))
                live.upload(page, "million.csv", data)
                for slider in sliders:
                    times = in_turn([nudger(page, slider), nudger(sample, slider)], 5)
                    compare(
                        f"{slider} slider, 1,000,000 rows",
                        "the same on the sample",
                        1 / 2,
                        *times,
                    )
                page.close()
                sample.close()
        drags(browser)
