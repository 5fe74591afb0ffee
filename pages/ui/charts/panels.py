"""A still figure under layers that are painted on a canvas.

Plotly takes about a frame's time to redraw anything, so what moves with the player or a slider
goes in a layer, and the figure under it is redrawn only when its axes change.
"""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from pages.ui.charts import plots
from pages.ui.charts.plots import DESCENT, Figure, Spec
from regression.checks import Floats, Ints

# Equal sums across and down: a square panel has a square plot, and a round bowl looks round.
MARGINS = {"margin": {"l": 54, "r": 6, "t": 16, "b": 44, "autoexpand": False}}


@dataclass(frozen=True, eq=False)
class Layer:
    """A trail has one point for each frame, and shows them all up to the current one.

    For the other kinds, x and y are each (frames, points), or (points,) if they never move. NaN
    breaks a line, and so can pad a frame of fewer points. Sticks run from `base` up or down to y.
    """

    kind: Literal["trail", "line", "dots", "area", "sticks"]
    x: Floats
    y: Floats
    colour: str = DESCENT
    size: float = 2.5  # a line's width, or a dot's radius
    base: Floats | None = None
    name: str | None = None  # for the key under the panel
    dash: Literal["solid", "dash", "dot"] = "solid"
    opacity: float = 1

    def at_the_end(self, figure: Figure) -> Spec:
        x, y = (v if self.kind == "trail" else np.atleast_2d(v)[-1] for v in (self.x, self.y))
        if self.kind == "dots":
            return plots.dots(x, y, self.colour, self.name, size=round(2 * self.size))
        if self.kind == "area":
            return plots.area(x, y, self.colour, self.opacity, self.name)
        if self.base is not None:
            x, y = x.repeat(3), np.column_stack([self.base, y, y * np.nan]).ravel()
        return plots.line(x, y, self.colour, self.name, self.dash, self.size)

    def for_browser(self, figure: Figure) -> Spec:
        base = None if self.base is None else _place(self.base, figure.y)
        places = {"x": _place(self.x, figure.x), "y": _place(self.y, figure.y), "base": base}
        # Points that move both ways, as on a boundary, need not be the same from frame to frame.
        return vars(self) | places | {"points": self.x.shape[-1], "glides": self.x.ndim == 1}


@dataclass(frozen=True, eq=False)
class Regions:
    """A coarse grid over the whole plot, tinted by class: (frames, rows from the foot, columns)."""

    codes: Ints
    colours: Sequence[str]

    def at_the_end(self, figure: Figure) -> Spec:
        last, count = self.codes[-1], len(self.colours)
        x, y = (
            np.linspace(axis["range"][0], axis["range"][1], cells + 1)
            for axis, cells in zip((figure.x, figure.y), last.shape[::-1], strict=True)
        )
        scale = [[(k + end) / count, c] for k, c in enumerate(self.colours) for end in (0, 1)]
        tints: Spec = {"zmin": -0.5, "zmax": count - 0.5, "colorscale": scale, "opacity": 0.18}
        return plots.trace(x, y, type="heatmap", z=last.tolist(), showscale=False, **tints)

    def for_browser(self, figure: Figure) -> Spec:
        _, rows, columns = self.codes.shape
        grid = {"codes": _encoded(self.codes, "u1"), "rows": rows, "columns": columns}
        return {"kind": "regions", "colours": list(self.colours)} | grid


@dataclass(frozen=True, eq=False)
class Panel:
    figure: Figure  # with layers, it needs set ranges and no legend, which would move its margins
    layers: Sequence[Layer | Regions] = field(default_factory=list)
    pickable: bool = False  # a click anywhere on it reports the place
    square: bool = False  # in the player, it stays square on a phone too

    def at_the_end(self) -> Figure:
        """The last frame, as an ordinary figure for a report."""
        final = [layer.at_the_end(self.figure) for layer in self.layers]
        layout = {key: value for key, value in self.figure.layout.items() if key != "margin"}
        return replace(self.figure, traces=[*self.figure.traces, *final], layout=layout)

    def for_browser(self) -> Spec:
        layers = [layer.for_browser(self.figure) for layer in self.layers]
        return vars(self) | {"figure": self.figure.json, "layers": layers}


def _place(values: Floats, axis: Spec) -> str:
    """Positions as shares of the plot, so that the browser needs no axes."""
    low, high = axis["range"]
    return _encoded(np.clip((values - low) / (high - low), -1e3, 1e3), "<f4")


def _encoded(values: np.ndarray, kind: str) -> str:
    return base64.b64encode(values.astype(kind).tobytes()).decode()
