"""The figures of the classification page."""

from collections.abc import Mapping

import numpy as np

from pages.ui import plots
from pages.ui.plots import ALERT, CLASSES, DATA, METHODS, SYMBOLS, Figure, Spec
from regression import drawing
from regression.checks import Floats, Ints
from regression.regions import region_map
from regression.scores import CrossValidation
from regression.specimens import Judge
from regression.tables import ClassData
from regression.validation import Plan

MOST_IN_LEGEND = 8
PERCENT = {"tickformat": ".1~%"}


def _bars(result: CrossValidation, colour: str, name: str, opacity: float) -> Spec:
    centres, counts, width = drawing.histogram(result.accuracies, int(result.test_counts[0]))
    marker = {"color": colour, "opacity": opacity}
    return plots.trace(centres, counts, name, type="bar", width=0.9 * width, marker=marker)


def against_long_run(plan: Plan, result: CrossValidation, long: CrossValidation) -> Figure:
    """The user's passes, piled up as dots over the histogram of many."""
    bars = _bars(long, DATA, f"{len(long.accuracies):,} splits", 0.4)
    top, colour = float(bars["y"].max()), METHODS[plan.method]
    mean = plots.line([result.accuracy] * 2, [0, 1.1 * top], colour, "your mean", "dash")
    traces = [bars, mean]
    if result.test_counts[0] > 1:  # a fold of one row scores 0% or 100%, which says nothing
        shown = np.sort(result.accuracies[:200])
        place = np.arange(len(shown)) - np.searchsorted(shown, shown) + 1
        heights = place * top / max(8, place.max())
        name = (
            "your folds"
            if plan.folds
            else "your passes"
            if plan.passes <= 200
            else "your first 200"
        )
        traces.append(plots.dots(shown, heights, colour, name, size=10 if len(shown) < 30 else 6))
    axes = plots.axis("accuracy", **PERCENT), plots.axis("splits", 0, 1.1 * top)
    return Figure("Against the long run", traces, *axes, 230)


def methods(results: Mapping[str, CrossValidation]) -> Figure:
    traces = [_bars(result, METHODS[name], name, 0.6) for name, result in results.items()]
    traces[-1]["marker"]["pattern"] = {"shape": "/", "fillmode": "overlay"}
    top = 1.1 * max(trace["y"].max() for trace in traces)
    baseline = results["lda"].data.baseline
    traces.append(plots.line([baseline] * 2, [0, top], DATA, "baseline", "dot"))
    axes = plots.axis("accuracy", **PERCENT), plots.axis("splits", 0, top)
    return Figure("Both methods on the same splits", traces, *axes, layout={"barmode": "overlay"})


def training_share(method: str, split: float, results: Mapping[float, CrossValidation]) -> Figure:
    shares, colour = list(results), METHODS[method]
    spreads = np.array([result.spread for result in results.values()])
    traces = [
        plots.band(shares, spreads, colour, 0.2, "spread"),
        plots.line(shares, [result.accuracy for result in results.values()], colour, "mean"),
        plots.line([split] * 2, [spreads.min(), spreads.max()], DATA, "your split", "dot"),
    ]
    axes = plots.axis("share of rows in training", **PERCENT), plots.axis("accuracy", **PERCENT)
    return Figure("Which split should I use?", traces, *axes)


def _style(data: ClassData, name: str) -> tuple[str, str]:
    """A class keeps its colour and marker whatever order the classes are coded in."""
    k = data.labelled.classes.tolist().index(name)
    return CLASSES[k % len(CLASSES)], SYMBOLS[k % len(SYMBOLS)]


def _class_dots(data: ClassData, rows: Ints, x: Floats, y: Floats, legend: bool) -> list[Spec]:
    traces, classes = [], data.labelled.classes
    for code, name in enumerate(classes):
        mine, (colour, symbol) = data.labelled.codes[rows] == code, _style(data, name)
        hover = plots.by_line(data.lines[rows[mine]], name)
        shown = name if legend and len(classes) <= MOST_IN_LEGEND else None
        traces.append(plots.dots(x[mine], y[mine], colour, shown, symbol=symbol, **hover))
    return traces


def decision_map(data: ClassData, judge: Judge, specimen: Floats, noun: str) -> tuple[Figure, str]:
    """The map, and a caption that says what kind of map it is."""
    rows = drawing.sample_rows(data.X.T[:20], len(data.X))
    found = region_map(judge, specimen, data.X[rows])
    classes = judge.data.classes
    regions = [(name, c) for name, c in zip(classes, found.regions, strict=True) if len(c)]
    traces = [
        *(plots.area(*corners.T, _style(data, name)[0], 0.14) for name, corners in regions),
        *_class_dots(data, rows, *found.rows.T, legend=True),
        plots.dots(*found.specimen[:, None], ALERT, symbol="star", size=17, opacity=1),
    ]
    rounded = judge.classifier.method == "rounded"
    second = "second discriminant" if len(classes) > 2 and not rounded else "other variation"
    names = ("direction of the score" if rounded else "first discriminant", second)
    x, y = (
        plots.axis(*ends, showgrid=False) for ends in zip(names, found.low, found.high, strict=True)
    )
    caption = (
        "True to the full model: each point lies in the region of the class it is given."
        if found.complete
        else f"A slice through your {noun}: the regions are exact on it; other points lie off it."
    )
    if len(rows) < len(data.X):
        caption += f" A sample of {len(rows):,} rows is drawn, with the extremes."
    return Figure(f"Your {noun} (the star) among the others", traces, x, y, 280), caption


def number_line(data: ClassData, result: CrossValidation, index: int) -> Figure:
    """Each test row's score, on the line of its true class, with the cuts between the codes."""
    labelled, rows = result.data, result.test_rows[index]
    scores = result.classifier(index).scores(labelled.X[rows])
    wrong = result.predicted[index, : len(rows)] != labelled.codes[rows]
    some = drawing.sample_rows([scores], len(rows), 2000)
    title = "Test rows by score" + f" (a sample of {len(some):,})" * (len(some) < len(rows))
    rows, scores, wrong = rows[some], scores[some], wrong[some]
    heights = labelled.codes[rows] + 0.5 * (rows * 0.618 % 1 - 0.5)  # spread out, so all show

    codes = np.arange(len(labelled.classes))
    cuts = np.repeat(codes[:-1] + 0.5, 3), np.tile([-0.5, codes[-1] + 0.5, np.nan], len(codes) - 1)
    traces = [
        plots.line(*cuts, DATA, "cuts", "dash", 1),
        *_class_dots(data, rows, scores, heights, legend=False),
        plots.dots(scores[wrong], heights[wrong], ALERT, "mistake", symbol="circle-open", size=15),
    ]
    names = [plots.label(f"{name} ({code})") for code, name in enumerate(labelled.classes)]
    y = plots.axis("", -0.5, codes[-1] + 0.5, tickvals=codes, ticktext=names, automargin=True)
    return Figure(title, traces, plots.axis("score"), y, max(260, 100 + 18 * len(codes)))
