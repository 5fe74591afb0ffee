"""Whether a classifier beats guessing, and finds its rare classes. The long run is the judge."""

from dataclasses import replace

import numpy as np

from regression.checks import Floats, Ints
from regression.classify.labelled import Labelled
from regression.concerns import Concern, Remedy
from regression.formats import count, number, percent
from regression.validation.loop import validate
from regression.validation.scores import CrossValidation

MATTERS = 0.02  # in balanced accuracy
UNLIKELY = 2.2  # standard errors
RARE = 1 / 4  # of the largest class's size
FEWEST_ROWS = 5  # of a rare class, to judge its recall by
THRESHOLDS = np.arange(1, 100) / 100
FINER_THRESHOLDS = np.array([0.0001, 0.0003, 0.001, 0.003, 0.997, 0.999, 0.9997, 0.9999])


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
    luck = ", a lead that luck could give" * bool(long.balanced_accuracy > 1 / tested + MATTERS)
    return Concern(
        "no_skill",
        f"The model shows little or no skill: over {count(len(long.splits), 'split')} it finds "
        f"{percent(long.balanced_accuracy)} of a class on average (its balanced accuracy), where "
        f"guessing finds {percent(1 / tested)}{luck}.",
    )


def _beats_guessing(data: Labelled, confusion: Ints) -> bool:
    """By two points, and by more than luck would give with this many rows in each class."""
    tested, sizes = confusion.sum(axis=1) > 0, _independent_rows(data)
    recall = confusion.diagonal()[tested] / confusion.sum(axis=1)[tested]
    named = (confusion.sum(axis=0) / confusion.sum())[tested]  # a guesser's recall of each class
    luck = np.sqrt((named * (1 - named) / sizes[tested]).sum()) / len(recall)
    # On a small table a strict test would also condemn most good models.
    errors = min(UNLIKELY, max(sizes.sum() - 10, 5) / 15)
    return bool(recall.mean() - 1 / len(recall) > max(errors * luck, MATTERS))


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
    rare = (data.sizes >= FEWEST_ROWS) & (data.sizes <= RARE * data.sizes[largest])
    if not (missed := np.flatnonzero(rare & _falls_short(recall, recall[largest]))).size:
        return None
    code = missed[recall[missed].argmin()]
    found = f"only {percent(recall[code])}" if recall[code] else "none"
    sentence = (
        f"Over the long run of {count(len(long.splits), 'split')}, {found} of the "
        f"“{data.classes[code]}” rows are found. They are "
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
