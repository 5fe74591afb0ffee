"""Which rows a validation keeps together, for a fit or for classes.

A model that has trained on one of a subject's rows, or on a copy of a row, can recognise it in
the test rows. That looks like skill, and is none.
"""

from dataclasses import dataclass

import numpy as np

from regression.analysis.copies import find_copies
from regression.checks import Ints
from regression.concerns import Concern, Remedy
from regression.formats import count, plain
from regression.tables import ClassData, Column, FitData, Selection, repeated_ids

FEWEST_IDS = 10  # in a column that is not named like ids
SAMPLE = 5000  # rows, to know such a column by
MOST_LINES = 200  # in a remedy, which has to fit in a link or a command


@dataclass(frozen=True, eq=False)
class Grouping:
    codes: Ints | None = None  # for each row in use; None if the rows are split singly
    by: str = ""  # completes "Split by ..."
    concern: Concern | None = None  # set unless the user chose the column, or there is no need
    column: Column | None = None  # if the codes come from one

    @property
    def notes(self) -> list[str]:
        """For a model that gives intervals."""
        alike = f"those of one {self.by} may be" if self.column else "copies are"
        return [
            "The standard errors take every row to be independent, so the intervals may be too "
            f"narrow where rows are alike, as {alike}."
        ] * (self.codes is not None)

    def folds(self, asked: int | None) -> int | None:
        """With fewer groups than folds, each group is left out in turn."""
        if asked is None or self.codes is None or asked >= len(self.codes):
            return asked
        return min(asked, int(self.codes.max()) + 1)


def grouping_of(data: ClassData | FitData, automatic: bool = True) -> Grouping:
    """The user's column; else a column of repeated ids; else copies, if too many to be chance.

    With `automatic` off, the rows are split singly, and the concern says what that risks.
    """
    if data.group is not None:
        return Grouping(data.groups, f"“{data.group.name}”", column=data.group)
    found = (
        _by_ids(data, repeated_ids(data.table, data.target), automatic)
        or _by_copies(data, automatic)
        or _by_ids(data, _one_class_each(data), automatic)
        or Grouping()
    )
    return found if automatic else Grouping(concern=found.concern)


def _by_ids(data: Selection, column: Column | None, automatic: bool) -> Grouping | None:
    if column is None or (column in data.columns and column.kind == "text"):
        return None  # a model with a term for each subject is not meant for new subjects
    codes, name = data.grouped_by(column).groups, f"“{column.name}”"
    if codes is None or not _can_split(data, codes):
        return None
    found = f"The {len(codes):,} rows share {count(int(codes.max()) + 1, 'value')} of {name}"
    outcome = (
        "so each value's rows are kept together, and the model is tested on new ones."
        if automatic
        else "and are split apart, so a model can score well just by recognising them."
    )
    remedy = Remedy(f"{'Always split' if automatic else 'Split'} by {name}", {"group": column.name})
    return Grouping(codes, name, Concern("groups", f"{found}, {outcome}", remedy), column)


def _one_class_each(data: Selection) -> Column | None:
    """Ids under any name: many values, each with several rows that are all of one class."""
    if not isinstance(data, ClassData):
        return None
    rows, labels = np.flatnonzero(data.used)[:SAMPLE], data.labelled.codes[:SAMPLE]
    agree = ((np.bincount(labels) / len(labels)) ** 2).sum()  # the chance that two rows do
    for column in (c for c in data.table.columns if c is not data.target):
        if column.kind == "text" and column not in data.columns:
            values = column.cells.take(rows).to_numpy()
        elif column.kind == "numbers" and not (column.values[rows] % 1).any():
            values = column.values[rows]
        else:
            continue
        _, first, which = np.unique(values, return_index=True, return_inverse=True)
        repeats, classes = len(rows) - len(first), labels[first]
        pure = (classes[which] == labels).all() and agree**repeats < 1e-6
        # Numbers that give the classes in a few bands are a measurement, which is a leak.
        banded = column.kind == "numbers" and np.count_nonzero(np.diff(classes)) <= labels.max() + 1
        many = FEWEST_IDS <= len(first) <= 0.75 * len(rows)
        if pure and many and not banded and np.bincount(which).max() <= len(rows) / 5:
            return column
    return None


def _by_copies(data: ClassData | FitData, automatic: bool) -> Grouping | None:
    outcome = data.labelled.codes if isinstance(data, ClassData) else data.y
    spare = (data.spare_values(column)[0] for column in data.spare)  # they too must be equal
    codes = find_copies([outcome.astype(float), *data.X.T, *spare])
    if codes is None or not _can_split(data, codes):
        return None
    original = np.unique(codes, return_index=True)[1][codes]
    copies = np.flatnonzero(original != np.arange(len(codes)))
    line, earlier = data.lines[copies[0]], data.lines[original[copies[0]]]
    sentence = (
        f"{len(copies):,} of the {len(codes):,} rows repeat an earlier one (line {plain(line)} "
        f"repeats line {plain(earlier)}), too many to be chance"
    ) + (
        ", so copies are kept together when the rows are split."
        if automatic
        else ". They are split apart, so the model is tested on rows that it has trained on."
    )
    settings = data.table.reading.leaving_out(*data.lines[copies].tolist())
    remedy = Remedy("Leave out the copies", settings) if len(copies) <= MOST_LINES else None
    return Grouping(codes, "copies of a row", Concern("copies", sentence, remedy))


def _can_split(data: Selection, codes: Ints) -> bool:
    """Some rows must share a group, and there must be groups enough to train and to test."""
    classes = len(data.labelled.classes) if isinstance(data, ClassData) else 2
    return bool(2 * classes <= codes.max() + 1 < len(codes))
