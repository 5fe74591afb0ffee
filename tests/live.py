"""A real server on loopback and a real Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
CALM = 0.4  # seconds for which a page must stay quiet to count as settled
DASHBOARD = (sys.executable, "-m", "regression")


@dataclass(frozen=True)
class Server:
    url: str
    port: int
    pid: int


@contextmanager
def serve(
    command: Sequence[str] = DASHBOARD, host: str = "127.0.0.1", cwd: Path = ROOT, **options: Any
) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind((host, 0))
        port = probe.getsockname()[1]
    words = [*command, f"--server.port={port}", "--server.headless=true"]
    process = subprocess.Popen(words, cwd=cwd, stdout=subprocess.DEVNULL, **options)
    url = f"http://{host}:{port}"
    try:
        for _ in range(1200):
            with suppress(OSError), closing(HTTPConnection(host, port, timeout=5)) as web:
                web.request("HEAD", "/")
                web.getresponse()  # any answer will do: under a sub-path, it is "not found"
                break
            if process.poll() is not None:
                raise RuntimeError(f"The server stopped with status {process.returncode}")
            time.sleep(0.05)
        yield Server(url, port, process.pid)
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium() -> Iterator[Browser]:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


def settle(page: Page) -> None:
    """Waits until the script has finished and every chart is drawn, and has stayed so."""
    page.evaluate("window.calmSince = 0")
    page.wait_for_function(
        """(wait) => {
          const calm = document.querySelector('[data-test-script-state=notRunning] h1')
            && !document.querySelector('[aria-busy=true], [data-testid=stSkeleton]');
          window.calmSince = calm ? window.calmSince || performance.now() : 0;
          return calm && performance.now() - window.calmSince > wait;
        }""",
        arg=1000 * CALM,
        timeout=120_000,
    )


def drag(page: Page, slider: Locator, *shares: float) -> None:
    """Takes hold of a slider and moves it to each share of its length, without letting go."""
    box = slider.bounding_box()
    assert box
    for share in shares:
        page.mouse.move(box["x"] + share * (box["width"] - 1), box["y"] + box["height"] / 2)
        if not page.evaluate("'dragging' in document.body.dataset"):
            page.mouse.down()


def upload(page: Page, name: str, data: bytes) -> None:
    field = page.get_by_test_id("stSidebar").locator("input[type=file]")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(data)
        field.set_input_files(Path(folder, name))
        page.get_by_test_id("stMain").get_by_text(name).first.wait_for(timeout=120_000)
    settle(page)
