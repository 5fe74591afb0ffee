"""The home page. Streamlit first imports this file, for the server, and then runs it as a page."""

import streamlit as st
from starlette.middleware import Middleware

from pages.server import assets, reception
from pages.ui import frame, home, text
from pages.ui.charts import views


def show() -> None:
    st.markdown(
        "Watch a model learn, then use it on your own table. Every algorithm is written from "
        "scratch, and every answer says how far it can be trusted."
    )

    descent, classes = st.columns(2, border=True)
    with descent:
        st.header("Fit a line", anchor=False)
        text.quiet("Gradient descent step by step, beside the exact fit and its intervals.")
        views.chart(home.descent_preview(), "descent_preview")
        st.page_link(frame.DESCENT, label="Open gradient descent", icon=":material/arrow_forward:")
    with classes:
        st.header("Classify a flower", anchor=False)
        text.quiet("Cross-validate a classifier, and see how much of its score is luck.")
        views.chart(home.classes_preview(), "classes_preview")
        st.page_link(frame.CLASSES, label="Open classification", icon=":material/arrow_forward:")

    st.header("Guided experiments", anchor=False)
    text.quiet("Guess first. Each link sets its page up in a new tab.")
    columns = st.columns(len(home.LESSONS), border=True)
    for column, (lesson, experiments) in zip(columns, home.LESSONS.items(), strict=True):
        column.html(f'<h3 class="group">{lesson}</h3>')
        for experiment in experiments:
            card = column.container(gap=None)
            card.markdown(f"**{experiment.question}**  \n[{experiment.action}]({experiment.link})")
            card.expander("Answer", type="compact").markdown(experiment.answer)


if __name__ == "__main__":
    with frame.page(frame.HOME):
        show()
else:
    app = st.App(
        __file__,
        routes=[assets.route()],
        middleware=[Middleware(reception.Reception)],
        lifespan=reception.starting,
    )
