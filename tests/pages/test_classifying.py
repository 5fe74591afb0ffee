"""The classification page."""

import re

import pytest

from pages.ui.frame import CLASSES
from regression.analysis.samples import CLASS_SAMPLES
from tests.classify.test_classifiers import clouds
from tests.files import as_csv, iris_with, sample_rows
from tests.pages.driving import (
    click,
    every_tab,
    figures,
    fill,
    rerun_in_a_terminal,
    sound,
    text,
    upload,
    verdict,
    visit,
)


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
    fill(app, "sepal length (cm)", "59")
    assert "resembles no flower" in app.warning[0].value
    sound(app.pills("example").set_value("Iris-versicolor").run())
    assert "Iris-versicolor (score" in text(app)
    assert not app.warning
    assert app.selectbox("actual").value is None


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


def test_bad_settings_lose_neither_upload_nor_controls():
    app = upload(visit(CLASSES), iris_with("abc"))
    sound(app.selectbox("label").set_value("sepal length (cm)").run())
    sound(app.multiselect("features").set_value([]).run())
    assert "No feature is chosen" in app.error[0].value
    app.selectbox("label").set_value("species").run()
    assert "right on unseen rows" in verdict(
        app.multiselect("features").select("sepal length (cm)").run()
    )


def test_a_file_of_specimens_is_labelled():
    app = upload(
        visit(CLASSES, tab="Label a file"), as_csv(sample_rows("iris")[::50]), new_rows=True
    )
    assert re.findall(r"\d (Iris-\w+) -?\d\.\d{3} ", text(app).split("Labelled specimens")[1]) == [
        *("Iris-setosa", "Iris-versicolor", "Iris-virginica")
    ]


def test_the_classify_command_reproduces_the_page(cli, tmp_path, monkeypatch):
    name, content = "-it's $(mine).csv", iris_with(["-a b", "it's", "$x"], "-width; rm")
    (tmp_path / name).write_text(content)
    app = upload(visit(CLASSES, passes="7", split="0.6", seed="3", tab="Export"), content, name)
    app.selectbox("method").set_value("rounded").run()
    app.multiselect("order").select("it's").run().toggle("intercept").set_value(False).run()
    result = rerun_in_a_terminal(app, cli, tmp_path, monkeypatch)
    assert f"{result['accuracy']:.1%}" == figures(app)["Mean accuracy"]
    assert f"(score {result['predictions'][0]['score']:.3f}" in text(app)
