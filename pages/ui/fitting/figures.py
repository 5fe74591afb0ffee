"""The still figures of the gradient descent page."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pages.ui.charts import plots
from pages.ui.charts.plots import ALERT, DATA, DESCENT, EXACT, Figure, Spec
from regression.analysis import drawing
from regression.checks import Floats, Ints
from regression.descent.run import Descent
from regression.explain.fit import Fit
from regression.formats import number


def iteration_axis(last: int) -> tuple[Callable[[Ints], Floats], Spec]:
    """How iterations map onto the axis, and the axis. A long run's is logarithmic, from 0."""
    if last <= 200:
        step = {"dtick": 1} if last < 5 else {}
        return lambda k: k * 1.0, plots.axis("iteration", -0.02 * last, 1.03 * max(last, 1), **step)
    marks = np.array([0, *(10**power for power in range(1, len(str(last))))])
    ticks = {"tickvals": np.log10(1 + marks), "ticktext": [_short(mark) for mark in marks]}
    axis = plots.axis("iteration (log scale)", -0.05, 1.03 * np.log10(1 + last), **ticks)
    return lambda k: np.log10(1 + k), axis


def cost_axis(low: float, high: float) -> Spec:
    """An axis for log10 of the cost, labelled with costs."""
    span = max(high - low, 0.3)
    low, high = low - 0.1 * span, low + 1.05 * span
    digits = (1, 1.5, 2, 3, 5, 7) if span < 1 else (1, 3) if span < 3.5 else (1,)
    powers = range(int(np.floor(low)), int(high) + 1, int(span / 6) + 1)
    marks = np.array([digit * 10.0**power for power in powers for digit in digits])
    ticks = {"tickvals": np.log10(marks), "ticktext": [_short(mark) for mark in marks]}
    return plots.axis("cost (log scale)", low, high, **ticks)


def _short(value: float) -> str:
    if value == 0 or 0.01 <= value < 1e6:
        return f"{value:g}" if value < 1000 else f"{value / 1000:g}k"
    mantissa, exponent = f"{value:.1e}".split("e")
    return f"{float(mantissa):g}e{int(exponent)}"


def bands(fit: Fit, reach: Floats | None = None) -> Figure:
    """The data and the exact line, with its bands, stretched to take in `reach`."""
    data, exact = fit.data, fit.exact
    x, y = data.X[fit.drawn, 0], data.y[fit.drawn]
    grid = np.linspace(*plots.padded(x, x if reach is None else reach), 60)
    traces = [
        plots.dots(x, y, DATA, size=5, **plots.by_line(data.lines[fit.drawn])),
        plots.line(grid, exact.predict(grid), EXACT, dash="dash"),
    ]
    if exact.degrees_of_freedom:
        traces[:0] = [
            plots.band(grid, exact.prediction_intervals(grid), EXACT, 0.12, "95% prediction"),
            plots.band(grid, exact.confidence_intervals(grid), EXACT, 0.3, "95% confidence"),
        ]
    axes = plots.axis(data.names[0], grid[0], grid[-1]), plots.axis(data.target.name)
    return Figure("The exact fit and its bands", traces, *axes)


def predictions(fit: Fit, run: Descent, X: Floats) -> Figure:
    exact, single = fit.exact, X.shape[1] == 1
    x = X[:, 0] if single else np.arange(1, len(X) + 1)
    fitted, outside = exact.predict(X), exact.outside(X)
    reach = {"array": exact.prediction_intervals(X)[:, 1] - fitted, "color": EXACT, "thickness": 1}
    traces = [
        plots.dots(x, fitted, EXACT, "exact fit", symbol="square-open", size=12, error_y=reach)
    ]
    if run.status != "diverged":
        traces.append(plots.dots(x, run.predict(X), DESCENT, "descent", size=8, opacity=1))
    if outside.any():
        ringed = x[outside], fitted[outside]
        traces.append(plots.dots(*ringed, ALERT, "outside the data", symbol="circle-open", size=22))
    title = "Predictions, with 95% prediction intervals"
    if not single:
        rows = plots.axis("typed row", 0.5, len(X) + 0.5, dtick=len(X) // 10 + 1)
        return Figure(title, traces, rows, plots.axis(fit.data.target.name))
    figure = bands(fit, X[:, 0])
    behind = [trace | {"showlegend": False} for trace in figure.traces]
    return replace(figure, title=title, traces=[*behind, *traces])


def residuals(fit: Fit) -> Figure:
    found, lines, rows = fit.diagnosis, fit.data.lines, fit.drawn
    top = found.most_influential[:3]
    ends = plots.padded(found.fitted[rows])
    traces = [
        plots.line(ends, [0, 0], EXACT, dash="dash"),
        plots.dots(found.fitted[rows], found.residuals[rows], DATA, **plots.by_line(lines[rows])),
        plots.dots(
            found.fitted[top],
            found.residuals[top],
            ALERT,
            "most influential",
            symbol="circle-open",
            size=13,
        ),
    ]
    middle = sum(ends) / 2
    names = [
        plots.note(x, y, f"line {line}", xshift=-34 if x > middle else 34, yshift=9)
        for x, y, line in zip(found.fitted[top], found.residuals[top], lines[top], strict=True)
    ]
    axes = plots.axis(f"fitted {fit.data.target.name}", *ends), plots.axis("residual")
    return Figure("Residuals against fitted values", traces, *axes, layout={"annotations": names})


def rates(runs: dict[str, Descent]) -> Figure:
    across, x = iteration_axis(max(runs["Slow"].iterations, runs["Yours"].iterations))
    floor = drawing.cost_floor(runs["Yours"].landscape)
    styles = {
        "Slow": (DATA, "dot", 2),
        "Good": (DATA, "solid", 2),
        "Diverging": (ALERT, "dashdot", 2),
        "Yours": (DESCENT, "solid", 3),
    }
    best, start = np.log10([floor, max(runs["Yours"].costs[0], floor)])
    traces = [plots.line(x["range"], [best, best], EXACT, "best cost", "dash")]
    for name, run in runs.items():
        shown, (colour, dash, width) = drawing.frames(run), styles[name]
        heights = np.log10(np.maximum(run.costs[shown], floor))
        label = f"{name}: α = {number(run.learning_rate)}"
        traces.append(plots.line(across(shown), heights, colour, label, dash, width))
    return Figure("The cost at four learning rates", traces, x, cost_axis(best, start + 1), 360)
