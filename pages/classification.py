"""Iris, or the user's own labelled table: train a classifier, test it, and classify new rows."""

import streamlit as st

from pages.ui import concerns, frame, later, widgets
from pages.ui.classifying import controls, learning, specimen, tabs, testing
from pages.ui.data import picker, reading
from pages.ui.data.source import Source
from regression.analysis.samples import CLASS_SAMPLES


def show(source: Source) -> None:
    data = controls.choose_columns(source)
    choices = controls.Choices(source, data)
    reading.show(source, data)

    def show_model() -> None:
        answer, player = st.container(), st.container()
        left, right = st.columns(2, gap="medium")
        below = st.container()
        model = None
        with answer, concerns.undo_if_refused():
            model = choices.model(left)
        if model is None:
            return
        with right:
            typed, axes = specimen.show(source, model)
        for_splits = choices.split_sliders.container()
        tab_name, tab = widgets.tabs("tab", tabs.NAMES)

        def show_validation() -> None:
            with concerns.undo_if_refused():
                study, to_come = choices.study(model, for_splits)
                long = testing.answer(study, to_come)
                testing.show(study, long, left, below)
                if later.tab_is_wanted():
                    with tab:
                        tabs.show(tab_name, source, study, long, typed, axes)

        def show_learning() -> None:
            learning.show(model, axes, for_descent)

        with answer:
            frame.live(show_validation, for_splits, left, below, tab)
        if model.method.iterative:
            for_descent = choices.descent_sliders.container()
            with player:
                frame.live(show_learning, for_descent)

    frame.live(show_model, *choices.places)


with frame.page(frame.CLASSES):
    chosen = picker.pick(CLASS_SAMPLES, "table")
    with picker.refusals(chosen):
        show(chosen)
