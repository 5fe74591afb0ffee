"""What a cross-validation found: by pass, by class and by row."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regression.checks import Flags, Floats, InputError, Ints
from regression.classify.classifier import Classifier, Predictions
from regression.classify.labelled import Labelled
from regression.classify.methods import METHODS
from regression.formats import count, percent
from regression.limits import in_parts
from regression.validation.plan import Plan
from regression.validation.roc import Roc
from regression.validation.splits import Splits


def average(values: Floats | Flags, tests: Ints) -> Floats:
    """Each pass's mean over its test rows, without the padding."""
    if tests[:, -1].min() >= 0:
        return values.mean(axis=1)
    return values.mean(axis=1, where=tests >= 0)


@dataclass(frozen=True)
class Summary:
    """A run's outcome, without the bulk of its rows."""

    splits: int
    accuracy: float
    spread: tuple[float, float]


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """Every array has an entry for each pass or fold."""

    data: Labelled
    plan: Plan
    splits: Splits
    fitted: list[tuple[Ints, Classifier]]  # some passes, and the stack of their models
    predicted: Ints  # the class code that each of `splits.tests` was given
    accuracies: Floats
    origin: "CrossValidation | None" = None  # the same models, at the threshold first asked for

    @property
    def accuracy(self) -> float:
        return float(self.accuracies.mean())

    @property
    def balanced_accuracy(self) -> float:
        """The mean of the classes' recalls. Guessing gets 1 / classes, however unequal they are."""
        return float(np.nanmean(self.recall))

    @property
    def mean_errors(self) -> Floats:
        """Signed, so they can cancel."""
        return self._errors[0]

    @property
    def mean_absolute_errors(self) -> Floats:
        return self._errors[1]

    @cached_property
    def _errors(self) -> Floats:
        if self.origin:
            return self.origin._errors
        means = np.empty((2, len(self.splits)))
        for passes, tests, predictions in self._again():
            errors = predictions.errors(self.data.codes[tests])
            means[:, passes] = average(errors, tests), average(np.abs(errors), tests)
        return means

    def _again(self) -> Iterator[tuple[Ints, Ints, Predictions]]:
        """Each stack's passes, test rows and predictions. The scores are too bulky to keep."""
        for passes, stack in self.fitted:
            tests = self.splits.tests[passes]
            yield passes, tests, stack.apply_each(self.data.X, tests)

    @cached_property
    def test_counts(self) -> Ints:
        return self.splits.test_counts

    @property
    def train_counts(self) -> Ints:
        return len(self.data.X) - self.test_counts

    @cached_property
    def spread(self) -> tuple[float, float]:
        """The middle 95% of the accuracies. Not a confidence interval: the passes share rows."""
        low, high = np.quantile(self.accuracies, [0.025, 0.975])
        return float(low), float(high)

    @property
    def summary(self) -> Summary:
        return Summary(len(self.accuracies), self.accuracy, self.spread)

    @cached_property
    def test_rows(self) -> list[Ints]:
        """For each pass, its test rows' positions in X."""
        return [rows[:n] for rows, n in zip(self.splits.tests, self.test_counts, strict=True)]

    @cached_property
    def predictions(self) -> list[NDArray[Any]]:
        """For each pass, the class given to each of its test rows."""
        pairs = zip(self.predicted, self.test_counts, strict=True)
        return [self.data.classes[codes[:n]] for codes, n in pairs]

    def train_rows(self, index: int) -> Ints:
        return np.delete(np.arange(len(self.data.X)), self.test_rows[index])

    def classifier(self, index: int) -> Classifier:
        """The model that this pass fitted."""
        index = range(len(self.splits))[index]
        passes, stack = next(pair for pair in self.fitted if index in pair[0])
        one = replace(stack, model=stack.model[int(passes.searchsorted(index))])
        return replace(one, settings=self.plan.settings)

    @property
    def penalties(self) -> Floats:
        """The λ that each pass used, which is raised where its own rows were separated."""
        penalties = np.empty(len(self.splits))
        for passes, stack in self.fitted:
            penalties[passes] = stack.model.penalty
        return penalties

    def first(self, passes: int) -> "CrossValidation":
        """What a shorter run with the same seed would have found."""
        head = slice(passes)
        kept = ((some[some < passes], stack) for some, stack in self.fitted if some[0] < passes)
        return CrossValidation(
            self.data,
            replace(self.plan, passes=passes),
            self.splits[head],
            [(some, replace(stack, model=stack.model[: len(some)])) for some, stack in kept],
            self.predicted[head],
            self.accuracies[head],
        )

    @property
    def has_threshold(self) -> bool:
        """Whether there are two classes and probabilities, and so a ROC curve too."""
        return len(self.data.classes) == 2 and METHODS[self.plan.method].gives_probabilities

    @cached_property
    def probabilities(self) -> Floats:
        """The probability of the positive class, for each of `splits.tests`."""
        if self.origin:
            return self.origin.probabilities
        if not self.has_threshold:
            raise InputError("A threshold or a ROC curve needs two classes, and lda or logistic.")
        chances = np.empty(self.predicted.shape)
        for passes, _, predictions in self._again():
            chances[passes] = predictions.model.positive(predictions.linear)
        return chances

    @cached_property
    def roc(self) -> Roc:
        """Of all the passes' test rows, pooled."""
        if self.origin:
            return self.origin.roc
        tests = self.splits.tests
        actual = np.append(self.data.codes, -1).astype(np.int8)[tests]
        return Roc(*(np.sort(self.probabilities[actual == code]) for code in (0, 1)))

    @property
    def auc(self) -> float:
        """The area under the ROC curve; NaN where there is no curve."""
        return self.roc.auc if self.has_threshold else np.nan

    def at_threshold(self, threshold: float) -> "CrossValidation":
        """The same models and probabilities, decided anew. Nothing is fitted again."""
        if threshold == self.plan.threshold:
            return self
        plan, tests = replace(self.plan, threshold=threshold), self.splits.tests
        predicted = (self.probabilities > threshold).astype(np.int8)
        accuracies = average(predicted == self.data.codes.astype(np.int8)[tests], tests)
        origin = self.origin or self
        return replace(self, plan=plan, predicted=predicted, accuracies=accuracies, origin=origin)

    def __repr__(self) -> str:
        rounds = count(len(self.splits), "fold" if self.plan.folds else "pass")
        return (
            f"CrossValidation({self.plan.method}, {rounds} on {len(self.data.X):,} rows: accuracy "
            f"{percent(self.accuracy)}, balanced {percent(self.balanced_accuracy)}, "
            f"largest class {percent(self.data.baseline)})"
        )

    @cached_property
    def confusion(self) -> Ints:
        """[actual, predicted]: test rows, counted over all passes."""
        classes = len(self.data.classes)
        counts = np.zeros(classes**2, np.int64)
        for some in in_parts(len(self.splits), 2**20 // self.splits.tests.shape[1]):
            rows, given = self.splits.tests[some], self.predicted[some]
            cells = (self.data.codes[rows] * classes + given)[rows >= 0]
            counts += np.bincount(cells, minlength=classes**2)
        return counts.reshape(classes, classes)

    @property
    def precision(self) -> Floats:
        """Of the rows given each class, the share that belong to it; NaN if none were."""
        return _share(self.confusion.diagonal(), self.confusion.sum(axis=0))

    @property
    def recall(self) -> Floats:
        """Of each class's test rows, the share that were found; NaN if none were tested."""
        return _share(self.confusion.diagonal(), self.confusion.sum(axis=1))

    def hardest_rows(self, most: int) -> tuple[Ints, Ints, Ints, Ints]:
        """The rows most often wrong: position, times wrong, times tested, usual wrong class."""
        real = self.splits.tests >= 0
        rows, given = self.splits.tests[real], self.predicted[real]
        wrong = given != self.data.codes[rows]
        tests = np.bincount(rows, minlength=len(self.data.X))
        rows, given = rows[wrong], given[wrong]
        misses = np.bincount(rows, minlength=len(tests))
        missed = np.flatnonzero(misses)
        worst = missed[np.lexsort((-misses[missed], -misses[missed] / tests[missed]))][:most]
        usual = np.array([np.bincount(given[rows == row]).argmax() for row in worst], np.intp)
        return worst, misses[worst], tests[worst], usual


def _share(part: Ints, whole: Ints) -> Floats:
    return np.where(whole > 0, part / np.maximum(whole, 1), np.nan)
