"""Settings and the link: what was set is never lost, and any valid value can be given."""

import pytest
from streamlit.testing.v1 import AppTest

from pages.ui.frame import CLASSES, DESCENT
from pages.ui.home import EXPERIMENTS
from tests.live import ROOT
from tests.pages.driving import (
    address,
    fields,
    figures,
    fill,
    put,
    slide,
    slider,
    sound,
    text,
    verdict,
    views,
    visit,
)


def test_home():
    app = sound(AppTest.from_file(ROOT / "app.py", default_timeout=60).run())
    assert [box.label for box in app.expander] == ["Answer"] * len(EXPERIMENTS)


@pytest.mark.parametrize(
    ("page", "broken"),
    [
        (DESCENT, {"rate": "fast", "iterations": "-1", "x": "nothing", "rule": "adam"}),
        (DESCENT, {"start_slope": "nan", "sample": "x", "view": "y", "drop_lines": "1"}),
        (CLASSES, {"passes": "0", "split": "7", "seed": "-1", "order": "cat", "stratify": "2"}),
    ],
)
def test_a_broken_link_value_is_said_to_be_ignored(page, broken):
    app = visit(page, **broken)
    assert (verdict(app), figures(app)) == (verdict(visit(page)), figures(visit(page)))
    assert all(f"The link's {name} was ignored" in text(app) for name in broken)
    assert address(app) == {}


def test_any_valid_value_can_be_linked_or_typed():
    app = visit(DESCENT, rate="0.00035", iterations="37")
    assert views(app, "player")[0]["total"] == 37
    assert address(app) == {"rate": ["0.00035"], "iterations": ["37"]}
    assert slider(slide(app, "iterations", "1,234"), "iterations")["value"] == 1234
    assert slider(slide(app, "learning_rate", "0,25"), "learning_rate")["value"] == 0.25
    assert "37 shuffled passes" in verdict(visit(CLASSES, passes="37"))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("many", "not a number"), ("2.5", "whole number"), ("0", "from 1 to"), ("1e999", "from 1 to")],
)
def test_a_bad_typed_value_is_refused_and_the_last_one_stands(typed, cause):
    shown = slider(slide(visit(DESCENT, iterations="37"), "iterations", typed), "iterations")
    assert shown["value"] == 37
    assert cause in shown["problem"]


def test_a_setting_outlives_its_tab_and_its_page():
    app = visit(DESCENT, step="7")
    app.text_input("predict").set_value("3, 4").run()
    put(app, view="Rates").switch_page(CLASSES).run().switch_page(DESCENT).run()
    assert address(app) == {"step": ["7"], "predict": ["3, 4"], "view": ["Rates"]}
    assert put(app, view="Arithmetic").number_input("step").value == 7
    assert put(app, view="Predictions").text_input("predict").value == "3, 4"


def test_the_link_and_the_slider_agree_when_its_stops_change():
    app = visit(DESCENT, rule="row", rate="30").selectbox("rule").set_value("batch").run()
    assert slider(app, "learning_rate")["value"] == 30
    assert address(app) == {"rate": ["30"]}


def test_typed_predictions_belong_to_their_predictors():
    app = visit(DESCENT, sample="penguins", predict="190")
    assert app.selectbox("y").set_value("bill_depth_mm").run().text_input("predict").value == "190"
    assert app.multiselect("x").set_value(["year"]).run().text_input("predict").value != "190"
    app.multiselect("x").set_value(["flipper_length_mm"]).run()
    assert app.text_input("predict").value == "190"


def test_a_typed_measurement_outlasts_a_change_of_other_columns():
    app = fill(visit(CLASSES), "petal width (cm)", "0,3")
    app.multiselect("features").unselect("sepal width (cm)").run()
    assert fields(app)["petal width (cm)"] == "0,3"
    assert address(app)["petal_width"] == ["0,3"]


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "Give a value"), ("1,500", "1500 or 1.500"), ("inf", "not a number")]
)
def test_a_field_without_a_clear_number_stays_so_and_gives_no_class(typed, cause):
    app = fill(visit(CLASSES), "petal width (cm)", typed).run()
    assert fields(app)["petal width (cm)"] == typed
    assert cause in app.error[0].value
    assert "(score" not in text(app)
