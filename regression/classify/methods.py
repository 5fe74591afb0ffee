"""The table of methods, and the settings of one fit. No code elsewhere tests a method's name."""

from collections.abc import Callable
from dataclasses import dataclass, field

from regression.checks import Floats, InputError, check_choice, check_penalty, check_share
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
class Hyperparameters:
    method: str = "lda"
    intercept: bool = True
    penalty: float | None = None  # None is 0, or for logistic 1 if the classes are separated
    threshold: float = 0.5
    terms: Terms = field(default_factory=Terms)

    def __post_init__(self) -> None:
        check_choice(self.method, "The method", METHODS)
        check_penalty(0 if self.penalty is None else self.penalty)
        check_share(self.threshold, "The threshold, a probability,", 0.3)
        if self.threshold != 0.5 and not METHODS[self.method].gives_probabilities:
            raise InputError(
                f"A threshold needs probabilities, which {self.method} does not give; "
                "use lda or logistic."
            )

    def check(self, classes: int) -> None:
        if self.threshold != 0.5 and classes != 2:
            raise InputError(
                f"A threshold chooses between two classes, and there are {classes}; leave it out."
            )
