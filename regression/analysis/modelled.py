"""What a fit and a classification share: a user's inputs, and the terms made from them."""

from functools import cached_property

import numpy as np

from regression.analysis import drawing
from regression.checks import Floats, InputError
from regression.formats import number
from regression.linear.design import Design
from regression.linear.terms import Terms, check_positive
from regression.tables import Selection
from regression.tables.new_rows import NewRows


class Modelled:
    design: Design

    def __init__(self, data: Selection, terms: Terms, automatic_groups: bool) -> None:
        for column in [*data.columns, data.target]:
            if column.name in terms.logs and column.kind == "numbers":
                check_positive(column.values[data.used], column.name, data.lines)
        self.data, self.automatic_groups = data, automatic_groups

    def accepting(self, new: NewRows) -> NewRows:
        """With a reason, in place of an answer, for each row of a file that can have none."""
        return new.refusing(self.refusals(new.X))

    def refusals(self, X: Floats) -> dict[int, str]:
        return self.design.refusals(X)

    def check(self, X: Floats) -> Floats:
        """Typed rows, refused if the terms cannot take one."""
        for reason in self.design.refusals(X).values():
            raise InputError(f"There is no answer, as {reason}.")
        return X

    @cached_property
    def quartiles(self) -> Floats:
        """(3, inputs), from a sample of a large table."""
        some = self.data.X[drawing.sample_rows([], len(self.data.X), 20_000)]
        return np.quantile(some, [0.25, 0.5, 0.75], axis=0, method="inverted_cdf")

    @cached_property
    def typical(self) -> Floats:
        """A row with each number's median, and each category's commonest level."""
        row = self.quartiles[1].copy()
        for j in self.design.levels:
            values, times = np.unique(self.data.X[:, j], return_counts=True)
            row[j] = values[times.argmax()]
        return row

    def varying(self, j: int, values: Floats, row: Floats | None = None) -> Floats:
        """Copies of a row (by default, the typical one) with these values of one input."""
        X = np.tile(self.typical if row is None else row, (len(values), 1))
        X[:, j] = values
        return X

    def reference(self, j: int) -> float:
        """The level of a category that its others are compared with."""
        design = self.design
        with_a_term = {f.equals for term in design.terms for f, _ in term if f.column == j}
        return next(value for value in design.levels[j].values() if value not in with_a_term)

    def show_input(self, j: int, value: float) -> str:
        one = self.data.inputs[j]
        return number(value, 7).replace(",", "") if one.kind == "number" else one.show(value)
