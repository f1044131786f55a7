"""bin/install, on a PATH where every Python, pip, uv and conda is a script that notes its call."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UTILITIES = "bash cat cksum cp dirname grep mkdir rm tail"
# A call fails if it matches $FAILING.
NOTE = 'echo "${0##*/} $*" >>"$CALLS"; ! grep -qE -- "$FAILING" <<<"${0##*/} $*" || exit 1\n'
PYTHON = NOTE + '[ "$2" != venv ] || { mkdir -p .venv/bin; cp "$GOOD" .venv/bin/python; }'
FETCHER = NOTE + 'mkdir -p .python/bin; cp "$GOOD" .python/bin/python'
INDEX = "file:///nowhere"


@pytest.fixture
def install(tmp_path):
    """Runs the script in a copy of the project, and returns its status, messages and calls."""
    project, path, calls = tmp_path / "a project", tmp_path / "path", tmp_path / "calls"
    for folder in (project / "bin", path):
        folder.mkdir(parents=True)
    for name in ("bin/install", "pyproject.toml", "setup.py", "constraints.txt"):
        shutil.copy(ROOT / name, project / name)
    for name in UTILITIES.split():
        (path / name).symlink_to(shutil.which(name))

    def run(*programs, failing="--no-index", system="Linux", **variables):
        scripts = {name: PYTHON if name.startswith("python") else FETCHER for name in programs}
        for name, script in {**scripts, "good": PYTHON, "uname": f"echo {system}"}.items():
            (path / name).write_text(f"#!/usr/bin/env bash\n{script}\n")
            (path / name).chmod(0o755)
        calls.write_text("")
        given = {"PATH": path, "CALLS": calls, "GOOD": path / "good", "FAILING": failing}
        environment = {"TORCH_INDEX": INDEX, **given, **variables}
        done = subprocess.run([project / "bin/install"], env=environment, capture_output=True)
        return done.returncode, done.stderr.decode(), calls.read_text()

    return run


def test_a_python_on_the_path_is_used_and_a_second_run_does_nothing(install):
    status, _, calls = install("python3", "python3.12", "uv", failing="^python3 ")
    assert status == 0 and "python3.12 -m venv" in calls and "uv " not in calls
    assert install() == (0, "", "")


@pytest.mark.parametrize("tool", ["uv", "micromamba", "mamba", "conda"])
def test_without_a_suitable_python_one_is_fetched(tool, install):
    status, messages, calls = install("python3", tool, failing="^python3 ")
    assert status == 0 and f"Fetching Python 3.11 with {tool}." in messages
    assert calls.endswith("--editable .[viz,parquet]\n")


def test_a_python_without_venv_and_a_failing_uv_give_way_to_conda(install):
    status, _, calls = install("python3", "uv", "conda", failing="^uv|^python3 -m venv")
    assert status == 0 and "--channel conda-forge python=3.11" in calls


def test_with_nothing_to_fetch_by_the_error_says_what_to_install(install):
    status, messages, _ = install("python3", failing="^python3 ")
    assert status == 2 and "Install one, or uv or conda" in messages


def test_a_named_python_that_is_unsuitable_is_not_replaced(install):
    status, messages, calls = install("python3", "python9", failing="^python9", PYTHON="python9")
    assert status == 2 and "PYTHON=python9" in messages and "venv" not in calls


def test_torchs_cpu_build_is_asked_for_once_and_its_absence_is_quiet(install):
    status, messages, calls = install("python3", failing="torch==")
    [attempt] = (call for call in calls.splitlines() if INDEX in call)
    assert "--retries 0" in attempt and attempt.endswith("+cpu")
    assert status == 0 and len(messages.splitlines()) == 1 and "--editable" in calls


@pytest.mark.parametrize("case", [{"system": "Darwin"}, {"TORCH_INDEX": ""}, {"failing": "never"}])
def test_torchs_index_is_left_alone_on_a_mac_on_request_and_if_torch_is_at_hand(case, install):
    status, _, calls = install("python3", **case)
    assert status == 0 and "--index-url" not in calls


def test_a_failed_install_is_tried_again(install):
    status, messages, _ = install("python3", failing="--editable")
    assert status == 2 and "install.log" in messages
    assert "--editable" in install()[2]
