"""The sidebar: which columns, and how to descend."""

from dataclasses import replace

import streamlit as st

from pages.ui import frame, picker, text
from pages.ui.fitting import player
from pages.ui.source import Source
from pages.ui.state import Scope, linked, remember
from regression import InputError, limits
from regression.analysis import lessons
from regression.descent.rules import RULES
from regression.descent.settings import Recipe
from regression.explain.fit import Fit
from regression.formats import precise
from regression.tables import guess, select_fit


def columns(source: Source) -> Fit:
    table, scope = source.table, source.scope()
    first_x, first_y = _first_columns(source)
    offered = picker.number_columns(table)
    with st.sidebar.expander("Columns", expanded=source.upload is not None):
        x = st.multiselect(
            "Predictors (x)", offered, first_x, help="One or several.", **scope("x", first_x)
        )
        y = st.selectbox(
            "Outcome (y)",
            offered,
            offered.index(first_y),
            help="What to predict.",
            **scope("y", first_y),
        )
        if len(x) == 1:
            st.button("Swap x and y", on_click=lambda: scope.set(x=[y], y=x[0]))
        picker.say_why_not_offered(table, besides=None)
    if not x:
        raise InputError("No predictor is chosen; choose at least one under Columns.")

    def fitted() -> Fit:
        with frame.loading("Fitting", len(table) * len(x)):
            return Fit(select_fit(table, x, y))

    return remember("fit", (table, x, y), fitted)


def _first_columns(source: Source) -> tuple[list[str], str]:
    if source.upload is None:
        return list(source.sample.columns), source.sample.target
    x, y = remember("first x and y", source.table, lambda: guess.x_and_y(source.table, [], None))
    return [column.name for column in x], y.name


def scope_of(source: Source, fit: Fit) -> Scope:
    return source.scope(fit.data.names, fit.data.target.name, source.version)


class Settings:
    """Draws the controls, leaving room for the sliders, which `recipe` adds in a fragment."""

    def __init__(self, source: Source, fit: Fit) -> None:
        self.fit, self.scope = fit, scope_of(source, fit)
        self.good = remember("converging", fit, lambda: lessons.converging(fit.landscape(True)))
        with st.sidebar:
            self.sliders = st.container()
            rule = st.segmented_control(
                "Update rule",
                RULES,
                default="batch",
                required=True,
                help="Step on all rows at once, after each row in turn, or on a few random rows.",
                **self.scope("rule", "batch"),
            )
            batches = _minibatch(self.scope, len(fit.data.y)) if rule == "minibatch" else ()
            scale = st.toggle(
                "Scale x",
                True,
                help="Descend on standardised x. Results are always shown in the data's own units.",
                **self.scope("scale", True),
            )
            with st.container(horizontal=True):
                st.button(
                    "Classic recipe",
                    help="Row by row, unscaled, α = 0.0001, 100 iterations, from zero.",
                    on_click=self._preset,
                    args=(lessons.CLASSIC, False),
                )
                st.button("Reset", on_click=self._preset, args=(Recipe(*self.good), True))
            start = _start(self.scope) if len(fit.data.names) == 1 else None
        self.landscape = fit.landscape(scale)
        self.others = Recipe(None, None, rule, start, *batches)

    def recipe(self) -> Recipe:
        good_rate, good_count = self.good
        rate = self.sliders.select_slider(
            "Learning rate α",
            lessons.rates(self.fit.landscape(False), self.others.rule),
            good_rate,
            format_func=precise,
            help="The size of each step. Too low crawls; too high diverges.",
            **self.scope("rate", good_rate),
        )
        iterations = self.sliders.select_slider(
            "Iterations",
            lessons.ITERATIONS,
            good_count,
            help="How many steps to take.",
            **self.scope("iterations", good_count),
        )
        return replace(self.others, learning_rate=rate, iterations=iterations)

    def start_at(self, intercept: float, slope: float) -> None:
        self.scope.set(start_intercept=intercept, start_slope=slope)
        st.rerun()  # the whole page, since these inputs lie outside the fragment

    def _preset(self, recipe: Recipe, scale: bool) -> None:
        self.scope.set(rule=recipe.rule, rate=recipe.learning_rate, iterations=recipe.iterations)
        self.scope.set(scale=scale, start_intercept=0.0, start_slope=0.0)


def _minibatch(scope: Scope, rows: int) -> tuple[int, int]:
    most = min(rows, 256)
    usual = min(8, most)
    size = st.slider(
        "Batch size",
        1,
        most,
        usual,
        help="Rows in each step. More is calmer.",
        **scope("batch", usual),
    )
    seed = st.number_input(
        "Seed", 0, limits.SEED, 0, help="The same seed draws the same batches.", **linked("draw")
    )
    return size, seed


def _start(scope: Scope) -> tuple[float, ...]:
    with st.expander("Starting line"):
        text.quiet("Fit by hand, then press play. A click on the contours sets it too.")
        return tuple(
            st.number_input(
                f"Starting {term}",
                value=0.0,
                step=step,
                format="%.10g",
                on_change=lambda: st.session_state.update({player.BY_HAND: True}),
                **scope(f"start_{term}", 0.0),
            )
            for term, step in (("intercept", 1.0), ("slope", 0.1))
        )
