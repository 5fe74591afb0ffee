"""python -m benchmarks [package] [pages] [waits] [crowd] [steadiness]"""

import sys

from benchmarks import crowd, package, pages, steadiness, waits
from tests import live

PARTS = {"package": package, "pages": pages, "waits": waits, "crowd": crowd, "steadiness": steadiness}

for name in sys.argv[1:] or PARTS:
    if name not in PARTS:
        sys.exit(f"There is no benchmark {name!r}; choose from {', '.join(PARTS)}.")
    if name not in ("package", "crowd") and not live.CHROMIUM:
        sys.exit("The other benchmarks need Chromium: put it on PATH, or set CHROMIUM.")
    PARTS[name].run()
