"""Rows with a class each, checked and coded once for every classifier and every pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regression import limits
from regression.checks import Floats, InputError, Ints, as_matrix, one_per_row
from regression.inputs import in_order


@dataclass(frozen=True, eq=False)
class Labelled:
    X: Floats  # stored row by row, since rows are what a split picks
    codes: Ints  # row i is of class classes[codes[i]]
    classes: NDArray[Any]

    def __post_init__(self) -> None:
        if len(self.classes) < 2:
            raise InputError(
                f"Every row is of a single class, “{self.classes[0]}”, so there is nothing to tell "
                "apart; use a label with at least 2 classes."
            )
        limits.check_classes(len(self.classes))

    @classmethod
    def of(cls, X: ArrayLike, labels: ArrayLike) -> "Labelled":
        X = np.ascontiguousarray(as_matrix(X))
        limits.check_size(*X.shape)
        codes, classes = _factorise(labels, len(X))
        return cls(X, codes, classes).reordered(in_order(classes.tolist()))

    def reordered(self, order: Sequence[Any] | None) -> "Labelled":
        """The same rows, with the classes coded 0, 1, 2, ... in this order."""
        current = self.classes.tolist()
        order = current if order is None else np.ravel(np.array(order, object)).tolist()
        if order == current:
            return self
        if len(order) != len(current) or any(name not in order for name in current):
            raise InputError(
                f"The order must name each class once: {', '.join(map(str, current))}."
            )
        old_codes = np.array([current.index(name) for name in order])
        return Labelled(self.X, old_codes.argsort()[self.codes], self.classes[old_codes])

    @cached_property
    def centre(self) -> Floats:
        """A median of each column. Sums are taken around it, since no outlier can move it far."""
        sample = np.sort(self.X[:: len(self.X) // 1000 + 1], axis=0)
        return sample[len(sample) // 2]

    def centred(self, rows: Ints) -> Floats:
        """These rows, less the centre."""
        z = self.X.take(rows, axis=0)
        z -= self.centre
        return z

    @cached_property
    def members(self) -> list[Ints]:
        """The rows of each class."""
        return np.split(self.codes.astype(np.int8).argsort(kind="stable"), self.sizes.cumsum()[:-1])

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.codes, minlength=len(self.classes))

    @property
    def baseline(self) -> float:
        """The accuracy of always answering with the largest class."""
        return float(self.sizes.max() / len(self.codes))


def _factorise(labels: ArrayLike, rows: int) -> tuple[Ints, NDArray[Any]]:
    try:
        given = one_per_row(np.asarray(labels), rows, "labels")
        if given.dtype.kind in "biuf":
            classes, codes = np.unique(given, return_inverse=True)
        else:  # a dictionary is much quicker than sorting text
            items = given.tolist()
            code_of = {name: code for code, name in enumerate(dict.fromkeys(items))}
            codes = np.fromiter(map(code_of.__getitem__, items), np.intp, rows)
            classes = np.array(list(code_of), dtype=given.dtype)
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError("labels must be numbers or text, one for each row.") from None
    for code, name in enumerate(classes[: limits.CLASSES + 1].tolist()):
        if name is None or str(name) in ("nan", "<NA>"):
            raise InputError(
                f"The label in row {np.argmax(codes == code) + 1} is missing; leave that row out."
            )
    return codes, classes
