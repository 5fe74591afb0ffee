"""Features that give the label away by themselves, as one that it was worked out from does."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from regression.checks import Floats, Ints
from regression.classify.labelled import Labelled
from regression.concerns import Concern, Remedy
from regression.formats import quoted
from regression.linear.terms import Terms
from regression.tables import ClassData

FEWEST_ROWS, FEWEST_IN_A_CLASS = 30, 5  # with fewer, an honest feature often gets every row right
FEWEST_GROUPS = 10
SAMPLE = 500  # rows of each class, to find the cuts by


@dataclass(frozen=True)
class Leak:
    column: int
    cuts: tuple[float, ...]  # none for a category, whose levels give the label
    right: int  # rows


def can_check(data: Labelled) -> bool:
    rows = len(data.X) >= FEWEST_ROWS and np.sort(data.sizes)[-2] >= FEWEST_IN_A_CLASS
    return bool(rows and data.units >= FEWEST_GROUPS)


def concern(data: ClassData, labelled: Labelled, terms: Terms) -> Concern | None:
    """`labelled` is the same rows, with their groups."""
    if not (leaks := _find(labelled)):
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
    changed = terms.within(rest).changes_from(terms)
    return Concern("leak", sentence, Remedy(f"Drop {quoted(names)}", {"features": rest, **changed}))


def _how(data: ClassData, found: Leak) -> str:
    if len(found.cuts) == 1:
        return f"a cut at {data.inputs[found.column].show(found.cuts[0])} gets"
    return f"{len(found.cuts)} cuts get" if found.cuts else "its levels get"


def _find(data: Labelled) -> list[Leak]:
    """Those that alone get over 99% of the rows right, and nearly all of each class."""
    if not can_check(data):
        return []
    samples = [np.sort(data.X[rows[:: len(rows) // SAMPLE + 1]].T) for rows in data.members]
    leaks = []
    for j, one in enumerate(data.inputs):
        x, allowed = data.X[:, j], len(data.X) / 100
        if one.kind == "category":
            cuts, given = np.empty(0), _by_level(x.astype(np.intp), data)
        else:
            values = [sample[j] for sample in samples]
            order = np.argsort([side[len(side) // 2] for side in values])
            cuts = np.array([_cut(values[a], values[b]) for a, b in pairwise(order)])
            if np.isnan(cuts).any():
                continue
            given = order[cuts.searchsorted(x)]
            if all(values[a][-1] <= values[b][0] for a, b in pairwise(order)):
                allowed *= 3  # the classes only touch, at a value that was rounded
        wrong = np.bincount(data.codes[given != data.codes], minlength=len(data.classes))
        if wrong.sum() < allowed and (wrong <= data.sizes / 10).all():
            leaks.append(Leak(j, tuple(cuts.tolist()), int(len(x) - wrong.sum())))
    return leaks


def _cut(low: Floats, high: Floats) -> float:
    """The best place between two classes' sorted values; NaN if they plainly overlap."""
    places = np.unique(np.concatenate([low, high]))
    above, below = len(low) - low.searchsorted(places, "right"), high.searchsorted(places, "right")
    wrong = above / len(low) + below / len(high)
    best = wrong.argmin()
    return float(places[best : best + 2].mean()) if wrong[best] <= 0.2 else np.nan


def _by_level(levels: Ints, data: Labelled) -> Ints:
    """The commonest class at each row's level. A row alone in its level foretells nothing."""
    classes = len(data.classes)
    table = np.bincount(levels * classes + data.codes, minlength=(levels.max() + 1) * classes)
    table = table.reshape(-1, classes)
    return np.where(table.sum(axis=1) > 1, table.argmax(axis=1), -1)[levels]
