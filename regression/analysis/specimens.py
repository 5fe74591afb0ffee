"""Classifying new rows, with the doubts that belong to each answer.

A linear classifier names a class for anything, and grows surer the further a row lies from all the
data. So each value is held against its column's range, and each row against the classes' clouds.
"""

import numpy as np

from regression.analysis.opinions import some_rows
from regression.checks import Flags, Floats
from regression.classify.classifier import Classifier
from regression.classify.labelled import Labelled
from regression.classify.lda import pooled_covariance
from regression.classify.methods import METHODS
from regression.classify.training import Training

CLOSE_SCORE = 0.1  # a score this near to a cut is a close call
CLOSE_ODDS = 3  # and so are odds within this factor of those needed
OUTSIDE, FAR = 0.1, 3  # past the end of a column's range, in widths of that range


class Clouds:
    """Where the training rows lie. Only the columns that hold `amounts` are measured."""

    def __init__(self, data: Labelled, amounts: list[int]) -> None:
        self.amounts, self.rows = amounts, len(data.X)
        self.least, self.most = data.X.min(axis=0), data.X.max(axis=0)
        self.low, self.high = self.least.copy(), self.most.copy()
        for j in amounts:
            self.low[j], self.high[j] = usual_range(data.X[:, j])

        self.sample = some_rows(data, 10_000)
        columns = self.sample.X.clip(self.low, self.high)[:, amounts]
        tame = Labelled(columns, self.sample.codes, data.classes)
        moments = Training.on_all(tame).moments()
        self.centre, self.means = tame.centre, moments.class_means[0] + tame.centre

        # In whitened coordinates every class's cloud is a ball of radius about 1.
        varies = np.ptp(columns, axis=0) > 0
        unit = np.where(varies, columns.std(axis=0), np.maximum(np.abs(self.centre), 1))
        variances, axes = np.linalg.eigh(pooled_covariance(moments)[0][0] / np.outer(unit, unit))
        self.whiten = axes / np.sqrt(np.maximum(variances, 1e-6)) / unit[:, None]
        self.reach = self._reach() if amounts else np.inf

    def outside(self, X: Floats) -> Flags:
        """(rows, columns): clearly past an end of the range, or past a zero that no row crosses."""
        margin = max(OUTSIDE, 3 / self.rows) * (self.high - self.low)
        found = (self.low - margin > X) | (self.high + margin < X)
        for values, nearest in ((X, self.low), (-X, -self.high)):
            found |= ((nearest > 0) & (values <= 0)) | ((nearest == 0) & (values < 0))
        return found

    def far(self, X: Floats) -> Flags:
        """Rows with a value so far out that it is likely a slip, or in other units."""
        width = self.high - self.low
        low, high = np.fmin(self.low - FAR * width, self.least), self.high + FAR * width
        return ((low > X) | (np.fmax(high, self.most) < X))[:, width > 0].any(axis=1)

    def squared_distance(self, X: Floats) -> Floats:
        """Mahalanobis's, from each row to the nearest class's mean."""
        w, means = ((rows - self.centre) @ self.whiten for rows in (X[:, self.amounts], self.means))
        return (w**2).sum(axis=1) + ((means**2).sum(axis=1) - 2 * w @ means.T).min(axis=1)

    def example(self, name: str) -> Floats:
        """The row of this class that lies nearest to its mean."""
        code = self.sample.classes.tolist().index(name)
        X = self.sample.X[self.sample.members[code]]
        return X[
            (((X[:, self.amounts] - self.means[code]) @ self.whiten) ** 2).sum(axis=1).argmin()
        ]

    def _reach(self) -> float:
        """Past what the data's own rows do, and past what 1 in 10,000 of a normal cloud would."""
        columns, classes = len(self.amounts), len(self.means)
        own = np.quantile(self.squared_distance(self.sample.X.clip(self.low, self.high)), 0.999)
        ninth = 2 / (9 * columns)  # Wilson and Hilferty's cube-root rule for a χ² quantile
        normal = columns * (1 - ninth + 3.72 * ninth**0.5) ** 3
        # A shape estimated from few rows fits them better than it fits new ones.
        optimism = min(1 + 2 * columns / max(self.rows - classes, 1), 4)
        return float(max(1.25 * own, optimism * normal))


def usual_range(values: Floats) -> tuple[float, float]:
    """From the least to the most, without the few wild cells that stand well apart from the rest.

    >>> usual_range(np.array([*range(1, 20), 500.0]))
    (1.0, 19.0)
    """
    few = min(len(values) // 10, max(2, len(values) // 500))
    low, high = np.partition(values, [few, -1 - few])[[few, -1 - few]]
    if reach := high - low:
        floor = max(low - reach, 0) if low >= 0 else low - reach
        values = values[(floor <= values) & (values <= high + reach)]
    return float(values.min()), float(values.max())


class Answers:
    """Each array has an entry for each row of X."""

    def __init__(
        self, X: Floats, classifier: Classifier, other: Classifier | None, clouds: Clouds
    ) -> None:
        self.X, self.other = X, other
        self.given = classifier.apply(X)
        self.codes, self.scores = self.given.codes, self.given.scores
        self.other_codes = other.apply(X).codes if other else self.codes
        self.outside, self.far = clouds.outside(X), clouds.far(X)
        self.strange = self.far | (clouds.squared_distance(X) > clouds.reach)

        if not METHODS[classifier.method].gives_probabilities:
            self.close: Flags = np.asarray(
                (np.abs(self.scores[:, None] - classifier.cuts) < CLOSE_SCORE).any(axis=1)
            )
        else:
            needed = np.where(self.codes == 1, self.given.threshold, 1 - self.given.threshold)
            self.close = self.scores * (1 - needed) < CLOSE_ODDS * needed * (1 - self.scores)
