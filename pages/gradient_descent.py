"""Hours against scores, or the user's own table, by gradient descent."""

import streamlit as st

from pages.ui import frame, picker, reading, text
from pages.ui.fitting import controls, player, tabs
from pages.ui.state import remember
from regression.analysis.samples import FIT_SAMPLES
from regression.descent.run import descend
from regression.explain import descent

frame.open_page("Gradient descent")
source = picker.pick(FIT_SAMPLES, key="sample")
with picker.refusals(source):
    fit = controls.columns(source)
    settings = controls.Settings(source, fit)
    reading.show(source, fit.data)

    top = st.container()
    text.quiet(descent.conditioning(settings.landscape), fit.sampling_note)
    tab_name, tab = frame.open_tab("view", tabs.NAMES)

    @st.fragment  # a slider reruns only this
    def show_run() -> None:
        land, recipe = settings.landscape, settings.recipe()
        with top, frame.contained():
            with frame.waiting("Descending", fit.data.X.size):
                run = remember("run", (land, recipe), lambda: descend(land, recipe))
                verdict = descent.verdict(run)
            announce = {"converged": st.success, "diverged": st.error}.get(run.status, st.warning)
            if concerns := text.literal(" ".join(fit.concerns)):
                verdict += f"  \n**Take care with this fit.** {concerns}"
                if run.status == "converged":  # a doubtful fit is never shown in green
                    announce = st.warning
            announce(verdict)
            text.figures(descent.headline(run))
            player.show(fit, run, on_pick=settings.start_at)
            with tab:
                tabs.show(tab_name, source, fit, run)

    show_run()
