"""The command line's commands, and all of the package's printing."""

import io
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from regression import __version__
from regression.checks import InputError
from regression.cli import classify, dashboard, fit
from regression.cli.output import Aside, CsvLine
from regression.cli.shared import Parser
from regression.validation.loop import Progress

# Users' text stays text in a terminal too: control codes are shown, not obeyed.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def run(words: list[str]) -> int:
    """Returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would redirect in its local code page
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    try:
        if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
            return dashboard.open_dashboard(words)
        args = _parser().parse_args(_attach_negatives(words))
        return _print(fit.run(args) if args.command == "fit" else classify.run(args, _progress()))
    except InputError as error:
        _complain(str(error))
        return 2


def _print(lines: Iterator[str]) -> int:
    """In batches: a long output is never held whole, and a refusal cuts no short one in half."""
    if sys.stdout is None:
        _complain("The output could not be written: standard output is closed.")
        return 1
    while batch := list(islice(lines, 5000)):
        for aside in (line for line in batch if isinstance(line, Aside)):
            _complain(aside)
        batch = [line for line in batch if not isinstance(line, Aside)]
        try:
            exact = not sys.stdout.isatty()
            shown = (
                line if exact and isinstance(line, CsvLine) else _visible(line) for line in batch
            )
            sys.stdout.write("\n".join(shown) + "\n")
            sys.stdout.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
            if isinstance(error, BrokenPipeError):  # the reader, such as `head`, has seen enough
                return 0
            _complain(f"The output could not be written: {error.strerror}.")
            return 1
    return 0


def _complain(message: str) -> None:
    with suppress(OSError, AttributeError):  # full or closed: there is nowhere left to say so
        sys.stderr.write(f"regression-lab: {_visible(message)}\n")


def _visible(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(lambda code: repr(code[0])[1:-1], text)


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
            sys.stderr.write(f"{share:4.0%}\r" if share < 1 else "    \r")
            sys.stderr.flush()

    return show if sys.stderr and sys.stderr.isatty() else None


def _parser() -> Parser:
    parser = Parser(
        prog="regression-lab",
        description="With no command, open the dashboard; further options go to Streamlit.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    dashboard.add_options(parser)
    commands = parser.add_subparsers(dest="command", required=True)

    fit.add_options(commands.add_parser("fit", help="fit a line, by gradient descent and exactly"))
    classify.add_options(commands.add_parser("classify", help="cross-validate a classifier"))
    return parser
