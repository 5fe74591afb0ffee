"""The validation, pictured: the threshold, which rows were tested, and how much is luck."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import text
from pages.ui.charts import views
from pages.ui.classifying import figures
from pages.ui.classifying.controls import THRESHOLDS
from pages.ui.later import Later
from pages.ui.slider import slider, steps
from pages.ui.state import remember
from regression.analysis.classification import Classification
from regression.explain.classifying import odds, validation
from regression.validation.plan import work
from regression.validation.scores import CrossValidation

STOPS = steps(0.01, 0.99, 0.01)


def finding(study: Classification, later: Later) -> CrossValidation | None:
    """Says what the passes found, and adds the long run to that. Returns it, once it is ready."""
    (headline, context), place = validation.finding(study), st.container()

    def announce(luck: str = "Checking how much of that is luck…") -> None:
        nonlocal place
        with place:
            place = text.prominent(headline, context, luck, odds.shrinkage(study))

    inputs = (study.labelled, study.long_plan)
    if not later.result("long run", inputs, study.long_run, work(*inputs).seconds, announce):
        return None
    long = study.long_run()  # at the threshold as it is now
    announce(validation.over_many_splits(study, long))
    return long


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
