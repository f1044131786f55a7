import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from graphcoref import Index
from graphcoref.collection.blocks import Limits
from graphcoref.collection.index.database import FILE, writing
from graphcoref.errors import GraphcorefWarning, InputError, OutputError
from tests.collection.index.helpers import ARTICLES, demo, resolver

KILLED_WHILE_SAVING = """
import os, signal, sys
from graphcoref.cli.main import main
from graphcoref.collection.index import contents
contents.sweep = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
main(sys.argv[1:])
"""


def crashes(index, documents, monkeypatch):
    """Copies of the files before each statement of an `add`: what a kill would leave there."""
    states, connect = {}, sqlite3.connect

    def remember(_statement):
        paths = [path for path in index.folder.glob(f"{FILE}*") if not path.name.endswith("shm")]
        states[frozenset((path.name, path.read_bytes()) for path in paths)] = None

    def watched(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA cache_size = 1")  # so that unfinished work reaches the files
        database.set_trace_callback(remember)
        return database

    with monkeypatch.context() as patches:
        patches.setattr(sqlite3, "connect", watched)
        index.add(documents)
    for number, files in enumerate(states):
        (folder := index.folder.parent / f"crash{number}").mkdir()
        for name, content in files:
            (folder / name).write_bytes(content)
        yield Index(folder, index.resolver)


def test_a_kill_at_any_statement_loses_nothing_and_adding_again_completes(index, monkeypatch):
    index = Index(index.folder, resolver(Limits(chunk=1)))
    before, documents = index.export().to_dict(), ["A quake struck Tarn.", "Acme bought Zenith."]
    left = list(crashes(index, documents, monkeypatch))
    after = index.export().to_dict()
    assert len(left) > 5
    for crashed in left:
        assert crashed.export().to_dict() in (before, after)
        crashed.add(documents)
        assert crashed.export().to_dict() == after


def test_a_kill_while_the_index_is_created_is_completed_too(tmp_path, monkeypatch):
    index = Index(tmp_path / "index", resolver())
    for crashed in crashes(index, ["Acme bought Zenith."], monkeypatch):
        crashed.add(["Acme bought Zenith."])
        assert crashed.export().to_dict() == index.export().to_dict()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_process_leaves_neither_a_lock_nor_half_an_addition(index):
    before, whole = (
        index.export().to_dict(),
        shutil.copytree(index.folder, index.folder / "../whole"),
    )
    command = [sys.executable, "-c", KILLED_WHILE_SAVING, "index", "add", index.folder, ARTICLES]
    assert subprocess.run(command).returncode == -9
    assert index.export().to_dict() == before
    index.add(demo())
    Index(whole, resolver()).add(demo())
    assert index.export().to_dict() == Index(whole).export().to_dict()


def test_a_second_writer_says_that_it_waits_and_a_reader_does_not_wait(index):
    second = threading.Thread(target=index.remove, args=[index.ids()[0]])
    with pytest.warns(GraphcorefWarning, match="another process is changing"):
        with writing(index.folder):
            second.start()
            second.join(timeout=1)
            assert len(index.ids()) == 3
        second.join()
    assert len(index.ids()) == 2


def test_another_format_version_is_refused(index):
    with closing(sqlite3.connect(index.folder / FILE)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="format version 99"):
        index.add(demo())


@pytest.mark.parametrize("damage", [lambda old: old[: len(old) // 2], lambda old: b"text" * 999])
def test_a_damaged_index_is_reported_and_left_alone(index, damage):
    path = index.folder / FILE
    path.write_bytes(content := damage(path.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        index.add(demo())
    assert path.read_bytes() == content


def test_a_folder_of_other_files_does_not_become_an_index(tmp_path):
    (tmp_path / "article.txt").write_text("Acme bought Zenith.")
    with pytest.raises(OutputError, match="holds other files"):
        Index(tmp_path, resolver()).add(demo())
    assert [path.name for path in tmp_path.iterdir()] == ["article.txt"]
