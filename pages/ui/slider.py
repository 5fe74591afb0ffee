"""The live slider: the page follows it during a drag, and any value can be typed beside it."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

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
) -> N:
    """The handle moves along `stops`, evenly spaced on screen. An int default keeps it whole.

    What is typed or linked may be anything `within` two limits: by default, the ends of the stops.
    """
    whole = isinstance(default, int)
    low, high = within or (stops[0], stops[-1])
    parse = Number(low, high, whole)
    key = f"{name} slider"
    last = st.session_state.setdefault(f"{key} move", {})

    def moved() -> None:
        if move := st.session_state[key].get("move"):
            last.update(id=move["id"], problem="")
            try:
                settings.put(name, parse(move["value"]))
                settings.page().move = move
            except InputError as error:
                last["problem"] = str(error)

    value = settings.get(name, default, parse)
    data = {
        "label": label,
        "help": help,
        "stops": list(stops),
        "texts": _texts(tuple(stops)),
        "value": value,
        "text": precise(value),
        "seen": last.get("id"),
        "problem": last.pop("problem", ""),
    }
    browser.mount("web/slider", data, key, on_move_change=moved)
    return value


@cache
def _texts(stops: tuple[float, ...]) -> list[str]:
    return list(map(precise, stops))
