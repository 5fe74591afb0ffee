"""The one place on a page for reasons to doubt its answer, each with its remedy."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from pages.ui import frame, settings, text, widgets
from regression.concerns import Concern, Remedy, gravest_first
from regression.formats import count

MOST_IN_SIGHT = 3


def show(concerns: Iterable[Concern], checked: str) -> None:
    """`checked` is a sentence that names the checks made. It is shown if they found nothing."""
    found = gravest_first(concerns)
    with st.container(gap="xsmall", key="concerns" if found else "no_concerns"):
        for place, concern in enumerate(found[:MOST_IN_SIGHT]):
            _row(concern, place)
        if rest := found[MOST_IN_SIGHT:]:
            label = count(len(rest), "more concern")
            if box := widgets.fold("more_concerns", label, type="compact"):
                with box:
                    for place, concern in enumerate(rest, MOST_IN_SIGHT):
                        _row(concern, place)
        if not found:
            text.quiet(checked)
        offer_undo()


def _row(concern: Concern, place: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        text.plain(concern.sentence, "concern")
        if concern.remedy:
            offer(concern.remedy, f"remedy_{place}")


def offer(remedy: Remedy, key: str) -> None:
    """A button that applies a remedy. The panel of concerns then offers to undo it."""
    st.button(
        text.literal(remedy.action),
        key=f"{key}_{remedy.action.encode().hex()}",  # a late click never lands on another remedy
        on_click=settings.apply,
        args=(remedy.settings, remedy.action),
    )


@contextmanager
def undo_if_refused() -> Iterator[None]:
    """`frame.contained`, for the model: the way back is offered though no concerns are drawn."""
    with frame.contained():
        yield
        return
    offer_undo("undo_model")


def offer_undo(key: str = "undo") -> None:
    if action := settings.last_action():
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            text.plain(f"Done: {action}.", "quiet", width="content")
            st.button("Undo", key=key, on_click=settings.undo, icon=":material/undo:")
