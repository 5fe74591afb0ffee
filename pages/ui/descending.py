"""What both pages show around descent's player: its sliders, and how the run ended."""

from collections.abc import Sequence

import streamlit as st

from pages.ui import concerns, text
from pages.ui.slider import slider
from regression.concerns import Remedy
from regression.descent.settings import MOMENTA, Settings


def sliders(
    usual: Settings, rates: Sequence[float], counts: Sequence[int]
) -> tuple[float, int, float]:
    """The learning rate, the iterations and the momentum."""
    rate = slider(
        "learning_rate",
        "Learning rate α",
        rates,
        float(usual.learning_rate),
        within=(1e-300, 1e12),
        help="The size of each step. Too low crawls; too high diverges.",
    )
    iterations = slider("iterations", "Iterations", counts, usual.iterations, help="Steps to take.")
    momentum = slider(
        "momentum",
        "Momentum β",
        MOMENTA,
        float(usual.momentum),
        within=(0, 0.999999),
        help="The share of the last step that is carried into the next.",
    )
    return rate, iterations, momentum


def verdict(status: str, sentence: str, remedy: Remedy | None) -> None:
    """With the change that converges one click away."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        text.plain(sentence.strip(), f"verdict {status}")
        if remedy:
            concerns.offer(remedy, "advice")
