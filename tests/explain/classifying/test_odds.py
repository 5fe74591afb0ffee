import numpy as np
import statsmodels.api as sm
from numpy.testing import assert_allclose

from regression.explain.classifying import odds, validation
from regression.linear.terms import Terms
from tests.analysis.test_classification import classify
from tests.classify.test_classifiers import clouds


def test_each_odds_ratio_is_read_in_a_step_that_suits_its_column():
    rng = np.random.default_rng(0)
    X = rng.uniform(0, [5, 5000, 0.05], (400, 3))
    y = rng.logistic(size=400) < X @ [0.8, -0.001, 50] - 1
    peer = sm.Logit(y, sm.add_constant(X)).fit(disp=0)
    said = odds.sentences(classify(X, y, "logistic"))
    for j, (words, step) in enumerate([("unit", 1), ("1,000", 1000), ("0.01", 0.01)]):
        ratio, low, high = np.exp(step * np.r_[peer.params[j + 1], peer.conf_int()[j + 1]])
        assert said[j] == (
            f"Each extra {words} of “m{j}” multiplies the odds of “kind” being “cTrue” by "
            f"{ratio:.3g} ({low:.3g} to {high:.3g})."
        )


def test_many_classes_are_each_held_against_the_first():
    X, labels = clouds(300, 2, 3)
    peer = sm.MNLogit(labels, sm.add_constant(X)).fit(disp=0)
    table = {f.name: f.values for f in odds.coefficients(classify(X, labels, "logistic")).fields}
    assert table["Class"].tolist() == ["c1"] * 3 + ["c2"] * 3
    assert_allclose(table["Coefficient"], peer.params.T.ravel(), rtol=1e-5)
    assert_allclose(table["p-value"], peer.pvalues.T.ravel(), rtol=1e-3)


def test_a_bent_input_has_no_ratio_and_a_penalty_no_intervals():
    study = classify(*clouds(200, 2, 2), "logistic", terms=Terms(powers=(("m0", 2),)), penalty=1)
    [said] = odds.sentences(study)
    assert "“m1”" in said and "(" not in said
    assert "p-value" not in [field.name for field in odds.coefficients(study).fields]


def test_shrinkage_is_told_and_the_error_is_shown_once():
    study = classify(*clouds(17, 10, 2))
    assert "25.0% on all rows" in odds.shrinkage(study)
    assert odds.shrinkage(classify(*clouds(200, 3, 2))) is None
    assert sum("error" in field.name for field in validation.passes(study).fields) == 1
