"""The player: its three panels, and the readout of each frame."""

import numpy as np
import streamlit as st

from pages.ui import settings
from pages.ui.charts import plots
from pages.ui.charts.panels import MARGINS, Layer, Panel
from pages.ui.charts.player import Film, play
from pages.ui.charts.plots import DATA, DESCENT, EXACT, TRAILS, Figure
from pages.ui.data import lines
from pages.ui.fitting import figures
from pages.ui.state import remember
from regression.analysis import drawing
from regression.checks import Ints
from regression.descent.run import Descent
from regression.explain.fit import Fit
from regression.formats import number

MOST_COEFFICIENTS, MOST_MOVING_POINTS = len(TRAILS), 120


def show(fit: Fit, run: Descent) -> None:
    def start_at(point: list[float]) -> None:
        theta = run.landscape.to_data_units(np.array(point, float))
        intercept, slope = (float(f"{value:.{fit.digits}g}") for value in theta)
        settings.update(start_intercept=intercept, start_slope=slope)
        st.session_state["_start"] = (intercept, slope)

    # On a starting line that has just been typed, the player waits instead of playing.
    start = run.recipe.start
    waits = any(start or ()) and st.session_state.get("_start", start) != start
    st.session_state["_start"] = start
    film = remember("film", run, lambda: _film(fit, run, waits))
    play(film, on_pick=start_at, on_point=lines.clicked("player", fit.data))
    lines.offer("player", fit.data)


def _film(fit: Fit, run: Descent, waits: bool) -> Film:
    shown, asked = drawing.frames(run), run.recipe.iterations or run.iterations
    note = ""
    if shown[-1] < run.iterations:
        note = f"The player stops at iteration {shown[-1]:,}: by then the cost has blown up."
    if run.iterations < asked:
        note += f" The run ends early, as the numbers overflow in iteration {run.iterations + 1:,}."
    return Film(
        panels(fit, run, shown),
        shown.tolist(),
        asked,
        [f"cost {number(cost, 6)}" for cost in run.costs[shown].tolist()],
        [f"Descent: {fit.equation(theta, 3)}" for theta in run.path[shown]],
        f"Exact fit: {fit.equation(fit.exact.theta, 3)}",
        note.strip(),
        waits,
    )


def panels(fit: Fit, run: Descent, shown: Ints) -> list[Panel]:
    single = len(fit.data.names) == 1
    first, last = (_line, _contours) if single else (_predicted, _coefficients)
    return [make(fit, run, shown) for make in (first, _cost, last)]


def _line(fit: Fit, run: Descent, shown: Ints) -> Panel:
    data, rows = fit.data, fit.drawn
    x, y = data.X[rows, 0], data.y[rows]
    ends = np.array(plots.padded(x))
    heights = run.path[shown] @ np.array([[1, 1], ends])
    traces = [
        plots.dots(x, y, DATA, size=5, **plots.by_line(data.lines[rows])),
        plots.line(ends, fit.exact.predict(ends), EXACT, dash="dash", width=5),
    ]
    # Faint lines stay behind: the user's own start, or the first swings of a diverging run.
    earlier = heights[: 8 if run.status == "diverged" else int(run.path[0].any())]
    traces += [plots.line(ends, line, DESCENT, dash="dot", width=1) for line in earlier]
    # Take in zero, where descent starts, unless that would flatten the data.
    near = earlier.clip(y.min() - 3 * np.ptp(y), y.max() + 3 * np.ptp(y))
    view = plots.padded(y, near, [0] if np.abs(y).max() < 3 * np.ptp(y) else y)
    axes = plots.axis(data.names[0], *ends), plots.axis(data.target.name, *view)
    return Panel(Figure("The line", traces, *axes, layout=MARGINS), [Layer("line", ends, heights)])


def _cost(fit: Fit, run: Descent, shown: Ints) -> Panel:
    across, x = figures.iteration_axis(int(shown[-1]))
    floor = drawing.cost_floor(run.landscape)
    heights = np.log10(np.maximum(run.costs[shown], floor))
    best = np.log10(floor)
    name = "best cost: about 0" if run.landscape.perfect else f"best cost {number(floor)}"
    mark = plots.note(x["range"][1], best, name, xanchor="right", yanchor="top")
    traces = [plots.line(x["range"], [best, best], EXACT, dash="dash")]
    y = figures.cost_axis(best, heights.max())
    figure = Figure("The cost", traces, x, y, layout=MARGINS | {"annotations": [mark]})
    return Panel(figure, [Layer("trail", across(shown), heights)])


def _contours(fit: Fit, run: Descent, shown: Ints) -> Panel:
    land = run.landscape
    path = land.from_data_units(run.path[shown])
    view = drawing.contours(land, path)
    rings = np.concatenate([view.rings, np.full((len(view.rings), 1, 2), np.nan)], axis=1)
    traces = [
        plots.line(rings[..., 0].ravel(), rings[..., 1].ravel(), DATA, width=1),
        plots.dots(land.minimum[:1], land.minimum[1:], EXACT, symbol="x", size=10, opacity=1),
    ]
    names = ("θ0 (scaled)", "θ1 (scaled)") if land.scale else ("θ0 (intercept)", "θ1 (slope)")
    x, y = (
        plots.axis(*ends, showgrid=False) for ends in zip(names, view.low, view.high, strict=True)
    )
    figure = Figure("The path on the cost contours", traces, x, y, layout=MARGINS)
    return Panel(figure, [Layer("trail", *path.T)], pickable=True, square=True)


def _predicted(fit: Fit, run: Descent, shown: Ints) -> Panel:
    data, name = fit.data, fit.data.target.name
    y, fitted = data.y[fit.drawn], fit.diagnosis.fitted[fit.drawn]
    some = drawing.sample_rows([y, fitted], len(y), MOST_MOVING_POINTS)
    predicted = run.path[shown, :1] + run.path[shown, 1:] @ data.X[fit.drawn[some]].T
    ends = plots.padded(y, fitted)
    traces = [
        plots.line(ends, ends, DATA, width=1),
        plots.dots(y[some], fitted[some], EXACT, size=7, opacity=0.4),
    ]
    axes = plots.axis(f"actual {name}", *ends), plots.axis(f"predicted {name}", *ends)
    title = "Predicted against actual" + " (a sample)" * (len(some) < len(data.y))
    return Panel(Figure(title, traces, *axes, layout=MARGINS), [Layer("dots", y[some], predicted)])


def _coefficients(fit: Fit, run: Descent, shown: Ints) -> Panel:
    across, x = figures.iteration_axis(int(shown[-1]))
    deviations = run.landscape.deviations
    exact, paths = fit.exact.coefficients * deviations, run.path[shown, 1:] * deviations
    largest = np.argsort(-np.abs(exact))[:MOST_COEFFICIENTS]
    y = plots.axis(
        "effect of one standard deviation", *plots.padded(exact[largest], paths[:, largest])
    )
    traces = [
        plots.line(x["range"], [exact[j]] * 2, colour, dash="dash", width=1)
        for j, colour in zip(largest, TRAILS, strict=False)
    ]
    trails = [
        Layer("trail", across(shown), paths[:, j], colour, name=fit.data.names[j])
        for j, colour in zip(largest, TRAILS, strict=False)
    ]
    title = (
        "The coefficients"
        if len(exact) == len(largest)
        else f"The {len(largest)} largest coefficients"
    )
    return Panel(Figure(title, traces, x, y, layout=MARGINS), trails)
