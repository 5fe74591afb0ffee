"""What a model answers across one or two features: standing still, or as it learns."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pages.ui.charts import plots
from pages.ui.charts.panels import MARGINS, Layer, Panel, Regions
from pages.ui.charts.plots import ALERT, CLASSES, DESCENT, EXACT, SYMBOLS, Figure, Spec
from regression.analysis import regions
from regression.analysis.classification import Classification
from regression.checks import Floats, Ints
from regression.explain.classifying.validation import class_name

# 13 colours and 8 markers: no two of 50 classes look the same.
COLOURS = (*CLASSES, "#E8590C", "#1C4FD8", "#868E96", "#0B7285", "#A61E4D", "#FF9E80")
GLYPHS = dict(zip(SYMBOLS, "●■◆▲✚▼✖⬟", strict=True))

Scores = Callable[[Floats], Floats]  # rows -> (frames, scores, rows)


def style(study: Classification, name: str) -> tuple[str, str]:
    """A class keeps its colour and marker whatever order the classes are numbered in."""
    k = study.data.labelled.classes.tolist().index(name)
    return COLOURS[k % len(COLOURS)], SYMBOLS[k % len(SYMBOLS)]


def jitter(rows: Ints, turn: float = 0.618) -> Floats:
    """From -0.5 to 0.5, to spread out dots that would lie on each other."""
    return rows * turn % 1 - 0.5


def class_dots(study: Classification, rows: Ints, x: Floats, y: Floats) -> list[Spec]:
    traces = []
    for code, name in enumerate(study.classes):
        mine, (colour, symbol) = study.labelled.codes[rows] == code, style(study, name)
        hover = plots.by_line(study.data.lines[rows[mine]], name)
        traces.append(plots.dots(x[mine], y[mine], colour, symbol=symbol, **hover))
    return traces


def around(study: Classification, axes: list[int], row: Floats) -> Panel:
    """The model fitted on all rows, with the features that are not drawn held at this row's."""
    sides = [regions.side(study, j, row) for j in axes]
    return _panel(
        study, sides, row, lambda X: study.fitted.apply(X).linear[None], study.plan.threshold, False
    )


def still(study: Classification, axes: list[int], row: Floats, noun: str) -> Panel:
    """The map around this row, with a star on it."""
    panel = around(study, axes, row)
    x, *y = (regions.side(study, j, row).place(row[None]) for j in axes)
    height = y[0] if y else [np.mean(panel.figure.y["range"])]
    star = plots.dots(x, height, ALERT, symbol="star", size=17, opacity=1)
    title, traces = f"Your {noun} (the star) among the others", [*panel.figure.traces, star]
    return replace(panel, figure=replace(panel.figure, title=title, traces=traces, height=235))


def with_legend(study: Classification, panel: Panel) -> Figure:
    """A map as an ordinary figure, whose legend shows each class's own marker."""
    key = len(study.classes)  # the first traces are the classes' dots; the last layers, their key
    figure = replace(panel, layers=panel.layers[:-key]).at_the_end()
    named = [
        dots | {"name": plots.label(class_name(name)), "showlegend": True}
        for dots, name in zip(figure.traces, study.classes, strict=False)
    ]
    return replace(figure, traces=[*named, *figure.traces[key:]])


def moving(study: Classification, axes: list[int], scores: Scores) -> Panel:
    sides = [regions.side(study, j, study.typical) for j in axes]
    return _panel(study, sides, study.typical, scores, 0.5, True)


def _panel(
    study: Classification,
    sides: list[regions.Side],
    row: Floats,
    scores: Scores,
    threshold: float,
    moves: bool,
) -> Panel:
    rows, model, colour = study.drawn, study.fitted.model, DESCENT if moves else EXACT
    X, turns = study.data.X[rows], (0.618, 0.414)
    x, *others = (
        side.place(X) + 0.6 * jitter(rows, turn) * bool(side.levels)
        for side, turn in zip(sides, turns, strict=False)
    )
    if others:
        across, up = (32, 24) if moves else (96, 48)
        found = scores(regions.grid(row, sides, (across, up)))
        found = found.reshape(*found.shape[:2], up, across)
        codes, borders = regions.boundaries(model, found, threshold, sides)
        lines = [Layer("line", borders[..., 0], borders[..., 1], colour, 2.5 if moves else 1.5)]
        title, y, heights = "The boundary", _axis(study, sides[1]), others[0]
    else:
        found = scores(regions.grid(row, sides, (120,)))
        codes = model.decide(found, threshold)[:, None]
        lines, y, heights = _curves(study, sides[0].cells(120), found, colour)
        title = "The probability" if study.method.gives_probabilities else "The score"

    styles, nowhere = [style(study, name) for name in study.classes], np.full(1, np.nan)
    key = [
        Layer("dots", nowhere, nowhere, tint, name=f"{GLYPHS[symbol]} {class_name(name)}")
        for name, (tint, symbol) in zip(study.classes, styles, strict=True)
    ]
    traces = class_dots(study, rows, x, heights)
    figure = Figure(title, traces, _axis(study, sides[0]), y, layout=MARGINS)
    return Panel(figure, [Regions(codes, [tint for tint, _ in styles]), *lines, *key])


def _curves(
    study: Classification, x: Floats, scores: Floats, colour: str
) -> tuple[list[Layer], Spec, Floats]:
    """For one feature: the lines, the upright axis, and the height of each drawn row."""
    codes, last = study.labelled.codes[study.drawn], len(study.classes) - 1
    spread = jitter(study.drawn, 0.414)
    if not study.method.gives_probabilities:
        axis = plots.axis("score", -0.5, last + 0.5)
        return [Layer("line", x, scores[:, 0], colour)], axis, codes + 0.2 * spread
    chances = study.fitted.model.probabilities(scores)
    if last == 1:
        axis = plots.axis(f"probability of “{study.classes[1]}”", -0.08, 1.08, tickformat=".0%")
        return [Layer("line", x, chances[:, 1], colour)], axis, codes + 0.06 * spread
    lines = [
        Layer("line", x, chances[:, k], style(study, name)[0])
        for k, name in enumerate(study.classes)
    ]
    axis = plots.axis("probability", -0.3, 1.05, tickformat=".0%", tickvals=[0, 0.5, 1])
    return lines, axis, -0.05 - 0.22 * (codes + 0.5 + 0.6 * spread) / (last + 1)


def _axis(study: Classification, side: regions.Side) -> Spec:
    one, ticks = study.data.inputs[side.column], {}
    if side.levels:
        names = [plots.label(level, 9) for level in side.levels]
        ticks = {"tickvals": list(range(len(names))), "ticktext": names}
    elif one.kind == "date":
        days = side.cells(3).round()
        ticks = {"tickvals": days.tolist(), "ticktext": [one.show(day) for day in days]}
    return plots.axis(one.name, side.low, side.high, showgrid=False, **ticks)
