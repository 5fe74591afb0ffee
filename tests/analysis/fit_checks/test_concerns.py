import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.outliers_influence import variance_inflation_factor

from regression import InputError, validate_fit
from regression.analysis.samples import FIT_SAMPLES, HOME
from tests.analysis.fit_checks import calibration
from tests.analysis.fit_checks.analyst import Study
from tests.analysis.fit_checks.calibration import drifting, in_order_of, line, several


@pytest.fixture
def rng():
    return np.random.default_rng(3)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("students", None),
        ("anscombe1", None),
        ("anscombe2", "follows a curve in “x2”"),
        ("anscombe3", "Line 4 is an outlier"),
        ("anscombe4", "Line 9 alone decides the slope"),
    ],
)
def test_the_samples(name, words):
    sample = FIT_SAMPLES[name]
    study = Study(HOME / "data" / sample.file, x=sample.columns, y=sample.target)
    assert [words in concern.sentence for concern in study.concerns] == [True] * bool(words)


@pytest.mark.parametrize("folder", ["troubles", "courses"])
def test_the_reference_cases(cli, reference, folder):
    cases = json.loads((reference / folder / "cases.json").read_text(encoding="utf-8"))
    for case in (c for c in cases if (c["command"], c["area"]) == ("fit", "checks")):
        found = cli("fit", reference / folder / case["file"], *case["args"])["concerns"]
        kinds = {concern["kind"] for concern in found}
        assert set(case.get("raises", ())) <= kinds, case
        assert not set(case.get("silent", ())) & kinds, case


def test_departures_too_small_to_matter_stay_quiet(rng):
    rows = 200_000
    x, b = rng.uniform(-1, 1, rows), rng.normal(size=rows)
    y = x + 0.3 * x**2 + 0.1 * b + (1 + x / 10) * drifting(rng, rows, 0.1)
    assert Study({"x": x, "b": b, "y": y}, x=["x"]).kinds == []


# Scatter


def test_scatter_in_proportion_to_y_gets_a_log(rng):
    x = rng.uniform(0, 3, 300)
    study = Study({"x": x - 1, "y": np.exp(0.5 * x + rng.normal(0, 0.3, 300))})
    assert study["scatter"].remedy.settings == {"logs": ("y",)}
    assert study.following("scatter").kinds == []


def test_scatter_by_level_gets_robust_errors_and_a_note(rng):
    kind = np.repeat(["calm", "wild"], 200)
    study = Study({"kind": kind, "y": rng.normal(size=400) * np.repeat([1, 4], 200)})
    pattern = r"about (.*) times as wide where “kind” is “wild” as where it is “calm”"
    assert float(re.search(pattern, study["scatter"].sentence)[1]) == pytest.approx(4, rel=0.15)
    robust = study.following("scatter")
    assert (robust.kinds, robust.exact.robust) == ([], True)
    assert "one new row" in robust.notes[0]
    assert "uneven scatter" not in robust.checks


# Collinear inputs


def test_the_columns_and_their_inflation_are_named(rng):
    table = several(rng, 100)
    table["sum"] = table["a"] + 3 * table["c"] + rng.normal(0, 0.3, 100)
    study = Study(table, powers=(("sum", 2), ("a", 2)))
    A = np.column_stack([np.ones(100), study.data.X])
    vif = float(f"{variance_inflation_factor(A, 4):.2g}")
    assert study["collinear"].sentence.startswith(
        f"“sum” nearly follows from “a” and “c” (variance inflation {vif:.0f})"
    )
    assert "collinear" not in study.following("collinear").kinds


@pytest.mark.parametrize(
    ("column", "words"),
    [
        (lambda t: 2 * t["x"] + 1, "“new” follows exactly from “x”"),
        (lambda t: np.full(60, 7), "“new” is the same in every row"),
        (lambda t: np.where(t["kind"] == "k", "p", "q"), "“new: q” follows exactly from “kind”"),
    ],
)
def test_exact_dependence(rng, column, words):
    table = calibration.with_category(rng, 60)
    study = Study({**table, "new": column(table)})
    assert study["collinear"].sentence.startswith(words)
    assert study["collinear"].remedy.settings == {"x": ("x", "kind")}
    assert study.following("collinear").kinds == []


def test_more_coefficients_than_rows(rng):
    study = Study({name: rng.normal(size=3) for name in "abcdy"})
    assert study["collinear"].sentence == (
        "3 rows cannot fix 5 coefficients, so there is none for “c” and “d”."
    )
    assert study.following("collinear").kinds == []


def test_powers_products_and_levels_are_not_collinear(rng):
    table = line(rng, 200, rng.uniform(2000, 2010, 200))
    table["kind"] = np.array(["a"] * 3 + list(rng.choice(["b", "c"], 197)))
    assert Study(table, degree=4, products=(("x", "kind"),)).kinds == []


def test_one_remedy_deals_with_every_pair_and_so_does_a_penalty(rng):
    table = several(rng, 100)
    table |= {f"{name} again": table[name] + rng.normal(0, 0.01, 100) for name in "abc"}
    assert len(Study(table).following("collinear").data.names) == 3
    assert Study(table, penalty=1).kinds == []


# Neighbouring rows


