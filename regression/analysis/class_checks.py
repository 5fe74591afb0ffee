"""Reasons to doubt a classifier, each with the change of settings that deals with it."""

from dataclasses import asdict, replace

import numpy as np

from regression.analysis.grouping import Grouping
from regression.analysis.leaks import FEWEST_ROWS, Leak, find_leaks
from regression.checks import Floats, Ints
from regression.classify.classifier import Classifier
from regression.classify.labelled import Labelled
from regression.concerns import Concern, Remedy, gravest_first
from regression.formats import count, number, percent, quoted
from regression.linear.terms import Terms
from regression.tables import ClassData
from regression.validation.loop import validate
from regression.validation.scores import CrossValidation

THRESHOLDS = np.arange(1, 100) / 100
FINER_THRESHOLDS = np.array([0.0001, 0.0003, 0.001, 0.003, 0.997, 0.999, 0.9997, 0.9999])


def class_concerns(
    data: ClassData, grouping: Grouping, whole: Classifier, long: CrossValidation | None
) -> list[Concern]:
    """The gravest first. `whole` is fitted on all rows; without the long run, two checks wait."""
    found = [grouping.concern, leak(data, whole.settings.terms), separated(data.labelled, whole)]
    if long is not None:  # with no skill at all, a missed class needs no other explanation
        found.append(no_skill(long) or rare_class(long))
    return gravest_first(filter(None, found))


def checks_made(data: ClassData) -> list[str]:
    """What was looked for, as words to follow "Checked for"."""
    made = ["skill beyond guessing", "a rare class that is missed"]
    made += ["a feature that gives the label away"] * (len(data.X) >= FEWEST_ROWS)
    if data.group is None:
        made += ["repeated ids"] + ["copied rows"] * (len(data.columns) + len(data.spare) > 1)
    return made


def no_skill(long: CrossValidation) -> Concern | None:
    """Judged by balanced accuracy, which always naming the largest class does not raise."""
    data, confusion = long.data, long.confusion
    if _beats_guessing(data, confusion):
        return None
    # A model may rank a rare class well and yet never name it. That is the threshold's fault.
    if long.has_threshold and _beats_guessing(data, long.roc.confusion(data.codes.mean())):
        return None
    tested = np.count_nonzero(confusion.sum(axis=1))
    if tested < 2:
        return Concern("no_skill", "Only one class has rows enough to test, so no skill is shown.")
    return Concern(
        "no_skill",
        f"The model shows little or no skill: over {count(len(long.splits), 'split')} it finds "
        f"{percent(long.balanced_accuracy)} of a class on average (its balanced accuracy), where "
        f"guessing finds {percent(1 / tested)}.",
    )


def _beats_guessing(data: Labelled, confusion: Ints) -> bool:
    """By two points, and by more than luck would give with this many rows in each class."""
    tested, sizes = confusion.sum(axis=1) > 0, _independent_rows(data)
    recall = confusion.diagonal()[tested] / confusion.sum(axis=1)[tested]
    named = (confusion.sum(axis=0) / confusion.sum())[tested]  # a guesser's recall of each class
    luck = np.sqrt((named * (1 - named) / sizes[tested]).sum()) / len(recall)
    # On a small table a strict test would also condemn most good models.
    errors = min(2.2, sizes.sum() / 30)
    return bool(recall.mean() - 1 / len(recall) > max(errors * luck, 0.02))


def _independent_rows(data: Labelled) -> Ints:
    """In each class. Where a group's rows are all of one class, they count as one."""
    if data.groups is None:
        return data.sizes
    groups = np.array([np.count_nonzero(np.bincount(data.groups[rows])) for rows in data.members])
    return groups if groups.sum() < 1.2 * data.units else data.sizes


