"""The examples and links of the README and the manual."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from graphcoref.cli.main import build_parser, main
from graphcoref.config import load_config
from graphcoref.files import PACKAGE
from graphcoref.formats import read_labelled
from graphcoref.testing import write_toy_corpus

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
# tests/extending and tests/viz run the examples of extending.md and report.md.
QUICK = [
    "README.md",
    "api.md",
    "cli.md",
    "collections.md",
    "findings.md",
    "formats.md",
    "parsing.md",
    "training.md",
]
BRIEFLY = [
    "--set=training.scorer.epochs=1",
    "--set=training.policy={epochs: 1, rollouts: 1, folds: 2}",
]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[page].read_text("utf-8"))


def commands(page):
    lines = "\n".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    words = [shlex.split(line, comments=True) for line in lines]
    return [line[1:] for line in words if line and Path(line[0]).name == "graphcoref"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The files that the examples speak of."""
    monkeypatch.chdir(tmp_path)
    for name, left_out in [("articles", "none"), ("monday", "quake*"), ("tuesday", "[bo]*")]:
        shutil.copytree(PACKAGE / "demo/articles", name, ignore=shutil.ignore_patterns(left_out))
    Path("export.csv").write_text("Story\nAcme bought Zenith.\n")
    write_toy_corpus("corpus.jsonl", topics=1)
    write_toy_corpus("labelled.jsonl", topics=3)
    held_out = write_toy_corpus("held-out.jsonl", topics=1, seed=1)
    held_out.write_text(held_out.read_text().replace("toy", "other"))
    Path("first.yaml").write_text("scorer: ccnn")
    Path("second.yaml").write_text("policy: single")


@pytest.mark.parametrize("page", QUICK)
def test_the_examples_run(page, folder):
    namespace = {"__name__": "example"}
    for code in blocks(page, "python"):
        exec(code, namespace)
    for command in commands(page):
        if "dask" not in command:  # tests/collection/backends starts the cluster that these need
            assert main([*command, *(BRIEFLY if command[0] in ("train", "compare") else [])]) == 0


@pytest.mark.slow
def test_the_examples_that_need_ecbplus_run(folder, shared_data, capsys):
    shutil.copytree(shared_data / "ecbplus", ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    for code in blocks("evaluation.md", "python"):
        exec(code, {})
    assert "gold-mentions" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES)
def test_every_command_is_one_that_the_program_takes(page):
    for command in commands(page):
        assert callable(build_parser().parse_args(command).run)


@pytest.mark.parametrize("page", ["configs.md", "training.md"])
def test_the_example_configs_are_valid(page, tmp_path):
    [text] = blocks(page, "yaml")
    (tmp_path / "example.yaml").write_text(text)
    assert load_config(tmp_path / "example.yaml").detector.name == "tagger"


def test_the_example_of_labelled_data_marks_the_right_words(tmp_path):
    (tmp_path / "example.jsonl").write_text(blocks("training.md", "json")[0])
    [labelled] = read_labelled(tmp_path / "example.jsonl")
    words = [labelled.document.text[m.start : m.end] for m in labelled.document.mentions]
    assert words == ["Acme", "bought"]


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page].read_text("utf-8")
    ):
        target = PAGES[page].parent / name if name else PAGES[page]
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