def test_the_correlation_of_neighbours_is_measured(rng):
    x = rng.random(50_000)
    study = Study({"x": x, "y": x + drifting(rng, 50_000, 0.6)})
    said = re.search(r"correlation of (\S+)", study["serial"].sentence)[1]
    assert float(said) == pytest.approx(0.6, abs=0.04)


def test_a_walk_over_time_is_no_curve(rng):
    assert Study({"x": np.arange(150), "y": drifting(rng, 150, 1)}).kinds == ["serial"]


def test_sorting_is_not_drift(rng):
    table = line(rng, 200, rng.integers(1, 9, 200), noise=15)
    by_y = in_order_of("y", table)
    by_x_then_y = {k: v[np.lexsort([table["y"], table["x"]])] for k, v in table.items()}
    for study in (Study(by_y), Study(by_x_then_y)):
        assert study.kinds == []
        assert "neighbouring rows that move together" not in study.checks

    table = in_order_of("kind", calibration.with_category(rng, 200))
    assert Study(table, x=["x"]).kinds == ["unused_columns"]


# Unused columns


def test_the_gain_on_unseen_rows_is_that_of_the_remedy(rng):
    table = {**several(rng, 150), "noise": rng.normal(size=150)}
    study = Study(table, x=["b"])
    wider = study.following("unused_columns")
    assert (wider.data.names, wider.kinds) == (["b", "a", "c"], [])
    before, after = (validate_fit(s.data.X, s.data.y).r_squared for s in (study, wider))
    assert study["unused_columns"].sentence == (
        f"Adding “a” and “c” would raise R² on unseen rows from about {before:.2f} to {after:.2f}."
    )


def test_y_in_other_units_is_never_recommended(rng):
    table = several(rng, 100)
    table |= {"cents": (100 * table["y"]).round(), "log": np.log(table["y"])}
    assert Study(table, x=["b"])["unused_columns"].remedy.settings == {"x": ("b", "a", "c")}


def test_parts_that_add_up_to_y_come_with_a_warning(rng):
    a, b, x = rng.random((3, 100))
    study = Study({"x": x, "a": a, "b": b, "y": a + b}, x=["x"])
    assert "not worked out from them" in study["unused_columns"].sentence


def test_a_high_degree_does_not_spread_to_the_new_columns(rng):
    wider = Study(several(rng, 100), x=["b"], degree=6).following("unused_columns")
    assert len(wider.exact.terms) == 8


def test_gaps_in_a_spare_column_are_mentioned(rng):
    table = several(rng, 100)
    table["a"][:5] = np.nan
    assert "gaps" in Study(table, x=["b"])["unused_columns"].sentence


# What can be checked


def test_only_the_checks_made_are_claimed(rng):
    assert Study(line(rng, 4)).checks == []
    assert Study(line(rng, 10)).checks == ["outliers", "curves"]
    assert "curves" not in Study(line(rng, 50, np.arange(50) % 2)).checks
    assert Study(line(rng, 12), degree=15, penalty=1).checks == []
    assert len(Study(several(rng, 50), x=["a", "b"]).checks) == 6


def test_fits_that_can_say_nothing(rng):
    constant, tight = Study({"x": np.arange(30), "y": np.full(30, 0.1)}), Study(line(rng, 2))
    assert "never varies" in constant.notes[0]
    assert "fit perfectly" in tight.notes[0]
    assert constant.kinds == tight.kinds == constant.checks == tight.checks == []


@pytest.mark.parametrize("digits", [0, 2, 6, 20])
@pytest.mark.parametrize("slope", [1.8, 1.01, 10 / 3])
def test_a_perfect_fit_raises_nothing_however_it_is_rounded(slope, digits):
    x = np.arange(200.0)
    assert Study({"x": x, "y": (slope * x + 32).round(digits)}).kinds == []


@given(st.integers(0, 10**6))
def test_odd_tables_get_remedies_that_can_be_applied(seed):
    follow_every_remedy(seed)


def follow_every_remedy(seed):
    rng = np.random.default_rng(seed)
    rows = rng.choice([3, 5, 8, 14, 25, 60, 200])

    def column():
        return [
            rng.lognormal(0, 3, rows),
            rng.integers(0, rng.integers(2, 6), rows),
            1e9 + np.arange(rows),
            rng.normal(size=rows) * 10.0 ** rng.integers(-30, 30),
            (rng.random(rows) < 0.08) * rng.uniform(1, 9, rows),
            rng.uniform(1, 9, rows),
        ][rng.integers(6)]

    table = {"a": column(), "b": column(), "kind": rng.choice(list("kkkkkkkllm"), rows)}
    a = table["a"] / (np.abs(table["a"]).max() or 1)
    table["y"] = [column(), a**2, np.exp(3 * a) + column(), a + (table["kind"] == "l")][seed % 4]
    x = [["a"], ["a", "b"], ["a", "kind"], ["kind"], ["a", "b", "kind"]][seed % 5]
    options = {"degree": 3, "penalty": 1, "logs": ("y",), "products": ((x[0], x[-1]),)}
    if "kind" in x:
        options["references"] = (("kind", "m"),)
    try:
        study = Study(table, x=x, **{k: v for k, v in options.items() if rng.random() < 0.2})
    except InputError:
        return
    for concern in study.concerns:
        assert not re.search(r"\bnan\b|\binf\b|–", concern.sentence)
        if concern.remedy:
            Study(table, **{**study.settings, **concern.remedy.settings})
