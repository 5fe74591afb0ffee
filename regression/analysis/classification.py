"""A classifier on a user's table: fitted on all rows, validated, and checked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from regression.analysis import class_checks, drawing, opinions
from regression.analysis.class_checks.skill import RARE
from regression.analysis.grouping import grouping_of
from regression.analysis.memo import Memo
from regression.analysis.modelled import Modelled
from regression.analysis.specimens import Answers, Clouds
from regression.checks import Floats, Ints
from regression.classify.classifier import Classifier
from regression.classify.fitting import fit_all
from regression.classify.methods import METHODS
from regression.concerns import Concern, gravest_first
from regression.formats import quoted
from regression.limits import QUICK
from regression.tables import ClassData
from regression.tables.new_rows import NewRows
from regression.validation.long_run import long_plan
from regression.validation.loop import Progress, validate
from regression.validation.plan import Plan, work
from regression.validation.scores import CrossValidation

MOMENT = 0.1  # seconds of estimated work


class Classification(Modelled):
    """Give the same `memo` to each classification of one table, and only what a new setting
    changes is worked out again: a threshold refits nothing, and nor do fewer passes.
    """

    data: ClassData

    def __init__(
        self,
        data: ClassData,
        plan: Plan,
        order: Sequence[str] | None = None,
        positive: str | None = None,
        automatic_groups: bool = True,
        memo: Memo | None = None,
    ) -> None:
        super().__init__(data, plan.terms, automatic_groups)
        self._once = memo or Memo()
        self.grouping = self._once(
            "grouping", automatic_groups, lambda: grouping_of(data, automatic_groups)
        )
        self.labelled = self._once(
            "labelled",
            (order, positive, self.grouping),
            lambda: (
                data.labelled.reordered(order).with_positive(positive).grouped(self.grouping.codes)
            ),
        )
        self.classes: list[str] = self.labelled.classes.tolist()
        self.plan = replace(plan, folds=self.grouping.folds(plan.folds))
        self.method = METHODS[plan.method]
        settings = replace(plan.settings, threshold=0.5)
        self.fitted = self._once(
            "fitted", (self.labelled, settings), lambda: fit_all(self.labelled, settings)
        )
        self.classifier = self.fitted.at_threshold(plan.threshold)
        self.design = self.fitted.design

    # Validation

    @cached_property
    def long_plan(self) -> Plan:
        return long_plan(self.labelled, replace(self.plan, threshold=0.5))

    @cached_property
    def long_seconds(self) -> float:
        return work(self.labelled, self.long_plan).seconds

    def long_run(self, progress: Progress | None = None) -> CrossValidation:
        """The same validation over many splits, which shows how much of a score is luck."""
        inputs = (self.labelled, self.long_plan)
        long = self._once("long run", inputs, lambda: validate(*inputs, progress, self.fitted))
        threshold = self.plan.threshold
        return self._once(
            "long run, decided", (long, threshold), lambda: long.at_threshold(threshold)
        )

    def validation(self, progress: Progress | None = None) -> CrossValidation:
        """The passes or folds that were asked for. It never waits for a slow long run."""
        plan = replace(self.plan, threshold=0.5)

        def passes() -> CrossValidation:
            if not plan.folds and self.long_seconds < QUICK:
                self.long_run()  # which begins with these passes
            long = self._once.at_hand("long run", (self.labelled, self.long_plan))
            if long and not plan.folds and plan.passes <= len(long.splits):
                return long.first(plan.passes)
            return validate(self.labelled, plan, progress, self.fitted)

        own, threshold = self._once("passes", (self.labelled, plan), passes), self.plan.threshold
        return self._once("passes, decided", (own, threshold), lambda: own.at_threshold(threshold))

    def passes_in_a_moment(self, plan: Plan) -> int:
        """How many of these passes are at hand, or quick to run. It is at least one."""
        plan = replace(plan, threshold=0.5)
        share = MOMENT / work(self.labelled, plan).seconds
        if plan.folds or share >= 1 or self._once.at_hand("passes", (self.labelled, plan)):
            return plan.passes
        long = self._once.at_hand("long run", (self.labelled, long_plan(self.labelled, plan)))
        return min(plan.passes, max(int(share * plan.passes), len(long.splits) if long else 1))

    def concerns(self, long: CrossValidation | None) -> list[Concern]:
        """Until the long run is at hand, skill and rare classes are not judged."""
        found = self._once(
            "concerns",
            self.fitted,
            lambda: class_checks.about_the_model(self.data, self.labelled, self.fitted),
        )
        skill = None
        if long:
            skill = self._once("skill", long, lambda: class_checks.about_the_long_run(long))
        return gravest_first(
            filter(None, [*self.data.concerns, self.grouping.concern, *found, skill])
        )

    @property
    def checks_made(self) -> list[str]:
        return class_checks.checks_made(self.data, self.labelled)

    @property
    def rare(self) -> int | None:
        """The code of a class so small that the accuracy says little about it."""
        sizes, result = self.labelled.sizes, self.validation()
        small = np.flatnonzero(sizes <= RARE * sizes.max()).tolist()
        tested = [code for code in small if np.isfinite(result.recall[code])]
        return min(tested, key=lambda code: result.recall[code], default=None)

    # New rows

    @property
    def clouds(self) -> Clouds:
        amounts = self.design.amounts
        return self._once("clouds", amounts, lambda: Clouds(self.data.labelled, amounts))

    @property
    def second_opinion(self) -> Classifier | None:
        """Another method, if one is about as good on this table."""
        other = self._once(
            "second opinion", self.fitted, lambda: opinions.second(self.labelled, self.fitted)
        )
        if other and (self.plan.threshold == 0.5 or METHODS[other.method].gives_probabilities):
            return other.at_threshold(self.plan.threshold)
        return None

    def refusals(self, X: Floats) -> dict[int, str]:
        """A file's rows get no class if they lie far out, as well as if the terms refuse them."""
        names, far = np.array(self.data.names, object), np.flatnonzero(self.clouds.far(X))
        reasons = {
            row: f"it is far outside the data in {quoted(names[outside], 3)}"
            for row, outside in zip(far.tolist(), self.clouds.outside(X[far]), strict=True)
        }
        return reasons | super().refusals(X)

    def answer(self, X: Floats, with_second_opinion: bool = True) -> Answers:
        """For rows that have been through `check` or `accepting`."""
        other = self.second_opinion if with_second_opinion else None
        return Answers(X, self.classifier, other, self.clouds)

    def score(self, test: NewRows) -> Ints:
        """The confusion matrix, [actual, predicted], of a file that holds the true classes."""
        names, which = np.unique(test.y.astype(str), return_inverse=True)
        actual = np.array([self.classes.index(name) for name in names], np.intp)[which]
        size = len(self.classes)
        cells = actual * size + self.classifier.apply(test.X).codes
        return np.bincount(cells, minlength=size**2).reshape(size, size)

    @property
    def drawn(self) -> Ints:
        """The rows that charts show."""
        X = self.data.X
        return self._once("drawn", None, lambda: drawing.sample_rows(X.T[:20], len(X)))
