"""Logistic regression learnt again, by gradient descent, so that it can be watched."""

from dataclasses import replace

import numpy as np

from regression.analysis.opinions import some_rows
from regression.checks import Floats
from regression.classify.classifier import Classifier
from regression.classify.fitting import fit_all
from regression.classify.labelled import Labelled
from regression.descent import logistic
from regression.descent.settings import Settings

MOST_ROWS, MOST_SCORES = 2000, 4000  # every iteration works out each row's score for each class


class Learning:
    """A large table is learnt from a sample, and is judged by that sample's own optimum."""

    def __init__(self, data: Labelled, whole: Classifier) -> None:
        self.data = some_rows(data, min(MOST_ROWS, max(MOST_SCORES // len(data.classes), 400)))
        self.sampled = self.data is not data
        self.optimum = fit_all(self.data, whole.settings) if self.sampled else whole
        model, design = self.optimum.model, self.optimum.design
        terms = design(self.data.X)
        self._mean = terms.mean(axis=0)
        self._deviation = np.where(np.ptp(terms, axis=0) > 0, terms.std(axis=0), 1)
        Y = np.eye(len(data.classes))[self.data.codes][:, len(data.classes) == 2 :]
        at_the_mean = model.bias + model.weights @ (self._mean - self.optimum.centre)
        theta = np.column_stack([at_the_mean, model.weights * self._deviation]).T
        Z = self._standardised(self.data.X)
        self.surface = logistic.LogLoss(Z, Y, self.optimum.penalty, theta, design.curved)

    @property
    def seconds(self) -> float:
        """The estimated work of a run that converges."""
        return self.surface.work(logistic.promising(self.surface).iterations).seconds

    def converging(self) -> Settings:
        return logistic.converging(self.surface)

    def quick(self) -> Settings:
        """To show until `converging` is known."""
        settings = logistic.promising(self.surface)
        return replace(settings, iterations=min(settings.iterations, 500))

    def scores(self, path: Floats, X: Floats) -> Floats:
        """(frames, scores, rows), at each θ of a path."""
        return path[:, 1:].mT @ self._standardised(X).T + path[:, :1].mT

    def _standardised(self, X: Floats) -> Floats:
        return (self.optimum.design(X) - self._mean) / self._deviation
