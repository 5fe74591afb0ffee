"""Watching logistic regression learn: its sliders, descent's verdict, and the player."""

from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import descending, frame, later, settings, text
from pages.ui.charts import costs, plots
from pages.ui.charts.panels import MARGINS, Layer, Panel
from pages.ui.charts.player import Film, play
from pages.ui.charts.plots import Figure
from pages.ui.classifying import maps
from pages.ui.data import lines
from pages.ui.state import remember
from regression.analysis import drawing
from regression.analysis.classification import Classification
from regression.analysis.learning import Learning
from regression.checks import Floats, Ints
from regression.descent import logistic
from regression.descent.logistic import LogisticDescent
from regression.descent.settings import Settings
from regression.explain import descent
from regression.explain.classifying import specimens
from regression.formats import number, percent
from regression.limits import QUICK

MOST_MOVING_POINTS = 120


def show(study: Classification, axes: list[int], place: DeltaGenerator) -> None:
    data = study.data
    settings.start_afresh(("learning_rate", "iterations", "momentum"), (data.names, study.classes))
    with frame.waiting("Descending", data.X.size):
        learning = remember(
            "learning", study.fitted, lambda: Learning(study.labelled, study.fitted)
        )
        seconds = QUICK + 3 * learning.seconds
        usual = later.result("converging", learning, lambda _: learning.converging(), seconds)
        with place:
            first = usual or learning.quick()
            rate, count, beta = descending.sliders(first, logistic.RATES, logistic.COUNTS)
        chosen = Settings(rate, count, momentum=beta)
        run = remember("run", (learning, chosen), lambda: logistic.run(learning.surface, chosen))
    said, remedy = descent.logistic_verdict(run), None
    if usual and run.status != "converged":
        match later.result("advice", run, lambda _: [logistic.advise(run)], seconds):
            case [None]:
                said += " No quick settings were found that converge; the answer is not affected."
            case [Settings() as better]:
                remedy = descent.remedy(chosen, better)
    descending.verdict(run.status, said, remedy)
    film = remember("film", (run, axes), lambda: _film(study, learning, run, axes))
    with st.container():
        lines.offer("player", data)
    play(film, on_point=lines.clicked("player", data))
    if study.plan.threshold != 0.5:
        text.quiet("The player cuts at a probability of 0.5. The map below uses your threshold.")


def _film(study: Classification, learning: Learning, run: LogisticDescent, axes: list[int]) -> Film:
    shown = drawing.frames(run.costs, run.status == "diverged")
    shown = np.union1d(shown[:11], shown[:: -1 - len(shown) // 30])
    scores, rows = partial(learning.scores, run.path[shown]), learning.data
    model, found = learning.optimum.model, scores(rows.X)
    right = (model.decide(found, 0.5) == rows.codes).mean(axis=1)
    best = (learning.optimum.apply(rows.X).codes == rows.codes).mean()

    floor = max(run.surface.best_cost, 1e-10)
    panels = [
        maps.moving(study, axes, scores),
        costs.panel(run.costs, shown, floor, None, "The cost (log-loss)"),
    ]
    if len(study.data.names) > len(axes):  # the boundary then shows only a slice of the model
        panels.append(_sureness(study, rows.codes, model.probabilities(found)))
    notes = [specimens.map_caption(study, axes, study.typical, "typical")]
    if learning.sampled:
        notes.append(
            f"Descent and its optimum use a sample of {len(rows.X):,} rows; the model "
            f"itself is fitted on all {len(study.data.X):,}."
        )
    return Film(
        panels,
        shown.tolist(),
        run.settings.iterations,
        [f"log-loss {number(cost)}" for cost in run.costs[shown].tolist()],
        [f"Descent: {percent(share)} of training rows right" for share in right.tolist()],
        f"The optimum (by Newton's method): {percent(best)}",
        " ".join(notes).strip(),
    )


def _sureness(study: Classification, codes: Ints, chances: Floats) -> Panel:
    """Each row's probability of its own class, which rises as the model learns."""
    some, layers = drawing.sample_rows([], len(codes), MOST_MOVING_POINTS), []
    for code, name in enumerate(study.classes):
        if len(rows := some[codes[some] == code]):
            spread, colour = code + 0.7 * maps.jitter(rows), maps.style(study, name)[0]
            layers.append(Layer("dots", spread, chances[:, code, rows], colour))
    names = [plots.label(name, 12) for name in study.classes]
    ticks = {"tickvals": list(range(len(names))), "ticktext": names, "showgrid": False}
    x = plots.axis("true class", -0.5, len(names) - 0.5, **ticks)
    y = plots.axis("probability given to it", -0.04, 1.04, tickformat=".0%")
    return Panel(Figure("How sure it is of each row", [], x, y, layout=MARGINS), layers)
