"""A classifier's coefficients. Those of logistic regression are read as odds."""

from collections.abc import Callable
from functools import partial

import numpy as np

from regression.analysis.classification import Classification
from regression.checks import Floats
from regression.explain import inputs
from regression.explain.inputs import natural_change
from regression.explain.sheet import Field, Sheet
from regression.formats import number, p_value, percent, quoted
from regression.linear.design import Factor

_show = partial(number, padded=True)


def _times(ratio: float, show: Callable[[float], str] = _show) -> str:
    return "< 1e-9" if ratio < 1e-9 else "> 1e9" if ratio > 1e9 else show(ratio)


def coefficients(study: Classification) -> Sheet:
    """Fitted on all rows. With standard errors and odds ratios, where the method has them."""
    whole, terms = study.fitted, ["Intercept", *study.fitted.terms]
    if not study.method.covariance:
        beta = np.atleast_2d(whole.beta)
        names = study.classes if len(beta) > 1 else ["Coefficient"]
        columns = (Field(name, row, _show) for name, row in zip(names, beta, strict=True))
        return Sheet("Coefficients, fitted on all rows", [Field("Term", terms), *columns])

    first, *others = study.classes
    found, skip = whole.estimates(against=first), len(terms) * (len(others) > 1)
    low, high = found.odds_intervals().reshape(-1, 2)[skip:].T
    fields = [
        Field("Class", np.repeat(np.array(others, object), len(terms))),
        Field("Term", terms * len(others)),
        Field("Coefficient", found.log_odds.ravel()[skip:], _show),
        Field("Odds ratio", found.odds_ratios.ravel()[skip:], _times),
    ]
    if not whole.penalty:
        fields[3:3] = [
            Field("Standard error", found.standard_errors.ravel()[skip:], _show),
            Field("p-value", found.p_values.ravel()[skip:], p_value),
        ]
        fields += [Field("95% low", low, _times), Field("95% high", high, _times)]
    whose = "each class" if skip else f"“{others[0]}”"
    return Sheet(f"The odds of {whose} against “{first}”", fields[not skip :])


def sentences(study: Classification, most: int = 40) -> list[str]:
    """One for each term that can change alone; one in a power or a product cannot."""
    if not study.method.covariance:
        return []
    whole, (first, *others) = study.fitted, study.classes
    found = whole.estimates(against=first)
    figures = np.concatenate([found.log_odds[..., None], found.intervals()], axis=-1)
    figures = figures.reshape(-1, len(whole.terms) + 1, 3)[-len(others) :, 1:]
    tangled, said = _tangled(study), list[str]()
    for k, ((factor, _), *_) in enumerate(study.design.terms):
        if factor.column in tangled or k in whole.dependent or len(said) >= most:
            continue
        for name, own in zip(others, figures[:, k], strict=True):
            change, size = _step(study, factor, own[0])
            outcome = f"“{name}” against “{first}”"
            if len(others) == 1:
                outcome = f"“{study.data.target.name}” being “{name}”"
            said.append(f"{change} multiplies the odds of {outcome} by {_ratio(size * own)}.")
    return said


def _tangled(study: Classification) -> set[int]:
    curved = (term for term in study.design.terms if len(term) > 1 or term[0][1] > 1)
    return {factor.column for term in curved for factor, _ in term}


def _step(study: Classification, factor: Factor, slope: float) -> tuple[str, float]:
    """One unit, unless that makes a ratio too near to 1, or too far from it, to read."""
    j, one = factor.column, study.data.inputs[factor.column]
    if factor.kind != "value" or one.kind != "number" or 0.01 <= abs(slope) <= 3:
        return natural_change(study, factor)
    change, size = inputs.round_change(study, j, study.clouds.high[j] - study.clouds.low[j])
    return (change, size) if (size > 1) == (abs(slope) < 1) else natural_change(study, factor)


def _ratio(log_odds: Floats) -> str:
    """With digits enough to tell the ratio from 1."""
    digits = int(np.clip(2 - np.log10(np.nanmax(np.abs(log_odds)) or 1), 3, 9))
    ratios = np.exp(log_odds.clip(-700, 700))
    estimate, low, high = (_times(ratio, partial(number, digits=digits)) for ratio in ratios)
    if not np.isfinite(log_odds).all():
        return estimate
    chance = ", which could be chance" * bool(log_odds[1] < 0 < log_odds[2])
    return f"{estimate}{chance} ({low} to {high})"


def notes(study: Classification) -> list[str]:
    """How to read the coefficients, and anything that the method had to do to get them."""
    whole, said = study.fitted, []
    if study.method.covariance:
        said.append("Odds are the probability of one class divided by that of the other.")
        said.append(inputs.caption(study, bool(whole.penalty)))
        said += [] if whole.penalty else study.grouping.notes
        if tangled := [study.data.names[j] for j in sorted(_tangled(study))]:
            said.append(
                f"With powers or products of {quoted(tangled)}, no one ratio holds for them."
            )
    elif study.method.gives_probabilities:
        said.append("Each column gives one class's score, and a higher score is a likelier class.")
    if whole.dependent:
        names = quoted(whole.terms[k] for k in whole.dependent)
        said.append(f"Left at 0, being constant or made of earlier terms: {names}.")
    return said


def shrinkage(study: Classification) -> str | None:
    """Says so if there were too few rows to estimate the covariance as it is."""
    whole, part = study.fitted.shrinkage, study.validation().classifier(0).shrinkage
    if not whole and not part:
        return None
    return (
        "With under three training rows for each term, their correlations are mostly noise, so "
        f"they were shrunk: by {percent(part)} in split 1, and {percent(whole)} on all rows."
    )
