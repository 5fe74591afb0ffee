import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from regression import InputError, Terms, fit_least_squares


def table(seed=0, rows=120):
    rng = np.random.default_rng(seed)
    day = pd.Timestamp(2020, 1, 1) + pd.to_timedelta(rng.integers(1500, size=rows), "D")
    frame = pd.DataFrame(
        {
            "a": rng.uniform(1, 9, rows),
            "b": rng.lognormal(2, 0.5, rows),
            "shop": rng.choice(["west", "east", "north"], rows),
            "member": rng.random(rows) < 0.4,
            "code": rng.choice([2, 9, 10], rows),
            "day": day,
            "days": (day - pd.Timestamp(1970, 1, 1)).days,
            "month": day.month,
        }
    )
    return frame.assign(y=np.exp(rng.normal(size=rows) / 3) * (frame.a + frame.b))


MODELS = [
    (["shop", "member", "a"], Terms(), "y ~ shop + member + a"),
    (["a", "b"], Terms(2), "y ~ a + b + I(a**2) + I(a*b) + I(b**2)"),
    (["a", "b"], Terms(powers={"b": 3}), "y ~ a + b + I(b**2) + I(b**3)"),
    (["shop", "a"], Terms(products=[("a", "shop")]), "y ~ shop * a"),
    (["shop", "member"], Terms(products=[("shop", "member")]), "y ~ shop * member"),
    (["code", "b"], Terms(categories=["code"], logs=["b"]), "y ~ C(code) + np.log(b)"),
    (["b"], Terms(2, logs=["b", "y"]), "np.log(y) ~ np.log(b) + I(np.log(b)**2)"),
    (["shop"], Terms(references={"shop": "west"}), "y ~ C(shop, Treatment('west'))"),
    (["day"], Terms(seasons=["day"]), "y ~ days + C(month)"),
]


@pytest.mark.parametrize(("columns", "terms", "formula"), MODELS, ids=[m[2] for m in MODELS])
@pytest.mark.parametrize("seed", range(3))
def test_models_agree_with_statsmodels(columns, terms, formula, seed):
    frame, new = table(seed), table(seed + 9, 20)
    fit = fit_least_squares(frame[columns], frame.y, terms=terms)
    peer = smf.ols(formula, frame).fit()
    ours, theirs = np.argsort(fit.theta), np.argsort(peer.params.to_numpy())
    assert_allclose(fit.theta[ours], peer.params.iloc[theirs], rtol=1e-7)
    assert_allclose(fit.standard_errors[ours], peer.bse.iloc[theirs], rtol=1e-7)
    assert_allclose([fit.r_squared, fit.f_statistic], [peer.rsquared, peer.fvalue])
    back, expected = np.exp if "y" in terms.logs else np.asarray, peer.get_prediction(new)
    assert_allclose(fit.predict(new), back(expected.predicted_mean))
    assert_allclose(fit.prediction_intervals(new), back(expected.conf_int(obs=True)))


@given(seed=st.integers(0, 99), degree=st.integers(1, 6), penalty=st.sampled_from([0.01, 1, 50]))
def test_a_penalty_is_on_the_standardised_raw_powers(seed, degree, penalty):
    frame = table(seed, 25)
    X, y = frame[["a", "b"]], frame.y
    powers = PolynomialFeatures(degree, include_bias=False)
    peer = make_pipeline(powers, StandardScaler(), Ridge(penalty, solver="svd")).fit(X, y)
    fit = fit_least_squares(X, y, terms=Terms(degree), penalty=penalty)
    assert_allclose(fit.coefficients, peer[2].coef_ / peer[1].scale_, rtol=1e-6)


def test_degree_15_of_years_keeps_its_digits():
    x, y = np.arange(1950.0, 2020), np.random.default_rng(0).normal(size=70)
    expected = np.polynomial.Legendre.fit(x, y, 15)(x)
    assert_allclose(fit_least_squares(x, y, terms=Terms(15)).predict(x), expected, atol=1e-9)


def test_terms_are_named_and_a_flag_gets_no_square():
    frame = table().assign(flag=lambda frame: frame.member * 1)
    terms = Terms(2, logs=["a"], categories=["code"])
    assert fit_least_squares(frame[["a", "flag", "code"]], frame.y, terms=terms).terms == [
        *("log(a)", "flag", "code: 9", "code: 10", "log(a)²", "log(a) × flag")
    ]


@pytest.mark.parametrize(
    ("columns", "terms", "cause"),
    [
        (["zero"], {"logs": ["zero"]}, "“zero” is 0 in row 1"),
        (["a"], {"categories": ["a"]}, "a category may have 50"),
        (["code"], {"degree": 3}, "3 different values, which cannot support degree 3"),
        (["a", "b", "days"], {"degree": 9}, "cannot support degree 9"),
        (["a", "b", "days", "month"], {"degree": 15}, "more than 500 terms"),
        (["a"], {"degree": 16}, "from 1 to 15"),
        (["shop"], {"degree": 2}, "needs a column of numbers"),
        (["shop"], {"logs": ["shop"]}, "is a category"),
        (["shop"], {"references": {"shop": "south"}}, "no level “south”"),
        (["a"], {"seasons": ["a"]}, "holds no dates"),
        (["a"], {"products": [("a", "b")]}, "A term needs “b”"),
        (["a"], {"powers": ["a"]}, "list of pairs"),
    ],
)
def test_refusals(columns, terms, cause):
    frame = table().assign(zero=np.arange(120))
    with pytest.raises(InputError, match=cause):
        fit_least_squares(frame[columns], frame.y, terms=Terms(**terms))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"shop": "south"}, "“south”, which no"),
        ({"code": 3}, "“3”, which no"),
        ({"a": 0}, "no log"),
    ],
)
def test_a_new_row_that_can_have_no_answer_gets_the_reason(change, cause):
    frame, terms = table(), Terms(logs=["a"], categories=["code"])
    fit = fit_least_squares(frame[["a", "shop", "code"]], frame.y, terms=terms)
    with pytest.raises(InputError, match=cause):
        fit.predict(frame.assign(**change))
