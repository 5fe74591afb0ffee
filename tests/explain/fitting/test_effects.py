"""Each coefficient's sentence, against statsmodels."""

import numpy as np
import pytest
import statsmodels.formula.api as smf

from regression import Terms, read_table
from regression.analysis.fit import Fit
from regression.explain.fitting import effects
from regression.explain.fitting.tables import best_on
from regression.tables import select_fit
from regression.validation.curves import Curve
from tests.linear.test_terms import table

FRAME = table().assign(y=lambda f: f.y + 9 * (f.shop == "west") + f.days / 100 - 180)
TABLE = read_table(FRAME.to_csv(index=False).encode())


def said(columns, **terms):
    return effects.sentences(Fit(select_fit(TABLE, columns, "y"), Terms(**terms)))


def figures(formula, contrast):
    test = smf.ols(formula, FRAME).fit().t_test(np.array(contrast, float))
    return np.r_[test.effect, test.conf_int()[0]]


def test_an_amount_and_a_level():
    _, west, a = said(["shop", "a"])
    expected = (
        "“shop” being “west”, rather than “east”, goes with {:.1f} more “y” ({:.1f} to {:.1f})."
    )
    assert west == expected.format(*figures("y ~ shop + a", [0, 0, 1, 0]))
    expected = "Each extra unit of “a” goes with {:.1f} more “y” ({:.1f} to {:.1f})."
    assert a == expected.format(*figures("y ~ shop + a", [0, 0, 0, 1]))


def test_a_fall_is_given_as_less_and_an_interval_across_zero_as_chance():
    east, north = said(["shop"], references={"shop": "west"})
    estimate, low, high = -figures("y ~ C(shop, Treatment('west'))", [0, 1, 0])
    assert east.endswith(f"{estimate:.1f} less “y” ({high:.1f} to {low:.1f}).")
    assert "chance" not in north
    assert "could be chance" in said(["shop"])[0]


def test_logs_are_read_as_doublings_and_percentages_and_dates_by_the_year():
    change = 100 * np.expm1(figures("np.log(y) ~ np.log(b)", [0, np.log(2)]))
    expected = "Each doubling of “b” goes with {:.0f}% more “y” ({:.0f}% to {:.0f}%)."
    assert said(["b"], logs=["b", "y"]) == [expected.format(*change)]
    expected = "Each year later in “day” goes with {:.1f} more “y” ({:.1f} to {:.1f})."
    assert said(["day"]) == [expected.format(*figures("y ~ days", [0, 365.25]))]


def test_a_curve_is_read_from_one_quartile_to_the_other():
    low, high = np.quantile(FRAME.b, [0.25, 0.75], method="inverted_cdf")
    [sentence] = said(["b"], degree=2)
    change = figures("y ~ b + I(b**2)", [0, high - low, high**2 - low**2])
    assert sentence.endswith("{:.1f} more “y” ({:.1f} to {:.1f}).".format(*change))
    assert [float(sentence.split()[k]) for k in (3, 5)] == pytest.approx([low, high])


def test_a_lower_degree_that_is_as_good_is_named():
    mse = np.array([7.1, 7.2, 7.0]) ** 2
    said = best_on(Curve((1, 2, 3), mse, mse, 99, 3, 100, False), "degree")
    assert said.endswith("a typical miss of 7. Degree 1 is about as good, with 7.1.")
