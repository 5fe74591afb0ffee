"""Both pages through Streamlit's AppTest, which runs everything but the JavaScript."""

import base64
import json
import re
import shlex
from html import unescape

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from pages.ui import uploads
from pages.ui.classifying import tabs as classifying_tabs
from pages.ui.fitting import tabs as fitting_tabs
from pages.ui.frame import CLASSES, DESCENT
from pages.ui.home import EXPERIMENTS
from regression.analysis.samples import CLASS_SAMPLES, FIT_SAMPLES
from regression.descent.rules import RULES
from tests.classify.test_classifiers import clouds
from tests.files import as_csv, iris_with, sample_rows
from tests.live import ROOT
from tests.tables.test_reading import workbook

TABS = {DESCENT: ("view", fitting_tabs.NAMES), CLASSES: ("tab", classifying_tabs.NAMES)}


def visit(page, **settings):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).switch_page(page)
    app.query_params.update(settings)
    return sound(app.run())


def views(app, name):
    """What each chart, table or player was sent."""
    protos = [view.proto for view in app.get("bidi_component") if view.proto.component_name == name]
    return [json.loads(json.loads(proto.json), parse_constant=pytest.fail) for proto in protos]


def text(app):
    html = [
        element.proto.body for element in app.get("html") if "<style>" not in element.proto.body
    ]
    html += [shell + "".join(rows) for shell, rows in views(app, "table")]
    others = [*app.success, *app.info, *app.warning, *app.error, *app.code]
    words = [unescape(re.sub("<[^>]+>", " ", " ".join(html))), *(other.value for other in others)]
    return " ".join(" ".join(words).split())


def sound(app):
    """No exception, no nan or inf in the words, and only finite ranges in the pictures."""
    assert not app.exception
    assert not re.search(r"\b(nan|inf|None)\b", text(app))
    panels = views(app, "chart")
    for film in views(app, "player"):
        assert not re.search(r"\b(nan|inf)\b", str(film["readouts"]))
        panels += film["panels"]
    for panel in panels:
        json.loads(panel["figure"], parse_constant=pytest.fail)
    return app


def verdict(app):
    boxes = (box.value for box in app.main if box.type in ("success", "info", "warning", "error"))
    return next(boxes).split("  \n")[0]


