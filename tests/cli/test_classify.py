import re

import numpy as np
import pytest
import statsmodels.api as sm

from tests.classify.test_classifiers import clouds


def test_classify_opens_on_iris(cli):
    result = cli("classify", "--predict", "6.8,3.2,5.9,2.3")
    assert (result["label"], result["method"], result["rows_used"]) == ("species", "rounded", 150)
    assert [(p["train_rows"], p["test_rows"]) for p in result["passes"]] == [(108, 42)] * 2
    assert result["predictions"][0]["class"] == "Iris-virginica"
    assert result["predictions"][0]["score"] == pytest.approx(2.04756647)


def test_classify_prints_rows_for_a_few_passes_or_on_request(cli):
    def rows(*words):
        return len(
            re.findall(
                r"line \d+: Iris-\w+ \(.+\), Iris-\w+ \(\d\), ", cli("classify", *words, text=True)
            )
        )

    assert (rows(), rows("--passes", 9), rows("--passes", 9, "--rows")) == (84, 0, 378)
    assert "Average absolute error" in cli("classify", text=True)


@pytest.mark.parametrize(
    ("flower", "given"), [("7.9,4.4,1.0,0.1", "setosa"), ("59,30,42,15", "virginica")]
)
def test_a_strange_flower_is_flagged_before_its_class(cli, flower, given):
    last = cli("classify", "--predict", flower, text=True).splitlines()[-1]
    assert last.index("Far outside the data: it resembles no flower") < last.index(given)


def test_logistic_reports_its_model_and_auc(cli):
    X, labels = clouds(120, 2, 2)
    rows = (f"{a},{b},{'ny'[label]}" for (a, b), label in zip(X, labels, strict=True))
    file = "\n".join(["a,b,class", *rows])
    result = cli("classify", "--method", "logistic", "--product", "a", "b", file=file)
    expected = sm.Logit(labels, sm.add_constant(np.c_[X, X.prod(axis=1)])).fit(disp=0)
    assert result["terms"] == ["a", "b", "a × b"]
    assert result["model"]["coefficients"] == pytest.approx(expected.params[1:])
    assert result["model"]["standard_errors"] == pytest.approx(expected.bse)
    assert result["long_run"]["splits"] >= 100
    assert 0.5 < result["auc"] <= 1

    usual, low = (
        cli("classify", "--positive", "n", *t, file=file) for t in ([], ["--threshold=.1"])
    )
    assert low["classes"] == ["y", "n"]
    assert low["recall"][1] > usual["recall"][1]
