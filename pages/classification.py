"""Iris, or the user's own labelled table: cross-validation, and classifying a new specimen."""

import streamlit as st

from pages.ui import concerns, frame, text, widgets
from pages.ui.charts import views
from pages.ui.classifying import controls, figures, specimen, tabs
from pages.ui.classifying.study import Study
from pages.ui.data import picker, reading
from pages.ui.data.source import Source
from regression.analysis.samples import CLASS_SAMPLES
from regression.explain import validation


def show(source: Source) -> None:
    data = controls.choose_columns(source)
    training = controls.Training(source, data)
    reading.show(source, data)

    answer = st.container()
    concerns.show(data.concerns, tabs.CHECKED)
    left, right = st.columns(2, gap="medium")
    with right:
        judge = training.judge
        typed = specimen.show(source, data, judge)
    tab_name, tab = widgets.tabs("tab", tabs.NAMES)

    def show_validation() -> None:
        with answer, frame.contained():
            study = Study(data, judge, training.plan())
            plan, result, long = study.plan, study.result, study.long
            announce = st.info if validation.beats_baseline(long) else st.warning
            announce(validation.verdict(plan, result, long))
            with left:
                text.figures(validation.headline(result, long))
                views.chart(figures.against_long_run(plan, result, long), "long_run")
                meaning = validation.error_meaning(plan.method)
                views.table(validation.passes(plan, result), meaning, short=True)
            with tab:
                tabs.show(tab_name, source, study, typed)

    frame.live(show_validation)


with frame.page(frame.CLASSES):
    chosen = picker.pick(CLASS_SAMPLES, "table")
    with picker.refusals(chosen):
        show(chosen)
