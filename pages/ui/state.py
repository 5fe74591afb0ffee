"""Results that outlive a rerun, so that they need not be computed again."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

T = TypeVar("T")


def remember(name: str, inputs: object, compute: Callable[[], T]) -> T:
    """The page's latest result under this name, computed again when `inputs` differ.

    Tables and fits compare by identity. Streamlit's caches would hash them, and from a sample
    of the rows, which misses a changed cell.
    """
    results, key = st.session_state.setdefault("_results", {}), (st.session_state["_page"], name)
    if key not in results or results[key][0] != inputs:
        results.pop(key, None)  # free the old one first
        results[key] = (inputs, compute())
    return results[key][1]


def forget() -> None:
    """Lets go of all the page's results, before another table takes their table's place."""
    results, page = st.session_state.setdefault("_results", {}), st.session_state["_page"]
    for key in [key for key in results if key[0] == page]:
        del results[key]
        st.session_state["_just_forgot"] = True
