"""Hours against scores, or the user's own table: the exact fit, and gradient descent towards it."""

import streamlit as st

from pages.ui import concerns, frame, later, text, widgets
from pages.ui.data import picker, reading
from pages.ui.data.source import Source
from pages.ui.fitting import model, player, tabs, training
from regression.analysis.samples import FIT_SAMPLES
from regression.explain.fitting import effects
from regression.explain.fitting.tables import checked


def show(source: Source) -> None:
    data = model.choose_columns(source)
    choices, descending = model.Choices(data), training.Choices(data)
    reading.show(source, data)

    def show_fit() -> None:
        with concerns.undo_if_refused():
            fit = choices.fit()
            text.prominent(*effects.finding(fit))
            concerns.show(fit.concerns, checked(fit))
            sliders, pictures = descending.sliders.container(), st.container()
            tab_name, tab = widgets.tabs("view", tabs.NAMES)
            top_of_tab = tab.container()

            def show_descent() -> None:
                run = descending.run(fit, sliders)
                player.show(fit, run)
                if later.tab_is_wanted():
                    with top_of_tab:
                        tabs.about_the_run(tab_name, source, fit, run)

            with pictures:
                frame.live(show_descent, sliders, top_of_tab)
            if later.tab_is_wanted():
                with tab:
                    tabs.about_the_fit(tab_name, fit)

    frame.live(show_fit, choices.sliders, descending.sliders)


with frame.page(frame.DESCENT):
    chosen = picker.pick(FIT_SAMPLES, "sample")
    with picker.refusals(chosen):
        show(chosen)
