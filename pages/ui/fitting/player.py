"""Descent's verdict, and the player: the model on the data, the cost, and the coefficients."""

from itertools import cycle

import numpy as np
import streamlit as st

from pages.ui import descending, settings
from pages.ui.charts import costs, plots
from pages.ui.charts.panels import MARGINS, Layer, Panel
from pages.ui.charts.player import Film, play
from pages.ui.charts.plots import DATA, DESCENT, EXACT, TRAILS, Figure
from pages.ui.data import lines
from pages.ui.fitting import curves
from pages.ui.state import remember
from regression.analysis import drawing
from regression.analysis.fit import Fit
from regression.checks import Floats, Ints
from regression.descent.advice import advise
from regression.descent.run import Descent
from regression.explain import descent
from regression.formats import number

MOST_MOVING_POINTS = 100
LONGEST_EQUATION = 56  # characters
STICKS = "#EA9A5E"  # descent's colour, paler


def show(fit: Fit, run: Descent) -> None:
    def start_at(point: list[float]) -> None:
        theta = run.surface.to_data_units @ np.array(point, float)
        intercept, slope = (float(f"{value:.{fit.digits}g}") for value in theta)
        settings.update(start_intercept=intercept, start_slope=slope)
        st.session_state["_start"] = (intercept, slope)

    said, better = remember("verdict", run, lambda: (descent.verdict(run), advise(run)))
    remedy = descent.remedy(run.settings, better) if better else None
    descending.verdict(
        run.status, said if remedy else f"{said} {descent.way_out(run, None)}", remedy
    )

    # On a starting line that has just been typed, the player waits instead of playing.
    start = (run.settings.start or ())[:2]
    waits = any(start) and st.session_state.get("_start", start) != start
    st.session_state["_start"] = start
    film = remember("film", run, lambda: _film(fit, run, waits))
    with st.container():  # above the pictures, whose foot may be the foot of the screen
        lines.offer("player", fit.data)
    play(film, on_pick=start_at, on_point=lines.clicked("player", fit.data))


def _film(fit: Fit, run: Descent, waits: bool) -> Film:
    shown, note = drawing.frames(run.costs, run.status == "diverged"), ""
    if shown[-1] < run.iterations:
        note = f"The player stops at iteration {shown[-1]:,}: by then the cost has blown up."
    # Each equation has half a line; wrapped, it would push the pictures down.
    most = 2 if len(fit.equation(fit.exact.theta, 2)) <= LONGEST_EQUATION else 1
    return Film(
        panels(fit, run, shown),
        shown.tolist(),
        run.settings.iterations,
        [f"cost {number(cost, 6)}" for cost in run.costs[shown].tolist()],
        [f"Descent: {fit.equation(theta, most)}" for theta in run.path[shown]],
        f"Exact fit: {fit.equation(fit.exact.theta, most)}",
        note,
        waits,
    )


def panels(fit: Fit, run: Descent, shown: Ints) -> list[Panel]:
    j, surface = curves.across(fit), run.surface
    best = "best cost: about 0" if surface.perfect else None
    return [
        _predicted(fit, run, shown) if j is None else _on_the_data(fit, run, shown, j),
        costs.panel(run.costs, shown, drawing.cost_floor(surface), best),
        (_contours if surface.size == 2 else _coefficients)(fit, run, shown),
    ]


def _predictions(run: Descent, shown: Ints, X: Floats) -> Floats:
    """(frames, rows)"""
    A = run.problem.A(X) @ run.surface.to_beta
    return run.problem.in_y_units(run.scaled_path[shown] @ A.T).clip(-1e150, 1e150)


def _on_the_data(fit: Fit, run: Descent, shown: Ints, j: int) -> Panel:
    data, x = fit.data, curves.grid(fit, j)
    straight = fit.design.plain and not fit.problem.log_y
    x = np.array(plots.padded(x)) if straight else x
    groups = curves.groups(fit, j, x)
    exact = [fit.exact.at(group.X) for group in groups]
    moving = [_predictions(run, shown, group.X) for group in groups]
    traces = [plots.line(x, y, EXACT, dash="dash", width=5 if straight else 3) for y in exact]
    traces += curves.points(fit, j, groups)
    # Faint lines stay behind: the user's own start, or the first swings of a diverging run.
    earlier = moving[0][: 8 if run.status == "diverged" else int(run.path[0].any())]
    traces += [plots.line(x, line, DESCENT, dash="dot", width=1) for line in earlier]

    y = data.y[fit.drawn]
    some = fit.drawn[drawing.sample_rows([], len(y), MOST_MOVING_POINTS)]
    tips = _predictions(run, shown, data.X[some])
    layers = [Layer("sticks", data.X[some, j], tips, STICKS, 1, base=data.y[some], opacity=0.45)]
    layers += [
        Layer("line", x, heights, group.colour if group.name else DESCENT, name=group.name)
        for group, heights in zip(groups, moving, strict=True)
    ]
    # A line's picture takes in zero, where descent starts, unless that would flatten the data.
    low, high, span = y.min(), y.max(), np.ptp(y)
    near = earlier.clip(low - 3 * span, high + 3 * span)
    bends = np.clip(exact, low - span / 3, high + span / 3)
    view = plots.padded(y, near, bends, [0] if straight and np.abs(y).max() < 2 * span else y)
    axes = curves.axis(fit, j, curves.grid(fit, j)), plots.axis(data.target.name, *view)
    shape = "curve" if fit.design.curved or fit.problem.terms.logs else "line"
    errors = "some errors" if len(some) < len(data.y) else "the errors"
    title = f"The {shape}{'s' * (len(groups) > 1)}, and {errors}"
    return Panel(Figure(title, traces, *axes, layout=MARGINS), layers)


