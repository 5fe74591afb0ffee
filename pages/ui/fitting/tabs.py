"""The depth below the player."""

import numpy as np
import streamlit as st

from pages.ui import exports, frame, settings, text, widgets
from pages.ui.charts import views
from pages.ui.data import lines, new_file
from pages.ui.data.source import Source
from pages.ui.fitting import figures, player
from regression import InputError
from regression.analysis import drawing, lessons
from regression.checks import Floats
from regression.concerns import Concern
from regression.descent.run import Descent
from regression.explain import descent, methods
from regression.explain.arithmetic import arithmetic
from regression.explain.fit import Fit
from regression.formats import number, quoted
from regression.tables.typed import typed_rows

NAMES = ("Predictions", "Analysis", "Rates", "Arithmetic", "Export")
CHECKED = "Checked for a curve, an outlier, uneven scatter and dependent columns: none was found."


@frame.contained()
def show(name: str, source: Source, fit: Fit, run: Descent) -> None:
    match name:
        case "Predictions":
            _predictions(source, fit, run)
        case "Analysis":
            _analysis(fit)
        case "Rates":
            _rates(run)
        case "Arithmetic":
            _arithmetic(fit, run)
        case "Export":
            _export(source, fit, run)


def _typed(source: Source, fit: Fit) -> Floats:
    names = fit.data.names
    first = source.sample.first_predictions(names) or fit.examples
    label, order = "Values to predict for", f"Values of {quoted(names)}, with commas between them"
    if len(names) > 1:
        label, order = "Rows to predict for", f"{quoted(names)}, with a semicolon between rows"
    settings.switch("predict", to=tuple(names))
    typed = widgets.text("predict", label, first)
    text.quiet(f"{order}.")
    return typed_rows(typed, fit.data)


def _predictions(source: Source, fit: Fit, run: Descent) -> None:
    table, plot = st.columns(2, gap="medium")
    with table, frame.contained():
        X = _typed(source, fit)
        if len(X):
            views.table(
                fit.predictions(X, run), "The interval is for one new row, from the exact fit."
            )
            with plot:
                views.chart(figures.predictions(fit, run, X), "predictions")
    new_file.answer("Predict a file of new rows", fit.data, fit, fit.predict_file)


def _analysis(fit: Fit) -> None:
    text.prominent(fit.equation(fit.exact.theta, 30))
    text.quiet("Everything here comes from the exact fit, so no slider can change it.")
    text.figures(fit.quality())
    left, right = st.columns(2, gap="medium")
    with left:
        views.table(fit.coefficients())
        if len(fit.data.names) == 1:
            lines.chart(figures.bands(fit), "bands", fit.data)
    with right:
        lines.chart(figures.residuals(fit), "residuals", fit.data)
        text.quiet(fit.sampling_note)
        if len(rows := fit.influential_rows()):
            views.table(
                rows, "Cook's distance is how far the fit moves without the row; over 1 is a lot."
            )


def _rates(run: Descent) -> None:
    with frame.waiting("Comparing", run.landscape.size**2 * 100):
        runs = lessons.compare_rates(run)
    plot, table = st.columns([3, 2], gap="medium")
    with plot:
        views.chart(figures.rates(runs), "rates")
    with table:
        views.table(descent.rate_comparison(runs), descent.comparison_note(run))


def _arithmetic(fit: Fit, run: Descent) -> None:
    if run.iterations == 0:
        raise InputError(
            "The very first step overflows, so there is nothing to check; lower the rate."
        )
    step = widgets.whole_number("step", "Iteration to write out", 1, run.iterations, 1, width=220)
    st.code("\n".join(arithmetic(fit, run, step)), language=None, wrap_lines=True)


def _export(source: Source, fit: Fit, run: Descent) -> None:
    downloads, X = st.container(), np.empty((0, len(fit.data.names)))
    with frame.contained():
        X = _typed(source, fit)
    title = f"Linear regression: {source.full_title}"
    sheets = {"History": lambda: descent.history(fit, run), "Coefficients": fit.coefficients}
    if len(X):
        sheets["Predictions"] = lambda: fit.predictions(X, run)
    with downloads:
        exports.take_away(
            source,
            "regression",
            lambda: report(title, fit, run, X),
            sheets | {"Per-row results": fit.every_row},
            lambda words: methods.fit_command(words, fit.data, run, X),
        )


def report(title: str, fit: Fit, run: Descent, X: Floats) -> str:
    quality = "; ".join(f"{name} {value}" for name, value in fit.quality().items())
    blocks: list[exports.Block] = [
        f"{quality}.",
        fit.coefficients(),
        *([figures.bands(fit)] if len(fit.data.names) == 1 else []),
        figures.residuals(fit),
        *filter(None, [fit.sampling_note]),
        fit.influential_rows(),
        *([fit.predictions(X, run)] if len(X) else []),
        f"Gradient descent. {descent.verdict(run)}",
        *[f"It ends on {fit.equation(run.path[-1])}, with a cost of {number(run.cost, 6)}."]
        * (run.status != "diverged"),
        *(panel.at_the_end() for panel in player.panels(fit, run, drawing.frames(run))[1:]),
    ]
    equation = fit.equation(fit.exact.theta)
    how = methods.fit_paragraph(fit.data, run)
    return exports.report(title, fit.data, equation, blocks, how, concerns_of(fit), CHECKED)


def concerns_of(fit: Fit) -> list[Concern]:
    return [*fit.data.concerns, *(Concern("curve", sentence) for sentence in fit.concerns)]
