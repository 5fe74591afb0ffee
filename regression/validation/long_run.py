"""What a few passes are worth: the same validation over many splits."""

from dataclasses import replace

from regression import limits
from regression.checks import InputError
from regression.classify.classifier import Classifier
from regression.classify.fitting import fit_all
from regression.classify.labelled import Labelled
from regression.classify.methods import METHODS
from regression.validation.loop import Progress, validate
from regression.validation.plan import Plan, work
from regression.validation.scores import Summary

MOST_SPLITS, FEWEST_SPLITS = 1000, 10
BUDGET = 0.5  # seconds of estimated work
SHARES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def long_plan(data: Labelled, plan: Plan) -> Plan:
    """Shuffled passes like the plan's: 1,000, or as many as a large table allows.

    For k-fold they train on as many rows as a fold does; one test row has no spread, so for
    leave-one-out (and any folds past ten) they train on 90%. The number is counted from the
    table's size, so it is the same on every machine.
    """
    split = round(1 - 1 / min(plan.folds, 10), 4) if plan.folds else plan.split
    stratify = plan.stratify and plan.folds != len(data.X)
    if plan.folds and int(split * data.units) < (len(data.classes) if stratify else 2):
        return plan  # too few rows or groups to shuffle; the folds are all that there is
    single = replace(plan, folds=None, passes=1, split=split, stratify=stratify)
    seconds = work(data, single).seconds
    fewest = max(1, min(FEWEST_SPLITS, int(limits.SECONDS / 4 / seconds)))
    affordable = min(max(BUDGET / seconds, fewest), MOST_SPLITS)
    return replace(single, passes=int(float(f"{affordable:.1g}")))


def by_training_share(
    data: Labelled, plan: Plan, progress: Progress | None = None, whole: Classifier | None = None
) -> dict[float, Summary]:
    """The long run at each share that leaves enough rows to train on."""
    usual = long_plan(data, plan).passes
    passes = max(usual // 4, min(usual, FEWEST_SPLITS) // 2, 1)
    if METHODS[plan.method].iterative:
        whole = whole or fit_all(data, plan.settings, errors=False)
    results = {}
    for done, share in enumerate(SHARES, 1):
        try:
            trial = replace(plan, folds=None, passes=passes, split=share)
            results[share] = validate(data, trial, whole=whole).summary
        except InputError:
            continue
        if progress:
            progress(done / len(SHARES))
    return results
