"""The address: read once on arrival at a page, and then kept up with the settings.

The browser rewrites it in place, so only a page switch adds to the history. The same exchange
gives the tab the token under which its uploads are kept, and takes it back after a reload.
"""

import time
from urllib.parse import parse_qs, urlencode

import streamlit as st

from pages.ui import browser, settings, values
from pages.ui.data import shelf
from pages.ui.parts import Part


def arrive(path: str) -> None:
    st.session_state["_page"] = path
    if path not in settings.pages():
        settings.pages()[path] = settings.Page()
        settings.page().follow({name: st.query_params.get_all(name) for name in st.query_params})
    settings.page().redraw, settings.page().due = False, set()


def keep_for_reload() -> None:
    if "_token" not in st.session_state:
        st.session_state["_token"] = shelf.keep(settings.pages())


def upload_may_return() -> bool:
    """Whether the page was showing an upload, and the tab has yet to say if it holds a token."""
    wanted = settings.get("upload", False, values.yes_or_no)
    return wanted and not settings.get("_upload", None) and "_tab_answered" not in st.session_state


def publish(part: Part) -> None:
    """Ends the page or a live part. The outermost tells a slider to send its next value."""
    key = f"address_{part.name}"
    runs = st.session_state["_runs"] = st.session_state.get("_runs", 0) + 1
    data = {
        "run": runs,
        "whole": part.name == "page",
        "last": part.outermost,
        "comeBack": part.pending,
        "session": st.session_state.setdefault("_session", time.time()),
        "path": st.session_state["_page"],
        "query": urlencode(settings.page().link(), doseq=True),
        "token": st.session_state.get("_token"),
        "answered": "_tab_answered" in st.session_state,
        "waiting": upload_may_return(),
    }
    browser.mount(
        "web/address",
        data,
        key,
        on_held_change=lambda: _restore(key),
        on_again_change=lambda: None,
    )


def _restore(key: str) -> None:
    if "_tab_answered" in st.session_state or not (held := st.session_state[key].get("held")):
        return
    st.session_state["_tab_answered"] = True
    links = {path: page.link() for path, page in settings.pages().items()}
    if held.get("query") is not None:
        links[st.session_state["_page"]] = parse_qs(str(held["query"]), keep_blank_values=True)
    if "_token" not in st.session_state and (kept := shelf.find(str(held.get("token")))):
        settings.pages().update(kept)
        keep_for_reload()
    elif held.get("query") is None:
        links = {}
    for path, link in links.items():  # a link that has just been opened has the last word
        settings.pages()[path].follow(link)
    settings.page().redraw = True
