"""`regression-lab` with no command: the dashboard."""

import os
import subprocess
import sys

from regression.analysis.samples import HOME
from regression.checks import InputError
from regression.cli.shared import Parser


def open_dashboard(words: list[str]) -> int:
    parser = Parser(prog="regression-lab", add_help=False, allow_abbrev=False)
    parser.add_argument("--classroom")
    args, options = parser.parse_known_args(words)
    if address := args.classroom:
        if address in ("0.0.0.0", "::"):
            raise InputError(
                "Give --classroom the address that students will type, such as 192.168.1.20."
            )
        settings = ("server.address", "server.allowedHosts", "browser.serverAddress")
        options = [*(f"--{setting}={address}" for setting in settings), *options]
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(HOME / "app.py"), *options]
    if os.name == "posix":  # Streamlit takes this process over, and with it Ctrl-C and any signal
        os.execv(sys.executable, command)
    return subprocess.call(command)
