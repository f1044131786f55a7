"""The last commit as a wheel and as a git URL, each run outside the checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2].resolve()
PIP = [sys.executable, "-m", "pip", "--quiet"]
ARTICLES = {"a": "Acme bought Zenith on Monday.", "b": "Acme bought Zenith, a maker of radios."}


def wheel(folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    subprocess.run([*PIP, "wheel", "--no-deps", "-w", folder, folder / "clone"], check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_resolves_articles_and_writes_a_report(source, tmp_path):
    site, work = tmp_path / "site", tmp_path / "work"
    subprocess.run([*PIP, "install", "--no-deps", "--target", site, source(tmp_path)], check=True)
    (work / "articles").mkdir(parents=True)
    for name, text in ARTICLES.items():
        (work / "articles" / f"{name}.txt").write_text(text)

    def run(*command):
        environment = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output(command, cwd=work, env=environment, text=True)

    code = "from graphcoref.config import load_config, loading; load_config('papers/core')"
    assert Path(run(sys.executable, "-c", f"{code}; print(loading.CONFIGS)")).is_relative_to(site)
    run(site / "bin/graphcoref", "resolve", "articles", "-o", "chains.json")
    run(site / "bin/graphcoref", "export", "chains.json", "-o", "report.html")
    mentions = json.loads((work / "chains.json").read_bytes())["mentions"]
    first, second = (mention["chain"] for mention in mentions if mention["text"] == "bought")
    assert first == second
    assert "a maker of radios" in (work / "report.html").read_text("utf-8")
