"""Classifying new specimens, with the doubts that belong to each answer.

A linear classifier names a class for anything, and grows surer the further a specimen lies from
all the data. So each is also measured against the classes' clouds (Mahalanobis distance).
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regression.checks import Flags, Floats, Ints, as_new_rows
from regression.classify.fitting import fit_all
from regression.classify.labelled import Labelled
from regression.classify.lda import pooled_covariance
from regression.classify.methods import METHODS, Settings
from regression.classify.training import Training

CLOSE_SCORE = 0.1  # rounded: this near to a cut
CLOSE_PROBABILITY = 0.75  # lda: no class likelier than this


@dataclass(frozen=True, eq=False)
class Answers:
    X: Floats
    codes: Ints
    scores: Floats
    second_opinion: Ints  # the other method's class
    close: Flags
    strange: Flags  # unlike all the data


def _stands_in(other: str, method: str) -> bool:
    return other != method and not METHODS[other].iterative


class Judge:
    """A method and another, fitted on all rows, and the shape of the data."""

    def __init__(self, data: Labelled, method: str, intercept: bool = True, **options: Any) -> None:
        self.data = data
        settings = Settings(method, intercept, **options)
        self.classifier = fit_all(data, settings)
        other = next(name for name in reversed(METHODS) if _stands_in(name, method))
        self.other = fit_all(
            data, Settings(other, intercept, settings.penalty, terms=settings.terms)
        )
        moments = Training.on_all(data).moments()
        self.low, self.high = data.X.min(axis=0), data.X.max(axis=0)
        self.means = moments.class_means[0] + data.centre

        # In whitened coordinates every class's cloud is a ball of radius about 1.
        unit = np.array([column.std() for column in data.X.T])
        unit = np.where(self.low < self.high, unit, np.maximum(np.abs(self.low), 1))
        S = pooled_covariance(moments)[0][0] / np.outer(unit, unit)
        variances, axes = np.linalg.eigh(S)
        radii = np.sqrt(np.maximum(variances, 1e-6))
        self.whiten = axes / radii / unit[:, None]
        self.unwhiten = (axes * radii).T * unit
        self.reach = self._reach()

    def answer(self, X: ArrayLike) -> Answers:
        X = as_new_rows(X, len(self.low))
        given = self.classifier.apply(X)
        scores = given.scores
        if METHODS[self.classifier.method].gives_probabilities:
            close = scores < CLOSE_PROBABILITY
        else:
            nearest_cut = np.floor(scores).clip(0, len(self.data.classes) - 2) + 0.5
            close = np.abs(scores - nearest_cut) < CLOSE_SCORE
        width = self.high - self.low
        far_out = ((self.low - width > X) | (self.high + width < X))[:, width > 0].any(axis=1)
        strange = far_out | (self.squared_distance(X) > self.reach)
        return Answers(X, given.codes, scores, self.other.apply(X).codes, close, strange)

    def squared_distance(self, X: Floats) -> Floats:
        """From each row to the nearest class's mean."""
        w, means = ((rows - self.data.centre) @ self.whiten for rows in (X, self.means))
        return (w**2).sum(axis=1) + ((means**2).sum(axis=1) - 2 * w @ means.T).min(axis=1)

    def typical(self, name: str) -> Floats:
        """The row of this class that lies nearest to its mean."""
        code = self.data.classes.tolist().index(name)
        X = self.data.X[self.data.members[code][:2000]]
        return X[(((X - self.means[code]) @ self.whiten) ** 2).sum(axis=1).argmin()]

    def _reach(self) -> float:
        """Past what the data's own rows do, and past what 1 in 10,000 of a normal cloud would."""
        (rows, columns), classes = self.data.X.shape, len(self.data.classes)
        own = np.quantile(self.squared_distance(self.data.X[:: rows // 5000 + 1]), 0.999)
        ninth = 2 / (9 * columns)  # Wilson and Hilferty's cube-root rule for a χ² quantile
        normal = columns * (1 - ninth + 3.72 * ninth**0.5) ** 3
        # A shape estimated from few rows fits them better than it fits new ones.
        optimism = min(1 + 2 * columns / max(rows - classes, 1), 4)
        return float(max(1.25 * own, optimism * normal))
