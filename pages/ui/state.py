"""What outlives a rerun: settings, and results that need not be computed again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


def remember(name: str, inputs: object, compute: Callable[[], T]) -> T:
    """The session's latest result under this name, computed again when `inputs` differ.

    Tables and fits compare by identity. Streamlit's caches would hash them, and from a sample
    of the rows, which misses a changed cell.
    """
    results = st.session_state.setdefault("_results", {})
    if name not in results or results[name][0] != inputs:
        results.pop(name, None)  # free the old one first
        results[name] = (inputs, compute())
    return results[name][1]


def linked(key: str) -> dict[str, Any]:
    """Widget arguments for a setting that lives in the URL and survives a page switch."""
    return {"key": key, "bind": "query-params", "persist_state": "session"}


@dataclass(frozen=True)
class Scope:
    """Settings that only make sense for some data, and start afresh when that changes.

    For an upload they stay out of the URL, since they would give away its names and values.
    """

    about: object
    private: bool

    def key(self, name: str) -> str:
        return f"own_{name}" if self.private else name

    def __call__(self, name: str, default: object) -> dict[str, Any]:
        key, seen = self.key(name), st.session_state.setdefault("_scopes", {})
        if seen.get(key, self.about) != self.about:
            st.session_state[key] = default
        seen[key] = self.about
        return {"key": key, "persist_state": "session"} if self.private else linked(key)

    def set(self, **values: object) -> None:
        for name, value in values.items():
            st.session_state[self.key(name)] = value
