"""The fields for one new row: a number, a date or a list of levels for each input."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from pages.ui import browser, settings, values
from regression import InputError
from regression.checks import Floats
from regression.formats import number, precise, quoted
from regression.inputs import Input, match
from regression.tables import Selection
from regression.tables.table import without_unit

Levels = Mapping[int, Mapping[str, float]]  # as `Design.levels`: a column -> level -> value in X


@dataclass(frozen=True)
class _Field:
    key: str  # the setting's name
    input: Input
    low: float
    high: float
    levels: Mapping[str, float]

    @property
    def power(self) -> int:
        """Of ten, in a step that suits the column's range."""
        return int(np.floor(np.log10((self.high - self.low) or abs(self.high) or 1) - 1))

    def show(self, value: float) -> str:
        if self.levels:
            return min(self.levels, key=lambda level: abs(self.levels[level] - value))
        if self.input.kind == "date":
            return self.input.show(float(np.floor(value)))
        is_short = float(f"{value:.6g}") == value
        return precise(value if is_short else round(value, 2 - self.power))

    def parse(self, typed: str) -> float:
        if self.levels:
            return self.levels[typed]
        if self.input.kind == "date":
            return float(match([typed], [self.input])[0, 0])
        return values.Number()(typed)

    def for_browser(self) -> dict[str, Any]:
        kind = "category" if self.levels else self.input.kind
        ends = (number(float(self.show(end)), 9) for end in (self.low, self.high))
        return {
            "key": self.key,
            "name": self.input.name,
            "kind": kind,
            "hint": " to ".join(ends) if kind == "number" else "",
            "levels": list(self.levels),
            "step": 10.0**self.power,
        }


def fields(data: Selection, first: Floats, levels: Levels | None = None) -> Floats:
    """Draws the fields, which start at `first`, and returns X with their one row.

    What is typed belongs to its column, so it outlasts any change of the other columns.
    """
    drawn = _fields(data, levels)
    texts = [
        settings.get(
            field.key, field.show(value), values.one_of(field.levels) if field.levels else str
        )
        for field, value in zip(drawn, first.tolist(), strict=True)
    ]
    row, faults = [], {}
    for field, typed in zip(drawn, texts, strict=True):
        try:
            row.append(field.parse(typed) if typed.strip() else np.nan)
        except InputError as error:
            faults[field.key] = f"For “{field.input.name}”, {error}"

    def last_edits() -> dict[str, Any]:
        return st.session_state.get("new_row", {}).get("typed") or {}

    def edited() -> None:
        edits = last_edits().get("edits", {})
        settings.update(**{f.key: str(edits[f.key]) for f in drawn if f.key in edits})

    shown = {
        "fields": [field.for_browser() for field in drawn],
        "texts": texts,
        "wrong": [field.key in faults for field in drawn],
        "seen": last_edits().get("id"),
    }
    browser.mount("web/fields", shown, "new_row", on_typed_change=edited)
    if faults:
        raise InputError(next(iter(faults.values())))
    if empty := [name for name, value in zip(data.names, row, strict=True) if np.isnan(value)]:
        raise InputError(f"Give a value for {quoted(empty)} to see an answer.")
    return np.array([row])


def filled_with(data: Selection, row: Floats, levels: Levels | None = None) -> dict[str, str]:
    """The settings that put this row of X in the fields."""
    pairs = zip(_fields(data, levels), row.tolist(), strict=True)
    return {field.key: field.show(value) for field, value in pairs}


def _fields(data: Selection, levels: Levels | None) -> Sequence[_Field]:
    return [
        _Field(
            _key(one.name),
            one,
            float(data.low[j]),
            float(data.high[j]),
            (levels or {}).get(j) or {level: float(k) for k, level in enumerate(one.levels)},
        )
        for j, one in enumerate(data.inputs)
    ]


def _key(name: str) -> str:
    """For a sample, its name in a link, such as sepal_length. An upload's may be any text."""
    if settings.page().private:
        return f"value of {name}"
    slug = re.sub(r"\W+", "_", without_unit(name))
    return f"{slug}_value" if slug in ("x", "y", "group", "label") else slug
