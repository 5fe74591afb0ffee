"""How a classification was made: as a paragraph for a report, and as the flags that repeat it."""

from regression import __version__
from regression.analysis.classification import Classification
from regression.checks import Floats
from regression.explain import inputs
from regression.explain.classifying import odds, validation
from regression.explain.flags import as_flags, group_setting, term_settings, typed_row
from regression.formats import count, precise, quoted


def paragraph(study: Classification) -> str:
    data, plan, whole, method = study.data, study.plan, study.fitted, study.method.description
    if study.method.uses_codes:
        method = (
            f"least squares {'with' if plan.intercept else 'without'} an intercept on the classes' "
            f"numbers ({quoted(study.classes, 50)}, from 0), rounded to the nearest"
        )
    units = "rows" if study.grouping.codes is None else "groups"
    share = "" if plan.folds else f", each training on a share of {plan.split} of the {units}"
    said = [
        f"“{data.target.name}” was predicted from {quoted(whole.terms, 30)} by {method}, using "
        f"{data.summary}.",
        inputs.references(study),
        whole.penalty
        and f"The penalty is λ = {precise(whole.penalty)}, on the standardised terms.",
        whole.covariance is not None and "Intervals and two-sided p-values are Wald's.",
        odds.shrinkage(study),
        study.validation().has_threshold
        and f"“{study.classes[1]}” is named where its probability is above {plan.threshold}.",
        f"Validation: {validation.scheme(study)}{share}, with seed {plan.seed}. The spread is the "
        f"middle 95% of accuracies over {count(len(study.long_run().splits), 'split')}; as they "
        f"share rows, it is not a confidence interval. Regression Lab {__version__}.",
    ]
    return " ".join(part for part in said if isinstance(part, str))


def flags(study: Classification, predict: Floats) -> list[str]:
    """All but the table."""
    data, plan = study.data, study.plan
    splits = {"folds": plan.folds} if plan.folds else {"passes": plan.passes, "split": plan.split}
    settings = {
        "label": data.target.name,
        "features": data.names,
        "method": plan.method,
        **term_settings(plan.terms),
        "penalty": plan.penalty,
        "threshold": None if plan.threshold == 0.5 else plan.threshold,
        "order": None if study.classes == data.labelled.classes.tolist() else study.classes,
        "intercept": None if plan.intercept else False,
        **splits,
        "stratify": plan.stratify,
        "seed": plan.seed,
        "group": group_setting(study),
        "predict": [typed_row(row, data.inputs) for row in predict],
    }
    return as_flags(settings)
