"""The Export tab: the report, the CSV files and the command."""

import numpy as np
import streamlit as st

from pages.ui import exports, frame
from pages.ui.data.source import Source
from pages.ui.fitting import curves, figures, new_rows, player
from regression.analysis import drawing
from regression.analysis.fit import Fit
from regression.checks import Floats
from regression.descent.advice import advise
from regression.descent.run import Descent
from regression.explain import descent
from regression.explain.fitting import effects, methods, predictions, tables
from regression.formats import number


def show(source: Source, fit: Fit, run: Descent) -> None:
    downloads, X = st.container(), np.empty((0, len(fit.data.names)))
    with frame.contained(), st.expander("The predictions that these include", type="compact"):
        X = new_rows.typed(source, fit)
    title = f"Linear regression: {source.full_title}"
    sheets = {
        "History": lambda: descent.history(run),
        "Coefficients": lambda: tables.coefficients(fit),
        **({"Predictions": lambda: predictions.typed(fit, X, run)} if len(X) else {}),
        "Per-row results": lambda: tables.every_row(fit),
    }
    flags = methods.flags(fit, run.settings, X)
    with downloads:
        exports.check_room(len(fit.data.y) * (len(fit.data.names) + 6))
        exports.take_away(
            source,
            "regression",
            lambda: report(title, fit, run, X),
            sheets,
            ["fit", *flags],
        )


def report(title: str, fit: Fit, run: Descent, X: Floats) -> str:
    quality = "; ".join(f"{name} {value}" for name, value in tables.quality(fit).items())
    blocks: list[exports.Block] = [
        fit.equation(fit.exact.theta),
        f"{quality}.",
        tables.coefficients(fit),
        tables.coefficients_note(fit),
        *effects.sentences(fit),
        effects.caption(fit),
        tables.errors(fit),
    ]
    if (across := curves.across(fit)) is not None:
        blocks.append(figures.bands(fit, across))
    else:
        blocks += figures.effects(fit, range(min(len(fit.data.names), 12)))
        blocks.append(effects.plots_caption(fit))
    blocks += [figures.residuals(fit), figures.normal_qq(fit), tables.influential_rows(fit)]
    blocks += filter(None, [tables.sampling_note(fit)])
    if len(X):
        blocks += [predictions.typed(fit, X, run), predictions.note(fit)]

    blocks.append(f"Gradient descent. {descent.verdict(run)} {descent.way_out(run, advise(run))}")
    if run.status != "diverged":
        blocks.append(f"It ends on {fit.equation(run.theta)}, at a cost of {number(run.cost, 6)}.")
    shown = drawing.frames(run.costs, run.status == "diverged")
    blocks += [panel.at_the_end() for panel in player.panels(fit, run, shown)[1:]]
    how, finding = methods.paragraph(fit, run.settings), " ".join(effects.finding(fit))
    return exports.report(title, fit.data, finding, blocks, how, fit.concerns, tables.checked(fit))
