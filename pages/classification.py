"""Iris, or the user's own labelled table: cross-validation, and classifying a new specimen."""

import streamlit as st

from pages.ui import browser, frame, picker, reading, text
from pages.ui.classifying import controls, figures, specimen, tabs
from pages.ui.classifying.study import Study
from regression.analysis.samples import CLASS_SAMPLES
from regression.explain import validation

frame.open_page("Classification")
source = picker.pick(CLASS_SAMPLES, key="table")
with picker.refusals(source):
    data = controls.columns(source)
    settings = controls.Settings(source, data)
    reading.show(source, data)

    top, (left, right) = st.container(), st.columns(2, gap="medium")
    with right:
        judge = settings.judge
        typed = specimen.show(source, data, judge)
    tab_name, tab = frame.open_tab("tab", tabs.NAMES)

    @st.fragment  # a slider reruns only this
    def show_validation() -> None:
        with top, frame.contained():
            study = Study(data, judge, settings.plan())
            plan, result, long = study.plan, study.result, study.long
            announce = st.info if validation.beats_baseline(long) else st.warning
            announce(validation.verdict(plan, result, long))
            with left:
                text.figures(validation.headline(result, long))
                browser.chart(figures.against_long_run(plan, result, long), "long_run")
                meaning = validation.error_meaning(plan.method)
                browser.table(validation.passes(plan, result), meaning, short=True)
            with tab:
                tabs.show(tab_name, source, study, typed)

    show_validation()
