"""Hours against scores, or the user's own table, by gradient descent."""

import streamlit as st

from pages.ui import frame, picker, reading, text
from pages.ui.fitting import controls, player, tabs
from pages.ui.state import remember
from regression.descent import descend
from regression.explain import descent
from regression.explain.fit import share_explained
from regression.formats import number
from regression.samples import FIT_SAMPLES

frame.open_page("Gradient descent")
source = picker.pick(FIT_SAMPLES, key="sample")

with picker.refusals(source):
    fit = controls.columns(source)
    land, recipe = controls.recipe(source, fit)
    reading.show(source, fit.data)

    with st.container():
        with frame.waiting("Descending", fit.data.X.size * recipe.batch_size):
            run = remember("run", (land, recipe), lambda: descend(land, recipe))
            verdict = descent.verdict(run)
        {"converged": st.success, "diverged": st.error}.get(run.status, st.warning)(verdict)
        if fit.concerns:
            st.warning(f"**Take care with this fit.** {text.literal(' '.join(fit.concerns))}")
        frame.figures(
            {
                "Cost at the start": number(run.costs[0]),
                "Cost at the end": "diverged" if run.status == "diverged" else number(run.cost),
                "Best cost": number(fit.exact.cost),
                "R² of the exact fit": share_explained(fit.exact.r_squared),
            }
        )
    player.show(fit, run, on_pick=lambda theta: controls.start_at(source, theta))
    text.quiet(descent.conditioning(land), fit.sampling_note)
    tabs.show(source, fit, run)
