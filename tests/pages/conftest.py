"""A real server and a real Chromium, for the tests that need them."""

import os

import pytest
from playwright.sync_api import expect

from tests import live
from tests.live import settle

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not live.CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Chromium is not on PATH, and CHROMIUM is not set"
        )
    with live.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def spill(tmp_path_factory):
    return tmp_path_factory.mktemp("spill")


@pytest.fixture(scope="module")
def server(browser, spill):
    with live.serve(env=os.environ | {"TMPDIR": str(spill)}) as server:
        yield server


@pytest.fixture
def browse(browser, server):
    """Opens an address in a fresh browser profile. Afterwards: no error, and no stray request."""
    contexts, faults = [], []

    def guard(route):
        url = route.request.url
        if url.startswith(("file:", server.url)) and "x.png" not in url:
            route.continue_()
        else:
            faults.append(f"request for {url}")
            route.abort()

    def console(message):
        if message.type == "error":
            faults.append(message.text)

    def open_page(address, **options):
        laptop = {"viewport": {"width": 1366, "height": 768}}
        contexts.append(browser.new_context(**laptop | options))
        contexts[-1].route("**/*", guard)
        page = contexts[-1].new_page()
        page.on("console", console)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address if ":/" in address else f"{server.url}/{address}")
        page.locator(".main-svg, [data-testid=stAlert]").first.wait_for()
        if not address.startswith("file:"):
            settle(page)
        return page

    yield open_page
    for context in contexts:
        faults += [page.url for page in context.pages if page.get_by_test_id("stException").count()]
        context.close()
    assert faults == []
