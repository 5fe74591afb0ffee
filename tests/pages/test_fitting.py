"""The gradient descent page."""

import base64
import json

import numpy as np
import pytest

from pages.ui.frame import DESCENT
from regression.analysis.samples import FIT_SAMPLES
from regression.descent.rules import RULES
from tests.files import sample_rows
from tests.pages.driving import (
    click,
    every_tab,
    figures,
    rerun_in_a_terminal,
    slide,
    slider,
    text,
    verdict,
    views,
    visit,
)


def test_descent_opens_converged_and_the_classic_recipe_stalls():
    app = visit(DESCENT)
    assert (slider(app, "learning_rate")["value"], slider(app, "iterations")["value"]) == (0.1, 100)
    assert verdict(app).startswith("Converged")
    assert app.text_input("predict").value == "100, 88, 76, 64, 52, 40, 28"
    assert verdict(click(app, "Textbook settings")).startswith("Not finished")
    assert verdict(click(app, "Reset")).startswith("Converged")


def test_the_player_ends_where_the_run_does():
    [film] = views(visit(DESCENT), "player")
    hours, score = np.array(sample_rows("students")[1:], float).T
    slope, intercept = np.polyfit(hours, score, 1)
    assert film["models"][-1] == f"Descent: score = {intercept:.4g} + {slope:.4g} × hours"
    drawn = json.loads(film["panels"][0]["figure"])["data"][0]["x"]["bdata"]
    assert np.frombuffer(base64.b64decode(drawn)).tolist() == hours.tolist()


def test_new_columns_start_from_settings_that_converge():
    app = visit(DESCENT, sample="penguins", rate="10", scale="false")
    assert verdict(app).startswith("Diverged")
    app.multiselect("x").select("bill_length_mm").select("bill_depth_mm").run()
    assert verdict(app).startswith("Converged")
    for tab in every_tab(app, DESCENT):
        assert not tab.error


def test_each_sample_opens_on_its_own_columns():
    app = visit(DESCENT)
    for name, sample in FIT_SAMPLES.items():
        app.selectbox("sample").set_value(name).run()
        assert text(app) == text(visit(DESCENT, sample=name))
        assert app.selectbox("y").value == sample.target


def test_the_player_waits_on_a_line_fitted_by_hand():
    app = visit(DESCENT).number_input("start_slope").set_value(0.9).run()
    assert views(app, "player")[0]["waits"]
    assert not views(slide(app, "learning_rate", 0.2), "player")[0]["waits"]


def test_no_slider_changes_the_analysis():
    def analysis(**settings):
        return (
            text(visit(DESCENT, view="Analysis", **settings))
            .split("score =")[1]
            .split("Degrees")[0][:600]
        )

    assert analysis() == analysis(rate="10", iterations="1")


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("sample", FIT_SAMPLES)
def test_every_end_of_every_descent_control(sample, rule):
    app = visit(DESCENT, sample=sample, rule=rule)
    ends = [
        (scale, rate, count)
        for scale in (True, False)
        for rate in (0, -1)
        for count in (1, 100_000)
    ]
    for turn, (scale, rate, count) in enumerate(ends):
        app.toggle("scale").set_value(scale).run()
        slide(app, "learning_rate", slider(app, "learning_rate")["stops"][rate])
        slide(app, "iterations", count)
        if rule == "minibatch":
            slide(app, "batch", slider(app, "batch")["stops"][-1] if turn % 3 == 1 else 1)
        app.number_input("start_slope").set_value([0, -1e6, 1e6][turn % 3]).run()
        for tab in every_tab(app, DESCENT):
            assert (rate == -1) == verdict(tab).startswith("Diverged")


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"rule": "minibatch", "batch": "3", "draw": "4", "start_slope": "-2.5", "predict": "-1, 7"},
    ],
)
def test_the_fit_command_reproduces_the_page(cli, tmp_path, monkeypatch, settings):
    app = visit(DESCENT, view="Export", sample="penguins", **settings)
    result = rerun_in_a_terminal(app, cli, tmp_path, monkeypatch)
    assert result["descent"]["verdict"] == verdict(app)
    assert result["descent"]["cost"] == pytest.approx(
        float(figures(app)["Cost at the end"].replace(",", "")), abs=0.5
    )


def test_a_run_that_overflows_says_why_it_stops():
    [film] = views(visit(DESCENT, rule="row", scale="false", rate="1"), "player")
    assert film["total"] == 100
    assert "overflow in iteration 1." in film["note"]
