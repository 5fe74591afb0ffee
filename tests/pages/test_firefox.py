"""Both pages in Firefox, driven over WebDriver BiDi, which needs no driver or special build."""

import json
import os
import re
import shutil
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
OFFLINE = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
UNTIL = """new Promise(function look(resolve) {
  const found = %s;
  if (found) resolve(JSON.stringify(found));
  else setTimeout(look, 50, resolve);
})"""


class Tab:
    def __init__(self, socket):
        self.socket, self.ids = socket, count(1)
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        size = {"width": 1366, "height": 768}
        self.ask("browsingContext.setViewport", context=self.context, viewport=size)

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=90))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def until(self, expression):
        options = {"target": {"context": self.context}, "awaitPromise": True}
        reply = self.ask("script.evaluate", expression=UNTIL % expression, **options)
        return json.loads(reply["result"]["value"])

    def shows(self, words):
        return self.until(f"document.body.innerText.includes({json.dumps(words)})")

    def drag_to_the_end(self, setting):
        handle = f".st-key-{setting}-slider [type=range]"
        box = self.until(f"document.querySelector('{handle}')?.getBoundingClientRect()")
        y = round(box["y"] + box["height"] / 2)
        middle, end = (
            {"type": "pointerMove", "x": round(x), "y": y}
            for x in (box["x"] + box["width"] / 2, box["right"] - 1)
        )
        moves = [middle, {"type": "pointerDown", "button": 0}, end]
        mouse = {"type": "pointer", "id": "mouse", "actions": moves}
        self.ask("input.performActions", context=self.context, actions=[mouse])

    def let_go(self):
        self.ask("input.releaseActions", context=self.context)


@pytest.fixture
def firefox(tmp_path):
    if not FIREFOX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not on PATH")
    (tmp_path / "user.js").write_text(OFFLINE)
    words = [FIREFOX, "--headless", "--no-remote", "--profile", tmp_path]
    with subprocess.Popen(
        [*words, "--remote-debugging-port=0"], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            url = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            with connect(f"{url}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def test_both_pages_draw_and_follow_a_drag(firefox, server):
    firefox.open(f"{server.url}/gradient_descent")
    assert firefox.shows("Iteration 100 of 100")
    assert firefox.until("document.querySelectorAll('.player .point').length") >= 100
    firefox.drag_to_the_end("learning_rate")
    assert firefox.shows("Diverged")
    firefox.let_go()
    assert firefox.until("location.search === '?rate=10'")

    firefox.open(f"{server.url}/classification?petal_length=1.4&petal_width=0.2&sepal_length=5")
    assert "Iris-setosa" in firefox.until("document.querySelectorAll('.answer')[1]?.innerText")
    assert firefox.until("document.querySelectorAll('.point').length") >= 150
