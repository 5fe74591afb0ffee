"""`python -m regression`; or, from any folder and with nothing installed, `python this/folder`."""

import sys

if not __package__:
    from pathlib import Path

    sys.path[0] = str(Path(__file__).parent.parent)

from regression.cli.program import main

sys.exit(main())
