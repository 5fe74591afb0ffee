"""The validation, pictured: the threshold, which rows were tested, and how much is luck."""

from collections.abc import Callable

from streamlit.delta_generator import DeltaGenerator

from pages.ui.charts import views
from pages.ui.classifying import figures
from pages.ui.classifying.controls import THRESHOLDS
from pages.ui.later import Later
from pages.ui.slider import slider, steps
from pages.ui.state import remember
from regression.analysis.classification import Classification
from regression.explain import validation
from regression.validation.plan import work
from regression.validation.scores import CrossValidation

STOPS = steps(0.01, 0.99, 0.01)


def show(
    study: Classification,
    long: CrossValidation | None,
    beside: DeltaGenerator,
    below: DeltaGenerator,
) -> None:
    """A threshold takes the place `beside` the card, and moves the other pictures `below` it."""
    first = second = beside
    if study.validation().has_threshold:
        with beside:
            _threshold(study)
        first, second = below.columns(2, gap="medium")
    with first:
        views.chart(remember("splits", study, lambda: figures.splits(study)), "splits")
    with second:
        views.chart(figures.against_long_run(study, long), "long_run")


def _threshold(study: Classification) -> None:
    """Its slider stays beside the pictures that it moves. `controls` reads the setting."""
    result = study.validation()
    slider(
        "threshold",
        "Threshold",
        STOPS,
        0.5,
        within=(THRESHOLDS.low, THRESHOLDS.high),
        help=f"A row is called “{study.classes[1]}” if its probability of that is above this.",
    )
    views.chart(figures.roc(result), "roc")
    views.table(validation.at_the_threshold(result), validation.threshold_note(result))


def long_run(
    study: Classification, later: Later, meanwhile: Callable[[], None]
) -> CrossValidation | None:
    plan = study.long_plan
    seconds = work(study.labelled, plan).seconds
    ready = later.result("long run", (study.labelled, plan), study.long_run, seconds, meanwhile)
    return ready and study.long_run()  # at the threshold as it is now
