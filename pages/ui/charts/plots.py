"""Plotly figures as plain dictionaries, in one style that suits light, dark and paper."""

import base64
import json
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Spec = dict[str, Any]

# One colour means one thing. Hues follow Okabe and Ito's palette for colour-blind readers.
DESCENT, EXACT, DATA, ALERT = "#E0690F", "#2F86CF", "#8A8F98", "#D6336C"
GRID = "rgba(138,143,152,0.22)"
CLASSES = ("#009E73", "#CC79A7", "#C9A400", "#7F6BD9", "#56B4E9", "#8C564B", "#7A9A01")
TRAILS = (DESCENT, *CLASSES)  # for paths that must be told apart
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "triangle-down", "x", "pentagon")


@dataclass(frozen=True, eq=False)
class Figure:
    title: str  # plain text: shown above the picture, and read out in its place
    traces: list[Spec]
    x: Spec
    y: Spec
    height: int = 300
    layout: Spec = field(default_factory=dict)

    @cached_property
    def json(self) -> str:
        legend = any(trace["showlegend"] for trace in self.traces)
        layout = {
            "xaxis": self._ticks("x") | self.x,
            "yaxis": self._ticks("y") | self.y,
            "margin": {"l": 56, "r": 12, "t": 28 if legend else 6, "b": 42},
            "font": {"family": "'Source Sans', system-ui, sans-serif", "size": 13},
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemwidth": 30},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "showlegend": legend,
            "dragmode": False,
        }
        still = not any("hovertemplate" in trace for trace in self.traces)
        config = {"staticPlot": still, "displayModeBar": False, "showSendToCloud": False}
        spec = {
            "title": self.title,
            "height": self.height,
            "data": self.traces,
            "layout": layout | self.layout,
        }
        return json.dumps(spec | {"config": config}, default=_packed)

    def _ticks(self, side: str) -> Spec:
        """Large numbers as 5k or 2M, and small ones in full: never 0.5e+4."""
        ends = getattr(self, side).get("range")
        drawn = [ends] if ends else [trace[side] for trace in self.traces]
        large = any((np.abs(values) >= 1).any() for values in drawn)
        return {"exponentformat": "B"} if large else {"tickformat": ".8~g"}


def _packed(values: np.ndarray) -> Spec:
    """Plotly's binary form: exact, compact, and NaN (a break in a line) survives it."""
    return {"dtype": "f8", "bdata": base64.b64encode(values.astype("<f8").tobytes()).decode()}


def label(text: object, most: int = 48) -> str:
    """Users' text for Plotly, which would read <b>, %{y} and $x$ as instructions."""
    text = str(text)
    text = text if len(text) <= most else f"{text[: most - 1]}…"
    return escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def axis(title: str, low: float | None = None, high: float | None = None, **more: Any) -> Spec:
    spec = {
        "title": {"text": label(title), "standoff": 6},
        "gridcolor": GRID,
        "zeroline": False,
        "fixedrange": True,
    }
    return spec | ({} if low is None else {"range": [low, high]}) | more


def padded(*values: ArrayLike) -> tuple[float, float]:
    joined = np.concatenate([np.ravel(part) for part in values])
    low, high = float(joined.min()), float(joined.max())
    margin = 0.06 * ((high - low) or abs(high) or 1)
    return low - margin, high + margin


def trace(x: ArrayLike, y: ArrayLike, name: str | None = None, **more: Any) -> Spec:
    """A trace is in the legend if it has a name, and answers the pointer if it has a template."""
    spec = {"type": "scatter", "x": np.asarray(x, float), "y": np.asarray(y, float)}
    hover = {} if "hovertemplate" in more else {"hoverinfo": "skip"}
    return spec | {"name": label(name or ""), "showlegend": bool(name)} | hover | more


def line(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    name: str | None = None,
    dash: str = "solid",
    width: float = 2,
) -> Spec:
    return trace(x, y, name, mode="lines", line={"color": colour, "dash": dash, "width": width})


def dots(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    name: str | None = None,
    *,
    symbol: str = "circle",
    size: int = 6,
    opacity: float = 0.75,
    **more: Any,
) -> Spec:
    marker = {"color": colour, "symbol": symbol, "size": size, "opacity": opacity}
    outline = {"line": {"width": 2}} if symbol.endswith("open") else {}
    return trace(x, y, name, **{"mode": "markers", "marker": marker | outline} | more)


def area(x: ArrayLike, y: ArrayLike, colour: str, opacity: float, name: str | None = None) -> Spec:
    red, green, blue = bytes.fromhex(colour[1:])
    fill = f"rgba({red},{green},{blue},{opacity})"
    return trace(x, y, name, mode="none", fill="toself", fillcolor=fill)


def band(
    x: ArrayLike, bounds: np.ndarray, colour: str, opacity: float, name: str | None = None
) -> Spec:
    """`bounds` has a row of (low, high) for each x."""
    there_and_back = np.concatenate([x, np.flip(x)])
    return area(
        there_and_back, np.concatenate([bounds[:, 0], bounds[::-1, 1]]), colour, opacity, name
    )


def error_bars(middle: np.ndarray, bounds: np.ndarray, colour: str) -> Spec:
    """For `dots`, as its `error_y`."""
    below, above = middle - bounds[:, 0], bounds[:, 1] - middle
    return {"array": above, "arrayminus": below, "color": colour, "thickness": 1}


def clickable(values: ArrayLike, before: str = "", after: str = "") -> Spec:
    """For `dots`: pointing at one shows its value, and a click hands that to `on_point`."""
    return {
        "customdata": np.asarray(values, float),
        "hovertemplate": f"{label(before)} %{{customdata:.10~g}} {label(after)}<extra></extra>",
    }


def by_line(lines: np.ndarray, name: str = "") -> Spec:
    """Pointing at a row names its line in the file."""
    return clickable(lines, "line", name)


def note(x: float, y: float, text: str, **more: Any) -> Spec:
    return {"x": float(x), "y": float(y), "text": label(text), "showarrow": False} | more
