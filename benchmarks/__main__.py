"""python -m benchmarks [package] [pages] [waits] [crowd] [steadiness]"""

import sys

from benchmarks import crowd, package, pages, steadiness, waits
from benchmarks.timing import seconds
from tests import live

PARTS = {part.__name__.split(".")[1]: part for part in (package, pages, waits, crowd, steadiness)}

for name in sys.argv[1:] or PARTS:
    if name not in PARTS:
        sys.exit(f"There is no benchmark {name!r}; choose from {', '.join(PARTS)}.")
    if name not in ("package", "crowd") and not live.CHROMIUM:
        sys.exit("The other benchmarks need Chromium: put it on PATH, or set CHROMIUM.")
    print(f"\n`{name}` took {seconds(PARTS[name].run):.0f} s.")
