"""Showing text and tables so that users' text stays text: never markup, a link or a request."""

import re
from html import escape
from itertools import groupby

import streamlit as st

from regression.formats import Sheet

MOST_ROWS, MOST_COLUMNS = 1000, 60
_PLAIN_WORD = re.compile(
    r"[(“]*(-?[\d,.]*\d%?|\.[a-z]+|(?:--)?[^\W_]+(?:['’_-][^\W_]+)*|[=×−·])[)”]*[.,;:]?"
)


def literal(text: str) -> str:
    """Markdown that shows `text` as it is. Only a code span stops links, images and maths."""
    pieces = []
    for plain, group in groupby(text.split(), lambda word: bool(_PLAIN_WORD.fullmatch(word))):
        words = " ".join(group)
        if not plain or (not pieces and re.match(r"\d+[.)]( |$)", words)):  # "1." opens a list
            fence = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
            words = f"{fence} {words} {fence}"
        pieces.append(words)
    return " ".join(pieces)


def quiet(*sentences: str | None) -> None:
    if said := " ".join(filter(None, sentences)):
        st.html(f'<p class="quiet">{escape(said)}</p>')


def prominent(headline: str, *details: str | None) -> None:
    rest = escape(" ".join(filter(None, details)))
    st.html(f'<p class="answer" role="status"><strong>{escape(headline)}</strong> {rest}</p>')


def table(sheet: Sheet, note: str = "", *, short: bool = False) -> None:
    st.html(sheet_html(sheet, note, short=short))


def sheet_html(sheet: Sheet, note: str = "", *, short: bool = False) -> str:
    fields = sheet.fields[:MOST_COLUMNS]
    rows = Sheet(sheet.title, fields).rows(MOST_ROWS)
    if len(sheet) > len(rows):
        note += (
            f" The first {len(rows):,} of {len(sheet):,} rows are shown; a download has them all."
        )
    if len(sheet.fields) > len(fields):
        note += f" The first {len(fields)} of {len(sheet.fields)} columns are shown."
    sides = [' class="text"' if field.is_text else "" for field in fields]
    marks = [False] * len(rows) if sheet.marked is None else sheet.marked[: len(rows)]
    head = "".join(
        f"<th{side}>{escape(f.name)}</th>" for side, f in zip(sides, fields, strict=True)
    )
    template = "".join(f"<td{side}>{{}}</td>" for side in sides)
    body = "".join(
        ('<tr class="marked">' if mark else "<tr>") + template.format(*map(escape, row)) + "</tr>"
        for row, mark in zip(rows, marks, strict=True)
    )
    title = escape(sheet.title)
    return (
        f'<figure class="sheet{" short" * short}"><figcaption>{title}</figcaption>'
        f'<div tabindex="0" role="group" aria-label="{title}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        + (f'<p class="quiet">{escape(note)}</p>' if note else "")
        + "</figure>"
    )
