"""The normal equation worked through for one pass of `rounded`."""

from functools import partial

import numpy as np

from regression.checks import Floats, InputError
from regression.explain.sheet import Field, Sheet
from regression.formats import number
from regression.linear.normal_equation import fit_normal_equation
from regression.validation.scores import CrossValidation

MOST_ROWS = 100_000
_show = partial(number, digits=7)


def workings(result: CrossValidation, index: int) -> tuple[str, list[Sheet]]:
    """A sentence on whether it agrees with the pass's own β, and the matrices in order."""
    rows, data = result.train_rows(index), result.data
    intercept = result.plan.intercept
    if len(rows) > MOST_ROWS:
        raise InputError(
            f"Plain lists are too slow for more than {MOST_ROWS:,} training rows, and this has "
            f"{len(rows):,}; use fewer."
        )
    used = result.classifier(index)
    if used.penalty:
        raise InputError("The textbook formula has no penalty; set it to 0.")
    design = result.plan.terms.learn(data.X[rows], data.inputs, centred=False)
    if design.names != used.terms:
        raise InputError("Its training rows lack a level of a category; choose another pass.")
    A = design(data.X[rows])
    steps = fit_normal_equation(A, data.codes[rows], intercept=intercept)
    terms = ["Intercept"] * intercept + used.terms

    def matrix(title: str, values: Floats) -> Sheet:
        columns = (Field(term, column, _show) for term, column in zip(terms, values.T, strict=True))
        return Sheet(title, [Field("Term", terms), *columns])

    solution = [
        Field("Term", terms),
        Field("AᵀY", steps.moment, _show),
        Field("β", steps.theta[int(not intercept) :], _show),
        Field("β that the pass used", used.beta[int(not intercept) :], _show),
    ]
    sheets = [
        matrix(f"1. AᵀA, over the {len(rows):,} training rows", steps.gram),
        matrix(
            f"2. Its cofactors C; its determinant is {_show(steps.determinant)}", steps.cofactors
        ),
        matrix("3. (AᵀA)⁻¹ = Cᵀ / determinant", steps.inverse),
        Sheet("4. β = (AᵀA)⁻¹ AᵀY", solution),
    ]
    apart = np.abs(steps.predict(A) - used.apply(data.X[rows]).scores).max()
    if apart < 1e-6:
        return "The textbook β agrees with the β that the pass used.", sheets
    return (
        f"AᵀA is nearly singular, so the two β give scores up to {number(apart, 2)} apart.",
        sheets,
    )
