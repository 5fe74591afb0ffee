"""The sidebar's data and model: which columns, and which terms are made from them."""

from dataclasses import replace

import streamlit as st

from pages.ui import frame, settings, text, values
from pages.ui.data import columns, terms
from pages.ui.data.source import Source
from pages.ui.state import remember
from regression import InputError, limits
from regression.analysis.fit import Fit
from regression.tables import FitData, guess, select_fit, usable
from regression.validation.fits import FOLDS


def choose_columns(source: Source) -> FitData:
    table = source.table
    first_x, first_y = _first_columns(source)
    with st.sidebar.expander("Columns", expanded=source.upload is not None):
        numbers = [column.name for column in table.columns if column.kind == "numbers"]
        y = columns.target(source, "y", "Outcome (y)", numbers, first_y) or first_y
        offered, every = remember(
            "offered",
            (table, y),
            lambda: (usable(table, table.column(y)), guess.predictors(table, table.column(y))),
        )
        first = [first_y] if y in first_x else first_x
        x = columns.inputs("x", "Predictors (x)", offered, first, [c.name for c in every])
        if len(x) == 1 and x[0] in numbers:
            st.button("Swap x and y", on_click=lambda: settings.update(x=[y], y=x[0]))
        group = terms.group(table, besides=y)
        columns.say_why_not_offered(table, besides=y)
    if not x:
        columns.halt_for_want_of("predictor")

    def select() -> FitData:
        with frame.loading("Choosing the rows", len(table) * len(x)):
            return select_fit(table, x, y, group=group)

    return remember("data", (table, x, y, group), select)


def _first_columns(source: Source) -> tuple[list[str], str]:
    if source.upload is None:
        return list(source.sample.columns), source.sample.target
    table = source.table.whole or source.table  # so that leaving a row out changes no guess
    x, y = remember("first x and y", table, lambda: guess.x_and_y(source.table, [], None))
    return [column.name for column in x], y.name


class Choices:
    """Draws the controls, leaving room for the sliders, which `fit` adds in the live part."""

    def __init__(self, data: FitData) -> None:
        self.data = data
        frame.sidebar_heading("Model")
        self.sliders = st.sidebar.container()
        with st.sidebar.expander("More terms"):
            self.terms = terms.more(data, log_of_target=True)

    def fit(self) -> Fit:
        with self.sliders:
            degree, penalty = terms.degree(), terms.penalty()
        model = replace(self.terms, degree=degree), penalty
        robust = settings.get("robust", False, values.yes_or_no)
        seed = settings.get("draw", 0, values.Number(0, limits.SEED, whole=True))
        asked, automatic = folds(self.data), terms.groups_are_automatic()

        def fitted(folds: int) -> tuple[Fit, str]:
            with frame.waiting("Fitting and checking", terms.size(self.data, model[0])):
                fit = Fit(self.data, *model, robust, folds, seed, automatic)
                try:
                    _ = fit.validation
                except InputError as error:  # the page goes on, so that the folds can be changed
                    return fitted(FOLDS)[0], f"{error} Until then, {FOLDS} folds are used."
                _ = fit.concerns  # under the spinner
            return fit, ""

        inputs = (self.data, model, robust, asked, seed, automatic)
        fit, refusal = remember("fit", inputs, lambda: fitted(asked))
        if refusal:
            text.notice(refusal)
        return fit


def folds(data: FitData) -> int:
    """The setting that the Validation tab shows."""
    if settings.get("leave_one_out", False, values.yes_or_no):
        return len(data.y)
    return settings.get("folds", FOLDS, values.Number(2, max(len(data.y), FOLDS), whole=True))
