import re

import numpy as np
import pytest
import statsmodels.api as sm

from regression.cli.program import main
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


def test_a_test_file_is_scored_and_an_unknown_level_gets_a_reason(cli, tmp_path):
    rows = [f"{k % 10 + k / 100},{'ab'[k % 3 == 0]},{'ny'[k % 10 > 4]}" for k in range(60)]
    (new := tmp_path / "new.csv").write_text("size,kind,ok\n1,a,n\n8,b,y\n9,a,n\n2,c,n\n900,a,y")
    words = ["classify", "--label=ok", "--test-file", new, "--predict-file", new]
    result = cli(*words, file="\n".join(["size,kind,ok", *rows]))
    assert result["test"] == {"rows": 3, "accuracy": 2 / 3, "confusion": [[1, 1], [0, 1]]}
    assert [row["class"] for row in result["file_predictions"]] == ["n", "y", "y", None, None]
    unknown, far = (row["note"] for row in result["file_predictions"][3:])
    assert "“c”, which no training row has" in unknown
    assert "far outside the data in “size”" in far


def test_the_answers_come_as_csv(cli, tmp_path, capsys):
    (new := tmp_path / "new.csv").write_text("debt,income\n45,30\n5,70\n")
    assert main(["classify", "--sample=loans", "--csv", f"--predict-file={new}"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(",")[1] for line in lines[1:]] == ['"yes"', '"no"']