def _predicted(fit: Fit, run: Descent, shown: Ints) -> Panel:
    data, name = fit.data, fit.data.target.name
    rows = fit.drawn[drawing.sample_rows([data.y[fit.drawn]], len(fit.drawn), MOST_MOVING_POINTS)]
    y, fitted = data.y[rows], fit.exact.at(data.X[rows])
    ends = plots.padded(y, fitted)
    traces = [
        plots.line(ends, ends, DATA, width=1),
        plots.dots(y, fitted, EXACT, size=7, opacity=0.4, **plots.by_line(data.lines[rows])),
    ]
    axes = plots.axis(f"actual {name}", *ends), plots.axis(f"predicted {name}", *ends)
    title = "Predicted against actual" + " (a sample)" * (len(rows) < len(data.y))
    moving = Layer("dots", y, _predictions(run, shown, data.X[rows]))
    return Panel(Figure(title, traces, *axes, layout=MARGINS), [moving])


def _contours(fit: Fit, run: Descent, shown: Ints) -> Panel:
    surface, path = run.surface, run.scaled_path[shown]
    view, (across, up) = drawing.contours(surface, path), surface.minimum
    rings = np.concatenate([view.rings, np.full((len(view.rings), 1, 2), np.nan)], axis=1)
    traces = [
        plots.line(rings[..., 0].ravel(), rings[..., 1].ravel(), DATA, width=1),
        plots.dots([across], [up], EXACT, symbol="x", size=10, opacity=1),
    ]
    names = ("θ0 (scaled)", "θ1 (scaled)") if surface.scale else ("θ0 (intercept)", "θ1 (slope)")
    x, y = (
        plots.axis(*ends, showgrid=False) for ends in zip(names, view.low, view.high, strict=True)
    )
    figure = Figure("The path on the cost contours", traces, x, y, layout=MARGINS)
    return Panel(figure, [Layer("trail", *path.T)], pickable=True, square=True)


def _coefficients(fit: Fit, run: Descent, shown: Ints) -> Panel:
    """Always on the scaled terms, so that they share an axis."""
    scaled, (across, x) = fit.surface, costs.iteration_axis(int(shown[-1]))
    to_scaled = np.linalg.solve(scaled.to_beta, run.surface.to_beta)
    exact, paths = scaled.minimum[1:], (run.scaled_path[shown] @ to_scaled.T)[:, 1:]
    largest = np.sort(np.argsort(-np.abs(exact))[: len(TRAILS) - 2])
    title = "θ (scaled, uncorrelated)" if fit.design.curved else "θ (scaled)"
    y = plots.axis(title, *plots.padded(exact[largest], paths[:, largest]))
    traces, layers = [], []
    for k, colour in zip(largest, _colours(fit, largest), strict=True):
        traces.append(plots.line(x["range"], [exact[k]] * 2, colour, dash="dash", width=1))
        layers.append(Layer("trail", across(shown), paths[:, k], colour, name=run.terms[k]))
    some = f"{len(largest)} largest " * (len(largest) < len(exact))
    return Panel(Figure(f"The {some}coefficients", traces, x, y, layout=MARGINS), layers)


def _colours(fit: Fit, terms: Ints) -> list[str]:
    """A group's own term has the group's colour, and no other term has one of those."""
    groups = {}
    if (j := curves.across(fit)) is not None:
        for k in fit.design.levels:
            found = curves.groups(fit, j, fit.data.low[j : j + 1])
            groups = {f"{fit.data.names[k]}: {group.name}": group.colour for group in found}
    free = cycle(colour for colour in TRAILS if colour not in groups.values())
    return [groups.get(fit.exact.terms[k]) or next(free) for k in terms]
