"""The command line: its commands, and all of the package's printing."""

import argparse
import io
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NoReturn

from regression import __version__
from regression.analysis.samples import HOME
from regression.checks import InputError
from regression.cli import classify, fit
from regression.validation.loop import Progress

# Users' text stays text in a terminal too: control codes are shown, not obeyed.
_VISIBLE = {code: repr(chr(code))[1:-1] for code in [*range(32), *range(127, 160)]}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:1].upper()}{message[1:]}; see {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
            return _open_dashboard(words)
        args = _parser().parse_args(_attach_negatives(words))
        output = fit.run(args) if args.command == "fit" else classify.run(args, _progress())
        print("\n".join(line.translate(_VISIBLE) for line in output), flush=True)
    except InputError as error:
        print(f"regression-lab: {error}".translate(_VISIBLE), file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _open_dashboard(words: list[str]) -> int:
    parser = _Parser(prog="regression-lab", add_help=False, allow_abbrev=False)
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


def _attach_negatives(words: list[str]) -> list[str]:
    """argparse takes "-3,4" for an option, unless it is written "--predict=-3,4"."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] in ("--predict", "--start") and re.match(r"-[\d.]", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _progress() -> Progress | None:
    started = time.monotonic()

    def show(share: float) -> None:
        if time.monotonic() - started > 1:
            print(f"{share:4.0%}" if share < 1 else "    ", end="\r", file=sys.stderr, flush=True)

    return show if sys.stderr.isatty() else None


def _parser() -> _Parser:
    parser = _Parser(
        prog="regression-lab",
        description="With no command, open the dashboard; further options go to Streamlit.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    parser.add_argument(
        "--classroom", metavar="ADDRESS", help="serve at this computer's network address"
    )
    commands = parser.add_subparsers(dest="command", required=True)

    fit.add_options(commands.add_parser("fit", help="fit a line, by gradient descent and exactly"))
    classify.add_options(commands.add_parser("classify", help="cross-validate a classifier"))
    return parser
