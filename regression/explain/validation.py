"""A cross-validation in words and tables."""

from collections.abc import Sequence

import numpy as np

from regression.analysis.class_checks import no_skill
from regression.checks import Floats
from regression.classify.methods import METHODS
from regression.explain.sheet import Field, Sheet
from regression.formats import count, fixed, percent, plain, whole
from regression.tables import ClassData
from regression.validation.loop import Plan
from regression.validation.scores import CrossValidation, Summary

CLASS_SCORES = (
    "Precision: of the rows given this class, the share that belong to it. "
    "Recall: of this class's rows, the share that were found."
)


def scheme(plan: Plan, rows: int) -> str:
    if plan.folds == rows:
        return "leave-one-out"
    kind = "stratified " if plan.stratify else "" if plan.folds else "shuffled "
    return count(plan.rounds, kind + ("fold" if plan.folds else "pass"))


def round_name(plan: Plan) -> str:
    return "Fold" if plan.folds else "Pass"


def verdict(plan: Plan, result: CrossValidation, long: CrossValidation | None = None) -> str:
    data = result.data
    sentence = (
        f"{percent(result.accuracy)} right on unseen rows "
        f"({plan.method}, {scheme(plan, len(data.X))})"
    )
    if not beats_baseline(long or result):
        return (
            f"{sentence}; always naming the largest class gets {percent(data.baseline)}, "
            "so this model shows little or no skill."
        )
    if long is None:
        return f"{sentence}; always naming the largest class gets {percent(data.baseline)}."
    low, high = long.spread
    kind = f" that train on {long.train_counts[0] / len(data.X):.0%}" if plan.folds else ""
    return (
        f"{sentence}; over {len(long.accuracies):,} splits{kind} the mean is "
        f"{percent(long.accuracy)}, "
        f"with a spread of {percent(low)} to {percent(high)}."
    )


def headline(result: CrossValidation, long: CrossValidation) -> dict[str, str]:
    return {
        "Mean accuracy": percent(result.accuracy),
        "Long run": percent(long.accuracy),
        "Baseline (largest class)": percent(long.data.baseline),
    }


def beats_baseline(result: CrossValidation) -> bool:
    return no_skill(result) is None


def error_meaning(method: str) -> str:
    if not METHODS[method].gives_probabilities:
        return "Error is score minus class code. Signed errors can cancel; absolute ones cannot."
    return "Error is the probability given to the wrong classes, so it is never negative."


def passes(plan: Plan, result: CrossValidation) -> Sheet:
    fields = [
        Field(round_name(plan), np.arange(1, len(result.accuracies) + 1), plain),
        Field("Train", result.train_counts, whole),
        Field("Test", result.test_counts, whole),
        Field("Accuracy", result.accuracies, percent),
        Field("Average error", result.mean_errors, fixed),
        Field("Average absolute error", result.mean_absolute_errors, fixed),
    ]
    return Sheet(f"Each {round_name(plan).lower()}", fields)


def score_field(method: str, scores: Floats) -> Field:
    return (
        Field("Score", scores, fixed)
        if not METHODS[method].gives_probabilities
        else Field("Probability", scores, percent)
    )


def test_rows(
    data: ClassData,
    plan: Plan,
    result: CrossValidation,
    indices: Sequence[int],
    only_mistakes: bool = False,
) -> Sheet:
    """The test rows of these passes, with what each pass's model made of them."""
    labelled, parts = result.data, []
    for index in indices:
        rows = result.test_rows[index]
        given, actual = result.predicted[index, : len(rows)], labelled.codes[rows]
        made = result.classifier(index).apply(labelled.X[rows])
        part = np.full(len(rows), index + 1), rows, given, made.scores, made.errors(actual)
        parts.append([values[given != actual] for values in part] if only_mistakes else part)
    rounds, rows, given, scores, errors = map(np.concatenate, zip(*parts, strict=True))
    actual = labelled.codes[rows]
    fields = [
        Field(round_name(plan), rounds, plain),
        Field("Line", data.lines[rows], plain),
        Field("Predicted", labelled.classes[given]),
        score_field(plan.method, scores),
        Field("Actual", labelled.classes[actual]),
        Field("Code", actual, plain),
        Field("Error", errors, fixed),
        Field("Result", np.array(["mistake", "right"], object)[(given == actual).astype(int)]),
    ]
    if len(indices) > 1:
        return Sheet("Test rows", fields, given != actual)
    return Sheet(
        f"Test rows of {round_name(plan).lower()} {indices[0] + 1}", fields[1:], given != actual
    )


def confusion(result: CrossValidation) -> Sheet:
    classes = result.data.classes
    columns = zip(classes, result.confusion.T, strict=True)
    fields = [
        Field("Actual class", classes),
        *(Field(str(c), counts, whole) for c, counts in columns),
    ]
    return Sheet("Confusion matrix: test rows by the class that they were given", fields)


def by_class(result: CrossValidation) -> Sheet:
    fields = [
        Field("Class", result.data.classes),
        Field("Rows", result.data.sizes, whole),
        Field("Precision", result.precision, percent),
        Field("Recall", result.recall, percent),
    ]
    return Sheet("Each class", fields)


def hardest_rows(data: ClassData, result: CrossValidation) -> Sheet:
    rows, misses, tests, usual = result.hardest_rows(10)
    labelled = result.data
    fields = [
        Field("Line", data.lines[rows], plain),
        Field("Actual", labelled.classes[labelled.codes[rows]]),
        Field("Usually taken for", labelled.classes[usual]),
        Field("Times wrong", misses, whole),
        Field("Times tested", tests, whole),
    ]
    return Sheet(f"Rows most often misclassified, over {len(result.accuracies):,} splits", fields)


def spreads(title: str, key: Field, runs: Sequence[Summary]) -> Sheet:
    fields = [
        key,
        Field("Mean accuracy", [run.accuracy for run in runs], percent),
        Field("Spread from", [run.spread[0] for run in runs], percent),
        Field("Spread to", [run.spread[1] for run in runs], percent),
    ]
    return Sheet(title, fields)


def head_to_head(rounded: CrossValidation, lda: CrossValidation) -> str:
    lead = lda.accuracies - rounded.accuracies
    return (
        f"On the same {len(lead):,} splits, lda does better on {(lead > 0).sum():,}, rounded on "
        f"{(lead < 0).sum():,}, and {(lead == 0).sum():,} are ties. Always naming the largest "
        f"class gets {percent(lda.data.baseline)}."
    )


def share_advice(one_share: Summary) -> str:
    return (
        f"From {one_share.splits:,} splits at each share. Choose the lowest where "
        "the mean has levelled off: past it, the fewer test rows only widen the spread."
    )


def exportable(result: CrossValidation) -> range:
    """The passes whose rows fit in a spreadsheet together; always at least one."""
    return range(max(1, int((result.test_counts.cumsum() <= 10**6).sum())))
