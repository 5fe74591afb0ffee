"""python -m benchmarks [package] [pages] [waits] [steadiness]"""

import sys

from benchmarks import package, pages, steadiness, waits
from tests import live

PARTS = {"package": package, "pages": pages, "waits": waits, "steadiness": steadiness}

for name in sys.argv[1:] or PARTS:
    if name not in PARTS:
        sys.exit(f"There is no benchmark {name!r}; choose from {', '.join(PARTS)}.")
    if name != "package" and not live.CHROMIUM:
        sys.exit("The other benchmarks need Chromium: put it on PATH, or set CHROMIUM.")
    PARTS[name].run()
