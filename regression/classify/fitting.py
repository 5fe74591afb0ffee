"""From labelled rows to a classifier: learn the terms, then fit the method to them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from regression import limits
from regression.checks import InputError
from regression.classify.classifier import Classifier
from regression.classify.labelled import Labelled
from regression.classify.methods import METHODS, Settings
from regression.classify.model import Model
from regression.classify.training import Training
from regression.linear.design import Design
from regression.linear.terms import Terms, as_terms
from regression.validation.splits import Splits


def fit_classifier(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    method: str = "lda",
    order: Sequence[Any] | None = None,
    intercept: bool = True,
    penalty: float | None = None,
    threshold: float = 0.5,
    positive: Any = None,
    terms: Terms | None = None,
) -> Classifier:
    """Fit on all rows. `order` (of the classes) and `intercept` matter only to "rounded".

    Of two classes, the `positive` one (by default the last) is named where its probability is
    above `threshold`.

    >>> fit_classifier([1, 2, 8, 9], ["low", "low", "high", "high"]).predict([3, 7]).tolist()
    ['low', 'high']
    """
    settings = Settings(method, intercept, penalty, threshold, as_terms(terms))
    return fit_all(Labelled.of(X, labels).reordered(order).with_positive(positive), settings)


def fit_all(data: Labelled, settings: Settings, errors: bool = True) -> Classifier:
    """One classifier, trained on every row, with standard errors if wanted and possible."""
    settings.check(len(data.classes))
    design = design_for(data, settings)
    work(data, settings).check(
        f"{METHODS[settings.method].title} of {len(data.classes)} classes on {len(data.X):,} rows "
        f"and {len(design.terms):,} terms",
        "use fewer features or rows, or lda",
    )
    stack = fit_stack(data, settings, design, Splits.none(len(data.X)))
    classifier = replace(stack, model=stack.model[0])
    covariance = METHODS[settings.method].covariance
    if not errors or covariance is None or classifier.penalty:
        return classifier
    train = Training.on_all(data.in_terms(design))
    return replace(classifier, covariance=covariance(train, classifier.model))


def fit_stack(
    data: Labelled, settings: Settings, design: Design, splits: Splits, start: Model | None = None
) -> Classifier:
    """A classifier that holds a model for each split, all on the same terms."""
    terms = data.in_terms(design)
    penalty = float(settings.penalty or 0)
    model = METHODS[settings.method].fit(
        Training(terms, splits), penalty, settings.intercept, start
    )
    if design.scales and model.penalty.any():  # it turned out to need a penalty, so raw powers
        penalised = replace(settings, penalty=model.penalty.max())
        raw = fit_stack(data, penalised, design_for(data, penalised, splits), splits)
        return replace(raw, settings=settings)
    return Classifier(settings, data.classes, design, terms.centre, model)


def design_for(data: Labelled, settings: Settings, split: Splits | None = None) -> Design:
    """The terms, learnt from all the rows or from those that train one split."""
    # Centred powers keep their digits. A penalty, or a line through 0, is defined on raw ones.
    through_zero = METHODS[settings.method].uses_codes and not settings.intercept
    centred = not settings.penalty and not through_zero
    if split is None:
        return data.design(settings.terms, centred)
    try:
        return settings.terms.learn(data.X[split.training[0]], data.inputs, centred)
    except InputError:  # these rows lack a level or a value: the terms that need it will get 0
        return data.design(settings.terms, centred=False)


def work(data: Labelled, settings: Settings, steps: float = 20) -> limits.Work:
    """The rough cost of one fit, which for an iterative method takes this many Hessians."""
    rows, classes = len(data.X), len(data.classes)
    size = len(design_for(data, settings).terms) + 1
    if not METHODS[settings.method].iterative:
        summing = rows * (2e-8 + 4e-9 * size + 4e-11 * size**2)
        return limits.Work(summing + 2e-10 * size**3, 8 * size * (size + classes))
    unknowns = (classes - 1) * size
    per_row = 1e-8 * classes + 1e-9 * unknowns + 2e-11 * unknowns * (unknowns + size)
    per_step = rows * per_row + 2e-8 * unknowns**2 + 8e-11 * unknowns**3
    return limits.Work(steps * per_step, 40 * unknowns**2 + 24 * rows * (classes - 1))
