"""Classify a flower: measurements in, and at once the class and its place on the map."""

import numpy as np
import streamlit as st

from pages.ui import frame, settings, text, widgets
from pages.ui.classifying import figures
from pages.ui.data import lines, new_row
from pages.ui.data.source import Source
from pages.ui.state import remember
from regression.analysis.specimens import Judge
from regression.checks import Floats
from regression.explain import specimens
from regression.tables import ClassData
from regression.tables.typed import typed_rows

MOST_EXAMPLES = 6


def show(source: Source, data: ClassData, judge: Judge) -> Floats:
    """Returns the specimen as one row, or no rows if what was typed is not one."""
    noun, classes = source.sample.noun, data.labelled.classes.tolist()
    first = typed_rows(source.sample.first_predictions(data.names), data.names)
    if not len(first):
        first = remember("first specimen", data, lambda: judge.typical(classes[0])[None])

    st.header(f"Classify a {noun}", anchor=False)
    place, X = st.container(), np.empty((0, len(data.names)))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        _examples(data, judge, classes)
        actual = widgets.choice(
            "actual",
            "True class",
            classes,
            None,
            placeholder="True class, if known",
            label_visibility="collapsed",
        )
    with frame.contained():
        with place:
            X = new_row.fields(data, first[0])
        answers = judge.answer(X)
        with st.container(gap="xsmall"):
            if warning := specimens.warning(judge, answers, 0, data.names, noun):
                st.warning(text.literal(warning))
            name = specimens.class_name(judge.data.classes[answers.codes[0]])
            text.prominent(
                f"A guess: {name}" if warning else name,
                f"({specimens.evidence(judge, answers, 0)})",
                *specimens.doubts(judge, answers, 0),
                actual and specimens.against_truth(judge, answers, actual),
            )
        figure, caption = remember(
            "map", (judge, X.tolist()), lambda: figures.decision_map(data, judge, X[0], noun)
        )
        lines.chart(figure, "map", data)
        text.quiet(caption)
    return X


def _examples(data: ClassData, judge: Judge, classes: list[str]) -> None:
    def fill() -> None:
        if name := st.session_state["example"]:
            settings.update(**new_row.filled_with(data, judge.typical(name)), actual=None)
        st.session_state["example"] = None

    st.pills(
        "Fill in a typical example",
        classes[:MOST_EXAMPLES],
        format_func=text.literal,
        key="example",
        on_change=fill,
    )
