"""The still figures of the gradient descent page."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from pages.ui.charts import costs, plots
from pages.ui.charts.plots import ALERT, DATA, DESCENT, EXACT, Figure
from pages.ui.fitting import curves
from regression.analysis import drawing
from regression.analysis.fit import Fit
from regression.checks import Floats
from regression.descent.run import Descent
from regression.formats import number
from regression.validation.curves import Curve


def bands(fit: Fit, j: int, beyond: Floats | None = None) -> Figure:
    """The data and the exact fit, with its bands, for a model that one picture can show."""
    x, exact = curves.grid(fit, j, beyond), fit.exact
    groups, behind, lines = curves.groups(fit, j, x), [], []
    for group in groups:
        colour = group.colour if group.name else EXACT
        lines.append(plots.line(x, exact.at(group.X), colour, dash="dash"))
        if not np.isfinite(mean := exact.band(group.X)).all():
            continue
        if not group.name:
            behind.append(plots.band(x, exact.band(group.X, True), EXACT, 0.12, "95% prediction"))
        behind.append(plots.band(x, mean, colour, 0.3, None if group.name else "95% confidence"))
    traces = [*behind, *curves.points(fit, j, groups, legend=True), *lines]

    y = fit.data.y[fit.drawn]
    heights = np.concatenate([trace["y"] for trace in traces])
    if beyond is None:  # a wild curve must not flatten the data
        heights = heights.clip(y.min() - np.ptp(y), y.max() + np.ptp(y))
    axes = curves.axis(fit, j, x), plots.axis(fit.data.target.name, *plots.padded(heights))
    return Figure("The exact fit" + " and its 95% bands" * bool(behind), traces, *axes)


def effects(fit: Fit, inputs: Iterable[int]) -> list[Figure]:
    """All on one upright scale, so that a small effect looks small."""
    drawn = [_effect(fit, j) for j in inputs]
    heights = np.concatenate([found for _, found in drawn])
    y = plots.axis(fit.data.target.name, *plots.padded(heights[np.isfinite(heights)]))
    return [replace(figure, y=y) for figure, _ in drawn]


def _effect(fit: Fit, j: int) -> tuple[Figure, Floats]:
    """The fitted value as one input varies, with the others typical; and the heights drawn."""
    name, levels = fit.data.names[j], fit.design.levels.get(j)
    x = np.array(list(levels.values())) if levels else curves.grid(fit, j)
    X = fit.varying(j, x)
    fitted, band = fit.exact.at(X), fit.exact.band(X)
    if levels:
        places = np.arange(len(x))
        bars = plots.error_bars(fitted, band, EXACT)
        traces = [plots.dots(places, fitted, EXACT, size=9, opacity=1, error_y=bars)]
        ticks = {"tickvals": places, "ticktext": [plots.label(level, 14) for level in levels]}
        across = plots.axis(name, -0.5, len(x) - 0.5, automargin=True, **ticks)
    else:
        traces = [plots.band(x, band, EXACT, 0.25)] * bool(np.isfinite(band).all())
        traces, across = [*traces, plots.line(x, fitted, EXACT)], curves.axis(fit, j, x)
    return Figure(f"The effect of {name}", traces, across, {}, 230), np.append(fitted, band)


def predictions(fit: Fit, run: Descent, X: Floats) -> Figure:
    j = curves.across(fit)
    x = np.arange(1, len(X) + 1) if j is None else X[:, j]
    fitted, outside = fit.exact.at(X), fit.outside(X)
    bars = plots.error_bars(fitted, fit.exact.band(X, for_one_row=True), EXACT)
    traces = [
        plots.dots(x, fitted, EXACT, "exact fit", symbol="square-open", size=12, error_y=bars)
    ]
    if run.status != "diverged":
        traces.append(plots.dots(x, run.at(X), DESCENT, "descent", size=8, opacity=1))
    if outside.any():
        ringed = x[outside], fitted[outside]
        traces.append(plots.dots(*ringed, ALERT, "outside the data", symbol="circle-open", size=22))
    title = "Predictions" + ", with 95% prediction intervals" * (not fit.problem.penalty)
    if j is None:
        rows = plots.axis("typed row", 0.5, len(X) + 0.5, dtick=len(X) // 10 + 1)
        return Figure(title, traces, rows, plots.axis(fit.data.target.name))
    figure = bands(fit, j, X[:, j] if outside.any() else None)
    behind = [trace | {"showlegend": False} for trace in figure.traces]
    return replace(figure, title=title, traces=[*behind, *traces])


def residuals(fit: Fit) -> Figure:
    fitted, errors, lines, rows = fit.exact.fitted, fit.exact.residuals, fit.data.lines, fit.drawn
    top, ends = fit.diagnosis.most_influential[:3], plots.padded(fitted[rows])
    traces = [
        plots.line(ends, [0, 0], EXACT, dash="dash"),
        plots.dots(fitted[rows], errors[rows], DATA, **plots.by_line(lines[rows])),
        plots.dots(
            fitted[top], errors[top], ALERT, "most influential", symbol="circle-open", size=13
        ),
    ]
    names = [
        plots.note(x, y, f"line {line}", xshift=-34 if x > sum(ends) / 2 else 34, yshift=9)
        for x, y, line in zip(fitted[top], errors[top], lines[top], strict=True)
    ]
    axes = plots.axis(f"fitted {fit.problem.y_name}", *ends), plots.axis("residual")
    return Figure("Residuals against fitted values", traces, *axes, layout={"annotations": names})


def normal_qq(fit: Fit) -> Figure:
    normal, found = fit.diagnosis.normal_qq(drawing.MOST_POINTS)
    ends = plots.padded(normal, [-1, 1])
    traces = [plots.line(ends, ends, EXACT, "if normal", "dash"), plots.dots(normal, found, DATA)]
    axes = plots.axis("normal quantile", *ends), plots.axis("standardised residual")
    return Figure("Normal Q-Q plot of the residuals", traces, *axes)


def validation(fit: Fit, curve: Curve, setting: str) -> Figure:
    """Both errors against the degree or the penalty. Those off the top are drawn at the edge."""
    current = fit.problem.terms.degree if setting == "degree" else fit.problem.penalty
    values, places = np.array(curve.values), np.arange(len(curve.values))
    unseen, training, mean = np.sqrt(curve.mse), np.sqrt(curve.train_mse), curve.baseline_mse**0.5
    top = 1.1 * min(np.nanmax([*unseen, mean]), 2 * mean) or 1
    heights, off = unseen.clip(max=top), unseen > top
    marked = ((~off, "circle", None), (off, "triangle-up", "off the top" if off.any() else None))
    traces = [
        plots.line([-0.5, len(places)], [mean, mean], DATA, "guessing the mean", "dot"),
        plots.line(places, training, EXACT, "training rows", "dash"),
        plots.line(places, heights, ALERT, "unseen rows"),
        plots.dots(places, training, EXACT, **plots.clickable(values, setting)),
        *(
            plots.dots(
                places[where],
                heights[where],
                ALERT,
                name,
                symbol=symbol,
                size=10,
                opacity=1,
                **plots.clickable(values[where], setting),
            )
            for where, symbol, name in marked
        ),
    ]
    for value, name, symbol in (
        (current, "yours", "square-open"),
        (curve.best, "best", "star-open"),
    ):
        if value is not None and (at := values == value).any():
            traces.append(
                plots.dots(places[at], heights[at], DESCENT, name, symbol=symbol, size=21)
            )
    marks = places[:: 1 if setting == "degree" else 2]
    ticks = {"tickvals": marks, "ticktext": [number(value) for value in values[marks]]}
    x = plots.axis(setting, -0.5, len(places) - 0.5, **ticks)
    y = plots.axis(f"typical miss in {fit.data.target.name}", 0, 1.08 * top)
    return Figure(f"Error against the {setting}", traces, x, y, 340)


def rates(runs: dict[str, Descent]) -> Figure:
    across, x = costs.iteration_axis(max(runs["Slow"].iterations, runs["Yours"].iterations))
    floor = drawing.cost_floor(runs["Yours"].surface)
    styles = {
        "Slow": (DATA, "dot", 2),
        "Good": (DATA, "solid", 2),
        "Diverging": (ALERT, "dashdot", 2),
        "Yours": (DESCENT, "solid", 3),
    }
    best, start = np.log10([floor, max(runs["Yours"].costs[0], floor)])
    traces = [plots.line(x["range"], [best, best], EXACT, "best cost", "dash")]
    for name, run in runs.items():
        shown = drawing.frames(run.costs, run.status == "diverged")
        heights, (colour, dash, width) = np.log10(run.costs[shown].clip(floor)), styles[name]
        label = f"{name}: α = {number(run.learning_rate)}"
        traces.append(plots.line(across(shown), heights, colour, label, dash, width))
    y = costs.cost_axis(best, start + 1)
    return Figure("The cost at four learning rates", traces, x, y, 360)
