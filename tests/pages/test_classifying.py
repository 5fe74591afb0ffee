"""The classification page."""

import re

import numpy as np
import pytest

from pages.ui import later
from pages.ui.frame import CLASSES
from regression.analysis import classification
from regression.classify.methods import METHODS
from tests.classify.test_classifiers import clouds
from tests.files import HOSTILE_CLASSES, as_csv, iris_with, sample_rows
from tests.pages.driving import (
    click,
    comes_back,
    every_tab,
    fields,
    figures,
    fill,
    put,
    rerun_in_a_terminal,
    slide,
    slider,
    sound,
    text,
    upload,
    verdict,
    views,
    visit,
)


def test_classification_opens_on_iris():
    app = visit(CLASSES)
    assert "2 shuffled passes" in verdict(app) and "Over 1,000 splits" in verdict(app)
    assert app.selectbox("method").value == "rounded"
    assert len(fields(app)) == 4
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
    fill(app, "sepal length (cm)", "59")
    assert "resembles no flower" in app.warning[0].value
    sound(app.pills("example").set_value("Iris-versicolor").run())
    assert "Iris-versicolor (score" in text(app)
    assert not app.warning
    assert app.selectbox("actual").value is None


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("sample", ["iris", "loans"])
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
    assert "2 stratified passes" in figures(app)["Answer"]
    assert app.selectbox("method").value == "lda"
    for tab in every_tab(app, CLASSES):
        assert not tab.error
        assert "flower" not in text(tab) + tab.header[0].value


def test_bad_settings_lose_neither_upload_nor_controls():
    app = upload(visit(CLASSES), iris_with("abc"))
    sound(app.selectbox("label").set_value("sepal length (cm)").run())
    sound(app.multiselect("features").set_value([]).run())
    assert "No feature is chosen" in app.info[0].value
    assert not app.main.expander  # the file was read well, so its panel is not thrown open
    app.selectbox("label").set_value("species").run()
    assert "right on unseen rows" in verdict(
        app.multiselect("features").select("sepal length (cm)").run()
    )


def test_a_file_of_specimens_is_labelled():
    app = upload(
        visit(CLASSES, tab="Label a file"), as_csv(sample_rows("iris")[::50]), new_rows=True
    )
    assert re.findall(r"\d (Iris-\w+) -?\d\.\d{3} ", text(app).split("Labelled rows")[1]) == [
        *("Iris-setosa", "Iris-versicolor", "Iris-virginica")
    ]


def test_the_classify_command_reproduces_the_page(cli, tmp_path, monkeypatch):
    name, content = "-it's $(mine).csv", iris_with(["-a b", "it's", "$x"], "-width; rm")
    (tmp_path / name).write_text(content)
    app = upload(visit(CLASSES, passes="7", split="0.6", seed="3", tab="Export"), content, name)
    app.selectbox("method").set_value("rounded").run()
    app.multiselect("order").select("it's").run().toggle("intercept").set_value(False).run()
    result = rerun_in_a_terminal(app, cli, tmp_path, monkeypatch)
    assert result["finding"] in figures(app)["Answer"]
    assert f"(score {result['predictions'][0]['score']:.3f}" in text(app)


def patients():
    """Three visits each, with a category, a date and two classes."""
    rng = np.random.default_rng(0)
    rows = [["patient_id", "dose", "ward, wing", "seen", "outcome"]]
    for k in range(240):
        dose, ward = round(rng.uniform(1, 9), 2), ["east, 1", "west", "north"][rng.integers(3)]
        ill = rng.logistic() < dose - 5 + (ward == "west")
        day = np.datetime64("2024-01-01") + rng.integers(300)
        rows.append([f"P{k // 3}", dose, ward, str(day), "ill" if ill else "well"])
    return as_csv(rows)


@pytest.mark.parametrize("group", [None, "", "patient_id"])
def test_the_command_carries_terms_threshold_groups_and_rows(group, cli, tmp_path, monkeypatch):
    (tmp_path / "mine.csv").write_text(patients())
    app = upload(visit(CLASSES, tab="Export", scheme="k-fold"), patients())
    chosen = {"logs": ("dose",), "references": (("ward, wing", "west"),), "drop_lines": (5,)}
    put(app, method="logistic", threshold=0.3, positive="ill", penalty=0.5, group=group, **chosen)
    fill(app, "ward, wing", "east, 1")
    result = rerun_in_a_terminal(app, cli, tmp_path, monkeypatch)
    assert (result["rows_used"], result["threshold"], result["classes"][1]) == (239, 0.3, "ill")
    assert ("split by “patient_id”" in result["finding"]) == (group != "")
    assert result["finding"] in text(app)
    assert f"the mean is {result['long_run']['accuracy']:.1%}" in text(app)
    assert f"AUC {result['auc']:.3f}" in text(app)
    assert result["predictions"][0]["x"][1] == "east, 1"
    assert f"ill: {result['predictions'][0]['probabilities'][1]:.1%}" in text(app)
    assert all(concern["sentence"] in text(app) for concern in result["concerns"])


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("features", [("dose",), ("ward, wing",), ("seen", "ward, wing")], ids=str)
def test_every_kind_of_feature_can_be_an_axis(method, features):
    app = put(upload(visit(CLASSES), patients()), method=method, features=features)
    assert bool(views(app, "player")) == (method == "logistic")
    for tab in every_tab(app, CLASSES):
        assert not tab.error


