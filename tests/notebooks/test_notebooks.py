"""Runs each notebook from top to bottom, in an empty folder."""

import os
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_shows_its_pictures(path, tmp_path, monkeypatch, request):
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells), "commit notebooks without their outputs"
    needs_corpus = path.stem.endswith("error-analysis")
    data = request.getfixturevalue("shared_data").resolve() if needs_corpus else tmp_path / "none"
    monkeypatch.setenv("GRAPHCOREF_DATA", str(data))
    monkeypatch.setenv("GRAPHCOREF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()

    nbformat.write(notebook, tmp_path / path.name)  # to look at, after a failure
    for cell in cells:
        shown = {kind for output in cell.outputs for kind in output.get("data", ())}
        assert ("image/png" in shown) == ("viz.plot_" in cell.source), cell.source
        assert "text/html" in shown or not cell.source.endswith("result"), cell.source