def figures(app):
    html = "".join(element.proto.body for element in app.get("html"))
    return dict(re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", html))


def upload(app, content, name="mine.csv", index=0):
    data = content.encode() if isinstance(content, str) else content
    widget = app.sidebar.file_uploader[0] if index == 0 else app.main.file_uploader[0]
    return sound(widget.set_value((name, data, "text/csv")).run())


def click(app, label):
    return sound(next(button for button in app.button if label in button.label).click().run())


def every_tab(app, page):
    key, names = TABS[page]
    for name in names:
        app.session_state[key] = name
        yield sound(app.run())


def test_home():
    app = sound(AppTest.from_file(ROOT / "app.py", default_timeout=60).run())
    assert [box.label for box in app.expander] == ["Answer"] * len(EXPERIMENTS)


def test_descent_opens_converged_and_the_classic_recipe_stalls():
    app = visit(DESCENT)
    assert (app.select_slider("rate").value, app.select_slider("iterations").value) == (0.1, 100)
    assert verdict(app).startswith("Converged")
    assert app.text_input("predict").value == "100, 88, 76, 64, 52, 40, 28"
    assert verdict(click(app, "Classic recipe")).startswith("Not finished")
    assert verdict(click(app, "Reset")).startswith("Converged")


def test_the_player_ends_where_the_run_does():
    [film] = views(visit(DESCENT), "player")
    hours, score = np.array(sample_rows("students")[1:], float).T
    slope, intercept = np.polyfit(hours, score, 1)
    assert film["readouts"][-1][1] == f"score = {intercept:.4g} + {slope:.4g} × hours"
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


def test_a_corrected_file_keeps_its_columns():
    file = "a,b,y\n1,5,2\n2,3,4\n3,8,7\n4,1,{}\n".format
    app = upload(visit(DESCENT), file(8))
    app.multiselect("own_x").select("b").run()
    assert upload(app, file(9)).multiselect("own_x").value == ["a", "b"]


def test_the_player_waits_on_a_line_fitted_by_hand():
    app = visit(DESCENT).number_input("start_slope").set_value(0.9).run()
    assert views(app, "player")[0]["waits"]
    assert not views(app.select_slider("rate").set_value(0.2).run(), "player")[0]["waits"]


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
        app.toggle("scale").set_value(scale)
        app.select_slider("rate").set_value(float(app.select_slider("rate").options[rate]))
        app.select_slider("iterations").set_value(count)
        if rule == "minibatch":
            app.slider("batch").set_value(int(app.slider("batch").max) if turn % 3 == 1 else 1)
        app.number_input("start_slope").set_value([0, -1e6, 1e6][turn % 3])
        for tab in every_tab(app, DESCENT):
            assert (rate == -1) == verdict(tab).startswith("Diverged")


def test_classification_opens_on_iris():
    app = visit(CLASSES)
    assert "(rounded, 2 shuffled passes); over 1,000 splits" in verdict(app)
    assert "1 108 42" in text(app)
    assert "Iris-virginica (score 2.048" in text(app)
    before = text(app)
    assert text(click(app, "Reshuffle")) != before


def test_classifying_a_flower():
    app = visit(
        CLASSES, petal_length="1.4", petal_width="0.2", sepal_length="5", actual="Iris-setosa"
    )
    assert "Iris-setosa (score" in text(app)
    assert "Right: it is Iris-setosa" in text(app)
    sound(app.number_input("sepal_length").set_value(59).run())
    assert "resembles no flower" in app.warning[0].value
    sound(app.pills("example").set_value("Iris-versicolor").run())
    assert "Iris-versicolor (score" in text(app)
    assert not app.warning


@pytest.mark.parametrize("method", ["rounded", "lda"])
@pytest.mark.parametrize("sample", CLASS_SAMPLES)
@pytest.mark.parametrize(
    "settings",
    [
        {"passes": "1", "split": "0.05", "stratify": "false"},
        {"passes": "1000", "split": "0.95", "stratify": "true", "intercept": "false"},
        {"scheme": "k-fold", "folds": "2"},
        {"scheme": "k-fold", "folds": "20", "seed": "4294967295"},
        {"scheme": "leave-one-out"},
    ],
    ids=str,
)
def test_every_end_of_every_classification_control(sample, method, settings):
    for tab in every_tab(visit(CLASSES, table=sample, method=method, **settings), CLASSES):
        assert not tab.error


@pytest.mark.parametrize(("rows", "columns", "classes"), [(600, 3, 50), (20, 60, 2), (30, 1, 3)])
def test_any_labelled_table(rows, columns, classes):
    X, labels = clouds(rows, columns, classes, apart=3)
    header = [*(f"m{j}" for j in range(columns)), "wine"]
    app = upload(
        visit(CLASSES), as_csv([header, *([*x, f"c{k}"] for x, k in zip(X, labels, strict=True))])
    )
    assert "(lda, 2 stratified passes)" in verdict(app)
    for tab in every_tab(app, CLASSES):
        assert not tab.error
        assert "flower" not in text(tab) + tab.header[0].value


def test_an_upload_is_read_once_and_survives_a_page_switch(monkeypatch):
    reads, read = [], uploads.read_table
    monkeypatch.setattr(uploads, "read_table", lambda *a, **k: reads.append(1) or read(*a, **k))
    app = upload(visit(DESCENT), "score,hours\n52,1\n61,2\n70,3\n")
    app.select_slider("own_iterations").set_value(5).run()
    before = text(app)
    assert text(app.switch_page(CLASSES).run().switch_page(DESCENT).run()) == before
    assert reads == [1]
    assert "hours" not in str(app.query_params)
    assert click(app, "Swap").selectbox("own_y").value == "hours"


def test_sessions_are_apart_and_one_changed_cell_counts():
    rows = [["x", "y"], *([i, 2 * i % 7] for i in range(60_000))]
    first = upload(visit(DESCENT), as_csv(rows))
    before = figures(first)
    assert figures(visit(DESCENT)) != before
    rows[31_234][1] = 5000
    assert figures(upload(first, as_csv(rows))) != before


@pytest.mark.parametrize("page", TABS)
@pytest.mark.parametrize("content", ["", "a,b\n", "%PDF-1.4", "a\n1\n2\n", "a,b\n1,x\n"])
def test_a_refusal_leaves_the_page_usable(page, content):
    app = visit(page, rate="0.2", passes="5")
    before = verdict(app)
    assert len(upload(app, content).error) == 1
    assert verdict(click(app, "Use the sample")) == before
    assert click(app, "mine.csv").error


def test_bad_settings_lose_neither_upload_nor_controls():
    app = upload(visit(CLASSES), iris_with("abc"))
    sound(app.selectbox("own_label").set_value("sepal length (cm)").run())
    sound(app.multiselect("own_features").set_value([]).run())
    assert "No feature is chosen" in app.error[0].value
    assert "right on unseen rows" in verdict(app.selectbox("own_label").set_value("species").run())


def test_one_click_switches_an_unclear_decimal_mark():
    app = upload(visit(DESCENT), "x;y\n1,234;1\n2,468;2\n3,702;3\n")
    assert "1,234 was read as 1.234" in text(app)
    assert "was read as" not in text(click(app, "decimal mark is a point"))
    assert app.text_input("own_predict").value == "1851, 2468, 3085"


def test_sheet_picker():
    book = workbook(One=[["a", "b"], [1, 2], [2, 4]], Two=[["c", "d"], [1, 5], [2, 3]], Blank=[])
    app = upload(visit(DESCENT), book, "book.xlsx")
    for sheet, y in (("Blank", None), ("Two", "d")):
        sound(next(box for box in app.selectbox if box.label == "Sheet").set_value(sheet).run())
        assert app.selectbox("own_y").value == y if y else "is empty" in app.error[0].value


def test_a_file_of_specimens_is_labelled():
    app = upload(visit(CLASSES, tab="Label a file"), as_csv(sample_rows("iris")[::50]), index=1)
    assert re.findall(r"\d (Iris-\w+) -?\d\.\d{3} ", text(app).split("Labelled specimens")[1]) == [
        *("Iris-setosa", "Iris-versicolor", "Iris-virginica")
    ]


def test_broken_link_values_fall_back():
    broken = {
        "rate": "fast",
        "iterations": "-1",
        "x": "nothing",
        "rule": "adam",
        "start_slope": "nan",
    }
    assert text(visit(DESCENT, **broken, sample="x", view="y")) == text(visit(DESCENT))
    broken = {"passes": "0", "split": "7", "seed": "-1", "order": "cat", "sepal_length": "inf"}
    assert text(visit(CLASSES, **broken)) == text(visit(CLASSES))


def rerun_in_a_terminal(app, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, *words = shlex.split(app.code[0].value)
    assert name == "regression-lab"
    return cli(*words)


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


def test_the_classify_command_reproduces_the_page(cli, tmp_path, monkeypatch):
    name, content = "-it's $(mine).csv", iris_with(["-a b", "it's", "$x"], "-width; rm")
    (tmp_path / name).write_text(content)
    app = upload(visit(CLASSES, passes="7", split="0.6", seed="3", tab="Export"), content, name)
    app.segmented_control("own_method").set_value("rounded").run()
    app.multiselect("own_order").select("it's").run().toggle("own_intercept").set_value(False).run()
    result = rerun_in_a_terminal(app, cli, tmp_path, monkeypatch)
    assert f"{result['accuracy']:.1%}" == figures(app)["Mean accuracy"]
    assert f"(score {result['predictions'][0]['score']:.3f}" in text(app)
