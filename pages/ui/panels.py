"""A still figure under layers that are painted on a canvas.

Plotly takes about a frame's time to redraw anything, so what moves with the player or a slider
goes in a layer, and the figure under it is redrawn only when its axes change.
"""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from pages.ui import plots
from pages.ui.plots import DESCENT, Figure, Spec
from regression.checks import Floats


@dataclass(frozen=True, eq=False)
class Layer:
    """A trail has a point for each frame. The others have fixed x, and a row of y for each."""

    kind: Literal["trail", "line", "dots", "area"]
    x: Floats
    y: Floats
    colour: str = DESCENT
    size: float = 2.5  # a line's width, or a dot's radius

    def at_the_end(self) -> Spec:
        if self.kind == "dots":
            return plots.dots(self.x, self.y[-1], self.colour, size=round(2 * self.size))
        if self.kind == "area":
            return plots.area(self.x, self.y[-1], self.colour, 0.4)
        return plots.line(self.x, self.y if self.kind == "trail" else self.y[-1], self.colour)


@dataclass(frozen=True, eq=False)
class Panel:
    figure: Figure  # with layers, it needs set ranges and no legend, which would move its margins
    layers: list[Layer] = field(default_factory=list)
    pickable: bool = False

    def at_the_end(self) -> Figure:
        """The last frame, as an ordinary figure for a report."""
        final = [layer.at_the_end() for layer in self.layers]
        return replace(self.figure, traces=[*self.figure.traces, *final])

    def for_browser(self) -> Spec:
        x, y = self.figure.x, self.figure.y
        layers = [vars(s) | {"x": _place(s.x, x), "y": _place(s.y, y)} for s in self.layers]
        return {"figure": self.figure.json, "layers": layers, "pickable": self.pickable}


def _place(values: Floats, axis: Spec) -> list[int]:
    """Positions in ten-thousandths of the plot, so that the browser needs no axes."""
    low, high = axis["range"]
    return np.clip(1e4 * (values - low) / (high - low), -1e7, 1e7).round().astype(int).tolist()
