"""All that the server needs of Streamlit beyond its public interface.

This is why pyproject.toml admits only the release that is tested.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

UPLOADS, DOWNLOADS = "/_stcore/upload_file/", "/media/"  # in the paths of those requests
# Without this, the front end first looks for its server under a page's own path.
WHERE_TO_CONNECT = 'window.__streamlit = { BACKEND_BASE_URL: new URL(".", location).href }'


def forget_upload(file_id: str) -> None:
    """Streamlit would keep every file until its session ends."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def end_with_the_tab(then: Callable[[], None]) -> None:
    """Streamlit would keep a closed tab's session, with all its tables, until another closes."""
    context: Any = get_script_run_ctx()
    session, server = context.session_id, runtime.get_instance()

    def end() -> None:
        if not server.is_active_session(session):
            server.close_session(session)
            then()

    _on_disconnection(end)


def _soon(call: Callable[[], None]) -> None:
    with suppress(RuntimeError):  # a disconnection comes on the server's own loop
        asyncio.get_running_loop().call_soon(call)


@st.cache_resource(scope="session", on_release=_soon, show_spinner=False)
def _on_disconnection(_call: Callable[[], None]) -> Callable[[], None]:
    return _call
