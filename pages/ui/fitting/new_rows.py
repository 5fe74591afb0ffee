"""The Predictions tab: rows that are typed in, and a file of them."""

from functools import partial

import numpy as np
import streamlit as st

from pages.ui import settings, text, widgets
from pages.ui.charts import views
from pages.ui.data import new_file, new_row
from pages.ui.data.source import Source
from pages.ui.fitting import curves, figures
from regression.analysis.fit import Fit
from regression.checks import Floats
from regression.descent.run import Descent
from regression.explain.fitting import predictions
from regression.formats import quoted
from regression.tables.typed import typed_rows


def show(source: Source, fit: Fit, run: Descent) -> None:
    if len(X := typed(source, fit)):
        views.table(predictions.typed(fit, X, run), predictions.note(fit))
        if len(X) > 1 or curves.across(fit) is not None:
            views.chart(figures.predictions(fit, run, X), "predictions")


def typed(source: Source, fit: Fit) -> Floats:
    """A list of values for one amount. Otherwise a field for each input, and any pasted rows."""
    names, levels = fit.data.names, fit.design.levels
    settings.switch("predict", to=tuple(names))
    if len(names) == 1 and not levels:
        quartiles = dict.fromkeys(fit.show_input(0, value) for value in fit.quartiles[:, 0])
        first = source.sample.first_predictions(names) or ", ".join(quartiles)
        values = widgets.text("predict", "Values to predict for", first)
        text.quiet(f"Values of {quoted(names)}, with commas between them.")
        return fit.check(typed_rows(values, fit.data))
    row = new_row.fields(fit.data, fit.typical, levels)
    with st.expander("Paste more rows", bool(settings.get("predict", "", str)), type="compact"):
        pasted = widgets.text("predict", "Rows to predict for")
        text.quiet(f"{quoted(names)}, or a whole row of the file; with a semicolon between rows.")
    return fit.check(np.vstack([typed_rows(pasted, fit.data), row]))


def from_a_file(label: str, fit: Fit) -> None:
    new_file.answer(
        label,
        fit.data,
        fit,
        partial(predictions.for_file, fit),
        fit.accepting,
        partial(predictions.test_score, fit),
    )
