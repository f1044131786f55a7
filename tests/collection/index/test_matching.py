"""Files that are added day after day: none is lost, and none is stored twice."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from graphcoref import Index
from graphcoref.cli.main import main
from graphcoref.collection.index.database import FILE
from graphcoref.errors import InputError
from graphcoref.formats import read_documents
from tests.collection.index.helpers import resolver

DEAL, QUAKE = "Norvane agreed to buy Brightwell.", "An earthquake struck Sarnovia."
EDITED = "Norvane agreed to buy Brightwell on Monday."


@pytest.fixture
def news(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Index("news", resolver())


def saved(name, *lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join(lines))
    return read_documents(name).documents


def texts(index):
    return {document.id: document.text for document in index.export().documents}


def as_first_release(index, documents):
    index.add(documents)
    with closing(sqlite3.connect(index.folder / FILE, isolation_level=None)) as database:
        database.execute("DELETE FROM origins")


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    ("name", "header", "stem"), [("export.csv", ["text"], "export-1"), ("a.txt", [], "a")]
)
def test_files_of_one_name_in_two_folders_are_both_kept(news, name, header, stem, replace):
    news.add(saved(f"monday/{name}", *header, DEAL))
    assert news.add(saved(f"tuesday/{name}", *header, QUAKE), replace=replace).replaced == ()
    assert news.add(read_documents(["monday", "tuesday"]).documents).unchanged == 2
    assert texts(news) == {stem: DEAL, f"tuesday/{stem}": QUAKE}


def test_an_export_that_is_saved_over_the_last_one_adds_only_its_new_rows(news):
    news.add(saved("today/export.csv", "text", DEAL))
    done = news.add(saved("today/export.csv", "text", QUAKE, DEAL), replace=True)
    assert (done.added, done.unchanged, done.replaced) == (1, 1, ())
    news.add(saved("today/export.csv", "text", "Rates rose."), replace=True)
    assert list(texts(news).values()) == [DEAL, QUAKE, "Rates rose."]


def test_an_edited_row_replaces_its_earlier_version_on_request(news):
    news.add(saved("export.csv", "text", DEAL))
    assert news.add(saved("export.csv", "text", EDITED), replace=True).replaced == ("export-1",)
    assert texts(news) == {"export-1": EDITED}


def test_an_edited_file_is_replaced_under_its_stored_id_and_named(news, capsys):
    news.add(saved("monday/a.txt", QUAKE))
    news.add(saved("tuesday/a.txt", DEAL))
    with pytest.raises(InputError, match=r'"tuesday/a".*--replace'):
        news.add(saved("tuesday/a.txt", "Rates rose."))
    assert main(["index", "add", "news", "tuesday", "--replace"]) == 0
    assert 'Replaced "tuesday/a".\nAdded 0 documents to news; 1 replaced' in capsys.readouterr().err
    assert texts(news) == {"a": QUAKE, "tuesday/a": "Rates rose."}


def test_a_moved_file_is_known_again_and_a_copy_under_another_name_is_kept(news):
    news.add(saved("monday/a.txt", DEAL))
    shutil.move("monday", "archive")
    assert news.add(read_documents("archive").documents).unchanged == 1
    news.add(saved("archive/b.txt", DEAL))
    assert news.add(saved("archive/a.txt", QUAKE), replace=True).replaced == ("a",)
    assert texts(news) == {"a": QUAKE, "b": DEAL}


def test_an_index_of_the_first_release_knows_its_files_and_loses_none(news):
    marked_up = f"<p>{QUAKE}</p>"
    as_first_release(
        news, [{"id": "export-1", "text": DEAL}, {"id": "export-2", "text": marked_up}]
    )
    news.add(saved("tuesday/export.csv", "text", "Rates rose."), replace=True)
    assert news.add(saved("monday/export.csv", "text", DEAL, marked_up)).unchanged == 2
    assert news.add(read_documents(["monday", "tuesday"]).documents).unchanged == 3
    assert news.ids() == ["export-1", "export-2", "tuesday/export-1"]


def test_an_export_that_the_first_release_read_as_one_is_not_stored_beside_its_articles(news):
    lines = ["Deal", "13 May 2024", DEAL, "End of Document"]
    lines += ["Quake", "14 May 2024", QUAKE, "End of Document"]
    as_first_release(news, [{"id": "nexis", "text": "\n".join(lines)}])
    with pytest.raises(InputError, match="--replace"):
        news.add(saved("nexis.txt", *lines))
    news.add(saved("nexis.txt", *lines), replace=True)
    assert list(texts(news).values()) == [f"Deal\n\n{DEAL}", f"Quake\n\n{QUAKE}"]
