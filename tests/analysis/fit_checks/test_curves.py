import numpy as np
import pytest

from tests.analysis.fit_checks.analyst import Study
from tests.analysis.fit_checks.calibration import codes, line, several


@pytest.fixture
def rng():
    return np.random.default_rng(2)


def remedy(table, **settings):
    study = Study(table, **settings)
    assert study.kinds == ["curve"]
    assert study.following("curve").kinds == []
    return study["curve"].remedy.settings


def test_the_right_term_is_offered(rng):
    x = rng.uniform(0.2, 10, 200)
    assert remedy(line(rng, 200, x, lambda x: 30 * np.log(x))) == {"logs": ("x",)}
    assert remedy(line(rng, 200, x, lambda x: (x - 5) ** 3)) == {"degree": 3}
    assert remedy({"x": x, "y": np.exp(x / 2 + rng.normal(0, 0.001, 200))}) == {"logs": ("y",)}
    assert remedy(codes(rng, 100)) == {"categories": ("x",)}


def test_a_remedy_keeps_the_other_terms(rng):
    table = several(rng, 200, lambda a, b: 3 * b**2 + a**2)
    assert remedy(table, powers=(("a", 2),)) == {"powers": (("a", 2), ("b", 2))}


def test_two_curves_are_mended_at_once(rng):
    table = several(rng, 200, lambda a, b: 3 * b**2 + a**2)
    assert dict(remedy(table)["powers"]) == {"a": 2, "b": 2}
    assert "“a” and “b”" in Study(table)["curve"].sentence


def test_one_bend_among_many_inputs(rng):
    table = {f"x{j}": rng.normal(size=300) for j in range(20)}
    table["y"] = sum(table.values()) + table["x13"] ** 2 + rng.normal(size=300)
    assert remedy(table) == {"powers": (("x13", 2),)}


def test_a_yearly_pattern_gets_the_month(rng):
    months = np.arange("2015-01", "2021-01", dtype="datetime64[M]")
    y = np.arange(72) / 9 + np.tile(rng.normal(0, 4, 12), 6) + rng.normal(size=72)
    assert remedy({"day": months.astype("datetime64[D]"), "y": y}) == {"seasons": ("day",)}


@pytest.mark.parametrize("shape", [np.log, np.sqrt, np.square, np.reciprocal, lambda x: 1.05**x])
def test_an_exact_curve_is_blamed_on_no_row_and_no_drift(shape):
    x = np.arange(1.0, 101)
    assert remedy({"x": x, "y": shape(x)})


def test_a_log_is_offered_only_if_every_row_has_one(rng):
    table = line(rng, 20_000, shape=lambda x: 50 * np.log(x))
    table["x"][12_345], table["y"][12_345] = 0, 0
    assert "logs" not in Study(table)["curve"].remedy.settings


def test_a_penalty_makes_no_curve_and_hides_none(rng):
    assert Study(line(rng, 100), penalty=500, degree=6).kinds == []
    assert remedy(line(rng, 100, shape=lambda x: (x - 5) ** 2 * 3), penalty=0.01) == {"degree": 2}


def test_a_mix_of_groups_is_put_down_to_their_column(rng):
    kind = rng.integers(0, 3, 300)
    x = 4 * kind + rng.normal(size=300)
    table = {"x": x, "y": x + np.array([0, 9, 0])[kind] + rng.normal(size=300)}
    study = Study({**table, "kind": np.array(list("klm"))[kind]}, x=["x"])
    assert "curve" in Study(table).kinds
    assert "curve" not in study.kinds
    assert study.following("unused_columns").kinds == []
