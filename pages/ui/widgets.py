"""Streamlit's widgets as views of a setting. Each takes the setting's name, and returns its value.

Options may map short values, which links hold, to the words that are shown. Labels are Markdown,
and screen readers are given them raw, so they hold our own words and never a user's.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.ui import parts, settings, values

T = TypeVar("T")
D = TypeVar("D")


def bound(
    name: str, shown: Any, read: Callable[[Any], Any] = lambda value: value
) -> dict[str, Any]:
    """Arguments that tie any widget to a setting. `read` turns what it holds into the setting.

    The widget is written to only when it is out of date. Writing on every run would overwrite
    whatever the user has typed since that run began.
    """
    key = f"{name} control" if name.startswith("_") else name
    if st.session_state.get(key, shown) != shown:
        st.session_state[key] = shown
    changed = parts.noting(lambda: settings.put(name, read(st.session_state[key])))
    return {"key": key, "on_change": changed}


def _words(options: Iterable[T]) -> dict[T, str]:
    return dict(options) if isinstance(options, Mapping) else {o: str(o) for o in options}


def choice(
    name: str,
    label: str,
    options: Iterable[T],
    default: D,
    style: Literal["list", "radio", "buttons"] = "list",
    **more: Any,
) -> T | D:
    """A list whose default is None can be emptied. Only a list shows users' text as it is."""
    words = _words(options)
    parse: settings.Parser[Any] = values.one_of(words)
    value: Any = settings.get(name, default, parse)
    more |= bound(name, value) | {"format_func": words.get}
    if style == "buttons":
        st.segmented_control(label, list(words), default=value, required=True, **more)
    elif default is None:
        st.session_state.setdefault(more["key"], value)
        st.selectbox(label, list(words), None, **more)
    else:
        draw: Any = st.radio if style == "radio" else st.selectbox
        draw(label, list(words), list(words).index(value), **more)
    return value


def choices(
    name: str, label: str, options: Iterable[T], default: Iterable[T] = (), **more: Any
) -> tuple[T, ...]:
    words = _words(options)
    value = settings.get_list(name, default, values.one_of(words))
    more |= bound(name, list(value)) | {"format_func": words.get}
    st.multiselect(label, list(words), list(value), **more)
    return value


def toggle(name: str, label: str, default: bool = False, **more: Any) -> bool:
    value = settings.get(name, default, values.yes_or_no)
    st.toggle(label, value, **bound(name, value), **more)
    return value


def whole_number(name: str, label: str, low: int, high: int, default: int, **more: Any) -> int:
    value = settings.get(name, default, values.Number(low, high, whole=True))
    st.number_input(label, low, high, value, **bound(name, value), **more)
    return value


def number(name: str, label: str, default: float, **more: Any) -> float:
    value = settings.get(name, float(default), values.Number())
    st.number_input(label, value=value, format="%.10g", **bound(name, value), **more)
    return value


def text(name: str, label: str, default: str = "", **more: Any) -> str:
    value = settings.get(name, default, str)
    st.text_input(label, value, max_chars=20_000, **bound(name, value), **more)
    return value


def tabs(name: str, options: Iterable[str]) -> tuple[str, DeltaGenerator]:
    """Draws the tabs and returns the open one, which is the only one worth computing."""
    words = _words(options)
    names = {label: short for short, label in words.items()}
    value = settings.get(name, next(iter(words)), values.one_of(words))
    drawn = st.tabs(list(names), default=words[value], **bound(name, words[value], names.get))
    return value, drawn[list(words).index(value)]


def fold(name: str, label: str, default: bool = False, **more: Any) -> DeltaGenerator | None:
    """An expander that stays as it was left, even if its label changes. None while it is shut."""
    is_open = settings.get(f"_{name}", default)
    box = st.expander(label, is_open, **bound(f"_{name}", is_open), **more)
    return box if is_open else None