def rare_class(long: CrossValidation) -> Concern | None:
    """A class under a quarter the size of the largest, which is found far less often than that."""
    data, recall = long.data, long.recall
    largest = data.sizes.argmax()
    rare = (data.sizes >= 5) & (data.sizes <= data.sizes[largest] / 4)
    if not (missed := np.flatnonzero(rare & _falls_short(recall, recall[largest]))).size:
        return None
    code = missed[recall[missed].argmin()]
    sentence = (
        f"Only {percent(recall[code])} of the “{data.classes[code]}” rows are found. They are "
        f"{percent(data.sizes[code] / len(data.X))} of the table, so the accuracy hides that."
    )
    remedy = _better_threshold(long, code) if len(data.classes) == 2 else None
    return Concern("rare_class", sentence, remedy)


def _falls_short(recall: Floats, of_largest: Floats) -> np.ndarray:
    return (recall < 0.75) & (recall < of_largest - 0.2)


def _better_threshold(long: CrossValidation, rare: int) -> Remedy | None:
    """Of the thresholds that clear the concern, the one with the best balanced accuracy."""
    settings: dict[str, object] = {}
    if not long.has_threshold:
        settings["method"] = "lda"
        long = validate(long.data, replace(long.plan, method="lda"))
    for thresholds in THRESHOLDS, FINER_THRESHOLDS:
        false_alarms, found = long.roc.point(thresholds)
        recall = np.array([1 - false_alarms, found])
        works = ~_falls_short(recall[rare], recall[1 - rare]) & (recall[1 - rare] > 0.5)
        if works.any():
            merit = recall.mean(axis=0) - 1e-6 * np.abs(thresholds - 0.5)
            best = np.where(works, merit, -1).argmax()
            action = (
                f"{'Use lda with a' if settings else 'Use a'} threshold of "
                f"{number(thresholds[best])}, which finds {percent(recall[rare, best])} of them "
                f"and {percent(recall[1 - rare, best])} of the others"
            )
            return Remedy(action, settings | {"threshold": float(thresholds[best])})
    return None


def leak(data: ClassData, terms: Terms) -> Concern | None:
    """A feature that gives the label by itself."""
    if not (leaks := find_leaks(data.labelled)):
        return None
    first, *others = names = [data.names[one.column] for one in leaks]
    sentence = (
        f"“{first}” alone gives “{data.target.name}” away: {_how(data, leaks[0])} "
        f"{leaks[0].right:,} of the {len(data.X):,} rows right. "
        + f"So {'do' if len(others) > 1 else 'does'} {quoted(others)}. "
        * bool(others)
        + "If the label was worked out from it, or it is known only afterwards, the accuracy "
        "says nothing about new rows."
    )
    if not (rest := tuple(name for name in data.names if name not in names)):
        return Concern("leak", sentence)
    before, after = asdict(terms), asdict(terms.within(rest))
    changed = {name: value for name, value in after.items() if value != before[name]}
    return Concern("leak", sentence, Remedy(f"Drop {quoted(names)}", {"features": rest, **changed}))


def _how(data: ClassData, found: Leak) -> str:
    if len(found.cuts) == 1:
        return f"a cut at {data.inputs[found.column].show(found.cuts[0])} gets"
    return f"{len(found.cuts)} cuts get" if found.cuts else "its levels get"


def separated(data: Labelled, whole: Classifier) -> Concern | None:
    """Logistic regression had no finite answer without a penalty."""
    if not whole.separated:
        return None
    cause = _absent_class(data, whole) or "A boundary parts some classes without a mistake"
    return Concern(
        "separated",
        f"{cause}, so the coefficients would grow without end. A penalty of "
        f"{number(whole.penalty)} keeps them finite, and leaves no p-values or intervals.",
        Remedy(f"Keep the penalty at {number(whole.penalty)}", {"penalty": whole.penalty}),
    )


def _absent_class(data: Labelled, whole: Classifier) -> str | None:
    """The commonest cause: a category's level at which one class never occurs."""
    for column, levels in whole.design.levels.items():
        for name, rows in zip(data.classes, data.members, strict=True):
            present = set(np.unique(data.X[rows, column]).tolist())
            for level in (level for level, value in levels.items() if value not in present):
                return (
                    f"No row where “{data.inputs[column].name}” is “{level}” is of class “{name}”"
                )
    return None
