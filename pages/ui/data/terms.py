"""The controls for a model's terms, its penalty and its groups, on both pages."""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
import streamlit as st

from pages.ui import settings, values, widgets
from pages.ui.slider import slider
from pages.ui.state import remember
from regression import limits
from regression.descent.settings import ladder
from regression.linear.terms import Terms
from regression.tables import Selection, Table

PENALTIES = (0.0, *ladder(-4, 4))
MOST_PRODUCTS = 300  # with more to list, a product is picked as two columns


def degree() -> int:
    stops = range(1, limits.DEGREE + 1)
    return slider("degree", "Degree", stops, 1, help="1 is straight; higher degrees can bend more.")


def penalty(default: float = 0.0) -> float:
    return slider(
        "penalty",
        "Penalty λ",
        PENALTIES,
        default,
        within=(0, 1e12),
        help="Ridge: pulls the coefficients towards 0, which tames overfitting.",
    )


def group(table: Table, besides: str) -> str | None:
    options = {"": "Nothing: split rows singly"} | {n: n for n in table.names if n != besides}
    help = (
        "Rows with the same value here, such as one patient's, are never split apart. Automatic "
        "keeps repeated ids, or copied rows, together."
    )
    label = "Keep together by"
    return widgets.choice("group", label, options, None, placeholder="Automatic", help=help) or None


def groups_are_automatic() -> bool:
    return settings.get("group", None) != ""


def more(data: Selection, degree: int = 1, *, log_of_target: bool = False) -> Terms:
    """Draws the controls that belong in a fold, and returns the terms that they ask for.

    A term is passed over while a column that it needs is not in use.
    """
    numbers = [one.name for one in data.inputs if one.kind == "number"]
    dates = [one.name for one in data.inputs if one.kind == "date"]
    categories = _some("categories", "Treat as categories", numbers, "For numbers that are codes.")
    amounts = [name for name in numbers if name not in categories]
    loggable = amounts + [data.target.name] * log_of_target
    logs = _some("logs", "Take the log of", loggable, "For values that grow by factors.")
    seasons = _some("seasons", "Add the month of", dates, "The month of the year, as a category.")
    powers = _powers(amounts + dates)
    products = _products(data.names)
    references = _references(data, categories)
    return Terms(degree, powers, products, logs, categories, seasons, references)


def _some(name: str, label: str, options: list[str], help: str) -> tuple[str, ...]:
    if not options:
        return settings.get_list(name, (), values.one_of(options))
    return widgets.choices(name, label, options, help=help, placeholder="None", select_all=False)


def _pairs(
    name: str, label: str, words: dict[tuple[str, Any], str], parse: Any, help: str, one_each: bool
) -> tuple[Any, ...]:
    """With `one_each`, a later choice for a column replaces an earlier one."""
    chosen = settings.get_list(name, (), parse)
    words = words | {pair: " × ".join(map(str, pair)) for pair in chosen if pair not in words}
    if words:
        tie = widgets.bound(
            name, list(chosen), lambda pairs: list(dict(pairs).items()) if one_each else pairs
        )
        more: dict[str, Any] = {"help": help, "placeholder": "None", "select_all": False} | tie
        st.multiselect(label, list(words), list(chosen), words.__getitem__, **more)
    return chosen


def _powers(names: list[str]) -> tuple[tuple[str, int], ...]:
    highest = range(2, limits.DEGREE + 1)
    words = {(name, n): f"{name}, up to power {n}" for n in highest for name in names}
    parse = values.pair(values.one_of(names), values.one_of(highest))
    return _pairs("powers", "Add powers of", words, parse, "Bends one input alone.", one_each=True)


def _products(names: list[str]) -> tuple[tuple[str, str], ...]:
    pairs = list(combinations(names, 2))
    if len(pairs) > MOST_PRODUCTS:
        first = widgets.choice("_factor", "Multiply", names, names[0], help="By one chosen below.")
        pairs = [(first, name) for name in names if name != first]
    words = {(a, b): f"{a} × {b}" for a, b in pairs}
    parse = values.pair(values.one_of(names), values.one_of(names))
    help = "Lets the effect of one input depend on another."
    return _pairs("products", "Add products", words, parse, help, one_each=False)


def _references(data: Selection, categories: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    def find_levels() -> dict[str, Sequence[str]]:
        return {
            one.name: one.levels or [one.show(v) for v in np.unique(column)[: limits.LEVELS]]
            for one, column in zip(data.inputs, data.X.T, strict=True)
            if one.levels or one.name in categories
        }

    levels = remember("levels", (data, categories), find_levels)
    words = {(name, level): f"{name}: {level}" for name, own in levels.items() for level in own}

    def parse(given: Any) -> tuple[str, str]:
        name, level = values.pair(values.one_of(levels), str)(given)
        return name, values.one_of(levels[name])(level)

    help = "Each level is compared with this one. By default it is the first."
    return _pairs("references", "Reference levels", words, parse, help, one_each=True)


def size(data: Selection, terms: Terms) -> int:
    """About how many numbers the model's columns will hold, before any is made."""
    amounts = sum(one.kind != "category" for one in data.inputs)
    levels = sum(len(one.levels) for one in data.inputs)
    levels += limits.LEVELS * len(terms.categories) + 12 * len(terms.seasons)
    extra = sum(power for _, power in terms.powers) + len(terms.products) * max(levels, 1)
    columns = comb(amounts + terms.degree, amounts) - 1 + levels + extra
    return len(data.X) * min(columns, limits.COLUMNS)
