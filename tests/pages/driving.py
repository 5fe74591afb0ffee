"""Driving a page through Streamlit's AppTest, which runs everything but the JavaScript."""

import base64
import json
import re
import shlex
from html import unescape
from itertools import count
from urllib.parse import parse_qs

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from pages.ui.classifying import tabs as classifying_tabs
from pages.ui.fitting import tabs as fitting_tabs
from pages.ui.frame import CLASSES, DESCENT
from tests.live import ROOT

TABS = {DESCENT: ("view", fitting_tabs.NAMES), CLASSES: ("tab", classifying_tabs.NAMES)}
_ids = count(1)


def visit(page, **link):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).switch_page(page)
    app.query_params.update(link)
    return sound(app.run())


def _mounted(app, name):
    return [view for view in app.get("bidi_component") if view.proto.component_name == name]


def _data(view):
    return json.loads(view.proto.bytes, parse_constant=pytest.fail)


def views(app, name):
    """What each chart, table, player, slider or set of fields was sent."""
    return [_data(view) for view in _mounted(app, name)]


def shares(encoded):
    """A layer's x, y or base, as shares of its plot."""
    return np.frombuffer(base64.b64decode(encoded), "<f4")


def _send(app, view, **state):
    """Reruns the page as one of our own views would, from the browser."""
    states = app._tree.get_widget_states()
    states.widgets.add(id=view.proto.id, json_value=json.dumps(state))
    return sound(app._run(states))


def _slider(app, name):
    return next(view for view in _mounted(app, "slider") if view.key == f"{name} slider")


def slider(app, name):
    """A live slider's value, stops and problem, by its setting's name."""
    return _data(_slider(app, name))


def slide(app, name, value, **more):
    """A number is a move of the handle, and text is typed beside it."""
    return _send(app, _slider(app, name), move={"value": value, "id": next(_ids), **more})


def fields(app):
    """What the fields of the new row hold, by column."""
    [sent] = views(app, "fields")
    return {field["name"]: text for field, text in zip(sent["fields"], sent["texts"], strict=True)}


def fill(app, column, typed):
    [view] = _mounted(app, "fields")
    key = next(field["key"] for field in _data(view)["fields"] if field["name"] == column)
    return _send(app, view, typed={"edits": {key: typed}, "id": next(_ids)})


def address(app):
    """The link, as the browser is told to write it."""
    return parse_qs(views(app, "address")[-1]["query"], keep_blank_values=True)


def comes_back(app):
    return any(run["comeBack"] for run in views(app, "address"))


def token(app):
    return views(app, "address")[-1]["token"]


def reload(app, page, held):
    """A new session at the same address, in a tab that holds this token."""
    fresh = visit(page, **address(app))
    return _send(fresh, _mounted(fresh, "address")[-1], held={"token": held})


def text(app):
    html = [
        element.proto.body for element in app.get("html") if "<style>" not in element.proto.body
    ]
    html += [shell.replace("<wbr>", "") + "".join(rows) for shell, rows in views(app, "table")]
    others = [*app.success, *app.info, *app.warning, *app.error, *app.code]
    words = [unescape(re.sub("<[^>]+>", " ", " ".join(html))), *(other.value for other in others)]
    return " ".join(" ".join(words).split())


def sound(app):
    """No exception, no nan or inf in the words, and only finite ranges in the pictures."""
    assert not app.exception
    assert not re.search(r"\b(nan|inf|None)\b", re.sub("“.*?”", "", text(app)))
    panels = views(app, "chart")
    for film in views(app, "player"):
        assert not re.search(r"\b(nan|inf)\b", str(film["costs"] + film["models"]))
        panels += film["panels"]
    for panel in panels:
        json.loads(panel["figure"], parse_constant=pytest.fail)
    return app


def _html(app):
    return "".join(element.proto.body for element in app.get("html"))


def verdict(app):
    """The first message in a box; or else how descent ended; or else the answer."""
    boxes = [box.value for box in app.main if box.type in ("success", "info", "warning", "error")]
    said = [*boxes, *re.findall('<p class="verdict .*?">(.*?)</p>', _html(app))]
    return unescape(said[0]) if said else figures(app)["Answer"]


def figures(app):
    """The headline numbers, and the first answer in words."""
    answers = re.findall('<p class="answer".*?>(.*?)</p>', _html(app))[:1]
    found = {"Answer": unescape(re.sub("<.*?>", "", answers[0]))} if answers else {}
    return found | dict(re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", _html(app)))


def upload(app, content, name="mine.csv", new_rows=False):
    data = content.encode() if isinstance(content, str) else content
    widget = (app.main if new_rows else app.sidebar).file_uploader[0]
    return sound(widget.set_value((name, data, "text/csv")).run())


def click(app, label):
    return sound(next(button for button in app.button if label in button.label).click().run())


def put(app, **values):
    """Changes settings that AppTest has no handle on: the open tab, or a fold ("_reading")."""
    for name, value in values.items():
        app.session_state["_pages"][app.session_state["_page"]].home_of(name)[name] = value
    return sound(app.run())


def every_tab(app, page):
    key, names = TABS[page]
    for name in names:
        yield put(app, **{key: name})


def rerun_in_a_terminal(app, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, *words = shlex.split(app.code[0].value)
    assert name == "regression-lab"
    return cli(*words)
