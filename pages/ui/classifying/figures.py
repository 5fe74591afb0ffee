"""The figures of a classifier's validation."""

from collections.abc import Mapping, Sequence

import numpy as np

from pages.ui.charts import plots
from pages.ui.charts.panels import Layer, Panel
from pages.ui.charts.plots import ALERT, DATA, EXACT, Figure, Spec
from pages.ui.classifying import maps
from regression.analysis import drawing
from regression.analysis.classification import Classification
from regression.classify.methods import METHODS
from regression.explain.classifying.validation import round_name
from regression.formats import fixed
from regression.validation.scores import CrossValidation, Summary

MOST_DOTS, MOST_PASSES, MOST_ROWS = 100, 12, 200
PERCENT: Spec = {"tickformat": ".2~%"}
LINES = dict(
    zip(METHODS, ((EXACT, "solid"), ("#A8743A", "dash"), ("#0B9AA8", "dashdot")), strict=True)
)


def _margins(left: int) -> Spec:
    return {"margin": {"l": left, "r": 20, "t": 6, "b": 42, "autoexpand": False}}


def splits(study: Classification) -> Panel:
    """A band for each pass or fold, with a mark for each row that it tested."""
    result, lines = study.validation(), study.data.lines
    rows = np.unique(np.linspace(0, len(lines) - 1, MOST_ROWS).round().astype(np.intp))
    shown = min(len(result.splits), MOST_PASSES)
    state = np.zeros((shown, len(rows)), int)
    for index, tests in enumerate(result.splits.tests[:shown]):
        tests = tests[tests >= 0]
        place = tests.searchsorted(rows).clip(max=len(tests) - 1)
        wrong = result.predicted[index, place] != study.labelled.codes[rows]
        state[index] = (tests[place] == rows) * (1 + wrong)

    def marks(kind: int, name: str, height: float, colour: str, width: float) -> Layer:
        band, column = np.nonzero(state == kind)
        foot, top = (1 - (band + 0.5 + end) / shown for end in (height, -height))
        return Layer("sticks", lines[rows[column]].astype(float), top, colour, width, foot, name)

    layers = [
        marks(0, "trained", 0.12, DATA, 1),
        marks(1, "tested, right", 0.28, EXACT, 1.5),
        marks(2, "tested, wrong", 0.46, ALERT, 3),
    ]
    each, many = round_name(study.plan).lower(), "folds" if study.plan.folds else "passes"
    which = f"the first {shown} {many}" if shown < len(result.splits) else f"each {each}"
    sample = f" (a sample of {len(rows)})" * (len(rows) < len(lines))
    x = plots.axis(f"line in the file{sample}", lines[0] - 1.0, lines[-1] + 1.0, showgrid=False)
    y = plots.axis(many, 0, 1, showgrid=False, showticklabels=False)
    return Panel(Figure(f"The rows in {which}", [], x, y, 165, _margins(24)), layers)


def against_long_run(
    study: Classification, long: CrossValidation | None, room: Sequence[float] = ()
) -> Panel:
    """The user's passes, piled up as dots over the histogram of many, or leaving `room` for it."""
    result, layers = study.validation(), []
    if long:
        x, counts = drawing.histogram(long.accuracies, int(long.test_counts[0]))
        name = f"{len(long.splits):,} splits"
        layers.append(Layer("area", x, counts[None] / counts.max(), DATA, name=name, opacity=0.4))
    name = "your mean"
    if result.test_counts[0] > 1:  # a fold of one row scores 0% or 100%, which says nothing
        shown = np.sort(result.accuracies[:MOST_DOTS])
        place = np.arange(len(shown)) - np.searchsorted(shown, shown) + 1
        heights = place[None] / max(8, place.max())
        layers.append(Layer("dots", shown, heights, EXACT, 5 if len(shown) < 30 else 3))
        first = f"first {MOST_DOTS} " * (len(result.splits) > MOST_DOTS)
        name += f" (line), and {first}{'folds' if study.plan.folds else 'passes'} (dots)"
    mean = np.full(2, result.accuracy), np.array([[0, 1.1]])
    layers.append(Layer("line", *mean, EXACT, 1.5, name=name))
    low, high, ticks = drawing.steady_axis(np.concatenate([room, *(layer.x for layer in layers)]))
    across = plots.axis("accuracy", low, high, tickvals=ticks, **PERCENT)
    axes = across, plots.axis("", 0, 1.1, visible=False)
    return Panel(Figure("How much of the score is luck?", [], *axes, 165, _margins(24)), layers)


