"""The sidebar: which columns, and how to descend."""

from dataclasses import replace

import streamlit as st

from pages.ui import frame, settings, text, widgets
from pages.ui.data import columns
from pages.ui.data.source import Source
from pages.ui.slider import slider
from pages.ui.state import remember
from regression import InputError, limits
from regression.analysis import lessons
from regression.descent.settings import Recipe
from regression.explain.fit import Fit
from regression.tables import guess, select_fit

RULES = {"batch": "All rows at once (batch)", "row": "Row by row", "minibatch": "Mini-batches"}
DESCENT = ("rule", "scale", "learning_rate", "iterations", "start_intercept", "start_slope")


def choose_columns(source: Source) -> Fit:
    table = source.table
    first_x, first_y = _first_columns(source)
    numbers = [column for column in table.columns if column.kind == "numbers"]
    with st.sidebar.expander("Columns", expanded=source.upload is not None):
        names = [column.name for column in numbers]
        y = columns.target(source, "y", "Outcome (y)", names, first_y) or first_y
        offered = [column for column in numbers if column.name != y]
        x = columns.inputs("x", "Predictors (x)", offered, [first_y] if y in first_x else first_x)
        if len(x) == 1:
            st.button("Swap x and y", on_click=lambda: settings.update(x=[y], y=x[0]))
        columns.say_why_not_offered(table, besides=y)
    if not x:
        raise InputError("No predictor is chosen; choose at least one under Columns.")

    def fitted() -> Fit:
        with frame.loading("Fitting", len(table) * len(x)):
            return Fit(select_fit(table, x, y))

    return remember("fit", (table, x, y), fitted)


def _first_columns(source: Source) -> tuple[list[str], str]:
    if source.upload is None:
        return list(source.sample.columns), source.sample.target
    table = source.table.whole or source.table  # so that leaving a row out changes no guess
    x, y = remember("first x and y", table, lambda: guess.x_and_y(source.table, [], None))
    return [column.name for column in x], y.name


class Training:
    """Draws the controls, leaving room for the sliders, which `recipe` adds in the live part."""

    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        self.good = remember("converging", fit, lambda: lessons.converging(fit.landscape(True)))
        settings.start_afresh(DESCENT, when=(fit.data.names, fit.data.target.name))
        frame.sidebar_heading("Training")
        with st.sidebar:
            self.sliders = st.container()
            rule = widgets.choice(
                "rule",
                "Update rule",
                RULES,
                "batch",
                help="Step on all rows at once, after each row in turn, or on a few random rows.",
            )
            batches = _minibatch(len(fit.data.y)) if rule == "minibatch" else ()
            scale = widgets.toggle(
                "scale",
                "Scale x",
                True,
                help="Descend on standardised x. Results are always shown in the data's own units.",
            )
            _presets()
            start = _start() if len(fit.data.names) == 1 else None
        self.landscape = fit.landscape(scale)
        self.others = Recipe(None, None, rule, start, *batches)

    def recipe(self) -> Recipe:
        good_rate, good_count = self.good
        with self.sliders:
            rate = slider(
                "learning_rate",
                "Learning rate α",
                lessons.rates(self.fit.landscape(False), self.others.rule),
                good_rate,
                within=(1e-300, 1e12),
                help="The size of each step. Too low crawls; too high diverges.",
            )
            iterations = slider(
                "iterations",
                "Iterations",
                lessons.ITERATIONS,
                good_count,
                help="How many steps to take.",
            )
        return replace(self.others, learning_rate=rate, iterations=iterations)


def _presets() -> None:
    defaults, classic = dict.fromkeys(DESCENT), lessons.CLASSIC
    textbook = defaults | {
        "rule": classic.rule,
        "scale": False,
        "learning_rate": classic.learning_rate,
        "iterations": classic.iterations,
    }
    with st.container(horizontal=True):
        st.button(
            "Textbook settings",
            help="The classic recipe: row by row, unscaled, α = 0.0001, 100 iterations, from zero.",
            on_click=lambda: settings.update(**textbook),
        )
        st.button("Reset", on_click=lambda: settings.update(**defaults))


def _minibatch(rows: int) -> tuple[int, int]:
    size = slider(
        "batch",
        "Batch size",
        range(1, min(rows, 256) + 1),
        min(8, rows),
        within=(1, rows),
        help="Rows in each step. More is calmer.",
    )
    help = "The same seed draws the same batches."
    return size, widgets.whole_number("draw", "Seed", 0, limits.SEED, 0, help=help)


def _start() -> tuple[float, ...]:
    with st.expander("Starting line"):
        text.quiet("Fit by hand, then press play. A click on the contours sets it too.")
        return tuple(
            widgets.number(f"start_{term}", f"Starting {term}", 0, step=step)
            for term, step in (("intercept", 1.0), ("slope", 0.1))
        )
