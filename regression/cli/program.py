"""The entry point. It imports little, so that Ctrl-C is quiet from the first moment."""

import os
import signal
import sys
from collections.abc import Sequence

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # a library that is interrupted while it loads raises errors of its own
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    from regression.cli.commands import run

    return run(list(sys.argv[1:] if argv is None else argv))
