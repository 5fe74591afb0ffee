"""Results that outlive a rerun, so that they need not be computed again."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from regression.analysis.memo import Memo

T = TypeVar("T")


def remember(name: str, inputs: object, compute: Callable[[], T]) -> T:
    """The page's latest result under this name, computed again when `inputs` differ.

    Streamlit's caches would hash a table from a sample of its rows, and miss a changed cell.
    """
    return _memo()(name, inputs, compute)


def forget() -> None:
    """Lets go of all the page's results, before another table takes their table's place."""
    if _memo().clear():
        st.session_state["_just_forgot"] = True


def _memo() -> Memo:
    return st.session_state.setdefault(f"_results of {st.session_state['_page']}", Memo())
