"""The cost curve of a run of descent, on either page."""

from collections.abc import Callable

import numpy as np

from pages.ui.charts import plots
from pages.ui.charts.panels import MARGINS, Layer, Panel
from pages.ui.charts.plots import EXACT, Figure, Spec
from regression.checks import Floats, Ints
from regression.formats import number


def panel(
    costs: Floats, shown: Ints, best: float, label: str | None = None, title: str = "The cost"
) -> Panel:
    """The curve draws itself towards a line at the `best` cost, which must be above 0."""
    across, x = iteration_axis(int(shown[-1]))
    heights, floor = np.log10(costs[shown].clip(best)), np.log10(best)
    label = label or f"best cost {number(best)}"
    mark = plots.note(x["range"][1], floor, label, xanchor="right", yanchor="top")
    traces = [plots.line(x["range"], [floor, floor], EXACT, dash="dash")]
    y = cost_axis(floor, heights.max())
    figure = Figure(title, traces, x, y, layout=MARGINS | {"annotations": [mark]})
    return Panel(figure, [Layer("trail", across(shown), heights)])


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
    if value == 0 or 0.001 <= value < 1e12:
        thousands = int(np.log10(max(value, 1)) + 1e-9) // 3
        return f"{value / 1000**thousands:g}{('', 'k', 'M', 'B')[thousands]}"
    mantissa, exponent = f"{value:.1e}".split("e")
    return f"{float(mantissa):g}e{int(exponent)}"
