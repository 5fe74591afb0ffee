"""Choosing between a bundled sample and an upload, and what to do when a table is refused."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st

from pages.ui import address, concerns, frame, settings, text, values, widgets
from pages.ui.data import reading, shelf
from pages.ui.data.source import LINES, Source
from pages.ui.data.uploads import Upload, uploader
from regression import InputError, limits
from regression.analysis.samples import OWN_TABLE, Sample

# Answers to doubts about one file's cells and lines, which may be wrong for its next version.
NOT_INHERITED = (*LINES, "decimal", "date_order", "encoding", "_done")


def pick(samples: Mapping[str, Sample], name: str) -> Source:
    """Draws the head of the sidebar. `name` is the setting that holds the sample."""
    frame.sidebar_heading("Data")
    with st.sidebar:
        choice = st.container()
        uploader(
            "Your own table",
            "table_upload",
            lambda upload: settings.update(_upload=upload, upload=True),
            help=f"CSV, text or a workbook, up to {limits.FILE_BYTES / 1e6:.0f} MB. It stays in "
            "memory, and is never part of a link.",
        )
    question = st.container(key="question")
    upload: Upload | None = settings.get("_upload", None)
    if settings.get("upload", False, values.yes_or_no):
        if upload is None:
            _say_it_is_gone()
            raise frame.Halt
        choice.button("Back to the sample", on_click=_use, args=(False,), width="stretch")
        return _own_table(Source(None, OWN_TABLE, upload, question), upload)

    with choice:
        titles = {key: sample.title for key, sample in samples.items()}
        key = widgets.choice(name, "Sample", titles, next(iter(samples)), help="A bundled table.")
        if upload:
            label = text.literal(f"Back to {upload.name}")
            st.button(label, on_click=_use, args=(True,), width="stretch")
    settings.use_table(key, private=False)
    return Source(key, samples[key], None, question)


def _use(upload: bool) -> None:
    settings.update(upload=upload)


def _say_it_is_gone() -> None:
    if address.upload_may_return():
        text.quiet("Looking for your file…")
        return
    st.info(
        "This page was showing an uploaded file, which is no longer here. A file is never part of "
        f"a link, and is kept for at most {shelf.MINUTES} minutes after its tab is closed. "
        "Please upload it again, in the sidebar."
    )
    st.button("Use the sample instead", on_click=_use, args=(False,))


def _own_table(source: Source, upload: Upload) -> Source:
    """A new file that has the columns in use is a new version, and takes over the settings."""
    page, (good, columns) = settings.page(), settings.get("_last_good", (None, ()))
    is_new = upload.id not in page.tables
    settings.use_table(upload.id, private=True)
    if not is_new or good is None:
        return source
    before = page.tables.get(good.id, {})
    page.tables[upload.id] = {k: v for k, v in before.items() if k not in NOT_INHERITED}
    if not (table := source.readable) or not set(columns) <= set(table.names):
        page.tables[upload.id] = {}
    elif any(before.get(name) for name in LINES):
        page.ignored.append(
            "Your choices of lines were for the last file, so they do not apply to this one."
        )
    return replace(source)


@contextmanager
def refusals(source: Source) -> Iterator[None]:
    """Bad input ends the page with its cause and the ways out. Nothing that was set is lost."""
    try:
        yield
    except InputError as error:
        st.error(text.literal(str(error)))
        concerns.offer_undo("undo_refused")
        with st.container(horizontal=True):
            good, _ = settings.get("_last_good", (None, ()))
            if source.upload and good and good != source.upload:
                label = text.literal(f"Back to {good.name}")
                st.button(label, on_click=lambda: settings.update(_upload=good))
            if source.upload:
                st.button("Use the sample instead", on_click=_use, args=(False,))
        reading.show(source, None)
