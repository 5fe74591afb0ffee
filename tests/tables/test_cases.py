"""The reference files' cases, each run through the command line."""

import json
import os
from functools import reduce
from pathlib import Path

import pytest

AREAS = {"reading", "core", "terms", "logistic", "checks"}


def cases(folder):
    if not (root := os.environ.get("REFERENCE_DATA")):
        return [pytest.param(None, id=folder)]  # the `reference` fixture skips it
    listed = json.loads((Path(root) / folder / "cases.json").read_text(encoding="utf-8"))
    return [
        pytest.param(
            case | {"file": f"{folder}/{case['file']}"}, id=f"{case['file']}: {case['about']}"
        )
        for case in listed
        if case.get("area", "reading") in AREAS
    ]


def value_at(result, path):
    return reduce(
        lambda part, key: part[int(key) if key.isdigit() else key], path.split("."), result
    )


def in_any_order(value):
    """A list with an entry for each term may come in any order."""
    flat = isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)
    return sorted(value) if flat else value


@pytest.mark.parametrize("case", cases("troubles") + cases("courses"))
def test_troubles_and_courses(reference, cli, case):
    words = [case["command"], reference / case["file"], *case["args"]]
    if "refused" in case:
        assert case["refused"] in cli(*words, refused=True)
        return
    result = cli(*words)
    for path, expected in case.get("expect", {}).items():
        order = (lambda value: value) if path.startswith("predictions") else in_any_order
        words = isinstance(expected[0] if isinstance(expected, list) else expected, str)
        wanted = order(expected) if words else pytest.approx(order(expected), rel=1e-5)
        assert order(value_at(result, path)) == wanted, path
    for path, (low, high) in case.get("between", {}).items():
        assert low <= value_at(result, path) <= high, path
    if "raises" in case or "silent" in case:
        kinds = {concern["kind"] for concern in result["concerns"]}
        assert kinds >= set(case.get("raises", []))
        assert not kinds & set(case.get("silent", []))


@pytest.mark.parametrize("case", cases("tables"))
def test_public_tables(reference, cli, case):
    words = [case["command"], reference / case["file"], *case["args"]]
    if case.get("refused"):
        assert "empty" in cli(*words, refused=True)
        return
    result = cli(*words)
    assert result["rows_used"] == case["rows_used"]
    if case["command"] == "fit":
        assert result["exact"]["intercept"] == pytest.approx(case["intercept"], rel=1e-7)
        assert result["exact"]["coefficients"] == pytest.approx(case["coefficients"], rel=1e-7)
    else:
        assert len(result["features"]) == case["features"]
        assert len(result["classes"]) == case["classes"]
        assert result["accuracy"] == pytest.approx(case["accuracy"], abs=0.01)
