"""Choosing between a bundled sample and an upload, and what to do when a table is refused."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from pages.ui import reading, text
from pages.ui.source import Source
from pages.ui.state import linked
from pages.ui.uploads import Upload, uploader
from regression import InputError
from regression.analysis.samples import OWN_TABLE, Sample
from regression.tables import Table
from regression.tables.guess import why_not_a_predictor


def pick(samples: Mapping[str, Sample], key: str) -> Source:
    with st.sidebar:
        choice = st.container()
        upload = uploader(
            "Your own table",
            f"{key}_upload",
            help="CSV, TSV, text or .xlsx. It stays in memory, and is never part of a link.",
        )
    if upload and upload.in_use:
        choice.button("Back to the sample", on_click=_use, args=(upload, False), width="stretch")
        return Source(None, OWN_TABLE, upload)

    # The options are the short names that a link shows.
    name = choice.selectbox("Sample", list(samples), help="A bundled table.", **linked(key))
    if upload:
        label = text.literal(f"Back to {upload.name}")
        choice.button(label, on_click=_use, args=(upload, True), width="stretch")
    return Source(name, samples[name], None)


def _use(upload: Upload, wanted: bool) -> None:
    upload.in_use = wanted


@contextmanager
def refusals(source: Source) -> Iterator[None]:
    """Bad input ends the page with its cause and the ways out. Nothing that was set is lost."""
    try:
        yield
    except InputError as error:
        st.error(text.literal(str(error)))
        if source.upload:
            st.button("Use the sample instead", on_click=_use, args=(source.upload, False))
            reading.show(source, None)


def number_columns(table: Table) -> list[str]:
    return [column.name for column in table.columns if column.kind == "numbers"]


def say_why_not_offered(table: Table, besides: str | None) -> None:
    reasons = [
        f"“{column.name}” {why}"
        for column in table.columns
        if column.name != besides and (why := why_not_a_predictor(column))
    ]
    if reasons:
        more = f", and {len(reasons) - 4} more" if len(reasons) > 4 else ""
        text.quiet(f"Not offered, as a predictor must be a number: {', '.join(reasons[:4])}{more}.")
