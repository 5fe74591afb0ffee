"""Classify a flower: measurements in, and at once the class and its place on the map."""

import numpy as np
import streamlit as st

from pages.ui import frame, later, settings, text, widgets
from pages.ui.classifying import maps
from pages.ui.data import lines, new_row
from pages.ui.data.source import Source
from pages.ui.state import remember
from regression.analysis.classification import Classification
from regression.analysis.regions import telling_features
from regression.analysis.specimens import Answers
from regression.checks import Floats
from regression.explain.classifying import specimens
from regression.explain.classifying.validation import class_name
from regression.tables.typed import typed_rows

MOST_EXAMPLES, FEW_FIELDS = 10, 8


def show(source: Source, study: Classification) -> tuple[Floats, list[int]]:
    """Returns the row (or none, if what was typed is not one), and the features on the map."""
    data, noun = study.data, source.sample.noun
    classes = data.labelled.classes.tolist()
    first = typed_rows(source.sample.first_predictions(data.names), data.names)
    if not len(first):
        first = remember("first row", study.clouds, lambda: study.clouds.example(classes[0])[None])

    st.header(f"Classify a new {noun}", anchor=False)
    early, fields = st.container(gap="xsmall"), st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        _examples(study, classes)
        actual = widgets.choice(
            "actual", "True class", classes, None, placeholder="If known", width=130
        )
    card = st.container(gap="xsmall")
    X, axes = np.empty((0, len(data.names))), _axes(study)
    with card, frame.contained():
        with fields:
            row = new_row.fields(data, first[0], study.design.levels)
        X = study.check(row)
        asked = later.result("second opinion", study.fitted, lambda _: [study.second_opinion])
        answers = study.answer(X, with_second_opinion=bool(asked))
        with early if len(data.names) > FEW_FIELDS else card:  # not below a screenful of fields
            _answer(study, answers, noun, actual)
        inputs = (study.fitted, study.plan.threshold, axes, X.tolist())
        lines.chart(
            remember("map", inputs, lambda: maps.still(study, axes, X[0], noun)), "map", data
        )
        text.quiet(specimens.map_caption(study, axes, X[0], f"your {noun}'s"))
    return X, axes


def _answer(study: Classification, answers: Answers, noun: str, actual: str | None) -> None:
    if warning := specimens.warning(study, answers, 0, noun):
        st.warning(text.literal(warning))
    name = class_name(study.classes[answers.codes[0]])
    text.prominent(
        f"A guess: {name}" if answers.strange[0] else name,
        f"({specimens.evidence(study, answers, 0)})",
        *specimens.doubts(study, answers, 0),
        actual and specimens.against_truth(study, answers, actual),
    )


def _axes(study: Classification) -> list[int]:
    names = study.data.names
    axes = remember("axes", study.clouds, lambda: telling_features(study))
    if len(names) <= 2:
        return axes
    with st.container(horizontal=True, gap="xsmall"):
        across = widgets.choice("across", "Map: across", names, names[axes[0]])
        others = [name for name in names if name != across]
        up = widgets.choice("up", "Map: up", others, names[axes[names[axes[1]] != across]])
    return [names.index(across), names.index(up)]


def _examples(study: Classification, classes: list[str]) -> None:
    def fill() -> None:
        if name := st.session_state["example"]:
            row = new_row.filled_with(study.data, study.clouds.example(name), study.design.levels)
            settings.update(**row, actual=None)
        st.session_state["example"] = None

    st.pills(
        "Fill in a typical example",
        classes[:MOST_EXAMPLES],
        format_func=lambda name: text.literal(class_name(name)),
        key="example",
        on_change=fill,
    )
