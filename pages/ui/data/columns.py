"""Choosing what to predict, and from what."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

import streamlit as st

from pages.ui import frame, settings, text, widgets
from pages.ui.data.source import Source
from regression.tables import Column, Table
from regression.tables.roles import why_not_a_predictor


def target(
    source: Source, name: str, label: str, options: Sequence[str], guess: str | None
) -> str | None:
    """For an upload this is a question above the answer. For a sample it is drawn in place."""
    if not source.upload:
        return widgets.choice(name, label, options, guess, help="What to predict.")
    row = source.question.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with row:
        question = "What do you want to predict?"
        text.plain(question, "question", width="content")
        chosen = widgets.choice(
            name, question, options, guess, label_visibility="collapsed", width=260
        )
        if guess and settings.page().home_of(name).get(name) != chosen:
            text.quiet("This is our guess.")
    return chosen


def inputs(
    name: str,
    label: str,
    offered: Iterable[Column],
    first: Sequence[str],
    every: Sequence[str] = (),
) -> list[str]:
    """The predictors or features. A button chooses `every`, while some of those are not in use."""
    names = [column.name for column in offered]
    first = [one for one in first if one in names]
    chosen = widgets.choices(name, label, names, first, help="The columns to learn from.")
    if spare := [one for one in every if one not in chosen]:
        st.button(
            f"Use all {len(chosen) + len(spare)} usable columns",
            on_click=lambda: settings.update(**{name: (*chosen, *spare)}),
        )
    return list(chosen)


def say_why_not_offered(table: Table, besides: str | None) -> None:
    reasons = [
        f"“{column.name}” {why}"
        for column in table.columns
        if column.name != besides and (why := why_not_a_predictor(column))
    ]
    if reasons:
        more = f", and {len(reasons) - 4} more" if len(reasons) > 4 else ""
        text.quiet(f"Not offered: {', '.join(reasons[:4])}{more}.")


def halt_for_want_of(noun: str) -> NoReturn:
    st.info(f"No {noun} is chosen; choose at least one under Columns.")
    raise frame.Halt
