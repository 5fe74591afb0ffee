"""The page's results, each computed once for the settings that it depends on."""

from dataclasses import replace

from pages.ui import frame
from pages.ui.state import remember
from regression.analysis.specimens import Judge
from regression.tables import ClassData
from regression.validation import long_run
from regression.validation.loop import Plan, validate, work
from regression.validation.scores import CrossValidation, Summary


class Study:
    def __init__(self, data: ClassData, judge: Judge, plan: Plan) -> None:
        self.data, self.judge, self.plan = data, judge, plan
        self.labelled = labelled = judge.data
        self.long_plan = long_run.long_plan(labelled, plan)
        self.long = self._validated("long run", self.long_plan)
        self.result = long_run.part_of(self.long, plan) or self._validated("passes", plan)

    def by_method(self, method: str, *, long: bool) -> CrossValidation:
        """The same splits, with this method."""
        if method == self.plan.method:
            return self.long if long else self.result
        plan = replace(self.long_plan if long else self.plan, method=method)
        return self._validated(f"other {'long run' if long else 'passes'}", plan)

    def by_training_share(self) -> dict[float, Summary]:
        def compute() -> dict[float, Summary]:
            seconds = 3 * work(self.labelled, self.long_plan).seconds
            with frame.progress("Trying each training share", seconds) as progress:
                return long_run.by_training_share(self.labelled, self.long_plan, progress)

        return remember("shares", (self.labelled, self.long_plan), compute)

    def _validated(self, name: str, plan: Plan) -> CrossValidation:
        def compute() -> CrossValidation:
            with frame.progress("Validating", work(self.labelled, plan).seconds) as progress:
                return validate(self.labelled, plan, progress)

        return remember(name, (self.labelled, plan), compute)
