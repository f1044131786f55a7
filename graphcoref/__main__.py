"""`python -m graphcoref`."""

import sys

from graphcoref.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
