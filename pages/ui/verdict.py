"""How a run of descent ended, beside its player, with the change that converges one click away."""

import streamlit as st

from pages.ui import concerns, text
from regression.concerns import Remedy


def show(status: str, sentence: str, remedy: Remedy | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        text.plain(sentence.strip(), f"verdict {status}")
        if remedy:
            concerns.offer(remedy, "advice")
