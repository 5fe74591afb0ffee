"""A classifier's validation in words and tables, and the finding that heads a page or a report."""

from collections.abc import Sequence

import numpy as np

from regression.analysis.classification import Classification
from regression.checks import Floats
from regression.explain.inputs import input_fields
from regression.explain.sheet import Field, Sheet
from regression.formats import count, fixed, listed, percent, plain, quoted, whole
from regression.tables import ClassData
from regression.tables.numbers import is_number
from regression.validation.plan import Plan
from regression.validation.scores import CrossValidation

CLASS_SCORES = (
    "Precision: of the rows given this class, the share that belong to it. "
    "Recall: of this class's rows, the share that were found."
)


def class_name(name: str) -> str:
    """A bare number would be lost among the scores."""
    return f"class {name}" if is_number(name) else name


def scheme(study: Classification) -> str:
    plan, grouped = study.plan, study.grouping.codes is not None
    kind = "stratified " if plan.stratify else "" if plan.folds else "shuffled "
    words = count(plan.rounds, kind + ("fold" if plan.folds else "pass"))
    if plan.folds == len(study.data.X):
        words = "leave-one-out"
    return words + f", split by {study.grouping.by}" * grouped


def round_name(plan: Plan) -> str:
    return "Fold" if plan.folds else "Pass"


def finding(study: Classification) -> list[str]:
    """How often the label is right on unseen rows, with a rare class's recall; then the context."""
    result, sizes = study.validation(), study.labelled.sizes
    headline = (
        f"“{study.data.target.name}” is predicted {percent(result.accuracy)} right on unseen rows"
    )
    if (rare := study.rare) is not None:
        recall = result.recall[rare]
        turn = "but only" if recall < result.accuracy - 0.2 else "and"
        share = f"{turn} {percent(recall)}" if recall else "but none"
        headline += f", {share} of the rare “{study.classes[rare]}” are found"
    return [
        f"{headline}.",
        f"That is from {scheme(study)}; always naming “{study.classes[sizes.argmax()]}” gets "
        f"{percent(study.labelled.baseline)}.",
    ]


def over_many_splits(study: Classification, long: CrossValidation) -> str:
    low, high = long.spread
    share = long.train_counts[0] / len(study.data.X)
    kind = f" that train on {share:.0%}" if study.plan.folds else ""
    return (
        f"Over {count(len(long.splits), 'split')}{kind} the mean is {percent(long.accuracy)}, "
        f"with a spread of {percent(low)} to {percent(high)}."
    )


def checked(study: Classification) -> str:
    """For a classification with no concerns: what was looked for, and no more."""
    return f"Checked for {listed(study.checks_made, 9)}; none was found."


def error_meaning(study: Classification) -> str:
    if study.method.gives_probabilities:
        return "Error is the probability given to the wrong classes."
    return "Error is the score minus the class's number. Signed errors can cancel out."


def passes(study: Classification) -> Sheet:
    result, name = study.validation(), round_name(study.plan)
    fields = [
        Field(name, np.arange(1, len(result.accuracies) + 1), plain),
        Field("Train", result.train_counts, whole),
        Field("Test", result.test_counts, whole),
        Field("Accuracy", result.accuracies, percent),
        Field("Average error", result.mean_errors, fixed),
    ]
    if not study.method.gives_probabilities:  # only a score's error has a sign
        fields.append(Field("Average absolute error", result.mean_absolute_errors, fixed))
    return Sheet(f"Each {name.lower()}", fields)


def untrained(study: Classification, index: int) -> str | None:
    """Says so if one pass had no training row of some class."""
    used = study.validation().classifier(index)
    if not len(missing := used.classes[~used.model.seen]):
        return None
    cuts = listed((f"{cut:g}" for cut in used.cuts), 9)
    return (
        f"{round_name(study.plan)} {index + 1} has no training row of {quoted(missing)}, so it can "
        f"never name {'them' if len(missing) > 1 else 'that class'}."
    ) + f" It cuts the scores at {cuts}." * bool(cuts)


def score_field(study: Classification, scores: Floats) -> Field:
    if study.method.gives_probabilities:
        return Field("Probability", scores, percent)
    return Field("Score", scores, fixed)


def test_rows(
    study: Classification,
    indices: Sequence[int],
    only_mistakes: bool = False,
    most: int | None = None,
) -> Sheet:
    """The test rows of these passes, each with what its pass's model made of it, and its inputs."""
    result, labelled, parts = study.validation(), study.labelled, []
    for index in indices:
        rows = result.test_rows[index]
        given = result.predicted[index, : len(rows)]
        if only_mistakes:
            wrong = given != labelled.codes[rows]
            rows, given = rows[wrong], given[wrong]
        rows, given = rows[:most], given[:most]
        made = result.classifier(index).apply(labelled.X[rows])
        errors = made.errors(labelled.codes[rows])
        parts.append((np.full(len(rows), index + 1), rows, given, made.scores, errors))
    rounds, rows, given, scores, errors = map(np.concatenate, zip(*parts, strict=True))
    actual, name = labelled.codes[rows], round_name(study.plan)
    fields = [
        Field(name, rounds, plain),
        Field("Line", study.data.lines[rows], plain),
        Field("Predicted", labelled.classes[given]),
        score_field(study, scores),
        Field("Actual", labelled.classes[actual]),
        Field("Code", actual, plain),
        Field("Error", errors, fixed),
        Field("Result", np.array(["mistake", "right"], object)[(given == actual).astype(int)]),
        *input_fields(study, labelled.X[rows]),
    ]
    if len(indices) > 1:
        return Sheet("Test rows", fields, given != actual)
    return Sheet(f"Test rows of {name.lower()} {indices[0] + 1}", fields[1:], given != actual)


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
        Field("Rows in the table", result.data.sizes, whole),
        Field("Precision", result.precision, percent),
        Field("Recall", result.recall, percent),
    ]
    return Sheet("Each class", fields)


def at_the_threshold(result: CrossValidation) -> Sheet:
    """Of two classes: the confusion matrix, with each class's recall and precision."""
    actual, *called = confusion(result).fields
    fields = [
        Field("Actual", actual.values),
        *(Field(f"Called {field.name}", field.values, whole) for field in called),
        *by_class(result).fields[2:],
    ]
    return Sheet("Confusion matrix, on unseen rows", fields)


def threshold_note(result: CrossValidation) -> str:
    name = f"“{result.data.classes[1]}”"
    if not np.isfinite(result.auc):
        return "The test rows are all of one class, so there is no ROC curve."
    return (
        f"Recall is the share of a class that is found; precision, the share of calls that are "
        f"right. AUC {result.auc:.3f} is the chance that a {name} row outscores one that is not."
    )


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


def exportable(result: CrossValidation) -> range:
    """The passes whose rows fit in a spreadsheet together; always at least one."""
    return range(max(1, int((result.test_counts.cumsum() <= 10**6).sum())))
