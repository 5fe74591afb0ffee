"""The command line: its options, and all of the package's printing."""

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
from regression.checks import InputError
from regression.commands import classify, fit
from regression.samples import CLASS_SAMPLES, FIT_SAMPLES, HOME
from regression.validation import Progress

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

    command = commands.add_parser("fit", help="fit a line, by gradient descent and exactly")
    add = command.add_argument
    add(
        "--x",
        action="append",
        default=[],
        metavar="COL",
        help="a predictor: name or position; repeatable",
    )
    add("--y", metavar="COL", help="the column to predict")
    add("--rule", default="batch", metavar="batch|row|minibatch")
    add("--learning-rate", type=float, metavar="A", help="default: from the data's curvature")
    add("--iterations", type=int, metavar="N", help="default: until it has settled")
    add("--no-scaling", action="store_true", help="descend on x as it is, not standardised")
    add("--start", metavar="V,V...", help="the starting intercept and coefficients; default: zeros")
    add("--batch-size", type=int, default=8, metavar="N", help="rows in a minibatch; default: 8")
    _add_shared(command, list(FIT_SAMPLES))

    command = commands.add_parser("classify", help="cross-validate a classifier")
    add = command.add_argument
    add("--label", metavar="COL", help="the column of classes: name or position")
    add("--feature", action="append", default=[], metavar="COL", help="repeatable")
    add("--method", metavar="rounded|lda", help="default: lda, but rounded on the iris sample")
    add("--passes", type=int, default=2, metavar="N", help="default: 2")
    add(
        "--split",
        type=float,
        default=0.72,
        metavar="F",
        help="the share that trains; default: 0.72",
    )
    add(
        "--folds", type=int, metavar="K", help="k-fold instead; the number of rows is leave-one-out"
    )
    add("--stratify", action=argparse.BooleanOptionalAction, help="default: on, but off on iris")
    add("--order", action="append", metavar="CLASS", help="the order of codes; once for each class")
    add("--no-intercept", action="store_true", help="for rounded")
    add("--rows", action="store_true", help="print every test row")
    _add_shared(command, list(CLASS_SAMPLES))
    return parser


def _add_shared(command: argparse.ArgumentParser, samples: list[str]) -> None:
    add = command.add_argument
    add(
        "file", nargs="?", metavar="FILE", help="CSV, TSV, text or .xlsx; default: a bundled sample"
    )
    add("--sample", metavar="NAME", help=", ".join(samples))
    add("--seed", type=int, default=0, metavar="S", help="default: 0")
    add("--predict", action="append", metavar="V[,V...]", help="values to predict for; repeatable")
    add("--predict-file", metavar="FILE", help="rows to predict for, matched by column name")
    add("--json", action="store_true", help="print one JSON object")
    add = command.add_argument_group("reading the file (found out, unless given)").add_argument
    add("--separator", metavar="comma|semicolon|tab|space|bar")
    add("--decimal", metavar="point|comma")
    add("--header-row", type=int, metavar="LINE", help="0 for no header")
    add("--encoding", metavar="NAME", help="such as shift_jis or cp1251")
    add("--sheet", metavar="NAME")
