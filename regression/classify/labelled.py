"""Rows with a class each, checked and coded once for every classifier and every pass."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regression import limits
from regression.checks import LARGEST, Floats, InputError, Ints, check_same_order, one_per_row
from regression.classify import collinear
from regression.formats import quoted
from regression.inputs import Input, describe, in_order, unnamed
from regression.linear.design import Design
from regression.linear.products import NARROW
from regression.linear.terms import Terms


@dataclass(frozen=True, eq=False)
class Labelled:
    X: Floats  # stored row by row, since rows are what a split picks
    codes: Ints  # row i is of class classes[codes[i]]
    classes: NDArray[Any]
    inputs: tuple[Input, ...] = ()  # what each column is; by default, a number
    groups: Ints | None = None  # rows with the same code, from 0, are never parted by a split
    _designs: dict[tuple[Terms, bool], Design] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        if len(self.classes) < 2:
            raise InputError(
                f"Every row is of a single class, “{self.classes[0]}”, so there is nothing to tell "
                "apart; use a label with at least 2 classes."
            )
        limits.check_classes(len(self.classes))
        if not self.inputs:
            object.__setattr__(self, "inputs", unnamed(self.X.shape[1]))

    @classmethod
    def of(cls, X: ArrayLike, labels: ArrayLike) -> "Labelled":
        check_same_order(X, labels, "labels")
        X, inputs = describe(X)
        codes, classes = _factorise(labels, len(X))
        _check_not_amounts(classes, len(X))
        data = cls(np.ascontiguousarray(X), codes, classes, inputs)
        return data.reordered(in_order(classes.tolist()))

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
        return replace(self, codes=old_codes.argsort()[self.codes], classes=self.classes[old_codes])

    def with_positive(self, name: Any) -> "Labelled":
        """With this one of two classes last, which makes it the one whose odds are modelled."""
        names = self.classes.tolist()
        if name is None:
            return self
        if len(names) != 2:
            raise InputError(f"A positive class is one of two, and there are {len(names)} classes.")
        if name not in names:
            raise InputError(f"There is no class “{name}”; the classes are {quoted(names)}.")
        return self.reordered(sorted(names, key=lambda one: one == name))

    def grouped(self, groups: Ints | None) -> "Labelled":
        """`groups` as `splits.as_groups` codes them."""
        return self if groups is self.groups else replace(self, groups=groups)

    def design(self, terms: Terms, centred: bool) -> Design:
        """These terms, learnt from all the rows."""
        if (terms, centred) not in self._designs:
            self._designs[terms, centred] = terms.learn(self.X, self.inputs, centred)
        return self._designs[terms, centred]

    def in_terms(self, design: Design) -> "Labelled":
        """The same rows, with a column for each term."""
        if design.plain:
            return self
        X = np.ascontiguousarray(design(self.X))
        return replace(self, X=X, inputs=tuple(map(Input, design.names)))

    @cached_property
    def centre(self) -> Floats:
        """A median of each column. Sums are taken around it, since no outlier can move it far."""
        sample = np.sort(self.X[:: len(self.X) // 1000 + 1], axis=0)
        for j in np.flatnonzero(sample[-1] - sample[0] < 1 / LARGEST):
            if 0 < np.ptp(self.X[:, j]) < 1 / LARGEST:  # its squares would round to 0
                raise InputError(
                    f"“{self.inputs[j].name}” varies by less than {1 / LARGEST:g}, too little to "
                    "compute with; express it in smaller units."
                )
        return sample[len(sample) // 2]

    @cached_property
    def untangled(self) -> "tuple[Labelled, Floats] | None":
        """These rows with nearly dependent columns replaced by their differences, if there are any.

        With it comes the matrix that takes (bias, weights) on those back to these columns.
        """
        if (U := collinear.differences(self.X)) is None:
            return None
        other, back = replace(self, X=self.X @ U), np.eye(len(U) + 1)
        back[0, 1:], back[1:, 1:] = self.centre @ U - other.centre, U
        return other, back

    def with_ones(self, rows: Ints | None = None) -> Floats:
        """A 1, and then the columns less their centre, for these rows or for all."""
        X = self.X if rows is None else self.X.take(rows, axis=0)
        size = X.shape[-1] + 1
        A = np.empty((*X.shape[:-1], size), order="F" if X.ndim == 2 and size <= NARROW else "C")
        A[..., 0] = 1
        np.subtract(X, self.centre, out=A[..., 1:], order="F" if np.isfortran(A) else "C")
        return A

    def blocks(self) -> Iterable[tuple[int, Ints, Floats]]:
        """A class, some of its rows, and their `with_ones`. A narrow table keeps them all."""
        return self._kept_blocks if self.X.shape[1] < NARROW else self._blocks()

    def _blocks(self) -> Iterator[tuple[int, Ints, Floats]]:
        for code, members in enumerate(self.members):
            for some in limits.in_parts(len(members), 8192):
                yield code, members[some], self.with_ones(members[some])

    @cached_property
    def _kept_blocks(self) -> list[tuple[int, Ints, Floats]]:
        return list(self._blocks())

    @cached_property
    def units(self) -> int:
        """How many things a split shares out: groups, or else rows."""
        return len(self.X) if self.groups is None else int(self.groups.max()) + 1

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


def _check_not_amounts(classes: NDArray[Any], rows: int) -> None:
    """Numbers are amounts if many of them differ, and sooner so if they have fractions."""
    if not all(isinstance(name, int | float) for name in classes[:100].tolist()):
        return
    many, mostly_new = len(classes) > 10, len(classes) > rows / 2
    fractions = any(name % 1 for name in classes[:100].tolist())
    if many + mostly_new + fractions >= 2:
        raise InputError(
            f"The labels are {len(classes):,} different numbers in {rows:,} rows, so they look "
            "continuous; predict an amount by regression, or give classes as text."
        )
