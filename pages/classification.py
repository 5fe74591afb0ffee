"""Iris, or the user's own labelled table: cross-validation, and classifying a new specimen."""

import streamlit as st

from pages.ui import browser, frame, picker, reading, text
from pages.ui.classifying import controls, figures, specimen, tabs
from pages.ui.classifying.study import Study
from regression.explain import validation
from regression.formats import percent
from regression.samples import CLASS_SAMPLES

frame.open_page("Classification")
source = picker.pick(CLASS_SAMPLES, key="table")

with picker.refusals(source):
    data = controls.columns(source)
    labelled, plan = controls.plan(source, data)
    reading.show(source, data)

    with st.container():
        study = Study(data, labelled, plan)
        result, long = study.result, study.long
        announce = st.info if validation.beats_baseline(long) else st.warning
        announce(validation.verdict(plan, result, long))

    passes, card = st.columns(2, gap="medium")
    with passes:
        frame.figures(
            {
                "Mean accuracy": percent(result.accuracy),
                "Long run": percent(long.accuracy),
                "Baseline": percent(labelled.baseline),
            }
        )
        browser.chart(figures.against_long_run(plan, result, long), "long_run")
        text.table(
            validation.passes(plan, result), validation.error_meaning(plan.method), short=True
        )
    with card:
        typed = specimen.show(source, study)
    tabs.show(source, study, typed)
