import pytest

from regression.analysis.samples import CLASS_SAMPLES
from regression.explain.classifying.workings import workings
from regression.tables import select_classes
from regression.validation.loop import validate
from regression.validation.plan import Plan


@pytest.mark.parametrize("intercept", [True, False])
def test_the_workings_agree_with_the_pass(intercept):
    data = select_classes(CLASS_SAMPLES["iris"].table)
    result = validate(data.labelled, Plan("rounded", intercept=intercept))
    sentence, sheets = workings(result, 1)
    assert "agrees" in sentence
    *_, textbook, used = sheets[-1].fields
    assert textbook.values == pytest.approx(used.values)
