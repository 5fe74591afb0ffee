"""`regression-lab` with no command: the dashboard."""

import argparse
import os
import socket
import subprocess
import sys
from ipaddress import ip_address

from regression import limits
from regression.analysis.samples import HOME
from regression.checks import InputError
from regression.cli.shared import Parser

EDITING = [
    "--server.fileWatcherType=auto",
    "--server.runOnSave=true",
    "--client.showErrorDetails=full",
]


def add_options(parser: argparse.ArgumentParser) -> None:
    audience = parser.add_mutually_exclusive_group()
    audience.add_argument(
        "--classroom",
        nargs="+",
        metavar="NAME",
        help="serve at this computer's network address or name, and under any further names",
    )
    audience.add_argument(
        "--edit", action="store_true", help="rerun when the code is saved, and show its errors"
    )
    parser.add_argument(
        "--memory",
        type=float,
        metavar="GB",
        help=f"the dashboard's budget for uploads and work (default {limits.SERVER_GB})",
    )


def open_dashboard(words: list[str]) -> int:
    parser = Parser(prog="regression-lab", add_help=False, allow_abbrev=False)
    add_options(parser)
    args, options = parser.parse_known_args(words)
    if args.memory is not None:
        if not args.memory >= limits.LEAST_SERVER_GB:
            raise InputError(f"Give --memory at least {limits.LEAST_SERVER_GB}, in GB.")
        os.environ[limits.SERVER_SETTING] = str(args.memory)
    options = [*_classroom(args.classroom), *EDITING * args.edit, *options]
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(HOME / "app.py"), *options]
    if os.name == "posix":  # Streamlit takes this process over, and with it Ctrl-C and any signal
        os.execv(sys.executable, command)
    return subprocess.call(command)


def _classroom(names: list[str] | None) -> list[str]:
    if not names:
        return []
    if any("/" in name or name.count(":") == 1 for name in names):
        raise InputError(
            "Give --classroom only a name or address, such as 192.168.1.20. A port goes in "
            "--server.port, and a sub-path in --server.baseUrlPath."
        )
    address = _own_address(names[0])
    allowed = (f"--server.allowedHosts={name}" for name in dict.fromkeys([*names, address]))
    return [f"--server.address={address}", f"--browser.serverAddress={names[0]}", *allowed]


def _own_address(name: str) -> str:
    family = socket.AF_INET6 if ":" in name else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            probe.bind((name, 0))
            address = ip_address(probe.getsockname()[0])
    except (OSError, TypeError):
        address = None
    # Many computers take their own name for a loopback address, which no student could reach.
    hidden = address and address.is_loopback and name not in ("localhost", str(address))
    if address is None or address.is_unspecified or hidden:
        raise InputError(
            f"Students could not reach this computer at “{name}”. Give --classroom the address "
            "that students will type, such as 192.168.1.20, and after it any other name for it."
        )
    return str(address)
