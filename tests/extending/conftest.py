import re
import sys
from pathlib import Path

import pytest

from graphcoref import registry

MANUAL = Path(__file__).parents[2] / "docs" / "extending.md"


@pytest.fixture(autouse=True)
def forget(monkeypatch, tmp_path):
    """Runs a test in an empty folder. Afterwards, or when called, forgets all plugins."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRAPHCOREF_CACHE", str(tmp_path / "cache"))
    before = [(known, known.loaded()) for known in registry.COMPONENTS if known.names()]

    def forget_plugins():
        for known, factories in before:
            known._factories = dict(factories)
        for file in tmp_path.glob("*.py"):
            if getattr(sys.modules.get(file.stem), "__file__", None) == str(file):
                del sys.modules[file.stem]

    yield forget_plugins
    forget_plugins()


@pytest.fixture
def manual(tmp_path):
    """Writes the manual's files into the folder, and returns its other blocks by language."""
    blocks = {}
    for language, text in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", MANUAL.read_text("utf-8")):
        if named := re.match(r"# (\w+\.\w+)\n", text):
            (tmp_path / named[1]).write_text(text, encoding="utf-8")
        else:
            blocks.setdefault(language, []).append(text)
    return blocks
