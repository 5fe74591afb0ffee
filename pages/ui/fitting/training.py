"""The sidebar's training: how to descend."""

from dataclasses import asdict

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import descending, frame, settings, text, widgets
from pages.ui.slider import slider
from pages.ui.state import remember
from regression import limits
from regression.analysis import lessons
from regression.analysis.fit import Fit
from regression.descent import advice
from regression.descent.rules import RULES
from regression.descent.run import Descent, run
from regression.descent.settings import ITERATIONS, Settings
from regression.tables import FitData

START = ("start_intercept", "start_slope")


class Choices:
    """Draws the controls, leaving room for the sliders, which `run` adds in the live part."""

    def __init__(self, data: FitData) -> None:
        settings.start_afresh((*advice.CONTROLS, *START), when=(data.names, data.target.name))
        frame.sidebar_heading("Training")
        with st.sidebar:
            self.sliders = st.container()
            self.rule = widgets.choice(
                "rule",
                "Update rule",
                {name: rule.title for name, rule in RULES.items()},
                "batch",
                help="Step on all rows at once, after each row in turn, or on a few random rows.",
            )
            self.batch_size = _batch_size(len(data.y)) if RULES[self.rule].random else 8
            self.scale = widgets.toggle(
                "scale",
                "Scale x",
                True,
                help="Descend on standardised x. Results are always shown in the data's own units.",
            )
            _presets()
            with st.expander("Starting line and seed"):
                self.start = _start() if len(data.names) == 1 else None
                help = "The same seed gives the same mini-batches, and the same folds."
                widgets.whole_number("draw", "Seed", 0, limits.SEED, 0, help=help)

    def run(self, fit: Fit, place: DeltaGenerator) -> Descent:
        usual = remember("converging", fit, lambda: lessons.converging(fit.surface))
        with place:
            rates = advice.rates(fit.surface.rescaled(self.scale), self.rule)
            rate, iterations, momentum = descending.sliders(usual, rates, ITERATIONS)
        start = self.start and (*self.start, *[0.0] * (fit.problem.size - 2))
        chosen = Settings(
            rate, iterations, self.rule, self.scale, momentum, start, self.batch_size, fit.seed
        )
        with frame.waiting("Descending", fit.data.X.size):
            return remember("run", (fit, chosen), lambda: run(fit.surface, chosen))


def _presets() -> None:
    defaults = dict.fromkeys((*advice.CONTROLS, *START))
    textbook = defaults | {name: asdict(lessons.CLASSIC)[name] for name in advice.CONTROLS}
    with st.container(horizontal=True):
        st.button(
            "Textbook settings",
            help="The classic recipe: row by row, unscaled, α = 0.0001, 100 iterations, from zero.",
            on_click=lambda: settings.update(**textbook),
        )
        st.button("Reset", on_click=lambda: settings.update(**defaults))


def _batch_size(rows: int) -> int:
    stops, help = range(1, min(rows, 256) + 1), "Rows in each step. More is calmer."
    return slider("batch", "Batch size", stops, min(8, rows), within=(1, rows), help=help)


def _start() -> tuple[float, ...]:
    text.quiet("Fit by hand, then press play. A click on the contours sets it too.")
    return (
        widgets.number(START[0], "Starting intercept", 0, step=1.0),
        widgets.number(START[1], "Starting slope", 0, step=0.1),
    )
