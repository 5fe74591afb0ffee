"""The validation: its finding, which rows were tested, and how much of the score is luck."""

from contextlib import nullcontext

from streamlit.delta_generator import DeltaGenerator

from pages.ui import concerns, later, text
from pages.ui.charts import views
from pages.ui.classifying import figures
from pages.ui.state import remember
from regression.analysis.classification import Classification
from regression.explain.classifying import odds, validation
from regression.formats import count
from regression.validation.scores import CrossValidation


def answer(study: Classification, passes_to_come: int) -> CrossValidation | None:
    """Says what the passes found, and adds the long run to that. Returns it, once it is ready."""
    (headline, context), place = validation.finding(study), None
    context += f" Still to come: {count(passes_to_come, 'pass')}." * bool(passes_to_come)

    def announce(luck: str = "Checking how much of that is luck…") -> None:
        nonlocal place
        with place or nullcontext():
            place = text.prominent(headline, context, luck, odds.shrinkage(study))

    inputs = (study.labelled, study.long_plan)
    if not later.result("long run", inputs, study.long_run, study.long_seconds, announce):
        concerns.show(study.concerns(None), "The checks are still running.")
        return None
    long = study.long_run()  # at the threshold as it is now
    announce(validation.over_many_splits(study, long))
    concerns.show(study.concerns(long), validation.checked(study))
    return long


def show(
    study: Classification,
    long: CrossValidation | None,
    beside: DeltaGenerator,
    below: DeltaGenerator,
) -> None:
    """A threshold takes the place `beside` the card, and moves the other pictures `below` it."""
    first = second = beside
    if (result := study.validation()).has_threshold:
        with beside:
            views.chart(figures.roc(result), "roc")
            views.table(validation.at_the_threshold(result), validation.threshold_note(result))
        first, second = below.columns(2, gap="medium")
    with first:
        views.chart(remember("splits", study, lambda: figures.splits(study)), "splits")
    with second:
        # While the long run is awaited, the axis stays where the last one left it.
        ends: list[float] = remember("long run's ends", study.fitted, list)
        if long:
            ends[:] = long.accuracies.min(), long.accuracies.max()
        views.chart(figures.against_long_run(study, long, ends), "long_run")
