"""Uploaded files, kept in the server's memory and nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

import streamlit as st

from pages.server import budget, internals
from pages.ui import address
from pages.ui.data import shelf


@dataclass(frozen=True)
class Upload:
    id: str
    name: str
    data: bytes = field(compare=False, repr=False)

    @property
    def weight(self) -> tuple[int, float]:
        """Its size, and the memory that reading it may need."""
        return len(self.data), budget.for_reading(self.data)

    def __deepcopy__(self, _: object) -> Self:
        return self  # the budget counts a file for as long as this one object lives


def uploader(label: str, slot: str, take: Callable[[Upload], None], **options: Any) -> None:
    """Hands each file given to `take`, which keeps it among the settings.

    Streamlit's widget forgets its file on a page switch, while its server keeps every file until
    the session ends. So the bytes are taken from both, and a fresh widget takes its place.
    """
    turn = st.session_state.get("_files_taken", 0)
    key = f"{slot}_{turn}"

    def given() -> None:
        if (file := st.session_state.get(key)) is None:
            return
        st.session_state["_files_taken"] = turn + 1
        upload = Upload(file.file_id, file.name, file.getvalue())
        internals.forget_upload(file.file_id)
        file.close()
        try:
            budget.keep(upload, len(upload.data), shelf.drop_oldest)
        except budget.Full as full:
            st.session_state[f"{slot} refusal"] = (turn + 1, str(full))
        else:
            take(upload)
            address.keep_for_reload()

    st.file_uploader(label, key=key, on_change=given, **options)
    when, refusal = st.session_state.get(f"{slot} refusal", (None, ""))
    if when == turn:
        st.error(refusal)
