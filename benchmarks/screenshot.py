"""Remakes the README's picture."""

from tests import live

with live.serve() as server, live.chromium() as browser:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(f"{server.url}/gradient_descent")
    page.get_by_label("Iteration shown").wait_for()
    live.settle(page)
    page.get_by_label("Iteration shown").fill("18")
    page.get_by_label("Iteration shown").blur()
    page.screenshot(path=live.ROOT / "docs" / "screenshot.png")
