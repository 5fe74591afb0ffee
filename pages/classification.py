"""Iris, or the user's own labelled table: train a classifier, test it, and classify new rows."""

import streamlit as st

from pages.ui import concerns, frame, widgets
from pages.ui.classifying import controls, learning, specimen, tabs, testing
from pages.ui.data import picker, reading
from pages.ui.data.source import Source
from pages.ui.later import Later
from regression.analysis.classification import Classification
from regression.analysis.samples import CLASS_SAMPLES
from regression.checks import Floats
from regression.explain.classifying import validation


def show(source: Source) -> None:
    data = controls.choose_columns(source)
    choices, later = controls.Choices(source, data), Later()
    reading.show(source, data)
    answer, player = st.container(), st.container()
    left, right = st.columns(2, gap="medium")
    below = st.container()
    tab_name, tab = widgets.tabs("tab", tabs.NAMES)

    def show_model() -> tuple[Classification, Floats, list[int]]:
        model = choices.model()
        with right:
            return model, *specimen.show(source, model, later)

    # The model and its card are left out of the live part, unless a slider in sight changes them.
    steady = None
    if not choices.model_is_live:
        with answer, concerns.undo_if_refused():
            steady = show_model()
        if steady is None:
            return

    def show_classification() -> None:
        with answer, concerns.undo_if_refused(), later:
            model, typed, axes = steady or show_model()
            study = choices.study(model)
            long = testing.finding(study, later)
            checked = validation.checked(study) if long else "The checks are still running."
            concerns.show(study.concerns(long), checked)
            testing.show(study, long, left, below)
            if study.method.iterative:
                with player, frame.contained():
                    learning.show(study, axes, choices.descent_sliders, later)
            with tab:
                tabs.show(tab_name, source, study, long, later, typed, axes)

    frame.live(show_classification)


with frame.page(frame.CLASSES):
    chosen = picker.pick(CLASS_SAMPLES, "table")
    with picker.refusals(chosen):
        show(chosen)
