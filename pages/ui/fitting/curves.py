"""The model drawn through the data, for one amount and at most one category."""

from dataclasses import dataclass

import numpy as np

from pages.ui.charts import plots
from pages.ui.charts.plots import CLASSES, DATA, SYMBOLS, Spec
from regression.analysis.fit import Fit
from regression.checks import Flags, Floats
from regression.inputs import SECONDS_IN_A_DAY


@dataclass(frozen=True, eq=False)
class Group:
    name: str | None  # None if it is all the rows
    colour: str
    symbol: str
    members: Flags  # of the rows drawn
    X: Floats  # rows along the amount, to draw its curve through


def across(fit: Fit) -> int | None:
    """The input to put across the picture, if one picture can show the whole model."""
    levels, amounts = fit.design.levels, fit.design.amounts
    few = len(levels) <= 1 and all(len(own) <= len(CLASSES) for own in levels.values())
    return amounts[0] if len(amounts) == 1 and few else None


def groups(fit: Fit, j: int, x: Floats) -> list[Group]:
    drawn = fit.data.X[fit.drawn]
    for k, levels in fit.design.levels.items():
        found = []
        for (name, value), colour, symbol in zip(levels.items(), CLASSES, SYMBOLS, strict=False):
            X = fit.varying(j, x)
            X[:, k] = value
            found.append(Group(name, colour, symbol, drawn[:, k] == value, X))
        return found
    return [Group(None, DATA, "circle", np.ones(len(drawn), bool), fit.varying(j, x))]


def grid(fit: Fit, j: int, beyond: Floats | None = None) -> Floats:
    """Values of an input to draw a curve through: its range, and any values `beyond` it."""
    ends = np.append([fit.data.low[j], fit.data.high[j]], [] if beyond is None else beyond)
    seasonal = fit.data.names[j] in fit.problem.terms.seasons
    return np.linspace(ends.min(), ends.max(), 300 if seasonal else 80)


def points(fit: Fit, j: int, found: list[Group], legend: bool = False) -> list[Spec]:
    data = fit.data
    return [
        plots.dots(
            data.X[rows, j],
            data.y[rows],
            group.colour,
            group.name if legend else None,
            symbol=group.symbol,
            size=5,
            **plots.by_line(data.lines[rows], group.name or ""),
        )
        for group in found
        if len(rows := fit.drawn[group.members])
    ]


def axis(fit: Fit, j: int, x: Floats) -> Spec:
    """Dates are held as days, and labelled as dates."""
    one, (low, high) = fit.data.inputs[j], plots.padded(x)
    if one.kind != "date":
        return plots.axis(one.name, low, high)
    unit = "Y" if high - low > 1000 else "M" if high - low > 90 else "D" if high - low > 3 else "m"
    ends = (SECONDS_IN_A_DAY * np.array([low, high])).astype("datetime64[s]")
    first, last = ends.astype(f"datetime64[{unit}]")
    marks = np.arange(first + 1, last + 1, (last - first).astype(int) // 4 + 1)
    days = marks.astype("datetime64[s]").astype(float) / SECONDS_IN_A_DAY
    texts = [text.split("T")[-1] for text in marks.astype(str).tolist()]
    return plots.axis(one.name, low, high, tickvals=days, ticktext=texts)
