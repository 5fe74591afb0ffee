"""What a cross-validation found: by pass, by class and by row."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regression.checks import Floats, Ints
from regression.classify.classifiers import Classifier, Models
from regression.classify.labelled import Labelled


@dataclass(frozen=True)
class Summary:
    """A run's outcome, without the bulk of its rows."""

    splits: int
    accuracy: float
    spread: tuple[float, float]


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Every array has an entry for each pass or fold."""

    data: Labelled
    models: Models
    tested: Ints  # the test rows; a smaller fold ends in -1
    predicted: Ints  # the class code that each of them was given
    test_counts: Ints
    accuracies: Floats
    mean_errors: Floats  # signed, so they can cancel
    mean_absolute_errors: Floats

    @property
    def accuracy(self) -> float:
        return float(self.accuracies.mean())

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
        return [rows[:count] for rows, count in zip(self.tested, self.test_counts, strict=True)]

    @cached_property
    def predictions(self) -> list[NDArray[Any]]:
        """For each pass, the class given to each of its test rows."""
        pairs = zip(self.predicted, self.test_counts, strict=True)
        return [self.data.classes[codes[:count]] for codes, count in pairs]

    def train_rows(self, index: int) -> Ints:
        return np.delete(np.arange(len(self.data.X)), self.test_rows[index])

    def classifier(self, index: int) -> Classifier:
        """The model that this pass fitted."""
        return Classifier(self.data.classes, self.data.centre, self.models[index : index + 1])

    def first(self, passes: int) -> "CrossValidation":
        """What a shorter run with the same seed would have found."""
        head = slice(passes)
        return CrossValidation(
            self.data,
            self.models[head],
            self.tested[head],
            self.predicted[head],
            self.test_counts[head],
            self.accuracies[head],
            self.mean_errors[head],
            self.mean_absolute_errors[head],
        )

    @cached_property
    def confusion(self) -> Ints:
        """[actual, predicted]: test rows, counted over all passes."""
        classes = len(self.data.classes)
        counts = np.zeros(classes**2, np.int64)
        step = max(1, 2**20 // self.tested.shape[1])
        for top in range(0, len(self.tested), step):
            rows, given = self.tested[top : top + step], self.predicted[top : top + step]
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
        real = self.tested >= 0
        rows, given = self.tested[real], self.predicted[real]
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