def roc(result: CrossValidation) -> Panel:
    false_alarms, found, _ = result.roc.curve(200)
    across, up = result.roc.point(result.plan.threshold)[:, None]
    layers = [
        Layer("line", false_alarms, found, EXACT, name=f"every threshold: AUC {fixed(result.auc)}"),
        Layer("dots", across, up, ALERT, 6, name="yours"),
    ]
    negative, positive = result.data.classes
    x = plots.axis(f"false alarms among “{negative}”", -0.02, 1.02, **PERCENT)
    y = plots.axis(f"“{positive}” found", -0.04, 1.04, **PERCENT)
    guessing = plots.line([0, 1], [0, 1], DATA, dash="dot", width=1)
    return Panel(Figure("The ROC curve", [guessing], x, y, 185, _margins(60)), layers)


def methods(results: Mapping[str, CrossValidation], baseline: float) -> Figure:
    traces = []
    for name, result in results.items():
        x, counts = drawing.histogram(result.accuracies, int(result.test_counts[0]))
        (colour, dash), title = LINES[name], METHODS[name].title
        traces += [plots.area(x, counts, colour, 0.2), plots.line(x, counts, colour, title, dash)]
    top = 1.1 * max(trace["y"].max() for trace in traces)
    traces.append(plots.line([baseline] * 2, [0, top], DATA, "always the largest class", "dot"))
    ends = plots.padded(*(trace["x"] for trace in traces))
    axes = plots.axis("accuracy", *ends, **PERCENT), plots.axis("splits", 0, top)
    return Figure("The methods on the same splits", traces, *axes)


def training_share(method: str, split: float, results: Mapping[float, Summary]) -> Figure:
    shares, (colour, _) = list(results), LINES[method]
    spreads = np.array([result.spread for result in results.values()])
    traces = [
        plots.band(shares, spreads, colour, 0.2, "spread"),
        plots.line(shares, [result.accuracy for result in results.values()], colour, "mean"),
        plots.line([split] * 2, [spreads.min(), spreads.max()], DATA, "your share", "dot"),
    ]
    axes = plots.axis("share of rows in training", **PERCENT), plots.axis("accuracy", **PERCENT)
    return Figure("Which training share should I use?", traces, *axes)


def number_line(study: Classification, index: int) -> Figure:
    """Each test row's score, on the line of its true class, with the cuts that this pass used."""
    result, labelled = study.validation(), study.labelled
    rows, used = result.test_rows[index], result.classifier(index)
    scores = used.apply(labelled.X[rows]).scores
    wrong = result.predicted[index, : len(rows)] != labelled.codes[rows]
    some = drawing.sample_rows([scores], len(rows), 2000)
    title = "Test rows by score" + f" (a sample of {len(some):,})" * (len(some) < len(rows))
    rows, scores, wrong = rows[some], scores[some], wrong[some]
    heights = labelled.codes[rows] + 0.5 * maps.jitter(rows)

    codes = np.arange(len(labelled.classes))
    cuts = used.cuts.repeat(3), np.tile([-0.5, codes[-1] + 0.5, np.nan], len(used.cuts))
    traces = [
        plots.line(*cuts, DATA, "cuts", "dash", 1),
        *maps.class_dots(study, rows, scores, heights),
        plots.dots(scores[wrong], heights[wrong], ALERT, "mistake", symbol="circle-open", size=15),
    ]
    names = [plots.label(f"{name} ({code})") for code, name in enumerate(labelled.classes)]
    y = plots.axis("", -0.5, codes[-1] + 0.5, tickvals=codes, ticktext=names, automargin=True)
    return Figure(title, traces, plots.axis("score"), y, max(260, 100 + 18 * len(codes)))
