"""How a fit was made: as a paragraph for a report, and as the flags that make it again."""

from dataclasses import asdict

from regression import __version__
from regression.analysis.fit import Fit
from regression.checks import Floats
from regression.descent.rules import RULES
from regression.descent.settings import Settings
from regression.explain import descent
from regression.explain.fit import scheme
from regression.explain.flags import as_flags, term_settings, typed_row
from regression.formats import precise, quoted
from regression.validation.fits import FOLDS


def paragraph(fit: Fit, settings: Settings) -> str:
    problem = fit.problem
    method = "ordinary least squares with an intercept"
    errors = "assume independent errors of equal variance"
    if fit.exact.robust:
        errors = "heteroscedasticity-consistent (HC3) standard errors, and assume independent rows"
    inference = f"Intervals and two-sided p-values use Student's t, and {errors}. "
    if problem.penalty:
        method = f"ridge regression (λ = {precise(problem.penalty)} on the standardised terms)"
    references = [
        f"“{fit.show_input(j, fit.reference(j))}” for “{fit.data.names[j]}”"
        for j in problem.design.levels
    ]
    start = ", ".join(f"{value:g}" for value in settings.start or ())
    return (
        f"“{problem.y_name}” was regressed on {quoted(fit.exact.terms, 30)} by {method}, using "
        f"{fit.data.summary}. "
        + f"The reference levels are {', '.join(references)}. " * bool(references)
        + inference * (not problem.penalty)
        + f"The error on unseen rows is from {scheme(fit)}. Gradient descent "
        f"({descent.settings(settings)}) started from {start or 'zero'}; it has no part in the "
        f"estimates. Regression Lab {__version__}."
    )


def flags(fit: Fit, settings: Settings, predict: Floats) -> list[str]:
    """All but the table. Only what differs from the command's defaults is given."""
    data, random = fit.data, RULES[settings.rule].random
    model = {
        "x": data.names,
        "y": data.target.name,
        **term_settings(fit.problem.terms),
        "penalty": fit.problem.penalty or None,
        "robust": fit.exact.robust or None,
        "group": data.group.name if data.group else None if fit.automatic_groups else False,
        "folds": None if fit.asked_folds == FOLDS else fit.asked_folds,
    }
    training = asdict(settings) | {
        "scale": None if settings.scale else False,
        "momentum": settings.momentum or None,
        "start": ",".join(map(repr, start)) if any(start := settings.start or ()) else None,
        "batch_size": settings.batch_size if random else None,
        "seed": fit.seed or None,
    }
    return as_flags(
        model | training | {"predict": [typed_row(row, data.inputs) for row in predict]}
    )
