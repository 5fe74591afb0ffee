"""The table of methods, and the settings of one fit. No code elsewhere tests a method's name."""

from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real

from regression.checks import LARGEST, Floats, InputError, check_choice
from regression.classify import lda, logistic, rounded
from regression.classify.model import Model
from regression.classify.training import Training
from regression.linear.terms import Terms


@dataclass(frozen=True)
class Method:
    title: str  # for a menu
    description: str  # completes "The label was predicted by ..."
    fit: Callable[[Training, float, bool, Model | None], Model]  # given λ, intercept and a start
    gives_probabilities: bool = True  # so two classes have a threshold and a ROC curve
    uses_codes: bool = False  # the order of the classes matters, and the intercept is optional
    iterative: bool = False  # it minimises log-loss step by step, so it can be watched
    covariance: Callable[[Training, Model], Floats] | None = None  # for standard errors


METHODS = {
    "rounded": Method(
        "Rounded least squares",
        "least squares on the class codes, rounded to the nearest code",
        rounded.fit,
        gives_probabilities=False,
        uses_codes=True,
    ),
    "lda": Method(
        "Linear discriminant (LDA)",
        "linear discriminant analysis, with priors from the training rows",
        lda.fit,
    ),
    "logistic": Method(
        "Logistic regression",
        "logistic regression, fitted by Newton's method",
        logistic.fit,
        iterative=True,
        covariance=logistic.covariance,
    ),
}


@dataclass(frozen=True)
class Settings:
    method: str = "lda"
    intercept: bool = True
    penalty: float | None = None  # None is 0, or for logistic 1 if the classes are separated
    threshold: float = 0.5
    terms: Terms = field(default_factory=Terms)

    def __post_init__(self) -> None:
        check_choice(self.method, "The method", METHODS)
        if self.penalty is not None and not _within(self.penalty, 0, LARGEST):
            raise InputError(f"The penalty must be a number, 0 or more, not {self.penalty}.")
        if not _within(self.threshold, 0, 1) or self.threshold in (0, 1):
            raise InputError(
                f"The threshold is a probability: give a number between 0 and 1, such as 0.3, "
                f"not {self.threshold}."
            )
        if self.threshold != 0.5 and not METHODS[self.method].gives_probabilities:
            raise InputError(
                f"A threshold needs probabilities, which {self.method} does not give; "
                "use lda or logistic."
            )
        if not isinstance(self.terms, Terms):
            raise InputError(f"terms must be a Terms, such as Terms(degree=2), not {self.terms!r}.")

    def check(self, classes: int) -> None:
        if self.threshold != 0.5 and classes != 2:
            raise InputError(
                f"A threshold chooses between two classes, and there are {classes}; leave it out."
            )


def _within(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and low <= float(value) <= high
