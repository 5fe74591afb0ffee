"""The live slider: the page follows it during a drag, and any value can be typed beside it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

from pages.ui import browser, settings
from pages.ui.values import Number
from regression import InputError
from regression.formats import precise

N = TypeVar("N", int, float)


def steps(low: float, high: float, step: float) -> list[float]:
    """
    >>> steps(0.1, 0.3, 0.1)
    [0.1, 0.2, 0.3]
    """
    return [round(low + k * step, 12) for k in range(round((high - low) / step) + 1)]


def slider(
    name: str,
    label: str,
    stops: Sequence[N],
    default: N,
    *,
    help: str,
    within: tuple[float, float] | None = None,
    show: Callable[[N], str] = precise,
) -> N:
    """The handle moves along `stops`, evenly spaced on screen. If they are ints, so is the value.

    What is typed or linked may be anything `within` two limits: by default, the ends of the stops.
    """
    whole = all(isinstance(stop, int) for stop in stops)
    low, high = within or (stops[0], stops[-1])
    parse = Number(low, high, whole)
    key = f"{name} slider"

    def last_move() -> dict[str, Any]:
        return st.session_state.get(key, {}).get("move") or {}

    def moved() -> None:
        if move := last_move():
            try:
                settings.put(name, parse(move["value"]))
            except InputError as error:
                st.session_state[f"{key} problem"] = str(error)

    value = settings.get(name, default, parse)
    data = {
        "label": label,
        "help": help,
        "stops": list(stops),
        "texts": [show(stop) for stop in stops],
        "value": value,
        "text": show(value),
        "seen": last_move().get("id"),
        "problem": st.session_state.pop(f"{key} problem", ""),
    }
    browser.mount("web/slider", data, key, on_move_change=moved)
    return value
