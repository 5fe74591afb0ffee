"""Uploaded files, kept in the session's memory and nowhere else."""

from dataclasses import asdict, dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.ui import frame
from regression import InputError, read_table
from regression.tables import Reading, Table


@dataclass(eq=False)
class Upload:
    name: str
    data: bytes
    id: str
    in_use: bool = True
    sheets: list[str] = field(default_factory=list)
    _last: tuple[Reading, Table | str] | None = None

    def read(self, reading: Reading) -> Table:
        """Parses the file once for each way of reading it, not once for each rerun."""
        if self._last is None or self._last[0] != reading:
            self._last = None
            try:
                with frame.loading("Reading the file", len(self.data)):
                    table = read_table(self.data, **asdict(reading))
                self._last, self.sheets = (reading, table), table.sheets
            except InputError as error:
                self._last = (reading, str(error))
        if isinstance(outcome := self._last[1], str):
            raise InputError(outcome)
        return outcome


def uploader(label: str, slot: str, **options: Any) -> Upload | None:
    """The latest file given to this slot.

    Streamlit's widget forgets its file on a page switch, while its server keeps every file until
    the session ends. So the bytes are taken from both, and a fresh widget takes its place.
    """
    current: Upload | None = st.session_state.get(slot)
    key = f"{slot}_after_{current.id if current else 'nothing'}"

    def take() -> None:
        if (file := st.session_state.get(key)) is not None:
            st.session_state[slot] = Upload(file.name, file.getvalue(), file.file_id)
            context = get_script_run_ctx()
            if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)

    st.file_uploader(label, key=key, on_change=take, **options)
    return current
