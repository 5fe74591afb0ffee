"""How a fit was made: as a paragraph for a report, and as the flags that make it again."""

from dataclasses import asdict

from regression import __version__
from regression.analysis.fit import Fit
from regression.checks import Floats
from regression.descent.rules import RULES
from regression.descent.settings import Settings
from regression.explain import descent, inputs
from regression.explain.fitting.tables import scheme
from regression.explain.flags import as_flags, group_setting, term_settings, typed_row
from regression.formats import precise, quoted
from regression.validation.fits import FOLDS


def paragraph(fit: Fit, settings: Settings) -> str:
    problem = fit.problem
    method = "ordinary least squares with an intercept"
    if problem.penalty:
        method = f"ridge regression (λ = {precise(problem.penalty)} on the standardised terms)"
    errors = ", and assume independent errors of equal variance"
    if fit.exact.robust:
        errors = " with heteroscedasticity-consistent (HC3) errors, and assume independent rows"
    start = ", ".join(f"{value:g}" for value in settings.start or ())
    said = [
        f"“{problem.y_name}” was regressed on {quoted(fit.exact.terms, 30)} by {method}, using "
        f"{fit.data.summary}.",
        inputs.references(fit),
        not problem.penalty and f"Intervals and two-sided p-values use Student's t{errors}.",
        fit.validation.splits and f"The error on unseen rows is from {scheme(fit)}.",
        f"Gradient descent ({descent.settings(settings)}) started from {start or 'zero'}; it has "
        f"no part in the estimates. Regression Lab {__version__}.",
    ]
    return " ".join(part for part in said if isinstance(part, str))


def flags(fit: Fit, settings: Settings, predict: Floats) -> list[str]:
    """All but the table. Only what differs from the command's defaults is given."""
    data, random = fit.data, RULES[settings.rule].random
    model = {
        "x": data.names,
        "y": data.target.name,
        **term_settings(fit.problem.terms),
        "penalty": fit.problem.penalty or None,
        "robust": fit.exact.robust or None,
        "group": group_setting(fit),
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
