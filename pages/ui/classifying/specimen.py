"""Classify a flower: measurements in, and at once the class and its place on the map."""

import re

import numpy as np
import streamlit as st

from pages.ui import browser, frame, text
from pages.ui.classifying import controls, figures
from pages.ui.source import Source
from pages.ui.state import Scope, remember
from regression.analysis.specimens import Judge
from regression.checks import Floats, as_numbers
from regression.explain import specimens
from regression.formats import precise
from regression.tables import ClassData
from regression.tables.new_rows import typed_rows
from regression.tables.table import without_unit

MOST_INPUTS = 40  # past this many features, one box takes all the values
MOST_EXAMPLES = 6


def show(source: Source, data: ClassData, judge: Judge) -> Floats:
    """Returns the specimen as one row, or no rows if what was typed is not one."""
    noun, scope = source.sample.noun, controls.scope_of(source, data)
    first = typed_rows(source.sample.first_predictions(data.names), data.names)
    first = (
        first[0]
        if len(first)
        else remember("first specimen", data, lambda: judge.typical(data.labelled.classes[0]))
    )
    keys = _keys(data.names, private=scope.private)

    st.header(f"Classify a {noun}", anchor=False)
    with frame.contained():
        X = _inputs(scope, judge, data.names, keys, first)
        classes = data.labelled.classes.tolist()
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            _examples(scope, judge, classes, keys)
            actual = st.selectbox(
                "True class",
                classes,
                None,
                placeholder="True class, if known",
                label_visibility="collapsed",
                **scope("actual", None),
            )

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
        browser.chart(figure, "map")
        text.quiet(caption)
        return X
    return np.empty((0, len(data.names)))


def _keys(names: list[str], private: bool) -> list[str]:
    """Each input's name in the URL, such as sepal_length."""
    if len(names) > MOST_INPUTS:
        return []
    if private:
        return [f"feature_{j}" for j in range(len(names))]
    return [re.sub(r"\W+", "_", without_unit(name)) for name in names]


def _inputs(scope: Scope, judge: Judge, names: list[str], keys: list[str], first: Floats) -> Floats:
    if not keys:
        typed = st.text_area(
            f"The {len(names)} values, in the order of the features",
            _joined(first),
            **scope("specimen", _joined(first)),
        )
        return as_numbers(typed_rows(typed, names), "The specimen")[:1]

    values = []
    many = len(names) > 8
    with st.container(
        horizontal=True, height=180 if many else "content", key="many" if many else "few"
    ):
        for name, key, start, low, high in zip(
            names, keys, first.tolist(), judge.low.tolist(), judge.high.tolist(), strict=True
        ):
            values.append(
                st.number_input(
                    f"{text.literal(name)}  \n:small[{precise(low)} to {precise(high)}]",
                    value=start,
                    step=10.0 ** int(np.floor(np.log10((high - low) or 1) - 1)),
                    format="%.10g",
                    **scope(key, start),
                )
            )
    return as_numbers([values], "The specimen")


def _examples(scope: Scope, judge: Judge, classes: list[str], keys: list[str]) -> None:
    def fill() -> None:
        row = judge.typical(st.session_state[scope.key("example")])
        values = dict(zip(keys, row.tolist(), strict=False)) or {"specimen": _joined(row)}
        scope.set(**values, example=None)

    st.pills(
        "Fill in a typical example",
        classes[:MOST_EXAMPLES],
        format_func=text.literal,
        label_visibility="collapsed",
        key=scope.key("example"),
        on_change=fill,
    )


def _joined(row: Floats) -> str:
    return ", ".join(map(precise, row.tolist()))
