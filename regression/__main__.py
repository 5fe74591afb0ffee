"""`python -m regression`; or, from any folder and with nothing installed, `python this/folder`."""

import sys
from pathlib import Path

if not __package__:
    sys.path[0] = str(Path(__file__).parent.parent)

from regression.cli.program import main

sys.exit(main())
