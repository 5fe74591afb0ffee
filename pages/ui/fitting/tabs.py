"""The depth below the player."""

import streamlit as st

from pages.ui import frame, settings, text, widgets
from pages.ui.charts import views
from pages.ui.data import lines
from pages.ui.data.source import Source
from pages.ui.fitting import curves, export, figures, new_rows
from pages.ui.state import remember
from regression import InputError
from regression.analysis import lessons
from regression.analysis.fit import Fit
from regression.descent.run import Descent
from regression.explain import descent
from regression.explain.fitting import effects, tables
from regression.explain.fitting.arithmetic import arithmetic
from regression.validation.curves import degree_curve, penalty_curve
from regression.validation.fits import FOLDS

NAMES = ("Predictions", "Validation", "Analysis", "Rates", "Arithmetic", "Export")
MOST_EFFECTS = 6  # with more inputs, the user picks which to draw


@frame.contained()
def about_the_fit(name: str, fit: Fit) -> None:
    match name:
        case "Predictions":
            new_rows.from_a_file("Predict a file of new rows", fit)
        case "Validation":
            _validation(fit)
        case "Analysis":
            _analysis(fit)


@frame.contained()
def about_the_run(name: str, source: Source, fit: Fit, run: Descent) -> None:
    match name:
        case "Predictions":
            new_rows.show(source, fit, run)
        case "Rates":
            _rates(run)
        case "Arithmetic":
            _arithmetic(fit, run)
        case "Export":
            export.show(source, fit, run)


def _validation(fit: Fit) -> None:
    plot, table = st.columns([3, 2], gap="medium")
    with table:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if not widgets.toggle("leave_one_out", "Leave one out", help="A fold for each row."):
                most, help = max(len(fit.data.y), FOLDS), "Each row is tested once."
                widgets.whole_number("folds", "Folds", 2, most, FOLDS, help=help, width=140)
        views.table(
            tables.errors(fit), "A row is unseen when predicted by a fit to the other folds."
        )
    with plot, frame.contained():
        options = {"degree": "Against the degree", "penalty": "Against the penalty"}
        setting = widgets.choice(
            "against", "Draw", options, "degree", "buttons", label_visibility="collapsed"
        )
        find = degree_curve if setting == "degree" else penalty_curve
        with frame.waiting("Trying each", fit.data.X.size):
            curve = remember("curve", (fit, setting), lambda: find(fit.problem, fit.splits))
        views.chart(
            figures.validation(fit, curve, setting),
            "validation",
            on_point=lambda value: settings.update(**{setting: value}),
        )
        text.quiet(tables.best_on(curve, setting), "Click a point to choose it.")
    new_rows.from_a_file("Score a test file", fit)


def _analysis(fit: Fit) -> None:
    text.prominent(fit.equation(fit.exact.theta, 30))
    text.figures(tables.quality(fit))
    if not fit.problem.penalty:
        help = "Errors and intervals that stay right when the scatter is uneven."
        widgets.toggle("robust", "Robust (HC3) errors", help=help)
    views.table(tables.coefficients(fit), tables.coefficients_note(fit))
    text.bullets(effects.sentences(fit))
    text.quiet(effects.caption(fit))

    if (across := curves.across(fit)) is not None:
        lines.chart(figures.bands(fit, across), "bands", fit.data)
    else:
        _effects(fit)
    left, right = st.columns(2, gap="medium")
    with left:
        lines.chart(figures.residuals(fit), "residuals", fit.data)
    with right:
        views.chart(figures.normal_qq(fit), "qq")
    text.quiet(tables.sampling_note(fit))
    if len(rows := tables.influential_rows(fit)):
        note = "Cook's distance is how far the fit moves without the row; over 1 is a lot."
        views.table(rows, note)


def _effects(fit: Fit) -> None:
    names = chosen = tuple(fit.data.names)
    if len(names) > MOST_EFFECTS:
        chosen = widgets.choices("effects", "Inputs to draw", names, names[:MOST_EFFECTS])
    if not (inputs := [names.index(name) for name in chosen]):
        return
    drawn = list(zip(inputs, figures.effects(fit, inputs), strict=True))
    for first in range(0, len(drawn), 3):
        for column, (j, figure) in zip(st.columns(3), drawn[first:], strict=False):
            with column:
                views.chart(figure, f"effect_{j}")
    text.quiet(effects.plots_caption(fit))


def _rates(run: Descent) -> None:
    with frame.waiting("Comparing", run.surface.size**2 * 100):
        runs = lessons.compare_rates(run)
    text.quiet(descent.conditioning(run.surface))
    plot, table = st.columns([3, 2], gap="medium")
    with plot:
        views.chart(figures.rates(runs), "rates")
    with table:
        views.table(descent.rate_comparison(runs), descent.comparison_note(runs))


def _arithmetic(fit: Fit, run: Descent) -> None:
    if run.iterations == 0:
        raise InputError("The first iteration overflows, so there is nothing to write out.")
    step = widgets.whole_number("step", "Iteration to write out", 1, run.iterations, 1, width=220)
    st.code("\n".join(arithmetic(fit, run, step)), language=None, wrap_lines=True)
