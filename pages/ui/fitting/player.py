"""The player: its three panels, and the readout of each frame."""

import json
from collections.abc import Callable

import numpy as np
import streamlit as st

from pages.ui import browser, plots
from pages.ui.fitting import figures
from pages.ui.panels import Layer, Panel
from pages.ui.plots import DATA, DESCENT, EXACT, Figure
from pages.ui.state import remember
from regression.analysis import drawing
from regression.checks import Ints
from regression.descent.run import Descent
from regression.explain.fit import Fit
from regression.formats import number

# Equal sums across and down: a square panel has a square plot, and a round bowl looks round.
MARGINS = {"margin": {"l": 54, "r": 6, "t": 16, "b": 44, "autoexpand": False}}
BY_HAND = "_start_was_typed"  # then the player waits on that line, instead of playing
MOST_COEFFICIENTS, MOST_MOVING_POINTS = 8, 120


def show(fit: Fit, run: Descent, on_pick: Callable[[float, float], None]) -> None:
    def picked() -> None:
        if point := st.session_state["player"].get("pick"):
            theta = run.landscape.to_data_units(np.array(point, float))
            on_pick(*(float(f"{value:.{fit.digits}g}") for value in theta))

    waits = st.session_state.pop(BY_HAND, False)
    film = remember("film", run, lambda: _film(fit, run, waits))
    browser.mount("player", film, "player", on_pick_change=picked)


def _film(fit: Fit, run: Descent, waits: bool) -> str:
    shown = drawing.frames(run)
    readouts = [
        [
            f"Iteration {k:,} of {run.iterations:,}",
            fit.equation(theta, 3),
            f"cost {number(cost, 6)}",
        ]
        for k, theta, cost in zip(
            shown.tolist(), run.path[shown], run.costs[shown].tolist(), strict=True
        )
    ]
    return json.dumps(
        {
            "readouts": readouts,
            "waits": waits,
            "exact": f"Exact fit: {fit.equation(fit.exact.theta, 3)}",
            "colours": {"descent": DESCENT, "exact": EXACT},
            "panels": [panel.for_browser() for panel in panels(fit, run, shown)],
        }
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
        plots.dots(x, y, DATA, size=5),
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
    return Panel(figure, [Layer("trail", *path.T)], pickable=True)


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
        plots.line(x["range"], [exact[j]] * 2, EXACT, dash="dash", width=1.5) for j in largest
    ]
    names, height = [], -np.inf
    for j in sorted(largest, key=exact.__getitem__):  # from the bottom up, each clear of the last
        height = max(exact[j], height + 0.06 * np.ptp(y["range"]))
        name = fit.data.names[j]
        names.append(plots.note(x["range"][1], height, name, xanchor="right", yanchor="bottom"))
    y["range"][1] = max(y["range"][1], height + 0.07 * np.ptp(y["range"]))
    title = (
        "The coefficients"
        if len(exact) == len(largest)
        else f"The {len(largest)} largest coefficients"
    )
    figure = Figure(title, traces, x, y, layout=MARGINS | {"annotations": names})
    return Panel(figure, [Layer("trail", across(shown), paths[:, j]) for j in largest])
