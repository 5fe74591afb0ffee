"""The figures of the classification page."""

from collections.abc import Mapping

import numpy as np

from pages.ui.charts import plots
from pages.ui.charts.panels import Layer, Panel
from pages.ui.charts.plots import ALERT, CLASSES, DATA, METHODS, SYMBOLS, Figure, Spec
from regression.analysis import drawing
from regression.analysis.regions import region_map
from regression.analysis.specimens import Judge
from regression.checks import Floats, Ints
from regression.tables import ClassData
from regression.validation.loop import Plan
from regression.validation.scores import CrossValidation, Summary

MOST_IN_LEGEND, MOST_DOTS = 8, 100
PERCENT: Spec = {"tickformat": ".2~%"}


def against_long_run(plan: Plan, result: CrossValidation, long: CrossValidation) -> Panel:
    """The user's passes, piled up as dots over the histogram of many."""
    x, counts = drawing.histogram(long.accuracies, int(long.test_counts[0]))
    colour, shown = METHODS[plan.method], np.sort(result.accuracies[:MOST_DOTS])
    layers = [
        Layer("area", x, counts[None] / counts.max(), DATA),
        Layer("line", np.full(2, result.accuracy), np.array([[0, 1.1]]), colour, 1.5),
    ]
    yours = "Your mean (line)"
    if result.test_counts[0] > 1:  # a fold of one row scores 0% or 100%, which says nothing
        place = np.arange(len(shown)) - np.searchsorted(shown, shown) + 1
        heights = place[None] / max(8, place.max())
        layers.append(Layer("dots", shown, heights, colour, 5 if len(shown) < 30 else 3))
        first = f"first {MOST_DOTS} " * (plan.rounds > MOST_DOTS)
        yours = f"Your {first}{'folds' if plan.folds else 'passes'} (dots) and mean (line)"
    low, high, ticks = drawing.steady_axis(np.concatenate([layer.x for layer in layers]))
    across = plots.axis("accuracy", low, high, tickvals=ticks, **PERCENT)
    axes = across, plots.axis("", 0, 1.1, visible=False)
    margin = {"margin": {"l": 20, "r": 20, "t": 6, "b": 42, "autoexpand": False}}
    title = f"{yours} against {len(long.accuracies):,} splits"
    return Panel(Figure(title, [], *axes, 195, margin), layers)


def methods(results: Mapping[str, CrossValidation]) -> Figure:
    traces = []
    for (name, result), dash in zip(results.items(), ("solid", "dash"), strict=True):
        x, counts = drawing.histogram(result.accuracies, int(result.test_counts[0]))
        colour = METHODS[name]
        traces += [plots.area(x, counts, colour, 0.25), plots.line(x, counts, colour, name, dash)]
    top = 1.1 * max(trace["y"].max() for trace in traces)
    baseline = results["lda"].data.baseline
    traces.append(plots.line([baseline] * 2, [0, top], DATA, "baseline", "dot"))
    ends = plots.padded(*(trace["x"] for trace in traces))
    axes = plots.axis("accuracy", *ends, **PERCENT), plots.axis("splits", 0, top)
    return Figure("Both methods on the same splits", traces, *axes)


def training_share(method: str, split: float, results: Mapping[float, Summary]) -> Figure:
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
        *(
            plots.area(corners[:, 0], corners[:, 1], _style(data, name)[0], 0.14)
            for name, corners in regions
        ),
        *_class_dots(data, rows, found.rows[:, 0], found.rows[:, 1], legend=True),
        plots.dots(
            found.specimen[:1], found.specimen[1:], ALERT, symbol="star", size=17, opacity=1
        ),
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
    return Figure(f"Your {noun} (the star) among the others", traces, x, y, 255), caption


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
