"""Showing text so that users' text stays text: never markup, a link or a request."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

_PLAIN_WORD = re.compile(
    r"[(“]*(-?[\d,.]*\d%?|\.[a-z]+|(?:--)?[^\W_]+(?:['’_-][^\W_]+)*|[=×−·])[)”]*[.,;:]?"
)


def literal(text: str) -> str:
    """Markdown that shows `text` as it is. Only a code span stops links, images and maths."""
    pieces: list[str] = []
    for plain, group in groupby(text.split(), lambda word: bool(_PLAIN_WORD.fullmatch(word))):
        words = " ".join(group)
        if not plain or (not pieces and re.match(r"\d+[.)]( |$)", words)):  # "1." opens a list
            fence = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
            words = f"{fence} {words} {fence}"
        pieces.append(words)
    return " ".join(pieces)


def plain(words: str, style: str, width: Literal["stretch", "content"] = "stretch") -> None:
    st.html(f'<p class="{style}">{escape(words)}</p>', width=width)


def quiet(*sentences: str | None) -> None:
    if said := " ".join(filter(None, sentences)):
        plain(said, "quiet")


def bullets(sentences: Sequence[str]) -> None:
    if sentences:
        st.html(f'<ul class="said">{"".join(f"<li>{escape(s)}</li>" for s in sentences)}</ul>')


def notice(*sentences: str) -> None:
    plain(" ".join(sentences), "notice")


def prominent(headline: str, *details: str | None) -> DeltaGenerator:
    """Returns its place, where it can be written again."""
    rest = escape(" ".join(filter(None, details)))
    return st.html(
        f'<p class="answer" role="status"><strong>{escape(headline)}</strong> {rest}</p>'
    )


def figures(values: Mapping[str, str]) -> None:
    """A row of headline numbers. As one element it repaints sooner than as several metrics."""
    pairs = (f"<div><dt>{escape(k)}</dt><dd>{escape(v)}</dd></div>" for k, v in values.items())
    st.html(f'<dl class="figures">{"".join(pairs)}</dl>')
