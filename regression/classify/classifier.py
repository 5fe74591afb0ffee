"""A fitted classifier, in the data's own units and class names."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regression.checks import Floats, InputError, Ints
from regression.classify.estimates import Estimates
from regression.classify.methods import METHODS, Hyperparameters
from regression.classify.model import Model
from regression.formats import count, number, quoted
from regression.limits import in_parts
from regression.linear.design import Design


@dataclass(frozen=True, eq=False)
class Predictions:
    """What a classifier makes of some rows."""

    model: Model
    linear: Floats  # (scores, rows)
    threshold: float

    @cached_property
    def codes(self) -> Ints:
        return self.model.decide(self.linear, self.threshold)

    @property
    def scores(self) -> Floats:
        """The probability of the class that is named; for rounded, its score."""
        return self.model.shown(self.linear, self.codes)

    @property
    def probabilities(self) -> Floats:
        """(rows, classes)"""
        return self.model.probabilities(self.linear).mT

    def errors(self, actual_codes: Ints) -> Floats:
        return self.model.errors(self.linear, actual_codes)


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    settings: Hyperparameters
    classes: NDArray[Any]  # of two, the second is the positive one
    design: Design  # inputs -> terms
    centre: Floats  # the model's terms are measured from here
    model: Model
    covariance: Floats | None = None  # of `beta`, as (scores, 1 + terms, scores, 1 + terms)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class of each row. A DataFrame's columns are matched by name."""
        return self.classes[self.apply(self.design.new_rows(X)).codes]

    def scores(self, X: ArrayLike) -> Floats:
        """For each row, the probability of the class that is named; for rounded, its score."""
        return self.apply(self.design.new_rows(X)).scores

    def probabilities(self, X: ArrayLike) -> Floats:
        """(rows, classes)"""
        return self.apply(self.design.new_rows(X)).probabilities

    def apply(self, X: Floats) -> Predictions:
        """For rows held as `Labelled.X` holds them. An unknown level counts as the reference."""
        scores = self.model.scores(self.design(X) - self.centre)
        return Predictions(self.model, scores, self.settings.threshold)

    def apply_each(self, X: Floats, rows: Ints) -> Predictions:
        """A stack of models, each on its own line of `rows`."""
        tested, wide = rows.shape[1], len(self.centre) > 4 * self.model.bias.shape[1]
        if wide and 5 * tested >= len(X) and len(rows) >= 10:  # quicker to score all, and pick
            scores = np.take_along_axis(self.apply(X).linear, rows[:, None], axis=-1)
        else:
            scores = np.empty((*self.model.bias.shape, tested))
            for some in in_parts(len(rows), 2**17 // (tested * len(self.centre))):
                x = self.design(X.take(rows[some], axis=0))
                x -= self.centre
                scores[some] = self.model[some].scores(x)
        return Predictions(self.model, scores, self.settings.threshold)

    def at_threshold(self, threshold: float) -> "Classifier":
        settings = replace(self.settings, threshold=threshold)
        settings.check(len(self.classes))
        return replace(self, settings=settings)

    @property
    def method(self) -> str:
        return self.settings.method

    @property
    def terms(self) -> list[str]:
        return self.design.names

    @property
    def penalty(self) -> float:
        """The λ that was used."""
        return float(self.model.penalty)

    @property
    def separated(self) -> bool:
        """Whether the classes can be told apart so well that it took a penalty to get an answer."""
        return self.penalty > (self.settings.penalty or 0)

    @property
    def shrinkage(self) -> float:
        """The share of each correlation that lda gave up, for want of rows."""
        return float(getattr(self.model, "shrinkage", 0))

    @property
    def cuts(self) -> Floats:
        """The scores at which rounded moves on to another class."""
        cuts = np.unique(getattr(self.model, "cuts", []))
        return cuts[np.isfinite(cuts)]

    @property
    def dependent(self) -> list[int]:
        """The terms that logistic left at 0, being constant or made of the terms before them."""
        return np.flatnonzero(getattr(self.model, "dependent", [])).tolist()

    @property
    def beta(self) -> Floats:
        """Intercept and coefficients: a row for each class, or flat if there is a single score."""
        beta = self.model.weights @ self.design.to_units(self.centre)[:, 1:].T
        beta[:, 0] += self.model.bias
        return beta[0] if len(beta) == 1 else beta

    @property
    def intercept(self) -> Any:
        return self.beta.T[0]

    @property
    def coefficients(self) -> Floats:
        return self.beta[..., 1:]

    def estimates(self, against: Any = None) -> Estimates:
        """Logistic's `beta`, with its uncertainty.

        Past two classes, its rows sum to 0. Name a class to have each row `against` that one.
        """
        if METHODS[self.method].covariance is None:
            raise InputError(f"{self.method} gives no odds or standard errors; use logistic.")
        beta, classes = np.atleast_2d(self.beta), self.classes.tolist()
        contrast = np.eye(len(beta))
        if against is not None:
            if against not in classes:
                raise InputError(f"There is no class “{against}”; choose from {quoted(classes)}.")
            if len(beta) > 1:
                contrast[:, classes.index(against)] -= 1
            elif against == classes[1]:
                contrast = -contrast
        variance = np.zeros_like(beta)
        if self.covariance is not None:
            variance = np.einsum("aj,jpkp,ak->ap", contrast, self.covariance, contrast)
        errors = np.sqrt(np.where(variance > 0, variance, np.nan))
        return Estimates(*(a.reshape(self.beta.shape) for a in (contrast @ beta, errors)))

    @property
    def standard_errors(self) -> Floats:
        return self.estimates().standard_errors

    @property
    def p_values(self) -> Floats:
        return self.estimates().p_values

    @property
    def odds_ratios(self) -> Floats:
        return self.estimates().odds_ratios

    def intervals(self, level: float = 0.95) -> Floats:
        return self.estimates().intervals(level)

    def __repr__(self) -> str:
        penalty = f", penalty {number(self.penalty)}" * (self.penalty > 0)
        return (
            f"Classifier({self.method}{penalty}: {quoted(self.classes)}, "
            f"from {count(len(self.terms), 'term')}: {quoted(self.terms)})"
        )
