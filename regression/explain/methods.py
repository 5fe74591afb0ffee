"""How a result was made: as a paragraph for a report, and as a command that makes it again."""

import shlex
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from regression import __version__
from regression.checks import Floats
from regression.classify.methods import METHODS
from regression.explain import validation
from regression.explain.flags import as_flags
from regression.formats import quoted
from regression.tables import ClassData
from regression.validation.loop import Plan


def class_paragraph(data: ClassData, plan: Plan, classes: Sequence[str], splits: int) -> str:
    method = METHODS[plan.method].description
    if METHODS[plan.method].uses_codes:
        method = (
            f"least squares {'with' if plan.intercept else 'without'} an intercept on the class "
            f"codes ({quoted(classes, 50)}, coded from 0), rounded to the nearest code"
        )
    share = "" if plan.folds else f", each training on a share of {plan.split} of the rows"
    return (
        f"“{data.target.name}” was predicted from {quoted(data.names, 30)} by {method}, using "
        f"{data.summary}. Validation: {validation.scheme(plan, len(data.X))}{share}, with seed "
        f"{plan.seed}. The spread is the middle 95% of accuracies over {splits:,} splits; as they "
        f"share rows, it is not a confidence interval. Regression Lab {__version__}."
    )


def class_command(
    source: list[str], data: ClassData, plan: Plan, classes: Sequence[str], predict: Floats
) -> str:
    words = [
        f"--label={data.target.name}",
        *(f"--feature={name}" for name in data.names),
        f"--method={plan.method}",
        *(
            [f"--folds={plan.folds}"]
            if plan.folds
            else [f"--passes={plan.passes}", f"--split={plan.split}"]
        ),
        "--stratify" if plan.stratify else "--no-stratify",
        f"--seed={plan.seed}",
    ]
    if list(classes) != data.labelled.classes.tolist():
        words += [f"--order={name}" for name in classes]
    if not plan.intercept:
        words.append("--no-intercept")
    threshold = None if plan.threshold == 0.5 else plan.threshold
    terms = asdict(plan.terms) | {"degree": None if plan.terms.degree == 1 else plan.terms.degree}
    words += as_flags({"penalty": plan.penalty, "threshold": threshold, **terms})
    words += [f"--predict={_numbers(row)}" for row in predict]
    return shlex.join(["regression-lab", "classify", *source, *words])


def _numbers(values: Iterable[float]) -> str:
    return ",".join(repr(float(value)).removesuffix(".0") for value in values)
