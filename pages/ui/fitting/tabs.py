"""The depth below the player."""

import numpy as np
import streamlit as st

from pages.ui import browser, exports, frame, new_file, text
from pages.ui.fitting import controls, figures, player
from pages.ui.source import Source
from regression import InputError
from regression.analysis import drawing, lessons
from regression.checks import Floats
from regression.descent.run import Descent
from regression.explain import descent, methods
from regression.explain.arithmetic import arithmetic
from regression.explain.fit import Fit
from regression.formats import quoted
from regression.tables.new_rows import typed_rows

NAMES = ("Predictions", "Analysis", "Rates", "Arithmetic", "Export")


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
            _arithmetic(source, fit, run)
        case "Export":
            _export(source, fit, run)


def _typed(source: Source, fit: Fit) -> Floats:
    names = fit.data.names
    first = source.sample.first_predictions(names) or fit.examples
    label = f"Values of {names[0]} to predict for"
    if len(names) > 1:
        label = f"Rows to predict for: {quoted(names)}, with a semicolon between rows"
    setting = controls.scope_of(source, fit)("predict", first)
    return typed_rows(st.text_input(text.literal(label), first, max_chars=20_000, **setting), names)


def _predictions(source: Source, fit: Fit, run: Descent) -> None:
    table, plot = st.columns(2, gap="medium")
    with table, frame.contained():
        X = _typed(source, fit)
        if len(X):
            browser.table(
                fit.predictions(X, run), "The interval is for one new row, from the exact fit."
            )
            with plot:
                browser.chart(figures.predictions(fit, run, X), "predictions")
    new_file.answer(
        "Predict a file of new rows", "rows_to_predict", fit.data, fit, fit.predict_file
    )


def _analysis(fit: Fit) -> None:
    text.prominent(fit.equation(fit.exact.theta, 30))
    text.quiet("Everything here comes from the exact fit, so no slider can change it.")
    text.figures(fit.quality())
    left, right = st.columns(2, gap="medium")
    with left:
        browser.table(fit.coefficients())
        if len(fit.data.names) == 1:
            browser.chart(figures.bands(fit), "bands")
    with right:
        browser.chart(figures.residuals(fit), "residuals")
        text.quiet(
            *fit.concerns or ["No curve, fan or single row spoils the fit."], fit.sampling_note
        )
        if len(rows := fit.influential_rows()):
            browser.table(
                rows, "Cook's distance is how far the fit moves without the row; over 1 is a lot."
            )


def _rates(run: Descent) -> None:
    with frame.waiting("Comparing", run.landscape.size**2 * 100):
        runs = lessons.compare_rates(run)
    plot, table = st.columns([3, 2], gap="medium")
    with plot:
        browser.chart(figures.rates(runs), "rates")
    with table:
        browser.table(descent.rate_comparison(runs), descent.comparison_note(run))


def _arithmetic(source: Source, fit: Fit, run: Descent) -> None:
    if run.iterations == 0:
        raise InputError(
            "The very first step overflows, so there is nothing to check; lower the rate."
        )
    setting = controls.scope_of(source, fit)("step", 1)
    step = st.number_input("Iteration to write out", 1, run.iterations, 1, width=220, **setting)
    st.code("\n".join(arithmetic(fit, run, step)), language=None, wrap_lines=True)


def _export(source: Source, fit: Fit, run: Descent) -> None:
    downloads, X = st.container(), np.empty((0, len(fit.data.names)))
    with frame.contained():
        X = _typed(source, fit)
    title = f"Linear regression: {source.title}"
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
        *(f"Take care: {concern}" for concern in fit.concerns),
        f"{quality}.",
        fit.coefficients(),
        *([figures.bands(fit)] if len(fit.data.names) == 1 else []),
        figures.residuals(fit),
        *filter(None, [fit.sampling_note]),
        fit.influential_rows(),
        *([fit.predictions(X, run)] if len(X) else []),
        f"Gradient descent. {descent.verdict(run)}",
        *(panel.at_the_end() for panel in player.panels(fit, run, drawing.frames(run))[1:]),
    ]
    equation = fit.equation(fit.exact.theta)
    return exports.report(title, fit.data, equation, blocks, methods.fit_paragraph(fit.data, run))
