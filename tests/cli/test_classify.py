import re

import pytest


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
