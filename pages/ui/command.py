"""The command that repeats a result, written so that it runs as shown, in any folder."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

import regression
from pages.ui import text, widgets

SHELLS = {"posix": "macOS or Linux", "powershell": "Windows PowerShell"}
LOCAL = {"localhost", "127.0.0.1", "::1"}


def show(words: Sequence[str]) -> None:
    usual = "powershell" if "Windows" in st.context.headers.get("User-Agent", "") else "posix"
    shell = widgets.choice("_shell", "The same numbers from a terminal", SHELLS, usual, "buttons")
    quote = shlex.join if shell == "posix" else for_powershell
    # In a clone nothing is on the PATH. A visitor has no use for the server's own paths.
    here = _served_to_this_computer_only()
    program = [sys.executable, str(Path(regression.__file__).parent)]
    st.code(quote([*(program if here else ["regression-lab"]), *words]), None, wrap_lines=True)
    if not here:
        text.quiet("It needs Regression Lab on your own computer: in a clone, pip install .")


def _served_to_this_computer_only() -> bool:
    names = {urlsplit(st.context.url or "").hostname, st.get_option("server.address")}
    return names | set(st.get_option("server.allowedHosts") or "*") <= LOCAL


def for_powershell(words: Sequence[str]) -> str:
    """PowerShell takes curly quotes for quotes too, and a quoted program for mere text.

    >>> print(for_powershell(["C:/My lab/python", "fit", "--rate=0.5", "--x=Ann's $", "1,2"]))
    & 'C:/My lab/python' fit --rate=0.5 '--x=Ann''s $' '1,2'
    """
    line = " ".join(
        word
        if re.fullmatch(r"[a-z][a-z-]*|--[\w=.-]+", word, re.ASCII)
        else "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
        for word in words
    )
    return f"& {line}" if line.startswith("'") else line
