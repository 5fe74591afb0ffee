import sys

from regression.cli.program import main

sys.exit(main())
