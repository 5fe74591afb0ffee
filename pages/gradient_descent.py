"""Hours against scores, or the user's own table, by gradient descent."""

import streamlit as st

from pages.ui import concerns, frame, text, widgets
from pages.ui.data import picker, reading
from pages.ui.data.source import Source
from pages.ui.fitting import controls, player, tabs
from pages.ui.state import remember
from regression.analysis.samples import FIT_SAMPLES
from regression.descent.run import descend
from regression.explain import descent


def show(source: Source) -> None:
    fit = controls.choose_columns(source)
    training = controls.Training(fit)
    reading.show(source, fit.data)

    answer = st.container()
    concerns.show(doubts := tabs.concerns_of(fit), tabs.CHECKED)
    pictures = st.container()
    text.quiet(descent.conditioning(training.landscape), fit.sampling_note)
    tab_name, tab = widgets.tabs("view", tabs.NAMES)

    def show_run() -> None:
        land, recipe = training.landscape, training.recipe()
        with answer, frame.contained():
            with frame.waiting("Descending", fit.data.X.size):
                run = remember("run", (land, recipe), lambda: descend(land, recipe))
                verdict = descent.verdict(run)
            good = st.info if doubts else st.success  # a doubtful fit is never shown in green
            {"converged": good, "diverged": st.error}.get(run.status, st.warning)(verdict)
            text.figures(descent.headline(run))
            with pictures:
                player.show(fit, run)
            with tab:
                tabs.show(tab_name, source, fit, run)

    frame.live(show_run)


with frame.page(frame.DESCENT):
    chosen = picker.pick(FIT_SAMPLES, "sample")
    with picker.refusals(chosen):
        show(chosen)
