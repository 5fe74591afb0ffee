"""Uploaded files, kept in the server's memory and nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pages.ui import address


@dataclass(frozen=True)
class Upload:
    id: str
    name: str
    data: bytes = field(compare=False, repr=False)


def uploader(label: str, slot: str, take: Callable[[Upload], None], **options: Any) -> None:
    """Hands each file given to `take`, which keeps it among the settings.

    Streamlit's widget forgets its file on a page switch, while its server keeps every file until
    the session ends. So the bytes are taken from both, and a fresh widget takes its place.
    """
    turn = st.session_state.get("_files_taken", 0)
    key = f"{slot}_{turn}"

    def given() -> None:
        if (file := st.session_state.get(key)) is not None:
            st.session_state["_files_taken"] = turn + 1
            take(Upload(file.file_id, file.name, file.getvalue()))
            address.keep_for_reload()
            context = get_script_run_ctx()
            if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)

    st.file_uploader(label, key=key, on_change=given, **options)