def test_the_threshold_moves_the_figures_and_refits_nothing(monkeypatch):
    app = visit(CLASSES, table="loans", method="logistic")
    counts = r"(AUC \S+) .* no (\d+) (\d+) \S+% \S+% yes (\d+) (\d+) "
    auc, *before = re.search(counts, text(app)).groups()
    film = views(app, "player")
    for name in ("fit_all", "validate", "opinions.second"):
        monkeypatch.setattr(f"regression.analysis.classification.{name}", pytest.fail)
    same, *after = re.search(
        counts, text(fill(slide(app, "threshold", 0.1), "debt", "30"))
    ).groups()
    assert int(after[3]) > int(before[3]) and int(after[1]) > int(before[1])
    assert (same, views(app, "player")) == (auc, film)


def test_a_rare_class_has_a_remedy_that_works():
    app = click(visit(CLASSES, table="loans"), "Use a threshold")
    assert slider(app, "threshold")["value"] < 0.5
    assert "accuracy hides that" not in text(app)


def test_advice_brings_descent_to_the_optimum():
    app = visit(CLASSES, table="kiln", method="logistic", degree="2", rate="100")
    assert verdict(app).startswith("Diverged")
    assert verdict(click(app, "Use a learning rate")).startswith("Converged")


def test_the_passes_show_before_a_slow_long_run(monkeypatch):
    app = visit(CLASSES)
    monkeypatch.setattr(later, "QUICK", 0)
    monkeypatch.setattr(later, "MODEST", 0)
    monkeypatch.setattr(later, "wait", lambda *_: None)
    monkeypatch.setattr(later._Job, "start", lambda *_: None)
    assert "1 75 75" in text(slide(app, "split", 0.5))
    assert comes_back(app) and "Checked for" not in text(app)
    monkeypatch.undo()
    assert "Over 1,000 splits" in verdict(app.run())


def test_slow_passes_follow_the_first_when_the_slider_rests(monkeypatch):
    monkeypatch.setattr(classification, "MOMENT", 0)
    app = slide(visit(CLASSES, passes="5"), "split", 0.5)
    first = figures(visit(CLASSES, passes="1", split="0.5"))["Answer"].partition(" Over")[0]
    assert f"{first} Still to come: 4 passes." in verdict(app)
    assert comes_back(app)
    assert figures(app.run()) == figures(visit(CLASSES, passes="5", split="0.5"))
    assert not comes_back(app)


@pytest.mark.parametrize("tab", ["Rows", "Workings"])
def test_a_pass_without_a_class_says_so(tab):
    app = visit(CLASSES, split="0.05", seed="1", tab=tab)
    said = text(app) + text(put(app, **{"pass": 2}))
    assert re.search(r"has no training row of “Iris-\w+”.* It cuts the scores at [\d.]+\.", said)


def test_compare_keeps_the_class_order_under_lda():
    app = visit(CLASSES, method="lda", order="Iris-versicolor", tab="Compare")
    assert re.search(r"Rounded least squares 4\d.\d% .* Logistic regression 9", text(app))


def test_users_text_stays_text_under_logistic():
    app = put(upload(visit(CLASSES), iris_with(HOSTILE_CLASSES)), method="logistic")
    for tab in every_tab(app, CLASSES):
        assert "<img" not in "".join(element.proto.body for element in tab.get("html"))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "rows",
    [
        "a,kind 1,p 2,p 3,q 4,q",
        "a,b,kind 1,5,p 2,3,p 3,4,p 4,9,p 5,1,p 6,2,p 7,7,p 9,1,q",
        "a,b,kind "
        + " ".join(f"{'uv'[k % 2]},{'xyz'[k % 3]},{'pq'[k % 5 > 1]}" for k in range(30)),
        "a,b,kind " + " ".join(f"{1e15 + k * 7 % 30},{k % 7}e-9,{'pqr'[k % 3]}" for k in range(30)),
    ],
    ids=["four rows", "a class of one row", "only categories", "huge and tiny"],
)
def test_awkward_tables(rows, method):
    app = upload(visit(CLASSES), rows.replace(" ", "\n"))
    for tab in every_tab(put(app, label="kind", method=method), CLASSES):
        assert "right on unseen rows" in text(tab)
        assert not tab.error


@pytest.mark.parametrize(("features", "unfolded"), [(3, True), (30, False)])
def test_a_long_list_of_features_starts_folded(features, unfolded):
    X = np.random.default_rng(0).normal(size=(80, features)).round(2)
    lines = [",".join([*(f"f{j}" for j in range(features)), "label"])]
    lines += [",".join([*map(str, row), "ab"[k % 2]]) for k, row in enumerate(X)]
    app = upload(visit(CLASSES), "\n".join(lines))
    [columns] = [box for box in app.sidebar.expander if box.label == "Columns"]
    assert columns.proto.expanded == unfolded
