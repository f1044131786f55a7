"""What a command costs before its real work, against importing torch."""

import resource
import subprocess
import sys

from graphcoref.files import PACKAGE

DEMO = ("-m", "graphcoref", "resolve", str(PACKAGE / "demo" / "articles"))
COMMANDS = {
    "import torch": ("-c", "import torch"),
    "--help": ("-m", "graphcoref", "--help"),
    "resolve the demo": DEMO,
}


def _seconds(arguments: tuple[str, ...]) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def run() -> dict[str, float]:
    spent = {name: _seconds(arguments) for name, arguments in COMMANDS.items()}
    baseline = spent.pop("import torch")
    ratios = {f"{name}: times importing torch": value / baseline for name, value in spent.items()}
    return {f"{name}: seconds": value for name, value in spent.items()} | ratios
