"""The ROC curve: the positives found against the false alarms, as the threshold comes down."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regression.checks import Floats, Ints


@dataclass(frozen=True, eq=False)
class Roc:
    """The probability of the positive class that each test row was given, in ascending order."""

    negatives: Floats
    positives: Floats

    @cached_property
    def auc(self) -> float:
        """The chance that a positive row scores above a negative one; a tie counts half."""
        if not (pairs := len(self.negatives) * len(self.positives)):
            return np.nan
        below = self.negatives.searchsorted(self.positives, "left").sum()
        not_above = self.negatives.searchsorted(self.positives, "right").sum()
        return float((below + not_above) / (2 * pairs))

    def confusion(self, threshold: float | Floats) -> Ints:
        """[actual, predicted], and a last axis for the thresholds if there are several."""
        sides = self.negatives, self.positives
        under = [side.searchsorted(threshold, "right") for side in sides]
        return np.array([[n, len(side) - n] for n, side in zip(under, sides, strict=True)])

    def point(self, threshold: float | Floats) -> Floats:
        """The shares of the negative rows, and of the positive ones, that are called positive."""
        counts = self.confusion(threshold)
        with np.errstate(invalid="ignore"):
            return counts[:, 1] / counts.sum(axis=1)

    def curve(self, most: int = 500) -> tuple[Floats, Floats, Floats]:
        """False and true positive rates, and thresholds: all of them, or about `most` to draw."""
        sides = self.negatives, self.positives
        some = [side[:: -1 - 2 * len(side) // most] for side in sides]
        thresholds = np.unique(np.concatenate([[-np.inf], *some]))[::-1]
        false_alarms, found = self.point(thresholds)
        return false_alarms, found, thresholds.clip(0, 1)
