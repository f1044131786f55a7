"""Times `timeline` and `show` on a saved collection: `python -m benchmarks.opening SOURCE`.

The baseline is `resolve` on one sentence, which is nearly all the loading of the model.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.startup import command_seconds


def main(source: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (article := Path(folder, "a.txt")).write_text("Acme bought Zenith.")
        loading = command_seconds(("-m", "graphcoref", "resolve", str(article)))
    print(f"resolve loads in {loading:.1f} seconds")
    for command in (("timeline", source), ("show", source, "en1")):
        spent = command_seconds(("-m", "graphcoref", *command))
        print(f"{command[0]}: {spent:.1f} seconds in all, {spent / loading:.2f} of that")


if __name__ == "__main__":
    main(*sys.argv[1:])
