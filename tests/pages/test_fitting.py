"""The gradient descent page."""

import base64
import json
import re

import numpy as np
import pytest

from pages.ui.frame import DESCENT
from regression import limits
from regression.analysis.samples import FIT_SAMPLES
from regression.descent.rules import RULES
from tests.files import sample_rows
from tests.pages.driving import (
    address,
    click,
    every_tab,
    figures,
    put,
    rerun_in_a_terminal,
    shares,
    slide,
    slider,
    text,
    upload,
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


def test_effects_share_a_scale_so_that_a_small_one_looks_small():
    app = visit(DESCENT, sample="penguins", x=["flipper_length_mm", "bill_depth_mm", "sex"])
    charts = [json.loads(chart["figure"]) for chart in views(put(app, view="Analysis"), "chart")]
    effects = [chart for chart in charts if chart["title"].startswith("The effect of")]
    assert len(effects) == 3
    [(low, high)] = {tuple(chart["layout"]["yaxis"]["range"]) for chart in effects}
    for trace in (trace for chart in effects for trace in chart["data"]):
        heights = np.frombuffer(base64.b64decode(trace["y"]["bdata"]))
        assert low < heights.min() <= heights.max() < high


@pytest.mark.parametrize(("sample", "explained"), [("crop", True), ("students", False)])
def test_the_key_explains_a_triangle_only_where_there_is_one(sample, explained):
    [chart] = views(visit(DESCENT, sample=sample, view="Validation"), "chart")
    names = [trace["name"] for trace in json.loads(chart["figure"])["data"]]
    assert ("off the top" in names) == explained


def test_the_player_ends_where_the_run_does():
    [film] = views(visit(DESCENT), "player")
    hours, score = np.array(sample_rows("students")[1:], float).T
    slope, intercept = np.polyfit(hours, score, 1)
    assert film["models"][-1] == f"Descent: score = {intercept:.4g} + {slope:.4g} × hours"
    traces = json.loads(film["panels"][0]["figure"])["data"]
    [drawn] = [trace["x"]["bdata"] for trace in traces if trace["mode"] == "markers"]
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


def test_no_setting_of_descent_changes_the_finding_or_the_analysis():
    def analysis(**settings):
        app = visit(DESCENT, view="Analysis", **settings)
        return text(app).replace(verdict(app), "")

    assert analysis() == analysis(rate="10", iterations="1", momentum="0.5")


@pytest.mark.parametrize(
    "link",
    [
        {"rate": "1e-6"},
        {"rule": "row", "scale": "false", "rate": "0.0001"},
        {"rule": "minibatch", "rate": "2"},
        {"momentum": "0.999"},
    ],
    ids=str,
)
def test_one_click_on_the_advice_converges_and_one_undoes_it(link):
    app = visit(DESCENT, **link)
    before = verdict(app)
    assert not before.startswith("Converged")
    assert verdict(click(app, "Use ")).startswith("Converged")
    assert verdict(click(app, "Undo")) == before


MODELS = [
    {"sample": "crop", "degree": "15"},
    {"sample": "crop", "degree": "15", "penalty": "0.001", "against": "penalty"},
    {
        "sample": "penguins",
        "x": ["bill_length_mm", "species"],
        "products": "bill_length_mm:species",
    },
    {"sample": "penguins", "x": ["species"]},
    {"sample": "penguins", "x": ["year", "sex"], "categories": "year", "robust": "true"},
    {"sample": "penguins", "x": ["bill_length_mm", "bill_depth_mm", "island"], "degree": "3"},
    {"logs": ["hours", "score"], "leave_one_out": "true", "folds": "5"},
]


@pytest.mark.parametrize("link", MODELS, ids=str)
def test_every_kind_of_model_converges_and_fills_every_tab(link):
    app = visit(DESCENT, **link)
    assert "ignored" not in text(app)
    assert verdict(app).startswith("Converged")
    for tab in every_tab(app, DESCENT):
        assert not tab.error


def test_the_player_draws_a_line_for_each_group_and_sticks_that_shrink():
    [film] = views(visit(DESCENT, sample="penguins", x=["flipper_length_mm", "species"]), "player")
    sticks, *lines = film["panels"][0]["layers"]
    assert [line["name"] for line in lines] == ["Adelie", "Chinstrap", "Gentoo"]
    lengths = np.abs(shares(sticks["y"]).reshape(-1, sticks["points"]) - shares(sticks["base"]))
    assert lengths[-1].mean() < lengths[0].mean() / 10


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ({"sample": "anscombe4", "degree": "3"}, "cannot support degree 3"),
        ({"sample": "crop", "logs": "fertiliser"}, "is 0 on line 2"),
        ({"categories": "hours"}, "a category may have 50"),
    ],
)
def test_a_model_that_is_refused_says_why_and_keeps_its_settings(link, cause):
    app = visit(DESCENT, **link, rate="0.3")
    assert cause in verdict(app)
    assert address(app) == {name: [value] for name, value in (link | {"rate": "0.3"}).items()}


