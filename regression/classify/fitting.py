"""From labelled rows to a classifier: learn the terms, then fit the method to them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regression import limits
from regression.checks import Floats, InputError
from regression.classify.classifier import Classifier
from regression.classify.labelled import Labelled
from regression.classify.lda import ROWS_FOR_A_TERM
from regression.classify.methods import METHODS, Hyperparameters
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
    settings = Hyperparameters(method, intercept, penalty, threshold, as_terms(terms))
    return fit_all(Labelled.of(X, labels).reordered(order).with_positive(positive), settings)


def fit_all(data: Labelled, settings: Hyperparameters, errors: bool = True) -> Classifier:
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
    rows, model, to_units = data.in_terms(design), classifier.model, design.to_units(stack.centre)
    if untangled := _untangled(rows, settings, len(data.X)):
        rows, back = untangled
        model, to_units = model.transformed(np.linalg.inv(back).astype(float)), to_units @ back
    own = covariance(Training.on_all(rows), model)
    in_units = np.einsum("ap,jpkq,bq->jakb", to_units, own, to_units, optimize=True)
    return replace(classifier, covariance=in_units)


def fit_stack(
    data: Labelled,
    settings: Hyperparameters,
    design: Design,
    splits: Splits,
    start: Model | None = None,
) -> Classifier:
    """A classifier that holds a model for each split, all on the same terms."""
    terms = data.in_terms(design)
    model = _fit(terms, settings, splits, start)
    if design.scales and model.penalty.any():  # it turned out to need a penalty, so raw powers
        penalised = replace(settings, penalty=model.penalty.max())
        raw = fit_stack(data, penalised, design_for(data, penalised, splits), splits)
        return replace(raw, settings=settings)
    return Classifier(settings, data.classes, design, terms.centre, model)


def _fit(terms: Labelled, settings: Hyperparameters, splits: Splits, start: Model | None) -> Model:
    fit, intercept = METHODS[settings.method].fit, settings.intercept
    if not (untangled := _untangled(terms, settings, splits.rows - splits.tests.shape[1])):
        return fit(Training(terms, splits), float(settings.penalty or 0), intercept, start)
    rows, back = untangled
    model = fit(Training(rows, splits), 0.0, intercept, None).transformed(back)
    if len(separated := np.flatnonzero(model.penalty)):  # a penalty is on the terms as they are
        penalty = float(model.penalty.max())
        model[separated] = fit(Training(terms, splits[separated]), penalty, intercept, None)
    return model


def _untangled(
    terms: Labelled, settings: Hyperparameters, training_rows: int
) -> tuple[Labelled, Floats] | None:
    """None where that would change the model: with a penalty, or so few rows that lda shrinks."""
    few = training_rows - len(terms.classes) < ROWS_FOR_A_TERM * terms.X.shape[1]
    return None if settings.penalty or few else terms.untangled


def design_for(data: Labelled, settings: Hyperparameters, split: Splits | None = None) -> Design:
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


def work(data: Labelled, settings: Hyperparameters, steps: float = 20) -> limits.Work:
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