def test_a_test_file_is_scored_and_an_unknown_level_gets_a_reason():
    app = upload(visit(DESCENT, view="Validation"), "x,g,y\n1,a,1\n2,a,2\n3,b,13\n4,b,14\n5,a,5\n")
    app = upload(click(app, "Use all"), "g,x,y\na,7,10\nb,7,13\nc,7,1\n", "new.csv", new_rows=True)
    assert "2 rows answered, 1 not" in text(app)
    assert f"a typical miss is {((9 + 16) / 2) ** 0.5:.2f}" in text(app)
    assert "“g” is “c”, which no training row has" in text(app)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("sample", ["students", "penguins", "anscombe4"])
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
            assert (rate == -1) == ("Diverged: " in text(tab))


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"rule": "minibatch", "batch": "3", "draw": "4", "start_slope": "-2.5", "predict": "-1, 7"},
        {"momentum": "0.5", "scale": "false", "rate": "0.0001", "drop_lines": ["2", "9"]},
        *MODELS,
    ],
    ids=str,
)
def test_the_command_reproduces_the_page(cli, tmp_path, monkeypatch, link):
    app = visit(DESCENT, view="Export", **link)
    result = rerun_in_a_terminal(app, cli, tmp_path, monkeypatch)
    assert result["descent"]["verdict"].startswith(verdict(app))
    assert result["finding"] == figures(app)["Answer"].strip()
    assert all(concern["sentence"] in text(app) for concern in result["concerns"][:3])

    put(app, view="Analysis")
    rows = next(rows for shell, rows in views(app, "table") if "Coefficients" in shell)
    cells = [re.findall("<td.*?>(.*?)</td>", row) for row in rows]
    exact = result["exact"]
    assert [row[0] for row in cells] == ["Intercept", *result["terms"]]
    shown = np.array([[cell.replace(",", "") for cell in row[1:3]] for row in cells], float).T
    assert shown[0] == pytest.approx([exact["intercept"], *exact["coefficients"]], rel=1e-3)
    if "penalty" not in link:
        assert shown[1] == pytest.approx(exact["standard_errors"], rel=1e-3)


def test_a_run_that_overflows_says_why_it_stops():
    assert "the first sweep overflows" in verdict(
        visit(DESCENT, rule="row", scale="false", rate="1")
    )


def test_folds_that_are_too_much_work_leave_their_controls_standing(monkeypatch):
    usual = figures(visit(DESCENT, degree="4", penalty="1"))
    monkeypatch.setattr(limits, "MEMORY_BYTES", 100_000)
    app = visit(DESCENT, degree="4", penalty="1", view="Validation", leave_one_out="true")
    assert "Until then, 10 folds are used." in text(app) and figures(app) == usual
    assert "Until then" not in text(app.toggle(key="leave_one_out").set_value(False).run())
